package config

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"permhook/rules"

	"github.com/tidwall/gjson"
)

// Text that is pasted from a page or a chat can look right and match nothing, which would switch a deny off.

// plainAction reports whether an action could be a tool's name, and says so if it could not.
func (p *parser) plainAction(action gjson.Result, severity Severity) bool {
	if action.Str == rules.Shell || action.Str == rules.Edit || action.Str == rules.Read { // as most are
		return true
	}
	const firstWide, lastWide = '\uff01', '\uff5e' // the full-width forms of ASCII
	odd := func(c rune) bool { return c <= ' ' || invisible(c) || firstWide <= c && c <= lastWide }
	name := action.Str
	if end := strings.LastIndexByte(name, '_'); end > 0 && name[0] != ' ' { // an MCP server's name may have spaces
		name = strings.ReplaceAll(name[:end], " ", "") + name[end:]
	}
	if !strings.ContainsFunc(name, odd) && !strings.HasSuffix(action.Str, ".") {
		return true
	}
	text := fmt.Sprintf("the action %+q is not a tool's name", action.Str)
	p.unmatchable(severity, action, text, `write it in plain letters with no spaces, as in "shell"`)
	return false
}

// visible reports whether a pattern is free of odd spaces and invisible characters, but for those written as escapes.
func (p *parser) visible(pattern gjson.Result, severity Severity) bool {
	if utf8.RuneCountInString(pattern.Raw) == len(pattern.Raw) { // it is all ASCII, as most are
		return true
	}
	for _, c := range pattern.Raw {
		if invisible(c) {
			p.unmatchable(severity, pattern, fmt.Sprintf("the pattern holds the invisible character U+%04X", c),
				fmt.Sprintf(`type the pattern again, or write \u%04x if you mean it`, c))
			return false
		}
	}
	return true
}

func invisible(c rune) bool {
	return c > '~' && (unicode.IsSpace(c) || c == '\u200b' || c == '\u2060' || c == '\ufeff' || c == '\u00ad')
}

// unmatchable reports a rule that matches nothing. It is as dead in OpenCode, so there it changes no answer.
func (p *parser) unmatchable(severity Severity, at gjson.Result, text, hint string) {
	if severity == BadRule {
		p.misplaced(at, text, hint)
	} else {
		p.report(severity, at, text, hint)
	}
}
