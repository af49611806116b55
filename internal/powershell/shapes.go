package powershell

import (
	"slices"
	"strings"

	"permhook/internal/powershell/syntax"
	"permhook/internal/programs/catalog"
	"permhook/internal/wordlist"
)

// This file recognises simple shapes of syntax, without evaluating them.

// onlyExpression returns the expression that is all of a script, or nil.
func onlyExpression(script *syntax.Script) syntax.Expr {
	if len(script.Stmts) != 1 || len(script.Params) > 0 {
		return nil
	}
	return expressionOf(script.Stmts[0])
}

// expressionOf returns the expression that is all of a statement, or nil.
func expressionOf(stmt syntax.Stmt) syntax.Expr {
	if stage, ok := onlyStage(stmt).(*syntax.ExprStage); ok && len(stage.Redirects) == 0 {
		return stage.X
	}
	return nil
}

// onlyStage returns the stage that is all of a statement, or nil.
func onlyStage(stmt syntax.Stmt) syntax.Stage {
	if p, ok := stmt.(*syntax.Pipeline); ok && len(p.Stages) == 1 {
		return p.Stages[0]
	}
	return nil
}

// cmdletOf returns the name, in lower case, of a cmdlet that is called with no operator and no redirect, or "".
func cmdletOf(c *syntax.Command) string {
	name, _ := literalOf(c.Name)
	if c.Op != "" || len(c.Redirects) > 0 {
		return ""
	}
	if !strings.Contains(name, "-") {
		name = catalog.CmdletName(name, true)
	}
	return strings.ToLower(name)
}

// hasOnlyLiterals reports whether a command's arguments are literals and parameters, so that they run nothing.
func hasOnlyLiterals(c *syntax.Command) bool {
	return !slices.ContainsFunc(c.Args, func(x syntax.Expr) bool {
		p, ok := x.(*syntax.Parameter)
		return !isLiteral(x) && (!ok || p.Value != nil)
	})
}

// isParameter reports whether an argument is one of some space-separated parameters, with no attached value.
func isParameter(x syntax.Expr, names string) bool {
	p, ok := x.(*syntax.Parameter)
	return ok && p.Value == nil && wordlist.Among(strings.ToLower(p.Name), names)
}

// isNamed reports whether an expression is one of some space-separated strings, in any case.
func isNamed(x syntax.Expr, names string) bool {
	text, ok := literalOf(x)
	return ok && text != "" && wordlist.Among(strings.ToLower(text), names)
}

func literalOf(x syntax.Expr) (text string, ok bool) {
	if s, ok := x.(*syntax.String); ok {
		return s.Value, true
	}
	return "", false
}

// isLiteral reports whether an expression is a plain string, a number, $null, $true, $false, or a list of those.
func isLiteral(x syntax.Expr) bool {
	return !slices.ContainsFunc(elementsIn(x), func(element syntax.Expr) bool {
		switch element := element.(type) {
		case *syntax.String, *syntax.Number:
			return false
		case *syntax.Variable:
			return element.Prefix != "" || !wordlist.Among(strings.ToLower(element.Name), "null true false")
		}
		return true
	})
}

func elementsIn(x syntax.Expr) []syntax.Expr {
	if list, ok := x.(*syntax.List); ok {
		return list.Elems
	}
	return []syntax.Expr{x}
}
