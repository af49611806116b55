package main

import (
	"fmt"
	"os"
	"path"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/confine/policy"
	"permhook/internal/engine"
	"permhook/internal/session"
	"permhook/internal/state"
	"permhook/rules"
)

// A build that is refused a thousand files must not bury its own output, nor the journal. The first refusal for each
// cause is told whatever came before it.
const (
	mostToldOfOneKind = 5
	mostTold          = 20
)

// A refusalLog reports the files that a confined command is refused.
type refusalLog struct {
	engine *engine.Engine
	call   *hook.Call
	// told holds the requests whose refusal has been reported, and toldOf counts them by kind.
	told   map[hook.Request]bool
	toldOf map[refusalKind]int
	// causes holds the causes that have been reported.
	causes map[string]bool
}

// A refusalKind is a cause, which is a rule or one of the guard's objections, in one directory.
type refusalKind struct{ cause, dir string }

func newRefusalLog(e *engine.Engine, call *hook.Call) *refusalLog {
	return &refusalLog{
		engine: e, call: call, told: map[hook.Request]bool{}, toldOf: map[refusalKind]int{}, causes: map[string]bool{},
	}
}

// tell gives the reason for a refusal on standard error and in the journal, once.
func (l *refusalLog) tell(access confine.Access, refusal *engine.Decision) {
	request := hook.Request{Action: rules.Read, Resource: access.Path}
	if access.Edit {
		request.Action = rules.Edit
	}
	check := refusal.Deciding()[0]
	kind := refusalKind{check.Source() + " " + check.Decider() + " " + check.Note, path.Dir(access.Path)}
	isEnough := l.causes[kind.cause] && (l.toldOf[kind] >= mostToldOfOneKind || len(l.told) >= mostTold)
	if l.told[request] || isEnough || policy.IsHarmless(access) {
		return
	}
	l.told[request], l.causes[kind.cause] = true, true
	l.toldOf[kind]++
	_, _ = fmt.Fprintln(os.Stderr, plain(policy.Reason(refusal)))
	if l.toldOf[kind] == mostToldOfOneKind || len(l.told) == mostTold {
		warnf("further refusals like this one are not shown")
	}
	refused := *l.call
	refused.Tool, refused.Requests = state.ConfinedTool, []hook.Request{request}
	session.LogRefusal(l.engine, &refused, refusal)
}
