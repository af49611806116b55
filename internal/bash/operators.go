package bash

import (
	"regexp"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// maxEdited is the longest value or pattern that an operator is applied to.
const maxEdited = 512

// An operand is the word in ${name:-word}, ${name%word} and similar forms.
type operand struct {
	text, glob string
	// plain is set if it is known, and means the same whether or not the expansion is in quotes.
	plain bool
	// literal is set if it is also free of quotes and expansions.
	literal bool
}

func (e *expansion) operandOf(word *syntax.Word) operand {
	if word == nil {
		return operand{plain: true, literal: true}
	}
	e.checkOperand(word.Parts)
	inner := expansion{walker: e.walker, state: e.state, mode: asPattern}
	e.perhaps(e.state, func() { inner.word(word.Parts) })
	text := string(inner.field)
	plain := effects.Known(text) && len(text) <= maxEdited && !e.dependsOnShell(e.written(word), text)
	return operand{text, string(inner.glob), plain, plain && word.Lit() != ""}
}

// dependsOnShell reports whether what an operand means may depend on the quotes around it, or on which shell it is.
func (e *expansion) dependsOnShell(written, text string) bool {
	switch {
	case strings.ContainsAny(written, `\~'@`), strings.ContainsAny(text, `\&(`):
		return true
	case e.process.oldBash && strings.Contains(written, `"`): // it may keep the quotes
		return true
	}
	// zsh has more pattern characters, and takes none from a variable's value.
	patternFromValue := strings.ContainsAny(written, "$`") && strings.ContainsAny(text, "*?[")
	return e.mayBe(zsh) && (patternFromValue || strings.ContainsAny(text, "<|)={"))
}

// isPOSIXOperator reports whether every shell has an operator. The others change case or transform a value.
func isPOSIXOperator(op syntax.ParExpOperator) bool { return op < syntax.UpperFirst }

// modify applies the operator of an expansion to a value, or to all the elements of one.
func (e *expansion) modify(p *syntax.ParamExp, v *value, all bool) value {
	if e.mayBe(dash) && (p.Exp == nil || !isPOSIXOperator(p.Exp.Op)) {
		e.aborts++
	}
	if p.Slice != nil {
		e.slice(p.Slice)
		return unknownValue
	}
	editable := !all && e.editable(v.text)
	if p.Repl != nil {
		old, with := e.operandOf(p.Repl.Orig), e.operandOf(p.Repl.With)
		if editable && old.plain && with.plain {
			return e.replaced(v.text, old.glob, with.text, p.Repl.All)
		}
		return unknownValue
	}
	word := e.operandOf(p.Exp.Word)
	switch op := p.Exp.Op; op {
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix, syntax.RemSmallPrefix, syntax.RemLargePrefix:
		if editable && word.plain {
			return e.trimmed(v.text, word.glob, op)
		}
		return unknownValue
	case syntax.UpperFirst, syntax.UpperAll, syntax.LowerFirst, syntax.LowerAll, syntax.OtherParamOps:
		return e.transformed(v.text, p.Exp, word, editable)
	default:
		return e.defaulted(p, v, word)
	}
}

// editable reports whether what an operator makes of a text can be worked out.
func (e *expansion) editable(text string) bool {
	if e.Spent() || e.state.options&oddGlobs != 0 {
		return false
	}
	return effects.Known(text) && len(text) <= maxEdited
}

// slice follows ${name:offset:length}.
func (e *expansion) slice(slice *syntax.Slice) {
	e.arithmetic(slice.Offset, e.state)
	e.arithmetic(slice.Length, e.state)
	if _, negative := slice.Length.(*syntax.UnaryArithm); negative {
		e.mayAbort(e.state)
	}
}

// transformed follows ${name^^}, ${name@Q} and similar forms, which are errors in Bash 3.2.
func (e *expansion) transformed(text string, exp *syntax.Expansion, word operand, editable bool) value {
	if exp.Op == syntax.OtherParamOps && (word.text == "P" || !effects.Known(word.text)) {
		e.Hidden(follow.FromAnywhere, "prompt expansion can run commands")
	}
	if e.process.oldBash {
		e.mayAbort(e.state)
	}
	switch {
	case !editable || exp.Word != nil || !effects.IsASCII(text):
	case exp.Op == syntax.UpperAll:
		return value{text: strings.ToUpper(text)}
	case exp.Op == syntax.LowerAll:
		return value{text: strings.ToLower(text)}
	}
	return unknownValue
}

// defaulted follows the operators that depend on whether a variable is set, as ${name:-word} does.
func (e *expansion) defaulted(p *syntax.ParamExp, v *value, word operand) value {
	op := p.Exp.Op
	if op == syntax.AlternateUnset || op == syntax.AlternateUnsetOrNull {
		return unknownValue
	}
	if v.numeric || strings.Trim(v.text, Hole) != "" { // it is set
		return *v
	}
	switch op {
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		e.mayAbort(e.state)
		return *v
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if !syntax.ValidName(p.Param.Value) || p.Index != nil {
			e.mayAbort(e.state)
		}
		e.assign(e.state, p.Param.Value, value{text: Hole, array: p.Index != nil}, Hole)
	case syntax.DefaultUnsetOrNull:
		if v.text == "" && word.literal && !strings.ContainsAny(word.text, "*?[") {
			return value{text: word.text}
		}
	default:
	}
	return unknownValue
}

// compile returns the matcher for a shell pattern, or nil if what it matches is not known.
func (w *walker) compile(glob string, mode pattern.Mode) *regexp.Regexp {
	if len(glob) > maxEdited || w.Spent() {
		return nil
	}
	w.Spend(priceOfRegexp + priceOfNode*len(glob))
	if strings.Contains(glob, "[^") && w.is(dash) {
		return nil
	}
	expr, err := pattern.Regexp(glob, mode)
	if err != nil {
		return nil
	}
	matcher, _ := regexp.Compile(expr)
	return matcher
}

// dependsOnLocale reports whether what a pattern matches in text depends on how many bytes a character has.
func dependsOnLocale(text, glob string) bool {
	return !effects.IsASCII(text) && strings.ContainsAny(glob, "?[")
}

// trimmed takes the shortest or longest match off one end of text.
func (w *walker) trimmed(text, glob string, op syntax.ParExpOperator) value {
	matcher := w.compile(glob, pattern.EntireString)
	if matcher == nil || dependsOnLocale(text, glob) {
		return unknownValue
	}
	for n := range len(text) + 1 {
		kept, removed := cutForTrim(text, n, op)
		w.Spend(len(removed) * len(glob) / priceOfNode)
		if w.Spent() {
			return unknownValue
		}
		if matcher.MatchString(removed) {
			return value{text: kept}
		}
	}
	return value{text: text}
}

// cutForTrim returns the nth of the ways to cut text, in the order in which an operator tries them.
func cutForTrim(text string, n int, op syntax.ParExpOperator) (kept, removed string) {
	if op == syntax.RemSmallSuffix || op == syntax.RemLargePrefix {
		n = len(text) - n
	}
	if op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix {
		return text[:n], text[n:]
	}
	return text[n:], text[:n]
}

// replaced replaces the first match in text, or all of them.
func (w *walker) replaced(text, glob, with string, all bool) value {
	mayBeAnchored := strings.ContainsAny(glob, "#%")
	if mayBeAnchored || dependsOnLocale(text, glob) {
		return unknownValue
	}
	matcher := w.compile(glob, 0)
	if matcher == nil || matcher.MatchString("") {
		return unknownValue
	}
	w.Spend(len(text) * len(glob))
	matcher.Longest()
	if all {
		return value{text: matcher.ReplaceAllLiteralString(text, with)}
	}
	if at := matcher.FindStringIndex(text); at != nil {
		text = text[:at[0]] + with + text[at[1]:]
	}
	return value{text: text}
}
