package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// variable returns what $name would give. The hook's environment need not be the shell's, so only what the line
// sets is known.
func (w *walker) variable(name string, s *state) value {
	if set, numeric := setByShell(name); set {
		return value{text: Hole, numeric: numeric}
	}
	if position, err := strconv.Atoi(name); err == nil && position > 0 {
		return element(s.get("@"), position-1)
	}
	if name == "PWD" && !s.has(name) {
		return value{text: s.dir()}
	}
	return s.get(name)
}

func element(list value, index int) value {
	switch {
	case list.items == nil:
		return value{text: Hole, numeric: list.numeric && !list.array}
	case index < len(list.items):
		return value{text: list.items[index]}
	}
	return value{}
}

func (e *expansion) parameter(p *syntax.ParamExp, inQuotes bool) {
	defer e.restore(e.scope)
	if p.Param == nil {
		e.unparsed("the line holds an expansion that permhook does not know")
	}
	if p.Param == nil || !p.Short && !e.nest() {
		e.anyWords()
		return
	}
	name := p.Param.Value
	v := e.variable(name, e.state)
	all, joined := name == "@" || name == "*", name == "*"
	if all {
		v = e.state.get("@")
	}
	if p.Index != nil {
		word, _ := p.Index.(*syntax.Word)
		if word != nil && (word.Lit() == "@" || word.Lit() == "*") {
			all, joined = true, word.Lit() == "*"
		} else {
			v = e.indexed(v, p.Index)
		}
	}
	modified := p.Slice != nil || p.Repl != nil || p.Exp != nil
	if modified {
		v = e.modify(p, v, all)
	}
	switch {
	case p.Length:
		e.result(someNumber, inQuotes)
	case p.Excl:
		if !all && p.Names == 0 || modified {
			e.unknown("an indirect expansion can run commands")
		}
		e.anyWords()
	case all && (modified || v.items == nil || joined && e.state.has("IFS")):
		e.anyWords()
	case all && (joined && inQuotes || e.mode != asArgument):
		e.result(value{text: strings.Join(v.items, " ")}, inQuotes)
	case all:
		for i, item := range v.items {
			if i > 0 {
				e.endField()
			}
			if !e.spendWord() {
				e.anyWords()
				break
			}
			e.result(value{text: item}, inQuotes)
		}
	default:
		e.result(v, inQuotes)
		e.many = e.many || modified && p.Exp != nil && p.Exp.Word != nil && strings.Contains(e.written(p.Exp.Word), "@")
	}
}

func (e *expansion) indexed(list value, index syntax.ArithmExpr) value {
	e.arithmetic(index, e.state)
	if word, ok := index.(*syntax.Word); ok && (word.Lit() == "0" || !strings.HasPrefix(word.Lit(), "0")) {
		if i, err := strconv.Atoi(word.Lit()); err == nil && i >= 0 {
			return element(list, i)
		}
	}
	return value{text: Hole, numeric: list.numeric && !list.array}
}

// modify applies the operator of ${name:-word}, ${name%pattern} and their kin.
func (e *expansion) modify(p *syntax.ParamExp, v value, all bool) value {
	e.mayAbort(e.state)
	var operands []*syntax.Word
	switch {
	case p.Slice != nil:
		e.arithmetic(p.Slice.Offset, e.state)
		e.arithmetic(p.Slice.Length, e.state)
		return unknownValue
	case p.Repl != nil:
		operands = []*syntax.Word{p.Repl.Orig, p.Repl.With}
	default:
		operands = []*syntax.Word{p.Exp.Word}
	}
	var operand value
	plain := true // the operands mean the same whether or not the expansion is in quotes
	for _, word := range operands {
		if word != nil {
			e.checkOperand(word.Parts)
			e.perhaps(e.state, func() { operand = e.single(word, e.state, asPattern) })
			plain = plain && word.Lit() != "" && !strings.ContainsAny(word.Lit(), `\~&[`)
		}
	}
	if p.Exp != nil {
		switch set := strings.Trim(v.text, Hole) != "" || v.numeric; p.Exp.Op {
		case syntax.OtherParamOps:
			if operand.text == "P" || !known(operand.text) {
				e.unknown("prompt expansion can run commands")
			}
			return unknownValue
		case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
			return v
		case syntax.AssignUnset, syntax.AssignUnsetOrNull:
			if !set {
				v = value{text: Hole, array: p.Index != nil}
				e.assign(e.state, p.Param.Value, v, Hole)
			}
			return v
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
			if set {
				return v
			} else if v.text == "" && plain && p.Exp.Op == syntax.DefaultUnsetOrNull {
				return operand
			}
			return unknownValue
		case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
			return unknownValue
		default:
		}
	}
	if all || !plain || !known(v.text) || len(v.text) > maxEditedValue {
		return unknownValue
	}
	return edited(p, v.text, operands)
}

const maxEditedValue = 1024

// edited trims, replaces in or recases known text by literal operands.
func edited(p *syntax.ParamExp, text string, operands []*syntax.Word) value {
	if p.Repl != nil && (p.Repl.Orig == nil || strings.ContainsAny(p.Repl.Orig.Lit(), "#%")) ||
		slices.ContainsFunc(operands, func(word *syntax.Word) bool { return word != nil && len(word.Lit()) > maxEditedValue }) {
		return unknownValue
	}
	alone := &syntax.ParamExp{Param: &syntax.Lit{Value: "x"}, Repl: p.Repl, Exp: p.Exp}
	result, err := expand.Literal(&expand.Config{Env: expand.ListEnviron("x=" + text)}, &syntax.Word{Parts: []syntax.WordPart{alone}})
	if err != nil {
		return unknownValue
	}
	return value{text: result}
}
