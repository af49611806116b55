package catalog

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/programs"
)

// Each line runs the script "ship". Options may stand in place of the "%".
var scriptLines = []string{
	"npm % run ship", "npm run % ship", "pnpm % ship", "pnpm % run ship", "pnpm run % ship", "yarn % ship",
	"yarn run % ship", "bun % ship", "bun % run ship", "bun run % ship", "node % --run ship", "deno % task ship",
	"deno task % ship", "nr % ship", "run-s % ship", "concurrently % npm:ship", "turbo % run ship", "turbo run % ship",
	"lerna % run ship", "lerna run % ship", "nx % ship", "nx run % web:ship", "nx run-many % -t ship",
}

// valuedOptions returns the spellings of the options that take a value after the start of a command.
func valuedOptions(start string) (spellings []string) {
	words := splitLine(start)
	c := Table.Read(words[0].Text, words[1:])
	for _, entry := range c.Path {
		for _, spec := range entry.OptionSpecs() {
			if spec.Takes == programs.OneValue {
				spellings = append(spellings, strings.Split(spec.Names, ",")...)
			}
		}
	}
	return spellings
}

func runsShip(call effects.ScriptCall) bool {
	return slices.ContainsFunc(call.Names, func(script effects.ScriptName) bool { return script.Name == "ship" })
}

func TestNoOptionHidesAScript(t *testing.T) {
	for _, form := range scriptLines {
		start, _, _ := strings.Cut(form, "%")
		given := []string{"", "--unlisted", "--unlisted value", "--unlisted a --other b"}
		for _, option := range valuedOptions(start) {
			given = append(given, option+" value", option+"=value")
		}
		for _, options := range given {
			line := strings.Replace(form, "%", options, 1)
			if calls := describeLine(line).Scripts; !slices.ContainsFunc(calls, runsShip) {
				t.Errorf("%s: the script is not among %v", line, calls)
			}
		}
	}
}
