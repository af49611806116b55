// Package engine takes a call to its checks, and those through the layers of rules to a decision.
//
// [Load] reads what applies where a call is made, and [Engine.Judge] decides the call by it. Judge writes nothing.
// Package session adds what depends on earlier calls.
//
// There are two standards. A rule of one's own stops whatever may match it, so what cannot be known asks. The base
// and the presets stop only what is visible in a call, and what cannot be known passes.
package engine

import (
	"slices"
	"time"

	"permhook/hook"
	"permhook/internal/approval"
	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/git"
	"permhook/internal/loss"
	"permhook/internal/pattern"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/rules"
)

// Options is what a decision depends on besides the call.
type Options struct {
	Machine places.Machine
	// Store holds the trust pins and saved approvals.
	Store *state.Store
	// Files, if there are any, replace the user and project layers. Policy, if set, is a managed file.
	Files  []string
	Policy string
	// Executable returns the path of permhook's own binary, for the guard. It may be nil.
	Executable func() (string, error)
	// Version is permhook's own, for the journal.
	Version string
	// Unconfined says why the host no longer confines shell calls, though it was set up to. Each such call then asks.
	Unconfined string
	// Needs is set if shell calls will be confined. What it finds is judged with the files that a line names.
	Needs NeedFinder
	// Branch and Kube, if set, stand for the branch and the Kubernetes context that the disk would give.
	Branch, Kube string
	// SearchUntil, if set, is when the presets and the guard stop looking below directories. The call is then not
	// allowed. One's own rules look on.
	SearchUntil time.Time
	// Allowance, if set, is in place of the usual limit on the work of following a line.
	Allowance int
}

// An Engine judges the calls that are made in one place. It remembers what it has seen of the disk.
type Engine struct {
	Options
	// Config is read afresh by each call of Judge, so a caller may change it in between.
	Config *config.Config
	// Disk is what has been seen of the file system.
	Disk disk.View

	project     *pattern.Project
	guarded     lazy[[]string]
	copies      lazy[[]string]
	executable  lazy[string]
	guardFilter lazy[places.GuardFilter]
	approvals   *approval.Project
	// indexes is set by Reusing.
	indexes loss.Indexes
}

// Load reads the config for calls whose host was started in startDir and that run in dir.
func Load(o Options, startDir, dir string) *Engine {
	e := &Engine{Options: o}
	load := func() {
		e.Config = config.Load(config.Options{
			Machine: o.Machine, StartDir: startDir, Dir: dir, Files: o.Files, Policy: o.Policy,
			Pinned: e.Store.Trusted, Resolver: &e.Disk.Resolver,
		})
	}
	load()
	if e.hasPlantedState() {
		e.Store = state.Open(o.Machine.WithoutVariables())
		load()
	}
	return e
}

// hasPlantedState reports whether a variable puts the state in the project, which could then bring its own trust
// and approvals.
func (e *Engine) hasPlantedState() bool {
	named, usual := e.Machine.StateDir(), e.Machine.WithoutVariables().StateDir()
	if named == usual {
		return false
	}
	realNamed, _ := e.Disk.Resolve("/", named)
	realUsual, _ := e.Disk.Resolve("/", usual)
	return realNamed != realUsual && e.Config.MayPlant(named)
}

// newGitRunner returns a runner that has git's whole time limit before it.
func (e *Engine) newGitRunner() *git.Runner {
	return &git.Runner{Home: e.Machine.Home, Project: e.Config.Root, Getenv: e.Machine.Getenv, Answers: e.Disk.Answers()}
}

// View says whose rules apply to a call.
func View(call *hook.Call) config.View {
	view := config.View{
		Agent:       call.Agent,
		ShellSearch: call.Host.SearchesInShell(),
		InOpenCode:  call.Host.AppliesOpenCodeRules(),
	}
	if call.Agent == "explore" {
		explore := call.Host.OrDefault().Explore()
		view.ExploreTools = explore.Actions
		if explore.MCP && call.Server != "" && len(call.Requests) > 0 { // only the call's own tool matters
			view.ExploreTools = append(slices.Clip(explore.Actions), call.Requests[0].Action)
		}
	}
	return view
}

// Judge decides a call.
func (e *Engine) Judge(call *hook.Call) *Decision {
	view := View(call)
	d := e.judge(call, view)
	if d.Effect == rules.Allow || !slices.ContainsFunc(e.Config.Files, couldLoosen) {
		return d
	}
	view.TrustAll = true
	if trusting := e.judge(call, view); trusting.Effect > d.Effect {
		d.withhold(trusting, e.Config.Files)
	}
	return d
}

// couldLoosen reports whether trusting a file could loosen any outcome.
func couldLoosen(file *config.File) bool {
	loosens := func(rule rules.Rule) bool { return !rule.Effect.Restricts() }
	return !file.Trusted && (len(file.Agents) > 0 || slices.ContainsFunc(file.Rules, loosens))
}

// Paths returns the project as patterns see it.
func (e *Engine) Paths() *pattern.Project {
	if e.project == nil {
		e.project = &pattern.Project{Root: e.Config.Root, Home: e.Config.Home, NamedHome: e.Machine.Home, Disk: &e.Disk}
	}
	return e.project
}

// Approvals returns the project's saved approvals.
func (e *Engine) Approvals() *approval.Project {
	if e.approvals == nil {
		e.approvals = &approval.Project{Root: e.Config.Root, Home: e.Config.Home, Store: e.Store, Disk: &e.Disk}
	}
	return e.approvals
}

// WithoutApprovals returns an engine that judges as if no approval were saved.
func (e *Engine) WithoutApprovals() *Engine { return e.assuming(nil) }

// WithGrants returns an engine that judges as if some grants were saved too.
func (e *Engine) WithGrants(grants []state.Grant) *Engine {
	approvals := slices.Clone(e.Approvals().Saved())
	for i, grant := range grants {
		approvals = append(approvals, state.Approval{Grant: grant, File: "unsaved", Line: i + 1})
	}
	return e.assuming(approvals)
}

func (e *Engine) assuming(approvals []state.Approval) *Engine {
	other := *e
	other.approvals = nil
	other.Approvals().Assume(approvals)
	return &other
}

// isLate reports whether the time for searches that no rule of one's own needs has run out.
func (e *Engine) isLate() bool { return !e.SearchUntil.IsZero() && time.Now().After(e.SearchUntil) }

// FromTop returns a real path relative to the project or the worktree that holds it, or else as it is.
func (e *Engine) FromTop(name string) string { return e.Paths().FromTop(name) }

// A lazy is a value that is worked out when it is first needed.
type lazy[T any] struct {
	value T
	done  bool
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.done {
		l.value, l.done = compute(), true
	}
	return l.value
}
