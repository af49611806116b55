package session

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"permhook/hook"
	"permhook/internal/credential"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/state"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// These keep an entry small, whatever the call.
const (
	maxRequestText = 8 << 10 // bytes in all its requests
	maxRequests    = 64
	maxChecks      = 16
	maxName        = 200  // bytes in a check's resource, a rule, or a name that the payload gives
	maxPath        = 4096 // bytes in a directory
)

// A recorder describes a call and its decision for the journal.
type recorder struct {
	*state.Entry
	call   *hook.Call
	masker credential.Masker
	// hasUnreadHereString is set if a PowerShell line does not parse, and may hold a here-string.
	hasUnreadHereString bool
}

func record(e *engine.Engine, call *hook.Call, d *engine.Decision) *recorder {
	r := &recorder{call: call, masker: d.Masker(), Entry: &state.Entry{
		Time: time.Now(), Host: string(call.Host), Session: clip(call.Session, maxName),
		Project: clip(e.Config.Root, maxPath), Mode: clip(call.Mode, maxName), Decision: d.Effect.String(),
		Version: e.Version, RulesHash: e.Config.Hash(),
	}}
	r.Agent, r.Tool = r.brief(call.Agent), r.brief(call.Tool)
	r.Provider, r.Server = r.brief(call.Provider), r.brief(call.Server)
	for _, alias := range call.ServerAliases[:min(len(call.ServerAliases), maxRequests)] {
		r.ServerAliases = append(r.ServerAliases, r.brief(alias))
	}
	if deciding := d.Deciding(); len(deciding) > 0 {
		r.Rule, r.Source = r.brief(deciding[0].Decider()), deciding[0].Source()
	}
	r.recordDirs(e.Config.Root, d)
	r.recordRequests(d)
	r.recordChecks(d)
	r.recordArguments(d.Arguments)
	r.Conditional = IsConditional(d)
	if r.Abridged && !r.Cut {
		r.Cut = needsHeredocs(e, r.Entry, d)
	}
	return r
}

// LogRefusal records that a confined program was refused a path. It raises no ask and counts no loop.
func LogRefusal(e *engine.Engine, call *hook.Call, d *engine.Decision) {
	if e.Config.Settings.Log {
		entry := record(e, call, d).Entry
		entry.Tool = state.ConfinedTool
		_ = e.Store.Log(entry)
	}
}

func (r *recorder) recordDirs(root string, d *engine.Decision) {
	if r.call.StartDir != root {
		r.StartDir = clip(r.call.StartDir, maxPath)
	}
	if r.call.Dir != root {
		r.Dir = clip(r.call.Dir, maxPath)
	}
	// The host's own directories matter only to a call that names a path in one.
	if !d.HostsOwn {
		return
	}
	for _, dir := range r.call.OwnDirs {
		r.OwnDirs = append(r.OwnDirs, state.OwnDir{Path: clip(dir, maxPath)})
	}
	r.Instructions = r.call.Instructions
}

// recordChecks records the checks, or the strictest of them if there are too many.
func (r *recorder) recordChecks(d *engine.Decision) {
	checks := make([]*engine.Check, len(d.Checks))
	for i := range d.Checks {
		checks[i] = &d.Checks[i]
	}
	if r.hasUnreadHereString { // its lines may have been taken for commands
		checks = slices.DeleteFunc(checks, func(c *engine.Check) bool { return !c.Effect.Restricts() })
	}
	if len(checks) > maxChecks {
		slices.SortStableFunc(checks, func(a, b *engine.Check) int { return cmp.Compare(a.Effect, b.Effect) })
		checks = checks[:maxChecks]
	}
	r.MoreChecks = len(d.Checks) - len(checks)
	r.Checks = make([]state.Check, len(checks))
	for i, c := range checks {
		r.Checks[i] = state.Check{
			Action: clip(c.Action, maxName), Resource: r.brief(firstLine(c)),
			Effect: c.Effect.String(), Source: c.Source(), Risks: c.Risks.Names(),
		}
	}
}

// RecordedResource returns a check's resource as the journal has it.
func RecordedResource(c *engine.Check) string {
	r := recorder{masker: credential.In(c.Command)}
	return r.brief(firstLine(c))
}

