package gemini

import (
	"strings"

	"permhook/internal/importer/draft"
	"permhook/internal/lint"
	"permhook/rules"
)

// allow converts an allow, as far as permhook can say it exactly.
func (im *importer) allow(r *rule, matches []match) {
	if key := unseenCondition(r); key != "" {
		im.Note(r.Source, draft.Skipped, "a hook cannot tell whether its "+key+" holds", keepInGemini)
		return
	}
	if key := r.unknownKey(); key != "" {
		im.Note(r.Source, draft.Skipped, "Gemini CLI reads no key "+key+", which may be meant to narrow it", "fix the key")
		return
	}
	for _, t := range im.toolsOf(r) {
		switch {
		case t.sibling != "" && !im.hasEqualRule(r, t.sibling, 0):
			im.Note(r.Source, draft.Skipped, sharedAction, "allow "+t.sibling+" too")
		case t.sibling != "" && !im.hasEqualRule(r, t.sibling, r.rank): // the lower of the two gives the allow
		case t.name == "read_file" && im.restrictsBelow(r, "read_many_files"):
			im.Note(r.Source, draft.Skipped, "it would override the rule on read_many_files", "rank that one higher")
		default:
			im.allowTool(r, t, matches)
		}
	}
}

func (im *importer) allowTool(r *rule, t tool, matches []match) {
	var added []*draft.Entry
	missed := 0
	for _, m := range matches {
		values, applies := m.valuesFor(r, t)
		if !applies {
			continue
		}
		if wildcards, ok := narrowWildcards(t, values); ok && m.exact {
			added = appendEntry(added, narrowEntry(r, t, wildcards))
		} else {
			missed++
		}
	}
	const fix = "write a rule in permhook's terms for the rest"
	switch {
	case missed > 0 && len(added) == 0:
		im.Note(r.Source, draft.Skipped, "no wildcard matches exactly what its pattern matches in Gemini CLI", keepInGemini)
	case missed > 0:
		im.Note(r.Source, draft.Changed, "only the part of its pattern that a wildcard can express is allowed", fix)
	}
	if len(r.modes) > 0 && len(added) > 0 {
		const message = "it holds only in a host that sends its mode, which Gemini CLI does not"
		im.Note(r.Source, draft.Changed, message, `remove its "when" to have it hold everywhere`)
	}
	im.Entries = append(im.Entries, added...)
	for _, e := range added {
		im.holdBack(r, e)
	}
}

// narrowEntry returns the entry for an allow. permhook sees a path in the project with no slash in front, so one
// that needs a slash there must also be checked as the model wrote it.
func narrowEntry(r *rule, t tool, wildcards map[string]string) *draft.Entry {
	e := newEntry(r, t, wildcards)
	if path := wildcards["file_path"]; t.resource == "file_path" && strings.HasPrefix(path, "*/") {
		e.Patterns[0], e.Args["file_path"] = "*"+path, draft.Patterns{path}
	}
	return e
}

// narrowWildcards returns a wildcard for each argument that matches no more than its value, if there are such.
func narrowWildcards(t tool, values map[string]string) (map[string]string, bool) {
	wildcards := map[string]string{}
	for key, text := range values {
		if key == "" {
			key = t.resource
		}
		wildcard, ok := narrowWildcard(text)
		isLine := t.name == shellTool && key == t.resource
		if !ok || key == "" || isLine && lint.Operator(wildcard, rules.Allow) != "" {
			return nil, false
		}
		wildcards[key] = wildcard
	}
	return wildcards, true
}
