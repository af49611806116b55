package inline

import (
	"cmp"
	"strings"

	"permhook/internal/effects"
)

// This file follows what gives a name a value: assignments, imports, and the parameters of functions and loops.

// maxParameters is how many tokens are searched for the names that a function or a loop binds.
const maxParameters = 64

// readAssignment reads NAME = VALUE, and reports whether that was next.
func (r *reader) readAssignment() bool {
	name, operator := r.peek(0), r.peek(1)
	if name.kind != nameToken {
		return false
	}
	isArrow := operator.is("=>") && r.Language == effects.JavaScript
	if isArrow || operator.isMark("+= -= *= /= .= %= |= &= := ||= &&= ??=") {
		r.forget(name.text)
	}
	if !operator.is("=") {
		return false
	}
	isOneOfSeveral := r.peek(-1).is(",") && r.Language != effects.JavaScript // a, b = "x", "y"
	for distance := -1; isOneOfSeveral && r.peek(distance).is(","); distance -= 2 {
		r.forget(r.peek(distance - 1).text)
	}
	r.next += 2
	r.skipLineBreaks()
	v := r.whole()
	if isOneOfSeveral {
		v = value{}
	}
	r.variables[name.text] = v
	return true
}

// forget notes that a variable has a new value, which is not known. A module or a function keeps its meaning.
func (r *reader) forget(name string) {
	if v, assigned := r.variables[name]; assigned && v.kind != namedValue {
		r.variables[name] = value{}
	}
}

// forgetUntil forgets the names from here up to one of some marks or keywords.
func (r *reader) forgetUntil(ends string) {
	for distance := range maxParameters {
		next := r.peek(distance)
		if next.isMark(ends) || next.isName(ends) {
			return
		}
		if next.kind == nameToken {
			r.forget(next.text)
		}
	}
}

// forgetBlockParameters covers Ruby's |a, b|.
func (r *reader) forgetBlockParameters() {
	if r.Language == effects.Ruby && r.skip("|") {
		r.forgetUntil("|")
	}
}

// declare follows the names that a keyword binds, and reports whether the token that was just read is one.
func (r *reader) declare(keyword token) bool {
	switch keyword.text {
	case "def", "function", "sub":
		if r.peek(0).kind == nameToken {
			r.variables[r.take().text] = value{}
		}
		r.forgetUntil(") { ;")
	case "for", "foreach", "lambda", "catch":
		r.forgetUntil("in of : ; { =")
		r.readLoopOverGlob()
	case "with":
		return r.readWith()
	case "as":
		r.forget(r.peek(0).text)
	case "do":
		r.forgetBlockParameters()
	case "from":
		r.importFrom()
	case "import":
		return r.readImport()
	case "const", "let", "var", "my", "our", "return":
	default:
		return false
	}
	return true
}

// readWith reads the start of Python's: with VALUE as NAME. It gives the name the value if that is a temporary path.
func (r *reader) readWith() bool {
	if r.Language != effects.Python {
		return false
	}
	if v := r.expression(); v.kind == temporaryValue && r.peek(0).isName("as") && r.peek(1).kind == nameToken {
		r.variables[r.peek(1).text] = v
		r.next += 2
	}
	return true
}

// readLoopOverGlob reads the rest of Python's: for NAME in VALUE. It gives the name a value if that is a glob.
func (r *reader) readLoopOverGlob() {
	name := r.peek(0)
	if r.Language != effects.Python || name.kind != nameToken || !r.peek(1).isName("in") {
		return
	}
	r.next += 2
	if over := r.expression(); over.kind == globValue && r.peek(0).is(":") {
		r.variables[name.text] = value{kind: matchValue, text: over.text}
	}
}

// destructure follows brackets that are assigned to, or hold a function's parameters. It reports whether they were.
func (r *reader) destructure(opener string, targets []item) bool {
	isArrow := r.Language == effects.JavaScript && r.peek(0).is("=>")
	if !isArrow && !r.peek(0).is("=") {
		return false
	}
	r.next++
	var source value
	if !isArrow {
		source = r.whole()
	}
	for _, target := range targets {
		if opener == "{" {
			r.variables[target.variable] = r.member(source, cmp.Or(target.key, target.variable))
		} else {
			r.forget(target.variable)
		}
	}
	return true
}

// An imported is one entry of an import: a name, and the variable that gets it if that is another.
type imported struct{ name, as string }

// readImport reads what follows the word import, and reports whether that made a statement and no call.
func (r *reader) readImport() bool {
	switch {
	case r.peek(0).is("("):
		return false
	case r.Language == effects.JavaScript:
		r.importModule()
	case r.Language == effects.Python:
		for _, entry := range r.importedNames() {
			if entry.as != "" {
				r.variables[entry.as] = r.named(entry.name)
			}
		}
	}
	return true
}

// importFrom reads the rest of Python's: from MODULE import a, b as c.
func (r *reader) importFrom() {
	if r.Language != effects.Python {
		return
	}
	module := r.named(r.dottedName())
	if !r.peek(0).isName("import") {
		return
	}
	r.next++
	inBrackets := r.skip("(")
	r.importMembers(module, r.importedNames())
	if inBrackets {
		r.skipLineBreaks()
		r.skip(")")
	}
}

// importModule reads the rest of JavaScript's: import whole, {a, b as c} from "MODULE".
func (r *reader) importModule() {
	wholes := r.importedNames()
	var members []imported
	if r.skip("{") {
		members = r.importedNames()
		r.skipLineBreaks()
		r.skip("}")
	}
	if !r.peek(0).isName("from") {
		return
	}
	r.next++
	source := r.take().text
	r.readImported(call{name: "import", args: []value{stringOf(source)}})
	module := r.named(source)
	for _, whole := range wholes {
		r.variables[cmp.Or(whole.as, whole.name)] = module
	}
	r.importMembers(module, members)
}

func (r *reader) importMembers(module value, members []imported) {
	for _, entry := range members {
		if entry.name != "*" {
			r.variables[cmp.Or(entry.as, entry.name)] = r.member(module, entry.name)
			continue
		}
		for _, name := range r.functionsOf(module.text) {
			r.variables[name] = r.member(module, name)
		}
	}
}

// importedNames reads a, b.c as d.
func (r *reader) importedNames() (list []imported) {
	for more := true; more; more = r.skip(",") {
		r.skipLineBreaks()
		entry := imported{name: "*"}
		if !r.skip("*") {
			entry.name = r.dottedName()
		}
		if r.peek(0).isName("as") {
			r.next++
			entry.as = r.take().text
		}
		if entry.name != "" {
			list = append(list, entry)
		}
	}
	return list
}

func (r *reader) dottedName() string {
	var parts []string
	for more := true; more && r.peek(0).kind == nameToken; more = r.skip(".") {
		parts = append(parts, r.take().text)
	}
	return strings.Join(parts, ".")
}
