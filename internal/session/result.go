package session

import (
	"slices"
	"strings"
	"time"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/state"
	"permhook/rules"
)

// maxNamesShown is the most names of secrets in a notice.
const maxNamesShown = 5

// ServeResult answers the event that follows a call. It closes the call's ask, and masks the secrets in the call's
// output and in the files in which the host has saved it. environ is the hook's environment.
func ServeResult(o engine.Options, call *hook.Call, environ []string) hook.Answer {
	closeAsk(o, call)
	if !call.Result.HasOutput() {
		return hook.Answer{}
	}
	e := engine.Load(o, call.StartDir, call.Dir)
	asked := *call
	asked.Requests = call.Result.Requests
	masker := e.OutputMasker(&asked, environ)
	if masker == nil {
		return hook.Answer{}
	}
	var names []string
	mask := func(text string) string {
		masked, found := masker.Mask(text)
		names = append(names, found...)
		return masked
	}
	edited := call.Result.Rewrite(mask)
	for _, file := range call.Result.Files {
		if err := rewriteSavedOutput(file, mask); err != nil {
			logResult(e, call, &state.Entry{Withheld: clip(err.Error(), maxPath)})
			return Withhold(call, err.Error())
		}
	}
	if len(names) == 0 {
		return hook.Answer{}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	logResult(e, call, &state.Entry{Secrets: shortList(names, maxRequests)})
	shown := strings.Join(shortList(names, maxNamesShown), ", ")
	return call.Replace(edited, "permhook masked "+shown+" in the output of "+clip(call.Tool, maxName)+".")
}

// closeAsk takes a call that has run off the pending list, since a person has answered it in the host.
func closeAsk(o engine.Options, call *hook.Call) {
	var project string
	if call.Session == "" {
		project = engine.Load(o, call.StartDir, call.Dir).Config.Root
	}
	ran := state.Subject{Origin: state.SessionKey(string(call.Host), call.Session, project), Call: callKey(call)}
	o.Store.CloseRan(ran, call.Result.CallID)
}

// Withhold answers the event that follows a call if its output could not be checked, for the given cause.
func Withhold(call *hook.Call, cause string) hook.Answer {
	const lead = "permhook: the call ran, but its output is withheld, since it could not be checked for secrets: "
	return call.Withhold(lead + cause)
}

// shortList returns the first names, and "…" if there are more.
func shortList(names []string, most int) []string {
	var list []string
	for _, name := range names[:min(len(names), most)] {
		list = append(list, clip(name, maxName))
	}
	if len(names) > most {
		list = append(list, "…")
	}
	return list
}

// logResult completes an entry and records it. It leaves out the call's arguments, which the call's own entry has.
func logResult(e *engine.Engine, call *hook.Call, entry *state.Entry) {
	if !e.Config.Settings.Log {
		return
	}
	entry.Time, entry.Event, entry.Decision = time.Now(), state.AfterEvent, rules.Pass.String()
	entry.Host, entry.Session = string(call.Host), clip(call.Session, maxName)
	entry.Project, entry.Tool = clip(e.Config.Root, maxPath), clip(call.Tool, maxName)
	entry.Version, entry.RulesHash = e.Version, e.Config.Hash()
	_ = e.Store.Log(entry)
}
