package lint

import (
	"fmt"
	"strings"
	"unicode"

	"permhook/internal/pattern"
	"permhook/internal/pattern/cover"
	"permhook/rules"
)

// A flaw says why a rule cannot match what its author meant, and how to fix it. The zero value is no flaw.
type flaw struct{ why, fix string }

func (f flaw) exists() bool { return f.why != "" }

func (f flaw) findingAt(r *rules.Rule) Finding {
	return findingAt(r, CannotMatch, fmt.Sprintf("%s cannot match as meant: %s", r, f.why), f.fix)
}

// cannotMatch reports a pattern that has the wrong form for its action, or a limit that cannot hold.
func cannotMatch(r *rules.Rule) (Finding, bool) {
	for _, check := range []func(*rules.Rule) flaw{resourceFlaw, riskFlaw, conditionFlaw} {
		if found := check(r); found.exists() {
			return found.findingAt(r), true
		}
	}
	return Finding{}, false
}

func resourceFlaw(r *rules.Rule) flaw {
	p := pattern.Of(r)
	isFreeText := r.Action == "grep" || r.Action == "websearch"
	switch trimmed := strings.TrimSpace(p.Text); {
	case p.Bare() || r.Risks() != nil || cover.IsPolicyAction(r.Action):
		return flaw{}
	case isClaudeRule(p.Text):
		return flaw{"the resource is a rule in Claude Code's form", "convert such rules with `permhook import`"}
	case trimmed != p.Text && !isFreeText:
		return flaw{"it starts or ends with a space", write(trimmed)}
	}
	return flawForAction(r)
}

// isClaudeRule reports whether a text is like "Bash(rm *)".
func isClaudeRule(text string) bool {
	tool, specifier, _ := strings.Cut(text, "(")
	isCapitalised := tool != "" && unicode.IsUpper(rune(tool[0]))
	return isCapitalised && strings.HasSuffix(specifier, ")") && (hasResource(rules.Action(tool)) || tool == "PowerShell")
}

func flawForAction(r *rules.Rule) flaw {
	isOneTool := !hasResource(r.Action) && !strings.ContainsAny(r.Action, "*?")
	switch {
	case r.Action == rules.Shell:
		return commandFlaw(pattern.Of(r), r.Effect)
	case cover.IsPathAction(r.Action):
		return pathRuleFlaw(r)
	case r.Action == rules.WebFetch:
		return urlFlaw(r.Resource)
	case r.Action == "grep" && looksLikePath(r.Resource):
		return flaw{"grep's resource is the text searched for, not a path", `use the action "read"`}
	case isOneTool && r.Fit("*") == rules.Miss:
		return flaw{`this action's resource is always "*"`, `write "*", and match the tool's arguments with "args"`}
	}
	return flaw{}
}

func urlFlaw(text string) flaw {
	if host, isClaudes := strings.CutPrefix(text, "domain:"); isClaudes {
		return flaw{`"domain:" is Claude Code's form`, write("https://" + host + "/*")}
	}
	return flaw{}
}

// looksLikePath reports whether a pattern is more like a file's name than like text that someone would search for.
func looksLikePath(text string) bool {
	text = strings.TrimPrefix(text, "$HOME")
	if strings.ContainsAny(text, ` \|^$()`) || strings.Contains(text, "//") {
		return false
	}
	afterDot, hasDot := strings.CutPrefix(strings.TrimLeft(text, "*"), ".")
	isExtension := hasDot && afterDot != "" && afterDot[0] != '*'
	return isExtension || strings.Contains(text, "/")
}

// hasBraces reports whether a wildcard has what a glob would take for alternatives.
func hasBraces(wildcard string) bool {
	return len(pattern.Pattern{Text: wildcard, Glob: true}.Alternatives()) > 1
}
