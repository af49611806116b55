package session

import (
	"cmp"
	"slices"
	"time"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/state"
	"permhook/rules"
)

// Observe records what the rules say of a call, or what would be masked in its output. environ is the hook's
// environment.
//
// Another registration may be enforcing rules on the same call. So Observe changes nothing that [Serve] and
// [ServeResult] read: it raises and closes no ask, spends no approval, keeps no copy, and has its own loop counts.
func Observe(o engine.Options, call *hook.Call, environ []string) {
	switch {
	case call.Result != nil && call.Result.HasOutput():
		observeResult(engine.Load(o, call.StartDir, call.Dir), call, environ)
	case call.Result == nil && len(call.Requests) > 0:
		observeCall(engine.Load(o, call.StartDir, call.Dir), call)
	}
}

func observeCall(e *engine.Engine, call *hook.Call) {
	if !e.Config.Settings.Log {
		return
	}
	d := e.Judge(call)
	byRules := d.Effect
	s := server{Engine: e, call: call, about: subjectOf(e, call, d)}
	s.about.Origin = state.KeyOf("observed", string(s.about.Origin))
	if isLoop(s.countCall(), d) {
		d = e.Judge(asLoop(call))
	}
	entry := record(e, call, d).Entry
	entry.Observed, entry.Unattended = true, call.Unattended && d.Effect == rules.Ask
	if d.Effect != byRules {
		entry.ByRules = byRules.String()
	}
	_ = e.Store.Log(entry)
}

func observeResult(e *engine.Engine, call *hook.Call, environ []string) {
	asked := *call
	asked.Requests = call.Result.Requests
	masker := e.OutputMasker(&asked, environ)
	if masker == nil {
		return
	}
	var names []string
	call.Result.Rewrite(func(text string) string {
		_, found := masker.Mask(text)
		names = append(names, found...)
		return text
	})
	if len(names) > 0 {
		slices.Sort(names)
		logResult(e, call, &state.Entry{Observed: true, Secrets: shortList(slices.Compact(names), maxRequests)})
	}
}

// ObserveFailure records why an enforcing hook would have denied a call or, after it, withheld its output. The call
// may be empty.
func ObserveFailure(o engine.Options, call *hook.Call, after bool, cause string) {
	e := engine.Load(o, cmp.Or(call.StartDir, "/"), cmp.Or(call.Dir, "/"))
	var r recorder
	if after || call.Result != nil {
		logResult(e, call, &state.Entry{Observed: true, Withheld: r.brief(cause)})
		return
	}
	if e.Config.Settings.Log {
		_ = e.Store.Log(&state.Entry{
			Time: time.Now(), Host: clip(string(call.Host), maxName), Session: clip(call.Session, maxName),
			Project: clip(e.Config.Root, maxPath), Tool: r.brief(call.Tool), Version: e.Version, RulesHash: e.Config.Hash(),
			Decision: rules.Deny.String(), Rule: "failed: " + r.brief(cause), Observed: true, Cut: true,
		})
	}
}
