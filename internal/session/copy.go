package session

import (
	"slices"
	"strings"
	"time"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/git"
	"permhook/internal/undo"
	"permhook/rules"
)

const (
	// copyTime is how long after the start of a call copying stops, and copyGitTime is how long git may take for it.
	// Together they end before the hook's own deadline.
	copyTime    = 3500 * time.Millisecond
	copyGitTime = time.Second
)

// Copies opens the store of copies for an engine's user and settings. gitTime bounds all that it asks of git.
func Copies(e *engine.Engine, gitTime time.Duration) *undo.Store {
	runner := &git.Runner{Home: e.Machine.Home, Project: e.Config.Root, Getenv: e.Machine.Getenv, Timeout: gitTime}
	return undo.Open(e.Store.UndoDir(), e.Config.Settings.Undo, runner)
}

// keepCopy copies what the call would destroy. The error says what is missing from the copy.
func (s *server) keepCopy(d *engine.Decision) error {
	if len(d.Loss.Parts) == 0 || s.Config.Settings.Undo.Off {
		return nil
	}
	request := undo.RequestFor(&d.Loss)
	request.Origin = undo.Origin{Project: undo.Name(s.Config.Root), Host: string(s.call.Host), Call: s.entry.summary()}
	request.Missing, request.Until = s.entry.hide(request.Missing), s.copyUntil
	_, err := Copies(s.Engine, copyGitTime).Keep(request)
	return err
}

// warnOfLoss says that a copy is not whole, and takes back an allow that a preset gave.
func (s *server) warnOfLoss(answer *hook.Decision, d *engine.Decision, err error) {
	warning := "No complete copy could be kept of what this call destroys: " + s.entry.brief(err.Error()) + "."
	if answer.Effect == rules.Ask {
		answer.Reason += " " + warning
	}
	answer.Notice = strings.TrimSpace(answer.Notice + " permhook: " + warning)
	isPreset := func(c *engine.Check) bool { return c.Rule != nil && c.Rule.Kind() == rules.Preset }
	if answer.Effect == rules.Allow && d.Effect == rules.Allow && slices.ContainsFunc(d.Deciding(), isPreset) {
		answer.Effect = rules.Pass
	}
}

// summary describes the call in one line, from what the journal has of it.
func (r *recorder) summary() string {
	var resources []string
	for _, request := range r.Requests {
		if request.Action == rules.Shell {
			return clip(strings.Join(strings.Fields(request.Resource), " "), maxName)
		}
		if !request.Implied {
			resources = append(resources, strings.TrimPrefix(request.Resource, r.Project+"/"))
		}
	}
	return clip(r.Tool+" "+strings.Join(resources, " "), maxName)
}
