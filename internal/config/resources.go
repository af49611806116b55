package config

import (
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"permhook/internal/system"
	"permhook/rules"
)

const maxAlternatives = 256

// withResources appends a rule once for each of an entry's patterns. A rule with a risk has none, and one with
// arguments needs none.
func (p *parser) withResources(list []rules.Rule, rule rules.Rule, e *ruleEntry) []rules.Rule {
	key := keyResource
	switch {
	case e.has(keyRisk):
		if !p.lacks(e, `a rule with a "risk"`, keyResource, keyGlob) || !p.mayHaveRisk(rule.Action, e) {
			return list
		}
		return append(list, rule)
	case e.has(keyGlob) && e.has(keyResource):
		p.report(e.severity, e.at, `the rule has both "resource" and "glob"`, "keep one, or write two rules")
		return list
	case e.has(keyGlob):
		key, rule.Glob = keyGlob, true
	case e.has(keyArgs) && !e.has(keyResource):
		rule.Resource = "*"
		return append(list, rule)
	}
	if e.values[key].IsArray() {
		return p.withEachPattern(list, rule, e, key)
	}
	if p.setPattern(&rule, e, e.values[key], key) {
		return append(list, rule)
	}
	return list
}

// withEachPattern appends a rule for each pattern of a list. If one is wrong, the others may restrict, but not allow.
func (p *parser) withEachPattern(list []rules.Rule, rule rules.Rule, e *ruleEntry, key int) []rules.Rule {
	patterns := e.values[key]
	if patterns.Get("#").Int() == 0 {
		text := fmt.Sprintf("%q is an empty list", ruleKeys[key])
		p.report(e.severity, patterns, text, "add a pattern, or remove the rule")
	}
	start, whole := len(list), true
	for _, pattern := range patterns.ForEach {
		rule.Line, rule.Column = p.source.position(pattern.Index)
		if p.setPattern(&rule, e, pattern, key) {
			list = append(list, rule)
		} else {
			whole = false
		}
	}
	if !whole && !rule.Effect.Restricts() {
		return list[:start]
	}
	return list
}

// setPattern makes a pattern a rule's resource, if it is sound.
func (p *parser) setPattern(rule *rules.Rule, e *ruleEntry, pattern gjson.Result, key int) bool {
	text, ok := p.text(e.at, pattern, ruleKeys[key], e.severity)
	switch {
	case !ok || !p.visible(pattern, e.severity):
	case p.file.OpenCode && strings.Contains(text, "{file:"):
		p.report(e.severity, pattern, "{file:…} is not read in a pattern", "write the pattern out")
	case rule.Glob && alternatives(text) > maxAlternatives:
		p.report(Fatal, pattern, "the glob is past the limit of 256 brace alternatives", "split it into a list of globs")
	case rule.Glob && !isValidGlob(rule.Action, text):
		hint := `close each [ and {, or escape it with \\`
		p.report(e.severity, pattern, fmt.Sprintf("the glob %q is malformed", text), hint)
	default:
		rule.Resource = p.substitute(text)
		return true
	}
	return false
}

// isValidGlob reports whether an action's glob is well-formed. In a path on Windows, a backslash escapes nothing.
func isValidGlob(action, text string) bool {
	if system.IsWindows && (action == rules.Read || action == rules.Edit || action == rules.ExternalDirectory) {
		text = strings.ReplaceAll(text, `\`, "/")
	}
	return doublestar.ValidatePattern(text)
}

// substitute fills in {env:NAME} in a pattern from one of OpenCode's files, as OpenCode does.
func (p *parser) substitute(text string) string {
	if !p.file.OpenCode {
		return text
	}
	var done strings.Builder
	for {
		before, after, _ := strings.Cut(text, "{env:")
		name, rest, found := strings.Cut(after, "}")
		if !found {
			return done.String() + text
		}
		done.WriteString(before + p.getenv(name))
		text = rest
	}
}

// alternatives counts the patterns that a glob's braces stand for. It stops counting just past the limit.
func alternatives(glob string) int {
	type group struct{ finished, current int }
	open := []group{{0, 1}}
	for i := 0; i < len(glob); i++ {
		top := &open[len(open)-1]
		switch {
		case glob[i] == '\\':
			i++
		case glob[i] == '{':
			open = append(open, group{0, 1})
		case glob[i] == ',' && len(open) > 1:
			*top = group{top.finished + top.current, 1}
		case glob[i] == '}' && len(open) > 1:
			open = open[:len(open)-1]
			open[len(open)-1].current *= top.finished + top.current
		}
		if top = &open[len(open)-1]; top.finished+top.current > maxAlternatives || len(open) > maxAlternatives {
			return maxAlternatives + 1
		}
	}
	return open[0].current
}
