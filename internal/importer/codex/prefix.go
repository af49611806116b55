package codex

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"permhook/internal/importer/draft"
	"permhook/internal/pattern"
	"permhook/rules"
)

// maxPrefixes is how many prefixes the alternatives of one rule may come to.
const maxPrefixes = 1024

// A prefixRule matches the commands that start with any of some lists of words.
type prefixRule struct {
	*draft.Source
	prefixes [][]string
	// examples holds the commands of match and of not_match.
	examples [][]string
}

func newPrefixRule(c call) (*prefixRule, error) {
	const hint = `write a list of words, as in pattern = ["git", ["push", "fetch"]]`
	r := &prefixRule{Source: c.Source, prefixes: [][]string{nil}}
	var shown []string
	for _, item := range c.arguments["pattern"].items {
		alternatives := item.strings()
		if len(alternatives) == 0 {
			return nil, c.Fault("the pattern holds something other than words and lists of them", hint)
		}
		if len(r.prefixes)*len(alternatives) > maxPrefixes {
			return nil, c.Fault("the pattern is past the limit of 1024 alternatives", "split the rule")
		}
		r.extend(alternatives)
		shown = append(shown, strings.Join(alternatives, "|"))
	}
	if len(shown) == 0 {
		return nil, c.Fault("the rule has no pattern", hint)
	}
	r.Text = "prefix_rule(" + strings.Join(shown, " ") + ")"
	if err := r.readExamples(c.arguments["match"], true); err != nil {
		return nil, err
	}
	return r, r.readExamples(c.arguments["not_match"], false)
}

// extend follows each prefix with each of some words.
func (r *prefixRule) extend(alternatives []string) {
	var longer [][]string
	for _, prefix := range r.prefixes {
		for _, word := range alternatives {
			longer = append(longer, append(slices.Clone(prefix), word))
		}
	}
	r.prefixes = longer
}

// matches reports whether Codex would apply the rule to a command. It knows a program by its full path too.
func (r *prefixRule) matches(words []string) bool {
	return slices.ContainsFunc(r.prefixes, func(prefix []string) bool {
		if len(words) < len(prefix) || !slices.Equal(words[1:len(prefix)], prefix[1:]) {
			return false
		}
		return words[0] == prefix[0] || path.IsAbs(words[0]) && path.Base(words[0]) == prefix[0]
	})
}

// allow adds an allow. Codex applies none to a command that has a redirect.
func (im *importer) allow(r *prefixRule) {
	var wildcards, globs []string
	for _, prefix := range r.prefixes {
		if !hasPlainWords(prefix) {
			const message = "permhook cannot tell a word that is empty, holds a space or sets a variable from other words"
			im.Note(r.Source, draft.Skipped, message, "write a rule for each command that it runs")
			continue
		}
		patterns, isGlob := draft.StartingWith(strings.Join(prefix, " "))
		if isGlob {
			globs = append(globs, patterns...)
		} else {
			wildcards = append(wildcards, patterns...)
		}
		im.redirects = append(im.redirects, wildcardFor(prefix)+" > *")
	}
	im.Add(r.Source, rules.Shell, wildcards...)
	im.AddGlobs(r.Source, rules.Shell, globs...)
}

// hasPlainWords reports whether a pattern can say where each word ends, and takes the first for the program.
func hasPlainWords(words []string) bool {
	isOdd := func(word string) bool { return word == "" || strings.ContainsFunc(word, unicode.IsSpace) }
	assignments := pattern.ParseCommand(pattern.Pattern{Text: words[0]}).Assignments
	return len(assignments) == 0 && !slices.ContainsFunc(words, isOdd)
}

func (im *importer) restrict(r *prefixRule) {
	var wildcards []string
	for _, prefix := range r.prefixes {
		wildcards = append(wildcards, wildcardFor(prefix))
	}
	im.Add(r.Source, rules.Shell, wildcards...)
}

// wildcardFor returns the pattern of an ask or a deny for a prefix. A character that it would take for an operator
// or a wildcard becomes "?".
func wildcardFor(prefix []string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune("*|<>;&", c) {
			return '?'
		}
		return c
	}, strings.Join(prefix, " ")) + " *"
}
