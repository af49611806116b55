package lint

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/pattern"
)

// exampleCommands returns some commands that a pattern matches: "git push" and "git push x" for "git push *". It
// returns none for a pattern that leaves the program open, or that has an operator.
func exampleCommands(p pattern.Pattern) []string {
	if p.Floats() || p.HasOperator() {
		return nil
	}
	var examples []string
	for _, alternative := range p.Alternatives() {
		start := strings.TrimRight(alternative.Text, "* ")
		example := fillWildcards(start)
		examples = append(examples, example)
		if start != alternative.Text {
			examples = append(examples, example+" x")
		}
	}
	return examples
}

// examplePaths returns a path for each alternative of a pattern, given the directory that "./" means and the home.
// One for a pattern with a class, such as [ab], may not match.
func examplePaths(p pattern.Pattern, here, home string) []string {
	var examples []string
	for _, alternative := range p.Alternatives() {
		parsed := pattern.ParsePath(alternative)
		name := fillWildcards(strings.ReplaceAll(parsed.Rest.Text, "**/", ""))
		if parsed.Directory {
			name += "/x"
		}
		examples = append(examples, path.Join(parsed.Base(here, home), name))
	}
	return slices.Compact(examples)
}

func fillWildcards(text string) string {
	return strings.Map(func(c rune) rune {
		if c == '*' || c == '?' {
			return 'x'
		}
		return c
	}, text)
}
