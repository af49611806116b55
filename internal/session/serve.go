// Package session adds to the engine's decision what depends on earlier calls: loops, what a person has answered,
// and the journal's entry. [Serve] is the whole hook.
package session

import (
	"cmp"
	"slices"
	"time"

	"permhook/hook"
	"permhook/internal/approval"
	"permhook/internal/engine"
	"permhook/internal/grant"
	"permhook/internal/state"
	"permhook/rules"
)

// Serve decides a call that a host is waiting on. To the rules it adds what depends on earlier calls: loops, and
// what a person has answered. It leaves an ask pending, keeps a copy of what the call would destroy, and records the
// call.
//
// State that cannot be read counts as absent, and a failure to write it changes no outcome. The one exception is
// a copy that fails: a preset then no longer allows the call.
func Serve(o engine.Options, call *hook.Call) hook.Decision { return newServer(o, call).serve() }

func newServer(o engine.Options, call *hook.Call) *server {
	copyUntil := time.Now().Add(copyTime)
	return &server{Engine: engine.Load(o, call.StartDir, call.Dir), call: call, copyUntil: copyUntil}
}

func (s *server) serve() hook.Decision {
	call := s.call
	d := s.Judge(call)
	byRules := d.Effect
	s.about = subjectOf(s.Engine, call, d)
	if s.repeats == 0 {
		s.repeats = s.countCall()
	}
	if isLoop(s.repeats, d) {
		d = s.Judge(asLoop(call))
	}
	s.entry = record(s.Engine, call, d)
	answer := s.answer(d)
	if s.Config.Settings.Log {
		s.entry.Decision = answer.Effect.String()
		if answer.Effect != byRules {
			s.entry.ByRules = byRules.String()
		}
		_ = s.Store.Log(s.entry.Entry)
	}
	if s.entry.Unattended {
		answer.Effect = rules.Deny
	}
	return answer
}

// A server takes one call through the hook.
type server struct {
	*engine.Engine
	call  *hook.Call
	about state.Subject
	entry *recorder
	// copyUntil is when copying gives up.
	copyUntil time.Time
	// repeats is how many times in a row the call has been made. It is 0 until the call is counted.
	repeats int
	// isHeld is set if the call is held, and its ask is pending.
	isHeld bool
}

// subjectOf names a call, and what the rules ask about it. An approval thus lapses if a link is aimed elsewhere, a
// script is changed, the cluster or git's branch is another, or more of the call comes to be asked about. A loop is
// left out, since the next try is no longer one.
func subjectOf(e *engine.Engine, call *hook.Call, d *engine.Decision) state.Subject {
	about := state.Subject{
		Origin:   state.SessionKey(string(call.Host), call.Session, e.Config.Root),
		Call:     callKey(call),
		Delivery: call.ID,
	}
	question := []string{string(about.Call)}
	var basis []string
	for i := range d.Checks {
		if check := &d.Checks[i]; check.Effect == rules.Ask {
			question = append(question, check.Action, cmp.Or(check.Path, check.Resource), string(check.By))
			basis = append(basis, check.Risks.String(), approval.ConditionOf(check.Rule))
			targets, _ := e.Targets(check)
			for _, target := range targets {
				basis = append(basis, target.Name, string(target.Key))
			}
		}
	}
	about.Question = state.KeyOf(question...)
	if len(basis) > 0 {
		for _, file := range d.Opened {
			basis = append(basis, file.Path, file.Text)
		}
		for i := range d.Checks { // the ask may be about a part of a git command that is not known
			basis = append(basis, e.Branches(&d.Checks[i])...)
		}
		about.Basis = state.KeyOf(basis...)
	}
	return about
}

func callKey(call *hook.Call) state.Key {
	return state.KeyOf(string(call.Host), call.Tool, call.Dir, call.Input)
}

// answer applies a person's answer to the call, or else raises the ask, if there is one. Before a call that
// may run, it keeps a copy.
func (s *server) answer(d *engine.Decision) hook.Decision {
	answer := hook.Decision{Effect: d.Effect, Reason: d.Reason(), Notice: d.Notice()}
	if d.Effect == rules.Deny {
		return answer
	}
	if id, ok := s.Store.Rejected(s.about); ok {
		s.entry.ID, s.entry.Rule, s.entry.Source = id, "rejected", "permhook reject "+id
		reason := "permhook: the user rejected this call (" + id + "). " +
			"It stays denied in this session: do not try it again, in this form or another."
		return hook.Decision{Effect: rules.Deny, Reason: reason}
	}
	if id, ok := s.spendApproval(d); ok {
		s.entry.ID, s.entry.Rule, s.entry.Source = id, "approved once", "permhook approve "+id
		answer = hook.Decision{Effect: rules.Allow}
	}
	if isRefused := answer.Effect == rules.Ask && s.call.Unattended; !isRefused {
		if err := s.keepCopy(d); err != nil {
			s.warnOfLoss(&answer, d, err)
		}
	}
	if answer.Effect == rules.Ask {
		answer.Reason += s.ask(d, answer.Reason)
	}
	return answer
}

// spendApproval uses up the call's one-time approval, even if the call needs none by now, as after a loop.
func (s *server) spendApproval(d *engine.Decision) (id string, ok bool) {
	id, ok = s.Store.Spend(s.about)
	if !ok && d.Effect == rules.Ask {
		return s.Store.Spent(s.about)
	}
	return id, ok
}

// ask leaves an ask pending, and returns the end of its reason.
func (s *server) ask(d *engine.Decision, reason string) string {
	if s.call.Unattended {
		s.entry.Held, s.entry.Unattended = true, true
		return " Nobody is here to approve it, so it is refused. " +
			"Do not wait or try it again: find another way, or skip this step and say so at the end."
	}
	s.entry.Held = s.call.Hold || !s.call.CanAsk()
	ask := s.describeAsk(d, reason)
	err := s.Store.Raise(ask)
	s.entry.ID, s.isHeld = ask.ID, s.entry.Held && err == nil
	switch {
	case s.entry.Held && err != nil:
		return " It is held, and could not be saved for approval (" + err.Error() + "). Tell the user."
	case s.entry.Held:
		return " It is held: tell the user, and make the same call again once they have approved it." + howToAllow(ask)
	case err != nil:
		return ""
	}
	return howToAllow(ask)
}

func (s *server) describeAsk(d *engine.Decision, reason string) *state.Ask {
	ask := &state.Ask{Entry: *s.entry.Entry, Subject: s.about, Reason: s.entry.hide(reason)}
	if project := s.Approvals().MainWorktree(); project != s.Config.Root {
		ask.MainWorktree = project
	}
	ask.Always, ask.OnceOnly = grant.ForCall(s.Engine, s.call, d)
	if slices.ContainsFunc(ask.Always, s.holdsCredential) {
		ask.Always, ask.OnceOnly = nil, "its rule would hold a credential"
	}
	return ask
}

func (s *server) holdsCredential(g state.Grant) bool {
	text := g.Resource + "\n" + g.Terms()
	return s.entry.hide(text) != text
}

func howToAllow(ask *state.Ask) string {
	if len(ask.Always) == 0 {
		return " To allow: permhook approve " + ask.ID
	}
	return " To allow: permhook approve [--always] " + ask.ID
}
