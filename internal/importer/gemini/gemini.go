// Package gemini reads Gemini CLI's policy files.
//
// The matching rule with the highest priority wins, so the config holds the rules from the lowest priority up. Of two
// with the same priority, the stricter comes last.
package gemini

import (
	"cmp"
	pathpkg "path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/importer/draft"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/rules"
)

const keepInGemini = "keep it in Gemini CLI's policies"

// A tier says whose a file is. Any rule of a higher tier beats those of a lower one.
type tier int

const (
	workspace tier = iota
	user
	admin
)

// Usual returns Gemini CLI's policy files for the project at root when it is started in dir.
func Usual(m places.Machine, root, dir string) draft.Whereabouts {
	return draft.Whereabouts{
		User:    draft.FilesIn(".toml", m.HostDir(hook.Gemini)+"/policies"),
		Project: draft.FilesIn(".toml", root+"/.gemini/policies", dir+"/.gemini/policies"),
		Managed: draft.FilesIn(".toml", m.HostManagedDir(hook.Gemini)+"/policies"),
	}
}

func tierOf(m places.Machine, path string) tier {
	abs, _ := system.Abs(path)
	switch {
	case draft.IsIn(path, m.HostManagedDir(hook.Gemini)+"/policies"):
		return admin
	case draft.IsIn(path, m.HostDir(hook.Gemini)+"/policies"):
		return user
	case strings.HasSuffix(pathpkg.Dir(abs), "/.gemini/policies"):
		return workspace
	}
	return user // as under --policy
}

type importer struct {
	draft.Draft
	rules []*rule
}

// Import converts policy files together.
func Import(m places.Machine, paths []string) (*draft.Draft, error) {
	var im importer
	for _, path := range paths {
		if err := im.read(path, tierOf(m, path)); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(im.rules, func(a, b *rule) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.Effect, a.Effect))
	})
	for _, r := range im.rules {
		im.convert(r)
	}
	im.moveDeniesLast()
	return &im.Draft, nil
}

func (im *importer) convert(r *rule) {
	matches, err := r.matches()
	if err != nil && r.Effect == rules.Allow {
		im.Note(r.Source, draft.Dead, "Gemini CLI cannot read its expression ("+err.Error()+")", "write it in RE2 syntax")
		return
	}
	if err != nil {
		message := "its expression is not in RE2 syntax (" + err.Error() + "), so only its start is read"
		im.Note(r.Source, draft.Changed, message, "fix it: Gemini CLI no longer applies the rule")
	}
	if !r.has("toolName") {
		im.Note(r.Source, draft.Changed, "it is imported, though Gemini CLI may refuse a rule with no toolName",
			`add toolName = "`+r.toolNames[0]+`"`)
	}
	switch {
	case len(matches) == 0:
		im.Note(r.Source, draft.Dead, "it names no command", "remove it")
	case r.Effect == rules.Allow:
		im.allow(r, matches)
	default:
		im.restrict(r, matches)
	}
}
