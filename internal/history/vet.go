package history

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// vet notes whether a rule is safe to add to the user's, and returns that.
func (s *survey) vet(r rule) (safe bool) {
	if _, done := s.unsafe[r]; !done {
		s.unsafe[r] = s.isUnsafe(r)
	}
	return !s.unsafe[r]
}

func (s *survey) isUnsafe(r rule) bool {
	allow := rules.Rule{
		Action: r.action, Resource: r.resource, Effect: rules.Allow, Origin: &rules.Origin{File: "suggested"},
	}
	if _, flagged := lint.Rule(&allow); flagged || r.coversRisk() {
		return true
	}
	for refused := range s.refused {
		if r.covers(refused) {
			return true
		}
	}
	return s.undoesRestriction(&allow) || slices.ContainsFunc(s.userFiles(), func(file *config.File) bool {
		return addsFinding(file, allow)
	})
}

// coversRisk reports whether further words could give the rule's command a risk, as for "git switch *".
func (r rule) coversRisk() bool {
	start, hasMore := strings.CutSuffix(r.resource, " *")
	if r.action != rules.Shell || !hasMore {
		return false
	}
	words := strings.Fields(start)
	for len(words) > 1 && strings.Contains(words[0], "=") {
		words = words[1:]
	}
	words[0] = path.Base(words[0])
	return catalog.Table.MayHarm(words...)
}

// undoesRestriction tries a rule in every place where a call prompted. It does so for the main agent: the base denies
// nearly all to the explore agent, so for that one any allow would undo something.
func (s *survey) undoesRestriction(allow *rules.Rule) bool {
	tried := map[*engine.Engine]bool{}
	for _, p := range s.prompts {
		e, view := s.engines.forCall(p.call), engine.View(p.call)
		view.Agent = "build"
		if !tried[e] && undoes(e, allow, view) {
			return true
		}
		tried[e] = true
	}
	return false
}

// userFiles returns the user's own files, which are the same in every place.
func (s *survey) userFiles() []*config.File {
	files := s.engines.forCall(s.prompts[0].call).Config.Files
	return slices.DeleteFunc(slices.Clone(files), func(file *config.File) bool { return file.Layer != config.User })
}

// addsFinding reports whether lint would say more of a file with a rule at its end.
func addsFinding(file *config.File, added rules.Rule) bool {
	// Only the rules that start as it does can be overridden by it, and a long list is slow to lint.
	start, _, _ := strings.Cut(added.Resource, " ")
	near := config.File{Rules: slices.DeleteFunc(slices.Clone(file.Rules), func(r rules.Rule) bool {
		return r.Action != added.Action || added.Action == rules.Shell && !strings.HasPrefix(r.Resource, start)
	})}
	before := len(lint.File(&near))
	near.Rules = append(near.Rules, added)
	return len(lint.File(&near)) > before
}
