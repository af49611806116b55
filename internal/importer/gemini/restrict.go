package gemini

import (
	"maps"
	"slices"
	"strings"

	"permhook/internal/importer/draft"
	"permhook/rules"
)

const (
	sharedAction  = "permhook does not distinguish between editing tools"
	unlessTooMuch = "if that is too broad, " + keepInGemini + " instead"
)

// restrict converts an ask or a deny. What permhook cannot say of it is left off, which widens it.
func (im *importer) restrict(r *rule, matches []match) {
	if key := unseenCondition(r); key != "" {
		message := "a hook cannot tell whether its " + key + " holds, so it now always does"
		im.Note(r.Source, draft.Changed, message, unlessTooMuch)
	}
	if len(r.modes) > 0 {
		const message = "Gemini CLI does not tell a hook its mode, so there it now holds in every mode"
		im.Note(r.Source, draft.Changed, message, unlessTooMuch)
	}
	for _, t := range im.toolsOf(r) {
		im.restrictTool(r, t, matches)
	}
}

func (im *importer) restrictTool(r *rule, t tool, matches []match) {
	var entries []*draft.Entry
	isGuess := false
	for _, m := range matches {
		values, applies := m.valuesFor(r, t)
		if !applies {
			continue
		}
		alternatives, exact := underKeys(t, values)
		isGuess = isGuess || !m.exact || !exact
		for _, alternative := range alternatives {
			for _, e := range wideEntries(r, t, alternative, m.anyCase) {
				entries = appendEntry(entries, e)
			}
		}
	}
	if isGuess {
		im.Note(r.Source, draft.Changed, "its pattern now matches more than in Gemini CLI", "check the wildcards")
	}
	coversSibling := t.sibling != "" && !im.hasEqualRule(r, t.sibling, r.rank)
	if coversSibling && len(entries) > 0 {
		im.Note(r.Source, draft.Changed, sharedAction+", so it holds for "+t.sibling+" too", unlessTooMuch)
	}
	for _, e := range entries {
		im.addRestriction(e, isGuess || unseenCondition(r) != "", coversSibling)
	}
}

// addRestriction adds an entry, for the hosts whose mode is not known too. isGuess is set if it matches more calls of
// its tool than its rule does, and coversSibling if it matches those of another tool.
func (im *importer) addRestriction(e *draft.Entry, isGuess, coversSibling bool) {
	if e.Modes != nil && deniesWholeTool(e) {
		elsewhere := *e
		elsewhere.Modes = otherModes
		im.addGuess(&elsewhere)
	} else if e.Modes != nil {
		e.Modes, isGuess = slices.Concat(e.Modes, otherModes), true
	}
	matchesWholeLine := len(e.Args["command"]) > 0
	switch {
	case isGuess:
		im.addGuess(e)
	case coversSibling || matchesWholeLine || e.Action == draft.EveryMCPTool:
		im.addWidened(e)
	default:
		im.Entries = append(im.Entries, e)
	}
}

func deniesWholeTool(e *draft.Entry) bool {
	return e.Effect == rules.Deny && slices.Contains(e.Patterns, "*") && len(e.Args) == 0
}

// underKeys gives a text that may be in any argument to each of a tool's in turn. It is not exact if those are not
// known.
func underKeys(t tool, values map[string]string) (alternatives []map[string]string, exact bool) {
	text, inAny := values[""]
	if !inAny {
		return []map[string]string{values}, true
	}
	for _, key := range t.arguments() {
		alternatives = append(alternatives, map[string]string{key: withinValue(key, text)})
	}
	if len(alternatives) == 0 || alternatives[0][t.arguments()[0]] == anyText {
		return []map[string]string{nil}, text == anyText
	}
	return alternatives, alternatives[0][t.arguments()[0]] == text
}

// wideEntries returns entries that between them match all the calls whose arguments have some values.
func wideEntries(r *rule, t tool, values map[string]string, anyCase bool) []*draft.Entry {
	wildcards := map[string]string{}
	for key, text := range values {
		wildcards[key] = wideWildcard(text)
	}
	e := newEntry(r, t, wildcards)
	text, hasResource := values[t.resource]
	if !hasResource {
		return []*draft.Entry{e}
	}
	// As an argument, the resource is seen as the model wrote it, and in any case.
	wildcard, asArgument := e.Patterns[0], newEntry(r, tool{action: t.action}, wildcards)
	if t.name == shellTool {
		if anyCase || strings.Contains(text, nonWordChar) {
			e.Patterns[0], e.Glob = wideGlob(text, anyCase), true
		}
		return commandEntries(e, asArgument, wildcard)
	}
	if t.resource == "file_path" && strings.HasPrefix(wildcard, "*/") { // a path in the project is relative
		e.Patterns[0] = "*" + wildcard
	}
	if anyCase || strings.Contains(wildcard, "..") {
		return []*draft.Entry{e, asArgument}
	}
	return []*draft.Entry{e}
}

// commandEntries picks between an entry for each command and one for the whole line, as Gemini CLI tries both.
func commandEntries(onCommand, onLine *draft.Entry, wildcard string) []*draft.Entry {
	if _, isList := draft.FirstCommand(wildcard); isList {
		onLine.Args["command"][0] = "*" + strings.TrimPrefix(wildcard, "*")
		return []*draft.Entry{onLine}
	}
	if maySpanCommands(wildcard) {
		return []*draft.Entry{onCommand, onLine}
	}
	return []*draft.Entry{onCommand}
}

// appendEntry adds an entry for one of a rule's tools. One that differs from another only in its pattern joins it.
func appendEntry(entries []*draft.Entry, e *draft.Entry) []*draft.Entry {
	for _, other := range entries {
		if other.Glob != e.Glob || !maps.EqualFunc(other.Args, e.Args, slices.Equal) {
			continue
		}
		if !slices.Contains(other.Patterns, e.Patterns[0]) {
			other.Patterns = append(other.Patterns, e.Patterns[0])
		}
		return entries
	}
	return append(entries, e)
}

// addGuess adds a restriction that matches more than its rule. A deny that would take in the whole tool asks.
func (im *importer) addGuess(e *draft.Entry) {
	if deniesWholeTool(e) {
		e.Effect = rules.Ask
		im.Note(e.From, draft.Changed, "where it cannot be known to match, it asks and does not deny", keepInGemini+" too")
	}
	im.addWidened(e)
}
