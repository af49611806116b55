// Package grant works out the narrow rules that approve saves and suggest offers.
package grant

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/approval"
	"permhook/internal/engine"
	"permhook/internal/pattern"
	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

// Past these limits, rules are more than a person would read before saving them.
const (
	maxGrants    = 20
	maxGrantText = 8 << 10
)

const (
	loopAction = "doom_loop"
	cannotName = "no rule can match only this call"
)

// ForCall returns the rules that would lift every ask of a call, each limited to what is visible in the call. If there
// are none, it says why.
func ForCall(e *engine.Engine, call *hook.Call, d *engine.Decision) (grants []state.Grant, onceOnly string) {
	asks, size := d.Deciding(), 0
	if len(asks) > 1 { // the person answers for the call, not for loops
		asks = slices.DeleteFunc(asks, func(c *engine.Check) bool { return c.Action == loopAction })
	}
	for _, c := range asks {
		grant, why := limitedGrant(e, call, d, c)
		if why != "" {
			return nil, why
		}
		if !slices.ContainsFunc(grants, grant.Equal) {
			grants = append(grants, grant)
			size += len(grant.Action) + len(grant.Resource) + len(grant.Terms())
		}
		if len(grants) > maxGrants || size > maxGrantText {
			return nil, "its rules would be too many or too long"
		}
	}
	if e.WithGrants(grants).Reusing(d).Judge(call).Effect.Restricts() {
		return nil, "no saved rule would let it through"
	}
	return grants, ""
}

func limitedGrant(e *engine.Engine, call *hook.Call, d *engine.Decision, c *engine.Check) (state.Grant, string) {
	choices, why := ForCheck(e, call, c)
	if len(choices) == 0 {
		return state.Grant{}, why
	}
	grant := choices[0]
	if c.Action == rules.Shell {
		grant.Limits, why = commandLimits(e, call, d, c)
	} else {
		grant.Limits, why = argumentLimits(e, call, c)
		grant = forItsChange(grant, c)
	}
	if condition := approval.ConditionOf(c.Rule); condition != "" && why == "" {
		grant.Limits = cmp.Or(grant.Limits, new(state.Limits))
		grant.Limits.Condition = condition
	}
	return grant, why
}

// commandLimits returns the limits of a command's grant, or else says why there can be no grant.
func commandLimits(e *engine.Engine, call *hook.Call, d *engine.Decision, c *engine.Check) (*state.Limits, string) {
	limits, why := e.Approvals().CommandLimits(c.Command, d.Opened)
	if why != "" {
		return nil, why
	}
	targets, known := e.Targets(c)
	if !known {
		return nil, "it is not known which cluster, account or database it works on"
	}
	limits.Targets, limits.Shell = targets, string(call.Shell())
	return limits, ""
}

// forItsChange narrows a grant to the change that a check makes to a file.
func forItsChange(grant state.Grant, c *engine.Check) state.Grant {
	file, kind := c.Change()
	switch {
	case c.Action == rules.Edit && kind != "":
		grant.Limits = cmp.Or(grant.Limits, new(state.Limits))
		grant.Limits.Change = kind
	case grant.Exact && file != "" && file != c.Path && !hasWildcard(file): // its directory is too much to approve
		grant.Resource = file
	}
	return grant
}

// ForCheck returns the narrow rules of which each would allow a check, widest first, without limits. If there are
// none, it says why.
func ForCheck(e *engine.Engine, call *hook.Call, c *engine.Check) (choices []state.Grant, onceOnly string) {
	if why := c.OnceOnly(); why != "" {
		return nil, why
	}
	switch c.Action {
	case rules.Shell:
		return shellGrants(e, call, c.Command)
	case rules.Read, rules.Edit:
		return fileGrants(e, c)
	case rules.ExternalDirectory:
		return directoryGrants(e, c)
	case rules.WebFetch:
		return siteGrants(c)
	case "execute":
		return nil, "the tool runs any code"
	case "glob", "grep", "websearch", "subagent", "skill", loopAction:
		return only(state.Grant{Action: c.Action, Resource: c.Resource, Exact: true})
	}
	// With the resource "*", the action is the whole of the tool.
	return only(state.Grant{Action: c.Action, Resource: c.Resource, Exact: c.Resource != "*"})
}

func only(grant state.Grant) (choices []state.Grant, onceOnly string) {
	if hasWildcard(grant.Action) || grant.Resource == "" {
		return nil, cannotName
	}
	return []state.Grant{grant}, ""
}

func fileGrants(e *engine.Engine, c *engine.Check) (choices []state.Grant, onceOnly string) {
	if c.Path == "" {
		return nil, cannotName
	}
	name := c.Path
	if fromTop := e.FromTop(name); !path.IsAbs(fromTop) { // a worktree's file is the project's
		name = path.Join(e.Approvals().MainWorktree(), fromTop)
	}
	if standsForItsDirectory(e, c) {
		choices = append(choices, state.Grant{Action: c.Action, Resource: path.Dir(name) + "/*"})
	}
	return append(choices, state.Grant{Action: c.Action, Resource: name, Exact: true}), ""
}

// standsForItsDirectory reports whether someone who approves a file would approve its neighbours too.
func standsForItsDirectory(e *engine.Engine, c *engine.Check) bool {
	if e.Paths().IsHidden(c.Path) || picksByName(c.Rule) || e.Disk.IsDir(c.Path) {
		return false
	}
	return isNarrow(e, path.Dir(c.Path))
}

// picksByName reports whether a rule speaks of a file's name, as "*.env" does, and not of whole directories.
func picksByName(rule *rules.Rule) bool {
	if rule == nil {
		return false
	}
	_, name := path.Split(rule.Resource)
	return strings.Trim(name, "*") != ""
}

// directoryGrants names the repository that a directory is in, or else the directory.
func directoryGrants(e *engine.Engine, c *engine.Check) (choices []state.Grant, onceOnly string) {
	if c.Path == "" {
		return nil, cannotName
	}
	if top := e.Approvals().OtherRepository(c.Path); top != "" && top != c.Path && isNarrow(e, top) {
		choices = append(choices, state.Grant{Action: c.Action, Resource: top + "/*"})
	}
	return append(choices, state.Grant{Action: c.Action, Resource: c.Resource, Exact: !isNarrow(e, c.Path)}), ""
}

func siteGrants(c *engine.Check) (choices []state.Grant, onceOnly string) {
	site := pattern.NewAddress(c.Resource).Site()
	if site == "" || hasWildcard(site) {
		return nil, "it names no site"
	}
	return []state.Grant{{Action: c.Action, Resource: site + "/*"}}, ""
}

// isNarrow reports whether all that is below a directory may be approved at once. That is too much if it holds the
// project or the home directory.
func isNarrow(e *engine.Engine, dir string) bool {
	_, holdsProject := pathnorm.Within(dir, e.Config.Root)
	_, holdsHome := pathnorm.Within(dir, e.Config.Home)
	isWorktree := e.FromTop(dir) == "."
	if holdsProject || holdsHome || isWorktree {
		return false
	}
	return !hasWildcard(dir)
}

func hasWildcard(text string) bool { return strings.ContainsAny(text, "*?") }
