package codex

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/importer/draft"
	"permhook/internal/pattern"
	"permhook/internal/shellquote"
	"permhook/rules"
)

// readExamples reads match or not_match. Codex loads no file that has a wrong example.
func (r *prefixRule) readExamples(examples value, shouldMatch bool) error {
	const hint = `write a list of commands, as in ["git push", ["git", "fetch"]]`
	if examples.kind == text {
		return r.Fault("its examples are not a list", hint)
	}
	for _, example := range examples.items {
		words := example.strings()
		if example.kind == text {
			words = splitWords(example.text)
		}
		if len(words) == 0 {
			return r.Fault("an example is not a command", hint)
		}
		// Whether a full path matches depends on host_executable, and Words knows no backslash.
		isCertain := !strings.HasPrefix(words[0], "/") && !strings.Contains(example.text, `\`)
		if isCertain && r.matches(words) != shouldMatch {
			example := strconv.Quote(shellquote.Readable(words...))
			message := "the example " + example + " is wrong, so Codex refuses the file"
			return r.Fault(message, "fix the example or the pattern")
		}
		r.examples = append(r.examples, words)
	}
	return nil
}

func splitWords(line string) []string {
	return pattern.Pattern{Text: strings.NewReplacer("\t", " ", "\n", " ").Replace(line)}.Words()
}

// addTests makes a test of each example, which expects what all the rules together decide.
func (im *importer) addTests(r *prefixRule) {
	for _, words := range r.examples {
		line := shellquote.Readable(words...)
		if !slices.ContainsFunc(im.Tests, func(t draft.Test) bool { return t.Resource == line }) {
			test := draft.Test{Action: rules.Shell, Resource: line, Expect: im.decide(words), From: r.Source}
			im.Tests = append(im.Tests, test)
		}
	}
}

// decide gives the effect of the strictest rule that matches a command, or a pass if none does.
func (im *importer) decide(words []string) rules.Effect {
	var effects []rules.Effect
	for _, r := range im.rules {
		if r.matches(words) {
			effects = append(effects, r.Effect)
		}
	}
	if len(effects) == 0 {
		return rules.Pass
	}
	return slices.Min(effects)
}
