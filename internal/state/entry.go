package state

import (
	"cmp"
	"slices"
	"time"
)

// ConfinedTool is the tool of an entry that records what permhook run refused to a program.
const ConfinedTool = "run"

// AfterEvent is the event of an entry that records what was done to a call's output.
const AfterEvent = "after"

// An Entry is a call and what became of it, as the journal and a pending ask hold it.
type Entry struct {
	Time    time.Time `json:"time"`
	Host    string    `json:"host,omitempty"`
	Session string    `json:"session,omitempty"`
	Project string    `json:"project,omitempty"`
	Agent   string    `json:"agent,omitempty"`
	Mode    string    `json:"mode,omitempty"`
	Tool    string    `json:"tool,omitempty"`

	// Version is that of the permhook that decided, and RulesHash identifies the rules that it had.
	Version   string `json:"version,omitempty"`
	RulesHash string `json:"rules_hash,omitempty"`
	// Observed means that the hook gave no answer: the entry says what it would have done.
	Observed bool `json:"observed,omitempty"`

	// Event is empty for a call. Any other entry is about a call that has its own entry, and its Decision is "pass".
	Event string `json:"event,omitempty"`
	// Secrets names what was masked in the output. Withheld is why the model got none of the output, if so.
	Secrets  []string `json:"secrets,omitempty"`
	Withheld string   `json:"withheld,omitempty"`

	// Decision is the outcome: "deny", "ask", "pass" or "allow". Held marks an ask that the host was told to deny,
	// and Unattended one of those that nobody was there to answer.
	Decision   string `json:"decision"`
	Held       bool   `json:"held,omitempty"`
	Unattended bool   `json:"unattended,omitempty"`
	// Rule is what decided, and Source is where it is written.
	Rule   string `json:"rule,omitempty"`
	Source string `json:"source,omitempty"`
	// ByRules is the outcome before loops, one-time approvals and rejections, if they changed it.
	ByRules string `json:"by_rules,omitempty"`
	// ID is that of the ask which the call raised, or which a person had answered.
	ID string `json:"id,omitempty"`

	// Checks may be fewer than the call had, by MoreChecks.
	Checks     []Check `json:"checks,omitempty"`
	MoreChecks int     `json:"more_checks,omitempty"`

	// The rest is what it takes to judge the call again. StartDir and Dir are empty where they equal Project.
	Requests      []Request `json:"requests,omitempty"`
	StartDir      string    `json:"start_dir,omitempty"`
	Dir           string    `json:"cwd,omitempty"`
	OwnDirs       []OwnDir  `json:"own_dirs,omitempty"`
	Instructions  []string  `json:"instructions,omitempty"`
	Provider      string    `json:"provider,omitempty"`
	Server        string    `json:"server,omitempty"`
	ServerAliases []string  `json:"server_aliases,omitempty"`
	// Arguments is the text of a JSON object with those of the tool's arguments that ArgumentNames names. A name
	// that it lacks was not in the call.
	Arguments     string   `json:"arguments,omitempty"`
	ArgumentNames []string `json:"argument_names,omitempty"`

	// Abridged means that the bodies of heredocs and here-strings are left out of Requests. Cut means that something is
	// left out which a rule may need, and Masked that a credential is.
	Abridged bool `json:"abridged,omitempty"`
	Cut      bool `json:"cut,omitempty"`
	Masked   bool `json:"masked,omitempty"`
	// Conditional means that a rule which decided a check depends on a branch, a cluster or a variable.
	Conditional bool `json:"conditional,omitempty"`
}

// WorkDir returns the directory in which the call was made.
func (e *Entry) WorkDir() string { return cmp.Or(e.Dir, e.Project) }

// IsCall reports whether the entry is of a call that was judged, and not of a later event.
func (e *Entry) IsCall() bool { return e.Event == "" }