// firstLine leaves out of a check's resource whatever may have come from a heredoc or a here-string.
func firstLine(c *engine.Check) string {
	text := c.Resource
	isInLine := c.Command != nil && c.Command.Reach != effects.InScript
	spellsOutFile := func(word string) bool { return mayHoldHeredoc(word) || indexHereString(word) >= 0 }
	if c.Action == rules.Shell && isInLine && slices.ContainsFunc(c.Command.Written, spellsOutFile) {
		text = strings.Join(c.Command.Written, " ")
	}
	if line, _, hasMore := strings.Cut(text, "\n"); hasMore {
		return line + "…"
	}
	return text
}

func (r *recorder) recordRequests(d *engine.Decision) {
	room := maxRequestText
	for i, request := range r.call.Requests {
		if i == maxRequests || room <= 0 {
			r.Cut = true
			return
		}
		text := request.Resource
		if request.Action == rules.Shell {
			var whole bool
			text, whole = abridgedLine(request, d)
			r.Abridged = r.Abridged || text != request.Resource
			r.Cut = r.Cut || !whole
			r.hasUnreadHereString = r.hasUnreadHereString || !whole && request.Shell != ""
		}
		r.Requests = append(r.Requests, state.Request{
			Action: clip(request.Action, maxName), Resource: r.needed(text, room), Search: r.search(request.Search),
			Implied: request.Implied, Quiet: request.Quiet, Unknown: request.Unknown, Shell: string(request.Shell),
		})
		room -= len(text)
	}
}

// abridgedLine returns a request's command line without the files that it spells out.
func abridgedLine(request hook.Request, d *engine.Decision) (text string, whole bool) {
	if request.Shell == "" {
		return withoutHeredocs(request.Resource, 0)
	}
	text, whole = withoutHereStrings(request.Resource, d)
	if request.Shell == hook.PowerShell {
		return text, whole
	}
	// To another shell, what is left out may have been commands.
	isIntact := whole && text == request.Resource
	text, whole = withoutHeredocs(text, 0)
	return text, whole && isIntact
}

func (r *recorder) search(search *hook.Search) *state.Search {
	if search == nil {
		return nil
	}
	recorded := &state.Search{Pattern: r.needed(search.Pattern, maxName), IgnoreCase: search.IgnoreCase}
	recorded.SkipsIgnored, recorded.Context = search.SkipsIgnored, search.Context
	for _, name := range search.Names[:min(len(search.Names), maxChecks)] {
		recorded.Names = append(recorded.Names, r.needed(name, maxName))
	}
	r.Cut = r.Cut || len(search.Names) > maxChecks
	return recorded
}

// IsConditional reports whether a rule that decided a check depends on what the journal does not hold: a branch, a
// cluster or a variable.
func IsConditional(d *engine.Decision) bool {
	isUnrecorded := func(c rules.Condition) bool { return !wordlist.Among(c.Key, "dir host mode") }
	for i := range d.Checks {
		rule := d.Checks[i].Rule
		if rule != nil && rule.Limits != nil && slices.ContainsFunc(rule.Limits.When, isUnrecorded) {
			return true
		}
	}
	return false
}

// CallOf returns the call that an entry records, as far as judging it goes.
func CallOf(e *state.Entry) *hook.Call {
	call := &hook.Call{
		Host: hook.Host(e.Host), Session: e.Session, Mode: e.Mode, Tool: e.Tool, Arguments: e.Arguments,
		StartDir: cmp.Or(e.StartDir, e.Project), Dir: e.WorkDir(),
		Agent: rules.Agent(e.Agent), Provider: e.Provider, Server: e.Server, ServerAliases: e.ServerAliases,
		Instructions: e.Instructions,
	}
	for _, dir := range e.OwnDirs {
		call.OwnDirs = append(call.OwnDirs, dir.Path)
	}
	for _, r := range e.Requests {
		call.Requests = append(call.Requests, hook.Request{
			Action: r.Action, Resource: r.Resource, Search: (*hook.Search)(r.Search),
			Implied: r.Implied, Quiet: r.Quiet, Unknown: r.Unknown, Shell: ShellOf(r),
		})
	}
	return call
}

// ShellOf returns the language of a recorded request's command line.
func ShellOf(r state.Request) hook.Shell {
	if r.Unparsed {
		return hook.PowerShell
	}
	return hook.Shell(r.Shell)
}
