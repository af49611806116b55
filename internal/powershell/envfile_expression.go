package powershell

import (
	"regexp"
	"strings"

	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// expression returns what an expression, which may be nil, holds of the line.
func (l *envLoop) expression(x syntax.Expr) envPart {
	switch x := x.(type) {
	case *syntax.String, *syntax.Number:
		return showable
	case *syntax.Variable:
		if isLiteral(x) {
			return showable
		}
		if x.Prefix == "" {
			return l.variables[strings.ToLower(x.Name)]
		}
	case *syntax.Paren:
		return l.expression(expressionOf(x.X))
	case *syntax.SubExpr:
		if len(x.Stmts) == 1 && !x.Array {
			return l.expression(expressionOf(x.Stmts[0]))
		}
	case *syntax.Expandable:
		return l.combined(x.Parts...)
	case *syntax.Unary:
		return l.verdict(x.Op == "!" || x.Op == "-not", x.X)
	case *syntax.Member:
		return l.verdict(!x.Static && isNamed(x.Name, "count length"), x.X)
	case *syntax.Binary:
		return l.binary(x)
	case *syntax.Index:
		return l.element(x)
	case *syntax.Call:
		return l.call(x)
	}
	return refused
}

// combined returns the part of a text that is made of several.
func (l *envLoop) combined(operands ...syntax.Expr) envPart {
	result := showable
	for _, operand := range operands {
		part := l.expression(operand)
		if part == refused {
			return refused
		}
		if part != showable {
			result = private
		}
	}
	return result
}

// verdict returns the part of a test or a count of some operands, if the operation is an accepted one.
func (l *envLoop) verdict(accepted bool, operands ...syntax.Expr) envPart {
	if !accepted || l.combined(operands...) == refused {
		return refused
	}
	return showable
}

// binary accepts only a literal after an operator whose error would show its operand.
func (l *envLoop) binary(x *syntax.Binary) envPart {
	left := l.expression(x.X)
	switch {
	case x.Op == "-and" || x.Op == "-or":
		return l.verdict(true, x.X, x.Y)
	case left == refused || !isLiteral(x.Y):
		return refused
	case x.Op == "-split":
		return splitBy(left, elementsIn(x.Y))
	case x.Op == "-replace":
		return l.replaced(left, x.Y)
	case !wordlist.Among(x.Op, "-eq -ne -gt -ge -lt -le -like -notlike -match -notmatch"):
		return refused
	}
	if strings.HasSuffix(x.Op, "match") {
		l.matched = ""
	}
	if left == wholeLine || left == showable {
		return showable
	}
	return private // it may be a list, of which a comparison gives elements
}

// splitBy returns the part that a split gives. Of the limits on the number of fields, it knows only 2.
func splitBy(part envPart, args []syntax.Expr) envPart {
	limit, isNumber := args[len(args)-1].(*syntax.Number)
	if part == wholeLine && isNamed(args[0], "=") && (len(args) == 1 || len(args) == 2 && isNumber && limit.Text == "2") {
		return fields
	}
	return private
}

// name notes that the text before the first "=" may be shown. That is all of a line which has none.
func (l *envLoop) name() envPart {
	l.cuts = append(l.cuts, func(line string) string {
		name, _, _ := strings.Cut(line, "=")
		return name
	})
	return showable
}

// replaced returns the part that -replace gives.
func (l *envLoop) replaced(part envPart, operands syntax.Expr) envPart {
	args := elementsIn(operands)
	if part == refused || !isLiteral(operands) || len(args) > 2 {
		return refused
	}
	if part == showable {
		return showable
	}
	pattern, _ := literalOf(args[0])
	replacement := ""
	if len(args) == 2 {
		replacement, _ = literalOf(args[1])
	}
	expression := commonRegexp(pattern)
	if part != wholeLine || expression == nil || pattern == "" || strings.Contains(replacement, "$") {
		return private
	}
	l.cuts = append(l.cuts, func(line string) string { return expression.ReplaceAllLiteralString(line, "\n") })
	return showable
}

// element returns the part that $Matches[n] or another index gives.
func (l *envLoop) element(x *syntax.Index) envPart {
	index, ok := x.Index.(*syntax.Number)
	if !ok {
		return refused
	}
	if v, ok := x.X.(*syntax.Variable); ok && v.Prefix == "" && strings.EqualFold(v.Name, "matches") {
		return l.group(index.Text)
	}
	switch part := l.expression(x.X); {
	case part == fields && index.Text == "0":
		return l.name()
	case part == refused:
		return refused
	}
	return private
}

// group takes the first group of a match for the name.
func (l *envLoop) group(number string) envPart {
	expression := commonRegexp(l.matched)
	if number != "1" || expression == nil || expression.NumSubexp() == 0 {
		return private
	}
	l.cuts = append(l.cuts, func(line string) string {
		if groups := expression.FindStringSubmatch(line); groups != nil {
			return groups[1]
		}
		return ""
	})
	return showable
}

// commonRegexp compiles a pattern that means the same in .NET and in Go, and returns nil for any other.
func commonRegexp(pattern string) *regexp.Regexp {
	for _, differs := range [...]string{"(?", "[:", "-[", `\Q`, `\W`, `\D`, `\S`, `\p`, `\P`} {
		if strings.Contains(strings.ReplaceAll(pattern, "(?:", "("), differs) {
			return nil
		}
	}
	expression, _ := regexp.Compile("(?i)" + pattern) // nil if Go lacks some of the syntax
	return expression
}

func (l *envLoop) call(x *syntax.Call) envPart {
	if x.Method.Static {
		return l.staticCall(x)
	}
	object, name := l.expression(x.Method.X), x.Method.Name
	switch {
	case object == refused || !isLiteral(&syntax.List{Elems: x.Args}):
		return refused
	case isNamed(name, "contains startswith endswith"):
		return showable
	case isNamed(name, "split") && len(x.Args) > 0:
		return splitBy(object, x.Args)
	case !isNamed(name, "trim trimstart trimend replace"):
		return refused
	case object == showable, isNamed(name, "trim") && len(x.Args) == 0:
		return object
	}
	return private
}

func (l *envLoop) staticCall(x *syntax.Call) envPart {
	owner, ok := x.Method.X.(*syntax.Type)
	if !ok {
		return refused
	}
	args := x.Args
	if len(args) == 3 && isProcessTarget(args[2]) {
		args = args[:2]
	}
	switch class := typeName(owner.Name); {
	case class == "string":
		return l.verdict(isNamed(x.Method.Name, "isnullorempty isnullorwhitespace"), x.Args...)
	case class == "environment" && isNamed(x.Method.Name, "setenvironmentvariable") && len(args) == 2:
		return l.verdict(l.setsVariable(args[0], args[1]))
	}
	return refused
}

// isProcessTarget reports whether an argument is 'Process' or [EnvironmentVariableTarget]::Process.
func isProcessTarget(x syntax.Expr) bool {
	if member, ok := x.(*syntax.Member); ok && member.Static {
		owner, ok := member.X.(*syntax.Type)
		return ok && typeName(owner.Name) == "environmentvariabletarget" && isNamed(member.Name, "process")
	}
	return isNamed(x, "process")
}

// isOnEnvDrive reports whether a path is written as env:$name.
func isOnEnvDrive(x syntax.Expr) bool {
	text, ok := x.(*syntax.Expandable)
	return ok && len(text.Parts) > 0 && isNamed(text.Parts[0], `env: env:\ env:/`)
}
