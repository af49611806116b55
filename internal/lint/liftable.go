package lint

import (
	"fmt"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/rules"
)

// liftable reports the denies in a user's file that this project's rules lift, and then, in one finding, those that
// guard something grave and that any trusted project could lift.
func liftable(file *config.File, c *config.Config) []Finding {
	if file.Layer != config.User || file.OpenCode {
		return nil
	}
	var found []Finding
	var grave []*rules.Rule
	for i := range file.Rules {
		deny := &file.Rules[i]
		if deny.Effect != rules.Deny || fromPreset(deny) || lifter(deny, file.Rules[i+1:]) != nil || vetoed(deny, c) {
			continue
		}
		if by, owner := projectLifter(deny, c); by != nil {
			verb := "is lifted"
			if !owner.Trusted {
				verb = "would be lifted, once that file is trusted,"
			}
			found = append(found, at(deny, Liftable, fmt.Sprintf("%s %s by %s at %s", deny, verb, by, by.Source()), asPolicy(deny)))
		} else if isGrave(deny) {
			grave = append(grave, deny)
		}
	}
	if len(grave) == 0 {
		return found
	}
	message := fmt.Sprintf("a trusted project's rules can lift %s", grave[0])
	if len(grave) > 1 {
		message += fmt.Sprintf(", and %d more like it down to line %d", len(grave)-1, grave[len(grave)-1].Line)
	}
	return append(found, at(grave[0], Liftable, message, asPolicy(grave[0])))
}

func asPolicy(deny *rules.Rule) string {
	key := "resource"
	if deny.Glob {
		key = "glob"
	}
	return fmt.Sprintf(`if it must always hold, put { "action": "permission", %q: %q, "effect": "deny" } in "policies"`, key, deny.Action+":"+deny.Resource)
}

// lifter returns a rule of list that is looser than deny, and matches all that it does or only what it does.
func lifter(deny *rules.Rule, list []rules.Rule) *rules.Rule {
	for i := range slices.Backward(list) {
		r := &list[i]
		switch {
		case fromPreset(r):
		case covers(r, deny) && r.Effect == rules.Deny:
			return nil
		case r.Effect != rules.Deny && (covers(r, deny) && !escapesQuietly(deny, r) || covers(deny, r)):
			return r
		}
	}
	return nil
}

func projectLifter(deny *rules.Rule, c *config.Config) (*rules.Rule, *config.File) {
	for _, file := range c.Files {
		if file.Layer != config.Project {
			continue
		}
		// Relative paths in a file below the root start from elsewhere.
		if by := lifter(deny, file.Rules); by != nil && (by.Origin.Dir == c.Root || !governs(deny, pathActions...) || patternOf(by).bare()) {
			return by, file
		}
	}
	return nil, nil
}

// vetoed reports whether a policy or a managed rule, neither of which a project can lift, holds what deny does.
func vetoed(deny *rules.Rule, c *config.Config) bool {
	holds := func(r rules.Rule) bool { return r.Effect == rules.Deny && covers(&r, deny) }
	return slices.ContainsFunc(c.Files, func(file *config.File) bool {
		return file.Layer != config.Project && slices.ContainsFunc(file.Policies, holds) ||
			file.Layer == config.Managed && slices.ContainsFunc(file.Rules, holds)
	})
}

// isGrave reports whether a deny is of the sort that people mean for every project.
func isGrave(deny *rules.Rule) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(deny.Resource, prefix) }
	holds := func(part string) bool { return strings.Contains(deny.Resource, part) }
	switch {
	case deny.Action == "shell":
		return slices.ContainsFunc([]string{"sudo", "doas", "su ", "rm -r", "rm -fr", "dd ", "mkfs", "git push -f", "git push --force"}, starts)
	case governs(deny, pathActions...):
		return slices.ContainsFunc([]string{".ssh", ".aws", ".gnupg", ".netrc", ".kube"}, holds)
	}
	return false
}
