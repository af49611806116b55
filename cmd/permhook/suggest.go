package main

import (
	"flag"
	"math"

	"permhook/internal/history"
)

func suggestCommand() command {
	return command{
		name:    "suggest",
		summary: "Suggest the narrow rules that would have saved the most prompts",
		define: func(flags *flag.FlagSet) func([]string) error {
			recorded := defineRecordedCalls(flags)
			limit := flags.Uint("limit", 10, "offer at most `N` rules (default 10)")
			asJSON := flags.Bool("json", false, "print one JSON object")
			return func([]string) error {
				entries, o, err := recorded.read()
				if err != nil {
					return err
				}
				advice := history.Suggest(entries, o, int(min(*limit, math.MaxInt32)))
				if *asJSON {
					return printJSON(advice)
				}
				printAdvice(advice, len(entries))
				return nil
			}
		},
	}
}

// printAdvice writes JSONC that can go into a list of rules as it is.
func printAdvice(advice history.Advice, calls int) {
	prompts := count(advice.Prompts, "prompt")
	if len(advice.Rules) == 0 && len(advice.Presets) == 0 {
		printf("// Nothing to suggest from %s, with %s.\n", count(calls, "recorded call"), prompts)
	}
	for _, preset := range advice.Presets {
		printPresetAdvice(preset, prompts)
	}
	if len(advice.Rules) > 0 {
		printf("// These would have saved %d of %s. Put those you want at the end of \"permissions\".\n",
			advice.Saved, prompts)
	}
	for _, r := range advice.Rules {
		printf(`{ "action": %s, "resource": %s, "effect": "allow" }, // %s`+"\n",
			visibleJSON(r.Action), visibleJSON(r.Resource), count(r.Count, "prompt"))
	}
}

// printPresetAdvice gives a preset as a comment if it would undo an ask or a deny at the end of the list.
func printPresetAdvice(preset history.PresetSuggestion, prompts string) {
	entry := `{ "preset": ` + visibleJSON(preset.Preset) + ` },`
	printf("// This preset would have saved %d of %s. It %s.\n", preset.Count, prompts, preset.Summary)
	if preset.Before == "" {
		printf("%s\n", entry)
		return
	}
	printf("// Put it before %s, so that the asks and denies from there on still hold.\n", plain(preset.Before))
	printf("// %s\n", entry)
}

// visibleJSON quotes text for JSON. See [encodeVisibly].
func visibleJSON(text string) string {
	quoted, _ := encodeVisibly(text) // a string always encodes
	return quoted
}
