package lint

import (
	"fmt"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/pattern"
	"permhook/internal/risk"
	"permhook/rules"
)

// riskFlaw finds an allow that names a risk without another that always comes with it.
func riskFlaw(r *rules.Rule) flaw {
	named := risk.NamedByAny(r.Risks())
	if r.Effect.Restricts() || named.Has(risk.GitPush) || !named.Has(risk.GitPushMain|risk.GitPushForce) {
		return flaw{}
	}
	return flaw{
		"an allow or a pass must name all of a command's risks, and every `git push` also has " + risk.GitPush.String(),
		fmt.Sprintf("add %q to the list", risk.GitPush),
	}
}

// conditionFlaw finds a "when" or an "args" that cannot hold.
func conditionFlaw(r *rules.Rule) flaw {
	if r.Limits == nil {
		return flaw{}
	}
	for _, c := range r.Limits.When {
		for _, wildcard := range c.Wildcards {
			if found := whenFlaw(c.Key, wildcard); found.exists() {
				return flaw{fmt.Sprintf("in when.%s, %s", c.Key, found.why), found.fix}
			}
		}
	}
	for _, c := range r.Limits.Args {
		if found := argumentFlaw(c); found.exists() {
			return flaw{fmt.Sprintf("in args.%s, %s", c.Key, found.why), found.fix}
		}
	}
	return flaw{}
}

func whenFlaw(key, wildcard string) flaw {
	key, variable, _ := strings.Cut(key, ".")
	switch {
	case key == config.WhenEnv && strings.ContainsAny(variable, "$*?= "):
		return flaw{"no variable has that name", `write the bare name, with no "$" or wildcard`}
	case key == config.WhenEnv: // a value may be any text
		return flaw{}
	case wildcard == "" && key != config.WhenMode:
		return flaw{"the value is empty", "write a wildcard, or remove the condition"}
	case hasBraces(wildcard):
		return flaw{"braces are literal", "write a list"}
	case strings.HasPrefix(wildcard, "!"):
		return flaw{`"!" does not negate a pattern`, "write the rule without it, and then a rule for the exception"}
	case strings.HasPrefix(wildcard, "^"):
		return regexpFlaw()
	}
	return whenValueFlaw(key, wildcard)
}

func whenValueFlaw(key, wildcard string) flaw {
	isNamed := func(host hook.Host) bool { return rules.Match(wildcard, string(host)) }
	switch branch, isRef := strings.CutPrefix(wildcard, "refs/heads/"); {
	case key == config.WhenDir:
		return pathFlaw(pattern.Pattern{Text: wildcard})
	case key == config.WhenBranch && isRef:
		return flaw{"a branch is matched by its short name", write(branch)}
	case key == config.WhenHost && !slices.ContainsFunc(hook.Hosts(), isNamed):
		return flaw{fmt.Sprintf("%q matches no host", wildcard), fmt.Sprintf("the hosts are %v", hook.Hosts())}
	}
	return flaw{}
}

func argumentFlaw(c rules.Condition) flaw {
	inner, hasPrefix := strings.CutPrefix(c.Key, "tool_input.")
	switch {
	case hasPrefix:
		return flaw{"names are relative to the tool's input", write(inner)}
	case strings.ContainsAny(c.Key, "*?[") || strings.Contains(c.Key+".", ".0."):
		return flaw{"a name takes no wildcard or index", `write it with dots only: "files.path" looks at each item of files`}
	case slices.ContainsFunc(c.Wildcards, isChoiceOfWords):
		return flaw{"braces are literal", "write a list"}
	case slices.ContainsFunc(c.Wildcards, func(wildcard string) bool { return rules.Match("^*$", wildcard) }):
		return regexpFlaw()
	}
	return flaw{}
}
