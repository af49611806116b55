package bash

import (
	"strings"

	"permhook/internal/wordlist"

	"mvdan.cc/sh/v3/syntax"
)

// arithmetic follows an expression. Bash evaluates each value in it as an expression too, subscripts and the
// substitutions in them included, so every operand has to be a number.
func (w *walker) arithmetic(expr syntax.ArithmExpr, s *state) {
	w.Spend(1)
	switch expr := expr.(type) {
	case nil:
	case *syntax.Word:
		w.operand(expr, s)
	case *syntax.ParenArithm:
		w.arithmetic(expr.X, s)
	case *syntax.UnaryArithm:
		w.arithmetic(expr.X, s)
		if expr.Op == syntax.Inc || expr.Op == syntax.Dec {
			w.assignNumber(expr.X, s)
		}
	case *syntax.BinaryArithm:
		w.binaryArithmetic(expr, s)
	default:
		w.Unparsed("the line holds arithmetic that permhook does not know")
	}
}

func (w *walker) binaryArithmetic(expr *syntax.BinaryArithm, s *state) {
	if mayFail(expr) { // before or after its operands have assigned something
		w.mayAbort(s)
		defer w.mayAbort(s)
	}
	switch expr.Op {
	case syntax.Assgn:
		w.arithmetic(expr.Y, s)
		w.assignNumber(expr.X, s)
	case syntax.AndArit, syntax.OrArit, syntax.TernColon:
		w.perhaps(s, func() { w.arithmetic(expr.X, s) })
		w.perhaps(s, func() { w.arithmetic(expr.Y, s) })
	case syntax.Eql, syntax.Neq, syntax.Leq, syntax.Geq:
		w.arithmetic(expr.X, s)
		w.arithmetic(expr.Y, s)
	default:
		w.arithmetic(expr.X, s)
		w.arithmetic(expr.Y, s)
		if strings.HasSuffix(expr.Op.String(), "=") {
			w.assignNumber(expr.X, s)
		}
	}
}

// mayFail reports whether an operation may divide by zero, or raise to a negative power.
func mayFail(expr *syntax.BinaryArithm) bool {
	if !wordlist.ContainsAny(expr.Op.String(), "/", "%", "**") {
		return false
	}
	right, ok := expr.Y.(*syntax.Word)
	return !ok || !isDigits(right) || strings.Trim(right.Lit(), "0") == ""
}

// subscript follows the index of an element that is assigned, which is an error if it is out of range.
func (w *walker) subscript(index syntax.ArithmExpr, s *state) {
	if !isDigits(index) {
		w.mayAbort(s)
	}
	w.arithmetic(index, s)
}

func (w *walker) operand(word *syntax.Word, s *state) {
	v := w.string(word, s)
	if v.text == "" { // it leaves an operator with no operand
		w.mayAbort(s)
	} else if syntax.ValidName(v.text) {
		v = w.variable(v.text, s)
	}
	mayBeBadOctal := len(v.text) > 1 && v.text[0] == '0'
	if !v.isNumber() || mayBeBadOctal || v.text == "-" {
		w.mayAbort(s)
	}
	if !v.isNumber() && !isConstant(v.text) {
		w.Unknown(notANumber)
	}
}

// isConstant reports whether text is a number in some base, as 0x1f and 10#08 are.
func isConstant(text string) bool {
	return strings.IndexAny(text, "0123456789") == 0 && syntax.ValidName("_"+strings.ReplaceAll(text, "#", ""))
}

func (w *walker) assignNumber(target syntax.ArithmExpr, s *state) {
	word, isWord := target.(*syntax.Word)
	if isWord && syntax.ValidName(word.Lit()) {
		w.noteCalculated(word.Lit())
		w.assign(s, word.Lit(), someNumber, Hole)
		return
	}
	w.Unknown(subscripted)
	w.arithmetic(target, s)
	if isWord {
		*s = s.withoutValues()
	}
}

// test follows the expression in [[ ]].
func (w *walker) test(expr syntax.TestExpr, s *state) {
	switch expr := expr.(type) {
	case *syntax.Word:
		w.single(expr, s, asPattern)
	case *syntax.ParenTest:
		w.test(expr.X, s)
	case *syntax.UnaryTest:
		if word, ok := expr.X.(*syntax.Word); ok && (expr.Op == syntax.TsVarSet || expr.Op == syntax.TsRefVar) {
			w.checkName(w.string(word, s).text)
		} else {
			w.test(expr.X, s)
		}
	case *syntax.BinaryTest:
		w.testSide(expr.Op, expr.X, s)
		w.testSide(expr.Op, expr.Y, s)
	default:
		w.Unparsed("the line holds a test that permhook does not know")
	}
}

func (w *walker) testSide(op syntax.BinTestOperator, side syntax.TestExpr, s *state) {
	if word, ok := side.(*syntax.Word); ok && comparesNumbers(op) {
		w.operand(word, s)
	} else {
		w.perhaps(s, func() { w.test(side, s) })
	}
}

func comparesNumbers(op syntax.BinTestOperator) bool {
	switch op {
	case syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr:
		return true
	default:
		return false
	}
}
