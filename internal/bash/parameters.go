package bash

import (
	"strconv"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/wordlist"

	"mvdan.cc/sh/v3/syntax"
)

// variable returns what $name would give. The hook's environment need not be the shell's, so only what the line
// sets is known.
func (w *walker) variable(name string, s *state) value {
	if v, ok := w.scriptVariable(name, s); ok {
		return v
	}
	if set, numeric := setByShell(name); set {
		return value{text: Hole, numeric: numeric && (len(name) == 1 || !w.is(dash))}
	}
	if position, err := strconv.Atoi(name); err == nil && position > 0 {
		return w.element(s.get("@"), position-1)
	}
	if name == "PWD" && !s.has(name) {
		return value{text: s.dir()}
	}
	if w.changedByZsh(name, s) {
		return s.get(name).or(&unknownValue)
	}
	if folder, ok := w.windowsFolder(name, s); ok {
		return value{text: folder}
	}
	return *s.get(name)
}

// windowsFolder returns a variable that Git Bash inherits from Windows, if the line has left it alone. Only those are
// listed that Git Bash spells in capitals.
func (w *walker) windowsFolder(name string, s *state) (string, bool) {
	const inherited = "USERPROFILE APPDATA LOCALAPPDATA HOMEDRIVE HOMEPATH SYSTEMROOT WINDIR PROGRAMFILES TEMP TMP"
	if !w.Windows || s.has(name) || !wordlist.Among(name, inherited) {
		return "", false
	}
	return w.WindowsFolder(follow.Environment{Assignments: s.env, Unknown: s.environmentUnknown}, name)
}

// element returns one element of a list. With set -u, asking for one that is not there is an error.
func (w *walker) element(list *value, index int) value {
	if index >= len(list.items) {
		w.aborts++
	}
	return list.element(index)
}

// A selection is what the name and the subscript of an expansion stand for.
type selection struct {
	value
	// all is set for every element of a list, and joined if they are asked for with * and not with @.
	all, joined bool
}

func (e *expansion) parameter(p *syntax.ParamExp, inQuotes bool) {
	defer e.restore(e.enter())
	if p.Param == nil {
		e.Unparsed("the line holds an expansion that permhook does not know")
	}
	if p.Param == nil || !p.Short && !e.Nest() {
		e.anything()
		return
	}
	selected := e.selection(p)
	modified := p.Slice != nil || p.Repl != nil || p.Exp != nil
	if modified {
		selected.value = e.modify(p, &selected.value, selected.all)
	}
	switch {
	case p.Length:
		e.result(someNumber, inQuotes)
	case p.Excl:
		if listsNames := selected.all || p.Names != 0; !listsNames || modified {
			e.Unknown("an indirect expansion can run commands")
		}
		e.anything()
	case selected.all && modified:
		e.anything()
	case selected.all:
		e.elements(&selected, inQuotes)
	default:
		e.scalar(p, selected.value, inQuotes)
	}
}

func (e *expansion) selection(p *syntax.ParamExp) selection {
	name := p.Param.Value
	selected := selection{value: e.variable(name, e.state), all: name == "@" || name == "*", joined: name == "*"}
	if selected.all {
		selected.value = *e.state.get("@")
	}
	index, _ := p.Index.(*syntax.Word)
	switch {
	case index != nil && (index.Lit() == "@" || index.Lit() == "*"):
		selected.all, selected.joined = true, index.Lit() == "*"
	case p.Index != nil:
		selected.value = e.indexed(&selected.value, p.Index)
	case selected.array && !selected.all && e.is(zsh): // it is the whole array
		selected = selection{value: unknownValue, all: true}
	}
	return selected
}

// indexed returns the element that a subscript names. zsh counts from one.
func (e *expansion) indexed(list *value, index syntax.ArithmExpr) value {
	e.arithmetic(index, e.state)
	if word, ok := index.(*syntax.Word); ok && isDigits(word) && !isPadded(word) {
		if i, err := strconv.Atoi(word.Lit()); err == nil && !e.is(zsh) {
			return e.element(list, i)
		}
	}
	return value{text: Hole, numeric: list.numeric && !list.array}
}

// scalar adds the value of an expansion that gives one string.
func (e *expansion) scalar(p *syntax.ParamExp, v value, inQuotes bool) {
	v.array = false
	e.valueOfVariable(v, inQuotes)
	if effects.Known(v.text) {
		return
	}
	mayBeList := p.Exp != nil && p.Exp.Word != nil && strings.Contains(e.written(p.Exp.Word), "@")
	e.many = e.many || mayBeList || !inQuotes && e.mayBeUnset(p.Param.Value)
}

// mayBeUnset reports whether a variable that Bash fills with a number may have none yet, or none in this shell.
func (w *walker) mayBeUnset(name string) bool {
	switch name {
	case "!", "PIPESTATUS", "HISTCMD", "MAILCHECK":
		return true
	case "BASHPID", "BASH_SUBSHELL", "SRANDOM", "EPOCHSECONDS":
		return w.mayBe(zsh) || w.process.oldBash
	}
	return false
}

// valueOfVariable adds a value, which zsh neither splits nor globs.
func (e *expansion) valueOfVariable(v value, inQuotes bool) {
	maySplit := strings.ContainsAny(v.text, " \t\n*?[") || v.text != "" && e.state.has("IFS")
	switch {
	case inQuotes || !maySplit || !e.is(zsh):
		e.result(v, inQuotes)
	case effects.Known(v.text):
		e.result(v, true)
	default:
		e.anything()
	}
}

// elements adds all the elements of a list.
func (e *expansion) elements(list *selection, inQuotes bool) {
	oneString := e.mode != asArgument
	switch {
	case list.items == nil, e.Spent(), (list.joined || oneString) && e.state.has("IFS"):
		e.anything()
	case oneString, list.joined && inQuotes:
		text := strings.Join(list.items, " ")
		e.Spend(len(text))
		e.result(value{text: text}, inQuotes)
	default:
		e.separateElements(list.items, inQuotes)
	}
}

func (e *expansion) separateElements(items []string, inQuotes bool) {
	for i, item := range items {
		if i > 0 {
			e.splitField()
		}
		if !e.SpendWord() {
			e.anything()
			return
		}
		e.valueOfVariable(value{text: item}, inQuotes)
	}
}
