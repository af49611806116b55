package main

import (
	"fmt"
	"os"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/confine/policy"
	"permhook/internal/engine"
	"permhook/internal/session"
	"permhook/internal/state"
	"permhook/rules"
)

// A build that is refused a thousand files must not bury its own output, nor the journal.
const (
	mostToldOfOneRule = 5
	mostTold          = 20
)

// A refusalLog reports the files that a confined command is refused.
type refusalLog struct {
	engine *engine.Engine
	call   *hook.Call
	// told holds the requests whose refusal has been reported, and toldOf counts them by the rule's source.
	told   map[hook.Request]bool
	toldOf map[string]int
}

func newRefusalLog(e *engine.Engine, call *hook.Call) *refusalLog {
	return &refusalLog{engine: e, call: call, told: map[hook.Request]bool{}, toldOf: map[string]int{}}
}

// tell gives the reason for a refusal on standard error and in the journal, once.
func (l *refusalLog) tell(access confine.Access, refusal *engine.Decision) {
	request := hook.Request{Action: rules.Read, Resource: access.Path}
	if access.Edit {
		request.Action = rules.Edit
	}
	source := refusal.Deciding()[0].Source()
	if l.told[request] || l.toldOf[source] >= mostToldOfOneRule || len(l.told) >= mostTold {
		return
	}
	l.told[request] = true
	l.toldOf[source]++
	_, _ = fmt.Fprintln(os.Stderr, plain(policy.Reason(refusal)))
	if l.toldOf[source] == mostToldOfOneRule || len(l.told) == mostTold {
		warnf("further refusals like this one are not shown")
	}
	refused := *l.call
	refused.Tool, refused.Requests = state.ConfinedTool, []hook.Request{request}
	session.LogRefusal(l.engine, &refused, refusal)
}
