package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

// applyWrappers adds to a command's use what the user's wrappers setting says of it.
func (w *Walk) applyWrappers(c *Command) {
	for _, wrapper := range w.Wrappers {
		rest := afterWrapper(strings.Fields(wrapper), c.Words)
		start := slices.IndexFunc(rest, func(word effects.Word) bool { return !strings.HasPrefix(word.Text, "-") })
		if start >= 0 {
			c.Use = asWrapper(c.Use, rest[start:], start > 0)
			return
		}
	}
}

// afterWrapper returns the words that follow a wrapper's own, or nil if the command does not start with those.
func afterWrapper(own []string, words []effects.Word) []effects.Word {
	if len(own) == 0 || len(own) >= len(words) || own[0] != path.Base(words[0].Text) {
		return nil
	}
	if effects.Join(words[1:len(own)]) != strings.Join(own[1:], " ") {
		return nil
	}
	if words[len(own)].Text == "--" {
		return words[len(own)+1:]
	}
	return words[len(own):]
}

// asWrapper adds to a use that it runs an inner command. Nothing that the catalog knows is taken away: listing timeout
// does not make "5" the program of timeout 5 rm, and listing rm does not hide what it removes.
func asWrapper(use effects.Use, inner []effects.Word, afterOptions bool) effects.Use {
	tableRunsIt := slices.ContainsFunc(use.Runs, func(run effects.Run) bool {
		return run.Scope == effects.Direct && len(run.Words) > 0
	})
	if !tableRunsIt {
		use.Runs = append(slices.Clip(use.Runs), effects.Run{Words: inner})
	}
	// The setting says nothing of its options, so with any it needs a rule.
	edits := slices.ContainsFunc(use.Files, func(f effects.NamedFile) bool { return f.Access == effects.Edit })
	use.Wrapper = use.Wrapper || !afterOptions && !edits
	use.Known = true
	return use
}