// IsConfined reports whether the entry is of something refused to a confined program, and not of a host's call.
func (e *Entry) IsConfined() bool { return e.Tool == ConfinedTool }

// Risks names the risks of the entry's checks, each once.
func (e *Entry) Risks() []string {
	var names []string
	for _, check := range e.Checks {
		names = append(names, check.Risks...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *Entry) encode(o *object) {
	o.time("time", e.Time).str("host", e.Host).str("session", e.Session).str("project", e.Project)
	o.str("agent", e.Agent).str("mode", e.Mode).str("tool", e.Tool)
	o.str("version", e.Version).str("rules_hash", e.RulesHash).flag("observed", e.Observed)
	o.str("event", e.Event).strings("secrets", e.Secrets).str("withheld", e.Withheld)
	o.str("decision", e.Decision).flag("held", e.Held).flag("unattended", e.Unattended)
	o.str("rule", e.Rule).str("source", e.Source).str("by_rules", e.ByRules).str("id", e.ID)
	list(o, "checks", e.Checks)
	o.number("more_checks", int64(e.MoreChecks))
	list(o, "requests", e.Requests)
	o.str("start_dir", e.StartDir).str("cwd", e.Dir)
	list(o, "own_dirs", e.OwnDirs)
	o.strings("instructions", e.Instructions)
	o.str("provider", e.Provider).str("server", e.Server).strings("server_aliases", e.ServerAliases)
	o.str("arguments", e.Arguments).strings("argument_names", e.ArgumentNames)
	o.flag("abridged", e.Abridged).flag("cut", e.Cut).flag("masked", e.Masked).flag("conditional", e.Conditional)
}

// A Check is one action on one resource, with its effect and the rule that gave it.
type Check struct {
	Action   string   `json:"action"`
	Resource string   `json:"resource"`
	Effect   string   `json:"effect"`
	Source   string   `json:"source,omitempty"`
	Risks    []string `json:"risks,omitempty"`
}

func (c Check) encode(o *object) {
	o.str("action", c.Action).str("resource", c.Resource).str("effect", c.Effect).str("source", c.Source)
	o.strings("risks", c.Risks)
}

// A Request is one thing that the tool was asked to do. Its fields are those of a request in package hook.
type Request struct {
	Action   string `json:"action"`
	Resource string `json:"resource"`
	Shell    string `json:"shell,omitempty"`
	Implied  bool   `json:"implied,omitempty"`
	Quiet    bool   `json:"quiet,omitempty"`
	Unknown  bool   `json:"unknown,omitempty"`
	// Unparsed is how earlier releases marked a PowerShell line.
	Unparsed bool    `json:"unparsed,omitempty"`
	Search   *Search `json:"search,omitempty"`
}

func (r Request) encode(o *object) {
	o.str("action", r.Action).str("resource", r.Resource).str("shell", r.Shell)
	o.flag("implied", r.Implied).flag("quiet", r.Quiet).flag("unknown", r.Unknown).flag("unparsed", r.Unparsed)
	if r.Search != nil {
		o.name("search")
		o.nested(r.Search)
	}
}

// A Search is what a host's tool looks for. Its fields are those of a search in package hook.
type Search struct {
	Pattern      string   `json:"pattern,omitempty"`
	IgnoreCase   bool     `json:"ignore_case,omitempty"`
	Names        []string `json:"names,omitempty"`
	SkipsIgnored bool     `json:"skips_ignored,omitempty"`
	Context      bool     `json:"context,omitempty"`
}

func (s *Search) encode(o *object) {
	o.str("pattern", s.Pattern).flag("ignore_case", s.IgnoreCase).strings("names", s.Names)
	o.flag("skips_ignored", s.SkipsIgnored).flag("context", s.Context)
}

// An OwnDir is a directory of the host's own working files.
type OwnDir struct {
	Path string `json:"path"`
}

func (d OwnDir) encode(o *object) { o.str("path", d.Path) }
