package rules

import (
	"strconv"
	"strings"
)

// A Rule gives an effect to the checks that it matches. A policy statement has the same form.
type Rule struct {
	// Action is a wildcard over actions, in the form that [Action] returns.
	Action string
	// Resource is a wildcard over resources (see [Match]), or a doublestar pattern if Glob is set.
	Resource string
	// Reason is shown when the rule asks or denies. It may be empty.
	Reason string
	// Origin says where the rule comes from. It may be nil.
	Origin *Origin
	// Limits is nil for most rules.
	Limits *Limits
	// Line and Column place the rule in Origin.File, counting from 1. They are 0 for a built-in rule.
	Line, Column int32
	Effect       Effect
	Glob         bool
}

// An Origin is what the rules of one file, or of one built-in list, have in common.
type Origin struct {
	// File is the path of the config file, or empty for a built-in list.
	File string
	// Name names the built-in list, as in "base" or "agent plan", or the preset that File refers to.
	Name string
	// Dir is the directory that relative path patterns start from. Empty means the project root.
	Dir string
	// Kind says whose the rules are.
	Kind Kind
}

// A Kind says whose a rule is.
type Kind uint8

// The kinds of rule.
const (
	Own      Kind = iota // written in a user's, a project's or a managed file
	Base                 // from [Builtin]
	Preset               // from the preset that Origin.Name names
	Approval             // saved by permhook approve
)

// Kind says whose r is. A rule with no origin is its writer's own.
func (r *Rule) Kind() Kind {
	if r.Origin == nil {
		return Own
	}
	return r.Origin.Kind
}

// NeedsCause reports whether r is of the base or a preset. Those stop only what is visible in a call, where a rule of
// one's own stops whatever may match it.
func (r *Rule) NeedsCause() bool { return r.Kind() == Base || r.Kind() == Preset }

// Risks returns the wildcards over risks that r matches in place of a resource, or nil.
func (r *Rule) Risks() []string {
	if r.Limits == nil {
		return nil
	}
	return r.Limits.Risks
}

// Limits narrow a rule to some of the calls that its action and resource match. This package applies only
// UnknownKey, and leaves the others to the [Subject] of a check.
type Limits struct {
	// Risks holds wildcards over the names of risks, which the rule matches in place of its resource.
	Risks []string
	// When holds conditions on where the call is made, and Args on the tool's arguments. All must hold.
	When, Args []Condition
	// UnknownKey is a key of the rule that permhook does not know, and that may have been meant to narrow it. An
	// allow or a pass that has one asks.
	UnknownKey string
}

// A Condition holds if the value of its key matches one of its wildcards.
type Condition struct {
	// Key is as in "branch", "env.AWS_PROFILE" or, for an argument, "issue.labels".
	Key       string
	Wildcards []string
}

// Source says where r is written: "FILE:LINE", "FILE:LINE (preset NAME)" or "built-in NAME".
func (r *Rule) Source() string {
	switch {
	case r.Origin == nil:
		return "built-in"
	case r.Origin.File == "":
		return "built-in " + r.Origin.Name
	}
	source := r.Origin.File + ":" + strconv.Itoa(int(r.Line))
	if r.Origin.Name != "" {
		source += " (preset " + r.Origin.Name + ")"
	}
	return source
}

// String gives the rule in short, as in `deny shell "git push *"` or `ask shell risk git.*`.
func (r *Rule) String() string {
	start := r.Effect.String() + " " + r.Action + " "
	switch {
	case r.Limits == nil:
		return start + strconv.Quote(r.Resource)
	case r.Limits.Risks != nil:
		return start + "risk " + strings.Join(r.Limits.Risks, ",") + r.Limits.Conditions()
	}
	return start + strconv.Quote(r.Resource) + r.Limits.Conditions()
}

// Conditions gives When and Args in short, as in " when branch=main".
func (l *Limits) Conditions() string {
	text := ""
	for _, c := range l.When {
		text += " when " + c.String()
	}
	for _, c := range l.Args {
		text += " with " + c.String()
	}
	return text
}

// String gives the condition in short, as in "branch=main,release/*".
func (c Condition) String() string { return c.Key + "=" + strings.Join(c.Wildcards, ",") }

// Action returns the form in which actions are compared: lower case, with "_" for "-", and under their
// current names. Action("Bash") is "shell", and Action("my-srv_List") is "my_srv_list".
func Action(name string) string {
	switch name = strings.ReplaceAll(strings.ToLower(name), "-", "_"); name {
	case "bash":
		return "shell"
	case "task":
		return "subagent"
	case "write", "patch", "apply_patch":
		return "edit"
	}
	return name
}

// Agent returns the form in which agent names are compared: lower case, with "general" for "general-purpose".
func Agent(name string) string {
	if name = strings.ToLower(name); name == "general-purpose" {
		return "general"
	}
	return name
}

// Unpunctuated returns an MCP server's or tool's name with "_" for each punctuation mark that some host would replace.
// It keeps wildcards: Unpunctuated("my.db_*") is "my_db_*".
func Unpunctuated(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" .:/@+#&()'", r) {
			return '_'
		}
		return r
	}, name)
}
