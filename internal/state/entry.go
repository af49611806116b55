package state

import (
	"cmp"
	"time"
)

// An Entry is a call and what became of it, as the journal and a pending ask hold it.
type Entry struct {
	Time    time.Time `json:"time"`
	Host    string    `json:"host,omitempty"`
	Session string    `json:"session,omitempty"`
	Project string    `json:"project,omitempty"`
	Agent   string    `json:"agent,omitempty"`
	Tool    string    `json:"tool,omitempty"`

	// Decision is the outcome: "deny", "ask", "pass" or "allow". Held marks an ask that the host was told to deny.
	Decision string `json:"decision"`
	Held     bool   `json:"held,omitempty"`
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
	Requests []Request `json:"requests,omitempty"`
	StartDir string    `json:"start_dir,omitempty"`
	Dir      string    `json:"cwd,omitempty"`
	OwnDirs  []OwnDir  `json:"own_dirs,omitempty"`
	Provider string    `json:"provider,omitempty"`
	Server   string    `json:"server,omitempty"`
	// Abridged means that the bodies of heredocs are left out of Requests. Cut means that more is, for length.
	Abridged bool `json:"abridged,omitempty"`
	Cut      bool `json:"cut,omitempty"`
}

// WorkDir returns the directory in which the call was made.
func (e *Entry) WorkDir() string { return cmp.Or(e.Dir, e.Project) }

func (e *Entry) encode(o *object) {
	o.time(e.Time).str("host", e.Host).str("session", e.Session).str("project", e.Project)
	o.str("agent", e.Agent).str("tool", e.Tool).str("decision", e.Decision).flag("held", e.Held)
	o.str("rule", e.Rule).str("source", e.Source).str("by_rules", e.ByRules).str("id", e.ID)
	list(o, "checks", e.Checks)
	o.number("more_checks", int64(e.MoreChecks))
	list(o, "requests", e.Requests)
	o.str("start_dir", e.StartDir).str("cwd", e.Dir)
	list(o, "own_dirs", e.OwnDirs)
	o.str("provider", e.Provider).str("server", e.Server).flag("abridged", e.Abridged).flag("cut", e.Cut)
}

// A Check is one action on one resource, with its effect and the rule that gave it.
type Check struct {
	Action   string `json:"action"`
	Resource string `json:"resource"`
	Effect   string `json:"effect"`
	Source   string `json:"source,omitempty"`
}

func (c Check) encode(o *object) {
	o.str("action", c.Action).str("resource", c.Resource).str("effect", c.Effect).str("source", c.Source)
}

// A Request is one thing that the tool was asked to do. Its fields are those of a request in package hook.
type Request struct {
	Action   string `json:"action"`
	Resource string `json:"resource"`
	Implied  bool   `json:"implied,omitempty"`
	Quiet    bool   `json:"quiet,omitempty"`
	Unknown  bool   `json:"unknown,omitempty"`
	Unparsed bool   `json:"unparsed,omitempty"`
}

func (r Request) encode(o *object) {
	o.str("action", r.Action).str("resource", r.Resource)
	o.flag("implied", r.Implied).flag("quiet", r.Quiet).flag("unknown", r.Unknown).flag("unparsed", r.Unparsed)
}

// An OwnDir is a directory of the host's own working files.
type OwnDir struct {
	Path string `json:"path"`
}

func (d OwnDir) encode(o *object) { o.str("path", d.Path) }
