package lint

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/pattern"
	"permhook/internal/pattern/cover"
	"permhook/internal/risk"
	"permhook/rules"
)

// liftable reports the denies in a user's file that this project's rules lift, and then, in one finding, those that
// guard something grave and that any trusted project could lift.
func liftable(file *config.File, c *config.Config) []Finding {
	if file.Layer != config.User || file.OpenCode {
		return nil
	}
	own, others := newRuleList(file.Rules), layersOf(c)
	var found []Finding
	var grave []*rules.Rule
	for i := range file.Rules {
		if file.Rules[i].Effect != rules.Deny || file.Rules[i].Kind() == rules.Preset {
			continue
		}
		deny := parsedDeny{&file.Rules[i], own.scopes[i]}
		if others.vetoes(deny) || own.lifterFrom(i+1, deny) != nil {
			continue
		}
		if finding, ok := others.liftedByProject(deny); ok {
			found = append(found, finding)
		} else if isGrave(deny.Rule) {
			grave = append(grave, deny.Rule)
		}
	}
	if len(grave) > 0 {
		found = append(found, anyProjectCanLift(grave))
	}
	return found
}

type parsedDeny struct {
	*rules.Rule
	scope *cover.Scope
}

// layers holds the lists that stand above a user's rules.
type layers struct {
	root     string
	projects []projectList
	// firm holds the policies and managed rules, which no project can lift.
	firm []*ruleList
}

type projectList struct {
	*ruleList
	trusted bool
}

func layersOf(c *config.Config) layers {
	all := layers{root: c.Root}
	for _, file := range c.Files {
		switch file.Layer {
		case config.Project:
			all.projects = append(all.projects, projectList{newRuleList(file.Rules), file.Trusted})
		case config.Managed:
			all.firm = append(all.firm, newPolicyList(file.Policies), newRuleList(file.Rules))
		default:
			all.firm = append(all.firm, newPolicyList(file.Policies))
		}
	}
	return all
}

func (all layers) vetoes(deny parsedDeny) bool {
	for _, list := range all.firm {
		for i, scope := range list.scopes {
			if list.rules[i].Effect == rules.Deny && scope.Covers(deny.scope) {
				return true
			}
		}
	}
	return false
}

func (all layers) liftedByProject(deny parsedDeny) (Finding, bool) {
	for _, project := range all.projects {
		by := project.lifterFrom(0, deny)
		if by == nil || !all.startsAlike(by, deny.Rule) {
			continue
		}
		verb := "is lifted"
		if !project.trusted {
			verb = "would be overridden, once that file is trusted,"
		}
		message := fmt.Sprintf("%s %s by %s at %s:%d", deny.Rule, verb, nameOf(by), fileOf(by), by.Line)
		return findingAt(deny.Rule, Liftable, message, asPolicy(deny.Rule)), true
	}
	return Finding{}, false
}

// startsAlike reports whether a project's rule can be compared with a user's. In a file below the project's root,
// relative paths start from elsewhere.
func (all layers) startsAlike(projects, users *rules.Rule) bool {
	isRelative := cover.GovernsPaths(users) && pattern.ParsePath(pattern.Of(projects)).Anchor == pattern.Relative
	return !isRelative || projects.Origin.Dir == all.root
}

// lifterFrom returns a rule of the list, from a place on, that is looser than a deny and matches all that it does or
// only what it does.
func (l *ruleList) lifterFrom(start int, deny parsedDeny) *rules.Rule {
	for i := len(l.rules) - 1; i >= start; i-- {
		r := &l.rules[i]
		if r.Kind() == rules.Preset {
			continue
		}
		switch coversDeny := l.scopes[i].Covers(deny.scope); {
		case r.Effect == rules.Deny && coversDeny:
			return nil
		case r.Effect == rules.Deny:
		case coversDeny && !isAimedAtQuiet(deny.Rule, r), deny.scope.Covers(l.scopes[i]), sharesRisk(deny.Rule, r):
			return r
		}
	}
	return overridingPreset(deny.Rule, l.rules[start:])
}

// sharesRisk reports whether a deny names a risk that another rule's commands have.
func sharesRisk(deny, other *rules.Rule) bool {
	return deny.Risks() != nil && risksOf(other).Has(risk.NamedByAny(deny.Risks()))
}

func anyProjectCanLift(grave []*rules.Rule) Finding {
	first, last := grave[0], grave[len(grave)-1]
	message := fmt.Sprintf("a trusted project's rules can override %s", first)
	if len(grave) > 1 {
		message += fmt.Sprintf(", and %d more like it down to %s", len(grave)-1, lineOf(last, first))
	}
	return findingAt(first, Liftable, message, asPolicy(first))
}

// asPolicy gives the fix: the policy statement that says what a deny does.
func asPolicy(deny *rules.Rule) string {
	match := fmt.Sprintf(`"resource": %q`, deny.Action+":"+deny.Resource)
	if deny.Glob {
		match = fmt.Sprintf(`"glob": %q`, deny.Action+":"+deny.Resource)
	}
	if deny.Risks() != nil {
		names, _ := json.Marshal(deny.Risks())
		match = `"risk": ` + string(names)
	}
	fix := `if it must always hold, put { "action": "permission", ` + match + `, "effect": "deny" } in "policies"`
	if cover.IsConditional(deny) {
		fix += ", with the same conditions"
	}
	return fix
}

// isGrave reports whether a deny is of the sort that people mean for every project.
func isGrave(deny *rules.Rule) bool {
	const grave = risk.SystemPrivilege | risk.SystemDisk | risk.FilesDelete | risk.GitPushForce
	switch {
	case cover.IsConditional(deny):
		return false
	case deny.Action == rules.Shell:
		return risksOf(deny).Has(grave)
	}
	return cover.GovernsPaths(deny) && namesCredentials(deny.Resource)
}

// namesCredentials reports whether a pattern speaks of a place in the home directory that the preset secrets knows,
// such as ~/.ssh.
func namesCredentials(text string) bool {
	return slices.ContainsFunc(protectedFiles(config.SecretByName), func(kind config.FileKind) bool {
		return slices.ContainsFunc(kind.Paths, func(secret string) bool {
			place, inHome := strings.CutPrefix(strings.TrimRight(secret, "/*"), "~/")
			if strings.Count(place, "/") == 1 && !strings.HasPrefix(place, ".config/") { // ~/.kube/config is in ~/.kube
				place, _, _ = strings.Cut(place, "/")
			}
			return inHome && strings.HasPrefix(place, ".") && strings.Contains(text, place)
		})
	})
}
