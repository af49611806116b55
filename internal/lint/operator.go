package lint

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/pattern"
	"permhook/rules"
)

// Operator returns, quoted, a shell operator in a command pattern that a rule with this effect never gets to see, or
// "" if there is none.
func Operator(text string, effect rules.Effect) string {
	operator := unseenOperator(pattern.Pattern{Text: text}, effect)
	if operator == "" {
		return ""
	}
	return strconv.Quote(operator)
}

// unseenOperator returns a shell operator in a pattern for commands that a rule with this effect never gets to see,
// or "" if there is none. No rule sees a list of commands, and only asks and denies see pipes and redirects.
// An operator that is not set off by a space may be part of an argument, and does not count.
func unseenOperator(p pattern.Pattern, effect rules.Effect) string {
	if !strings.ContainsAny(p.Text, "|&;<>") {
		return ""
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(p.Text), "")
	if err != nil || len(file.Stmts) == 0 {
		return ""
	}
	if separator := firstSeparator(p, file.Stmts); separator != "" {
		return separator
	}
	first := file.Stmts[0]
	if joined, ok := first.Cmd.(*syntax.BinaryCmd); ok && hasSpaceBefore(p, joined.OpPos) {
		isPipe := joined.Op == syntax.Pipe || joined.Op == syntax.PipeAll
		if !isPipe || !effect.Restricts() {
			return joined.Op.String()
		}
	}
	for _, redirect := range first.Redirs {
		if hasSpaceBefore(p, redirect.Pos()) && !effect.Restricts() {
			return redirect.Op.String()
		}
	}
	return ""
}

// firstSeparator returns the "&" or ";" that ends the first of a pattern's statements, or "".
func firstSeparator(p pattern.Pattern, statements []*syntax.Stmt) string {
	first := statements[0]
	end := first.Semicolon
	if !end.IsValid() {
		return ""
	}
	// A ";" may end a find -exec, or stand in quotes that a star has opened.
	mayBeArgument := hasSpaceBefore(p, end) || strings.Contains(p.Text[:end.Offset()], "*")
	switch {
	case first.Background && hasSpaceBefore(p, end):
		return "&"
	case !first.Background && len(statements) > 1 && !mayBeArgument:
		return ";"
	}
	return ""
}

func hasSpaceBefore(p pattern.Pattern, at syntax.Pos) bool {
	return strings.HasSuffix(p.Text[:at.Offset()], " ")
}
