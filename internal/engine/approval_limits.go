package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

// A saved rule covers no more than was shown. Package grant notes what was shown with the exported functions here,
// and approvalCovers holds later calls to it.

// approvalCovers reports whether a command is within what was shown to the person who saved a rule. Whether the
// rule's pattern matches is another question.
func (e *Engine) approvalCovers(rule *rules.Rule, c *effects.Command) bool {
	grant, found := e.grantOf(rule)
	if !found {
		return false
	}
	if !grant.Exact && Destroys(c, risksOfOperation(grant.Resource)) {
		return false
	}
	if grant.Limits == nil { // the first release knew no risks, and saw nothing that runs elsewhere
		return c.Reach != effects.Elsewhere
	}
	return hasOnlyRisks(c, grant.Limits.Risks) && e.runsWithin(c, grant.Limits) && e.hasFiles(c, grant.Limits.Files)
}

// grantOf returns the grant that a saved rule stands for.
func (e *Engine) grantOf(rule *rules.Rule) (grant state.Grant, found bool) {
	for _, a := range e.Approvals() {
		if a.File == rule.Origin.File && a.Line == int(rule.Line) {
			return a.Grant, true
		}
	}
	return state.Grant{}, false
}

// approvalsFor returns those of the saved rules that may lift an ask. Approving "kubectl apply" on a test cluster says
// nothing of a rule that asks about the production one.
func (e *Engine) approvalsFor(ask *rules.Rule, saved []rules.Rule) []rules.Rule {
	condition := ConditionOf(ask)
	if condition == "" {
		return saved
	}
	return slices.DeleteFunc(slices.Clone(saved), func(rule rules.Rule) bool {
		grant, _ := e.grantOf(&rule)
		return grant.Limits == nil || grant.Limits.Condition != condition
	})
}

// ConditionOf gives a rule's "when" and "args" in words: "branch is main or master". It is empty if it has none, or
// is nil.
func ConditionOf(rule *rules.Rule) string {
	if rule == nil || rule.Limits == nil {
		return ""
	}
	var parts []string
	for _, c := range slices.Concat(rule.Limits.When, rule.Limits.Args) {
		parts = append(parts, c.Key+" is "+strings.Join(c.Wildcards, " or "))
	}
	return strings.Join(parts, " and ")
}

// Destroys reports whether a command does harm that approving its operation says nothing of, as "git push --force"
// does. The usual risks of a push and of a commit are no such harm, nor are those that are accepted.
func Destroys(c *effects.Command, accepted risk.Set) bool {
	accepted |= risk.GitPush | risk.GitPushMain | risk.GitSkipHooks
	if c.Use.Risks.Set == 0 {
		return c.Use.Destructive
	}
	return c.Use.Risks.Has(^accepted)
}

// risksOfOperation returns those that the words of a pattern such as "terraform apply *" have by themselves.
func risksOfOperation(pattern string) risk.Set {
	var words []effects.Word
	for text := range strings.FieldsSeq(strings.TrimSuffix(pattern, "*")) {
		if isAssignment := len(words) == 0 && strings.Contains(text, "="); !isAssignment {
			words = append(words, effects.Word{Text: text})
		}
	}
	if len(words) == 0 {
		return 0
	}
	return catalog.Describe(path.Base(words[0].Text), words[1:]).Risks.Set
}

func hasOnlyRisks(c *effects.Command, names []string) bool {
	return c.Risks.Set&^risk.NamedByAny(names) == 0
}

// runsWithin reports whether a command runs where an approval's limits say.
func (e *Engine) runsWithin(c *effects.Command, limits *state.Limits) bool {
	switch {
	case limits.Inside != Inside(c):
		return false
	case limits.Dir != "":
		return limits.Dir == e.PlaceOf(c)
	case limits.Repository == "" && c.Risks.Set == 0:
		return true
	}
	return limits.Repository == e.OtherRepository(e.PlaceOf(c))
}

func (e *Engine) hasFiles(c *effects.Command, files []state.Fingerprint) bool {
	for _, file := range files {
		if e.FileFingerprint(InLine(c).Dir, file.Name) != file {
			return false
		}
	}
	return true
}

func hasArguments(call *hook.Call, arguments []state.Fingerprint) bool {
	for _, argument := range arguments {
		if ArgumentFingerprint(call, argument.Name) != argument {
			return false
		}
	}
	return true
}

// InLine returns the command of the line itself in which c was found. That is c, unless a runner, a script or a
// remote shell starts it.
func InLine(c *effects.Command) *effects.Command {
	for c.Reach != effects.InLine && c.Parent != nil {
		c = c.Parent
	}
	return c
}

// Inside returns the spelling of the command in which c was found, or "" if c is in the line itself. It has a hole if
// that is not known.
func Inside(c *effects.Command) string {
	if c.Reach == effects.InLine {
		return ""
	}
	if outer := InLine(c); outer.Reach == effects.InLine {
		return outer.Spelling()
	}
	return effects.Hole
}

// PlaceOf returns the real directory in which a command works, or a hole. For one that runs elsewhere it is that of
// the command which reaches there.
func (e *Engine) PlaceOf(c *effects.Command) string {
	if c.Reach == effects.Elsewhere {
		c = InLine(c)
	}
	dir, _ := c.WorkDir(&e.Disk)
	return dir
}

// OtherRepository returns the top of the repository that holds a real directory, or "" if that is the project, one of
// its worktrees or none. For a directory that is not known it is a hole.
func (e *Engine) OtherRepository(dir string) string {
	if !effects.Known(dir) {
		return effects.Hole
	}
	top := pathnorm.Root(dir, e.Config.Home, nil)
	if top == e.Config.Root || !e.Disk.Exists(top+"/.git") || slices.Contains(e.Disk.Worktrees(e.Config.Root), top) {
		return ""
	}
	return top
}

// FileFingerprint stands for the text of a file, whose name starts from dir. One that cannot be read has no key.
func (e *Engine) FileFingerprint(dir, name string) state.Fingerprint {
	if !effects.KnownPath(dir, name) {
		return state.Fingerprint{Name: name}
	}
	text, err := e.Disk.ReadFile(disk.Absolute(dir, name))
	if err != nil {
		return state.Fingerprint{Name: name}
	}
	if path.Base(name) == "package.json" { // a new dependency changes no script
		text = scriptsIn(text)
	}
	return state.Fingerprint{Name: name, Key: state.KeyOf(text)}
}

func scriptsIn(manifest string) string {
	if !gjson.Valid(manifest) {
		return manifest
	}
	scripts := ""
	for key, value := range gjson.Parse(manifest).ForEach {
		if key.Str == "scripts" {
			scripts += value.Raw
		}
	}
	return scripts
}

// ArgumentFingerprint stands for the value of one of a call's arguments. Of a dotted name, the first part counts.
func ArgumentFingerprint(call *hook.Call, name string) state.Fingerprint {
	var values []string
	for key, value := range gjson.Parse(call.Arguments).ForEach {
		if strings.HasPrefix(strings.ToLower(name)+".", strings.ToLower(key.Str)+".") {
			values = append(values, key.Str, value.Raw)
		}
	}
	return state.Fingerprint{Name: name, Key: state.KeyOf(values...)}
}
