package state

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
)

// A Grant is a narrow allow rule.
type Grant struct {
	Action string `json:"action"`
	// Resource is a wildcard as in a rule, or with Exact a literal text in which * and ? are themselves.
	// A path is absolute.
	Resource string `json:"resource"`
	Exact    bool   `json:"exact,omitempty"`
	// Limits is nil if the grant holds wherever it matches. For a command that is so only if the first release
	// saved it.
	Limits *Limits `json:"limits,omitempty"`
}

// Limits hold a grant to what a person was shown. Even empty ones keep a command's grant from every risk.
type Limits struct {
	// Risks names the risks that the command may have.
	Risks []string `json:"risks,omitempty"`
	// Shell is the language of the line in which the command must stand. It is empty for a POSIX shell.
	Shell string `json:"shell,omitempty"`
	// Dir, if set, is the one directory in which the command may run.
	Dir string `json:"dir,omitempty"`
	// Repository, if set, is the repository in which it must run, which is not the project's.
	Repository string `json:"repository,omitempty"`
	// Inside, if set, is the command that must start it, such as "npm run clean" or "ssh staging reboot".
	Inside string `json:"inside,omitempty"`
	// Condition is that of the ask which was answered, such as "kube is prod*". An ask that has a condition is lifted
	// only by a grant that has the same.
	Condition string `json:"condition,omitempty"`
	// Files must have the text that they had. Their names start from the command's directory.
	Files []Fingerprint `json:"files,omitempty"`
	// Arguments are those of the tool that must have the values that they had.
	Arguments []Fingerprint `json:"arguments,omitempty"`
	// Targets stands for all that the command works on and its words do not show, such as a cluster or a profile.
	Targets []Fingerprint `json:"targets,omitempty"`
	// Change, if set, is the one kind of change that an edit may be, such as "remove". Otherwise it may only write.
	Change string `json:"change,omitempty"`
}

// A Fingerprint stands for the text of a file or an argument, without revealing it.
type Fingerprint struct {
	Name string `json:"name"`
	Key  Key    `json:"key"`
}

// Equal reports whether two grants allow the same.
func (g Grant) Equal(other Grant) bool { return objectText(g) == objectText(other) }

// terms gives the limits in a person's words.
func (l *Limits) terms() []string {
	var terms []string
	add := func(words, value string) {
		if value != "" {
			terms = append(terms, words+" "+value)
		}
	}
	add("with no risk but", strings.Join(l.Risks, ", "))
	add("only in the shell", l.Shell)
	add("only in", system.Shown(l.Dir))
	add("only in the repository", system.Shown(l.Repository))
	add("only inside", l.Inside)
	add("also where", l.Condition)
	add("until a change to", namesOf(l.Files))
	add("only with the same", namesOf(slices.Concat(l.Arguments, l.Targets)))
	add("only to", l.Change)
	return terms
}

// Terms says what narrows the grant besides its action and resource. It is empty if nothing does.
func (g Grant) Terms() string {
	if g.Limits == nil {
		return ""
	}
	return strings.Join(g.Limits.terms(), "; ")
}

func namesOf(prints []Fingerprint) string {
	var names []string
	for _, one := range prints {
		names = append(names, one.Name)
	}
	return strings.Join(names, ", ")
}

func (g Grant) encode(o *object) {
	o.str("action", g.Action).str("resource", g.Resource).flag("exact", g.Exact)
	if g.Limits != nil {
		o.name("limits")
		o.nested(g.Limits)
	}
}

func (l *Limits) encode(o *object) {
	o.strings("risks", l.Risks).str("dir", l.Dir).str("repository", l.Repository).str("inside", l.Inside)
	o.str("shell", l.Shell).str("condition", l.Condition)
	list(o, "files", l.Files)
	list(o, "arguments", l.Arguments)
	list(o, "targets", l.Targets)
	o.str("change", l.Change)
}

func (f Fingerprint) encode(o *object) { o.str("name", f.Name).str("key", string(f.Key)) }

func decodeGrant(r gjson.Result) Grant {
	grant := Grant{Action: r.Get("action").Str, Resource: r.Get("resource").Str, Exact: r.Get("exact").Bool()}
	if limits := r.Get("limits"); limits.Exists() {
		grant.Limits = decodeLimits(limits)
	}
	return grant
}

func decodeLimits(r gjson.Result) *Limits {
	limits := &Limits{
		Dir: r.Get("dir").Str, Repository: r.Get("repository").Str, Inside: r.Get("inside").Str,
		Shell: r.Get("shell").Str, Condition: r.Get("condition").Str,
		Files: decodeFingerprints(r.Get("files")), Arguments: decodeFingerprints(r.Get("arguments")),
		Targets: decodeFingerprints(r.Get("targets")), Change: r.Get("change").Str,
	}
	for _, name := range r.Get("risks").Array() {
		limits.Risks = append(limits.Risks, name.Str)
	}
	return limits
}

func decodeFingerprints(r gjson.Result) []Fingerprint {
	var prints []Fingerprint
	for _, item := range r.Array() {
		prints = append(prints, Fingerprint{Name: item.Get("name").Str, Key: Key(item.Get("key").Str)})
	}
	return prints
}
