package bash

import (
	"slices"
	"strings"
	"unicode/utf8"

	"permhook/internal/effects"

	"mvdan.cc/sh/v3/syntax"
)

// A declaration is one operand of export, declare or a similar builtin.
type declaration struct {
	name, written string
	value         value
	assigns       bool
	// compound is set if the value was written as (a b c), and so is not parsed again.
	compound bool
}

// A declarer is export, declare or a similar builtin, with the letters and signs of its options.
type declarer struct{ builtin, flags string }

func (d declarer) has(letters string) bool  { return strings.ContainsAny(d.flags, letters) }
func (d declarer) only(letters string) bool { return strings.Trim(d.flags, "-"+letters) == "" }
func (d declarer) exports() bool            { return d.builtin == "export" || d.has("x") }

// scoped reports whether it makes a variable local to the function that it is in.
func (d declarer) scoped() bool { return d.builtin != "export" && d.builtin != "readonly" }

// declClause follows export, declare and similar builtins, where the parser has read their operands as assignments.
func (w *walker) declClause(cmd *syntax.DeclClause, redirects []*syntax.Redirect, s state) outcome {
	builtin := cmd.Variant.Value
	c := newQuietCommand(builtin, s.dir())
	var list []declaration
	commandsBefore := len(w.Commands())
	for _, a := range cmd.Args {
		words, declared := w.declOperand(a, len(list) == 0, &s)
		c.Words, list = append(c.Words, words...), append(list, declared...)
	}
	markLoaded(w.Commands()[commandsBefore:], cmd)
	return w.redirected(redirects, s, func(s state) outcome {
		if len(cmd.Assigns) > 0 || s.has(builtin+"()") || builtin == "nameref" {
			c.Quiet = false
			return w.withAssignments(cmd.Assigns, c, s).or(either(s.withoutValues()))
		}
		c.Env = s.env
		w.checkZshBuiltin(c, s)
		w.addBuiltin(c)
		aborts := w.aborts
		w.declare(builtin, list, &s)
		if builtin == "export" && isOneAssignment(list) && w.aborts == aborts {
			return succeeds(s)
		}
		return either(s)
	})
}

func isOneAssignment(list []declaration) bool {
	return len(list) == 1 && list[0].assigns && syntax.ValidName(list[0].name)
}

// declOperand expands one operand, and returns it as the command's words and as declarations.
func (w *walker) declOperand(a *syntax.Assign, first bool, s *state) ([]Word, []declaration) {
	w.Spend(priceOfNode)
	if a.Name == nil {
		words := w.arguments([]*syntax.Word{a.Value}, s)
		return words, declarations(words)
	}
	if a.Naked {
		w.arithmetic(a.Index, s)
		return []Word{{Text: a.Name.Value}}, []declaration{{name: a.Name.Value}}
	}
	d := declaration{name: a.Name.Value, written: w.writtenValue(a), assigns: true, compound: a.Array != nil}
	d.value = w.assigned(a, s)
	hasBraces := a.Value != nil && syntax.SplitBraces(&syntax.Word{Parts: a.Value.Parts})
	if hasBraces || a.Append && !first { // an alternative or an earlier operand may change it
		d.value = value{text: Hole, array: d.value.array, from: d.value.origins().Changed()}
	}
	return []Word{{Text: d.name + "=" + d.value.text}}, []declaration{d}
}

// declarations reads operands that have been expanded as ordinary words.
func declarations(words []Word) []declaration {
	list := make([]declaration, len(words))
	for i, word := range words {
		name, text, assigns := strings.Cut(word.Text, "=")
		if appended, ok := strings.CutSuffix(name, "+"); ok && assigns {
			name, text = appended, Hole
		}
		if word.Split {
			name = Hole
		}
		list[i] = declaration{name: name, written: text, value: value{text: text}, assigns: assigns}
	}
	return list
}

// cutFlags returns each character of the leading options once, and the operands that follow them.
func cutFlags(list []declaration) (flags string, operands []declaration) {
	for len(list) > 0 && effects.Known(list[0].name) && strings.IndexAny(list[0].name, "-+") == 0 {
		for _, letter := range list[0].name {
			if letter < utf8.RuneSelf && !strings.ContainsRune(flags, letter) {
				flags += string(letter)
			}
		}
		list = list[1:]
	}
	return flags, list
}

func (w *walker) declare(builtin string, list []declaration, s *state) {
	w.changes++
	flags, list := cutFlags(list)
	by := declarer{builtin, flags}
	if by.has("in") && builtin != "export" {
		w.Unknown("assigning to an integer or a reference variable can run commands")
	}
	for i := range list {
		d := &list[i]
		switch name, ok := w.checkName(d.name); {
		case !effects.Known(d.name):
			w.assignAny(s)
		case by.has("fF"):
			fixFunction(d.name, s)
		case ok:
			w.declareVariable(by, name, d, s)
		}
	}
}

// fixFunction notes that a function may have been made read-only.
func fixFunction(name string, s *state) {
	if f := *s.get(name + "()"); f.bodies != 0 {
		f.fixed = true
		s.put(name+"()", f)
	}
}

// declareVariable follows one declaration. The name is the variable's, without any subscript.
func (w *walker) declareVariable(by declarer, name string, d *declaration, s *state) {
	array := by.has("aA") || name != d.name
	takesList := array || s.get(name).array && by.scoped()
	if takesList && d.mayBeList() {
		w.Unknown("a value in parentheses is parsed again as an array")
	}
	if w.call != nil && (by.scoped() || by.builtin == "readonly" && w.mayBe(zsh)) {
		w.call.addLocal(name)
	}
	v := w.declaredValue(by, name, d, s)
	if d.assigns || by.exports() || w.mattersToCommands(name) {
		v.exported = by.exports() && by.only("xr")
		w.assign(s, name, v, d.written)
	} else {
		s.put(name, v)
	}
	if by.exports() {
		s.export(w.Assignment(name, v.text, d.written))
	}
	if s.has(name) {
		s.put(name, by.withAttributes(*s.get(name), array))
	}
}

// mayBeList reports whether the value may be text such as '(a b)'.
func (d *declaration) mayBeList() bool {
	return d.assigns && !d.compound && strings.IndexAny(d.value.text, "("+Hole) == 0
}

// mattersToCommands reports whether later commands may notice even that a variable is declared again.
func (w *walker) mattersToCommands(name string) bool {
	return steersShell(name) || w.Getenv(name) != ""
}

func (c *call) addLocal(name string) {
	if len(c.locals) <= 2*maxVariables && !slices.Contains(c.locals, name) {
		c.locals = append(c.locals, name)
	}
}

// declaredValue returns what a variable holds after its declaration.
func (w *walker) declaredValue(by declarer, name string, d *declaration, s *state) value {
	switch {
	case !d.assigns && by.scoped():
		return s.get(name).or(&unknownValue)
	case !d.assigns:
		return *s.get(name)
	case by.builtin == "local" && w.call == nil, !by.only("xra"), name != d.name:
		return unknownValue // it fails, or the value may not be stored as it is
	}
	return d.value
}

// withAttributes returns a variable's value as the options leave it.
func (d declarer) withAttributes(v value, array bool) value {
	const converting = "lucinA" // with these, a value is not stored as it is given
	v.array = v.array || array
	v.exported = v.exported && !d.has("n+")
	v.fixed = v.fixed || d.builtin == "readonly" || d.has("r"+converting)
	if d.has(converting) {
		return v.or(&unknownValue)
	}
	return v
}
