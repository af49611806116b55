package lint

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/rules"
)

// Operator returns, quoted, a shell operator in a command pattern that a rule with this effect never gets to see, or
// "" if there is none. No rule sees a list of commands, and only asks and denies see pipes and redirects.
// An operator that is not set off by a space may be part of an argument, and does not count.
func Operator(pattern string, effect rules.Effect) string {
	if !strings.ContainsAny(pattern, "|&;<>") {
		return ""
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(pattern), "")
	if err != nil || len(file.Stmts) == 0 {
		return ""
	}
	spaced := func(at syntax.Pos) bool { return strings.HasSuffix(pattern[:at.Offset()], " ") }
	first := file.Stmts[0]
	if end := first.Semicolon; end.IsValid() && first.Background && spaced(end) {
		return `"&"`
	} else if before := pattern[:end.Offset()]; end.IsValid() && !first.Background && len(file.Stmts) > 1 && !spaced(end) && !strings.Contains(before, "*") {
		return `";"`
	}
	if joined, ok := first.Cmd.(*syntax.BinaryCmd); ok && spaced(joined.OpPos) {
		if isPipe := joined.Op == syntax.Pipe || joined.Op == syntax.PipeAll; !isPipe || !effect.Restricts() {
			return strconv.Quote(joined.Op.String())
		}
	}
	for _, redirect := range first.Redirs {
		if spaced(redirect.Pos()) && !effect.Restricts() {
			return strconv.Quote(redirect.Op.String())
		}
	}
	return ""
}
