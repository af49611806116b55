package grant

import (
	"slices"

	"permhook/hook"
	"permhook/internal/approval"
	"permhook/internal/engine"
	"permhook/internal/state"
	"permhook/internal/toolargs"
	"permhook/rules"
)

// argumentLimits holds a tool's rule to the arguments that asks go by. It returns nil if they go by none.
func argumentLimits(e *engine.Engine, call *hook.Call, c *engine.Check) (*state.Limits, string) {
	names := argumentsAskedBy(e, call, c)
	if len(names) == 0 {
		return nil, ""
	}
	if slices.Contains(names, toolargs.ContentName) && c.Action == rules.Edit {
		return nil, "the rule depends on the text that is written"
	}
	return approval.ArgumentLimits(call, names), ""
}

// argumentsAskedBy names the arguments in the rules for a check's action: in the one that asked, and for a whole tool
// in any, since its saved rule would otherwise cover every argument.
func argumentsAskedBy(e *engine.Engine, call *hook.Call, c *engine.Check) []string {
	names := argumentsIn(c.Rule)
	if c.Resource == "*" {
		for _, file := range e.Config.Files {
			for _, rule := range slices.Concat(file.Rules, file.Agent(call.Agent).Rules) {
				if rules.Match(rule.Action, c.Action) {
					names = append(names, argumentsIn(&rule)...)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func argumentsIn(rule *rules.Rule) []string {
	if rule == nil || rule.Limits == nil {
		return nil
	}
	var names []string
	for _, condition := range rule.Limits.Args {
		names = append(names, condition.Key)
	}
	return names
}
