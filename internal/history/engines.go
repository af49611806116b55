package history

import (
	"cmp"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/state"
	"permhook/rules"
)

// byRules is the outcome that the rules gave a call, before loops and a person's answers.
func byRules(entry *state.Entry) rules.Effect { return Effect(cmp.Or(entry.ByRules, entry.Decision)) }

// isWhole reports whether enough of a call is recorded to judge it again.
func isWhole(entry *state.Entry) bool {
	return !entry.Cut && len(entry.Requests) > 0 && entry.Project != ""
}

// engines loads the config of each place once.
type engines struct {
	options engine.Options
	loaded  map[[2]string]*engine.Engine
}

func (all *engines) forCall(call *hook.Call) *engine.Engine {
	place := [2]string{call.StartDir, call.Dir}
	if all.loaded == nil {
		all.loaded = map[[2]string]*engine.Engine{}
	}
	if all.loaded[place] == nil {
		all.loaded[place] = engine.Load(all.options, call.StartDir, call.Dir)
	}
	return all.loaded[place]
}
