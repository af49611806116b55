package makefile

import (
	"maps"
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// An origin says where a variable was set. A later one overrides an earlier one.
type origin uint8

const (
	byDefault origin = iota
	fromEnvironment
	fromFile
	fromWinningEnvironment
	fromArguments
	byOverride
	automatic
)

func (o origin) String() string {
	return [...]string{
		"default", "environment", "file", "environment override", "command line", "override", "automatic",
	}[o]
}

type variable struct {
	text string
	// recursive is set if text is expanded at each use.
	recursive bool
	origin    origin
	// exported is set by the word "export" before a target's own assignment.
	exported bool
}

func literal(text string, from origin) *variable { return &variable{text: text, origin: from} }

// A scope holds the global variables, or those of a target or of a function's call.
type scope struct {
	variables map[string]*variable
	outer     *scope
}

func (s *scope) set(name string, v *variable) {
	if s.variables == nil {
		s.variables = map[string]*variable{}
	}
	s.variables[name] = v
}

// lookup returns a variable, or nil.
func (r *reader) lookup(name string, in *scope) *variable {
	for ; in != nil; in = in.outer {
		if v := in.variables[name]; v != nil {
			return v
		}
	}
	switch text := r.environment(name); {
	case text != "" && r.EnvironmentWins:
		return &variable{text: text, recursive: true, origin: fromWinningEnvironment}
	case text != "":
		return &variable{text: text, recursive: true, origin: fromEnvironment}
	}
	if text := builtinVariable(name); text != "" {
		return &variable{text: text, recursive: true}
	}
	return nil
}

// environment returns a variable that make takes from the environment.
func (r *reader) environment(name string) string {
	if name == "SHELL" || name == "MAKE" || name == "MAKEFILE_LIST" || !recipe.IsName(name) {
		return ""
	}
	return r.Getenv(name)
}

func builtinVariable(name string) string {
	switch name {
	case "MAKE", "MAKE_COMMAND":
		return "make"
	case "SHELL":
		return "/bin/sh"
	case ".SHELLFLAGS":
		return "-c"
	case "RM":
		return "rm -f"
	case "CC", "AR", "AS", "LD", "LEX", "YACC", "MAKEINFO":
		return strings.ToLower(name)
	case "CXX":
		return "g++"
	case "CPP":
		return "$(CC) -E"
	case "ARFLAGS":
		return "rv"
	case "COMPILE.c":
		return "$(CC) $(CFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c"
	case "COMPILE.cc", "COMPILE.cpp":
		return "$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(TARGET_ARCH) -c"
	case "LINK.c":
		return "$(CC) $(CFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)"
	case "LINK.cc", "LINK.cpp":
		return "$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(LDFLAGS) $(TARGET_ARCH)"
	case "LINK.o":
		return "$(CC) $(LDFLAGS) $(TARGET_ARCH)"
	case "MAKE_VERSION", "MAKE_HOST", "MAKELEVEL", ".FEATURES", ".VARIABLES":
		return recipe.Unknown
	}
	return ""
}

// value returns what a reference to a variable expands to.
func (r *reader) value(name string, in *scope) string {
	if !recipe.Known(name) {
		return recipe.Unknown
	}
	switch v := r.lookup(name, in); {
	case v == nil:
		return ""
	case v.recursive:
		return r.expand(v.text, in)
	default:
		return v.text
	}
}

// An assignment is a line such as "override CC := gcc".
type assignment struct {
	name, operator, text string
	override, export     bool
}

func parseAssignment(line string) (a assignment, ok bool) {
	at := indexOutside(line, "=:")
	if at < 0 {
		return a, false
	}
	end := at + len(line[at:]) - len(strings.TrimLeft(line[at:], ":"))
	if end == len(line) || line[end] != '=' {
		return a, false
	}
	if at == end && at > 0 && strings.IndexByte("+?!", line[at-1]) >= 0 {
		at--
	}
	a.operator, a.text = line[at:end+1], strings.TrimLeft(line[end+1:], " \t")
	a.name = a.takeModifiers(line[:at])
	return a, a.name != "" && indexOutside(a.name, " \t") < 0
}

// takeModifiers notes the words such as "export" at the start of a text, and returns the rest.
func (a *assignment) takeModifiers(text string) string {
	for {
		word, rest := cutWord(text)
		if rest == "" || word != "override" && word != "export" && word != "private" && word != "unexport" {
			return strings.TrimSpace(text)
		}
		a.override, a.export = a.override || word == "override", a.export || word == "export"
		text = rest
	}
}

// assign carries out an assignment in a scope.
func (r *reader) assign(in *scope, a assignment, from origin) { r.assignFor(in, in, a, from) }

// assignFor is assign for a line that is expanded in a scope of its own, as under $(eval).
func (r *reader) assignFor(target, in *scope, a assignment, from origin) {
	name := strings.TrimSpace(r.expand(a.name, in))
	if a.override {
		from = byOverride
	}
	inherited := r.environment(name)
	if target == r.globals && (a.export || from == fromArguments || inherited != "" && inherited != recipe.Unknown) {
		r.exports[name] = true
	}
	old := r.lookup(name, target)
	if a.operator == "?=" && old != nil && !mayBeUnset(old) {
		return
	}
	v := r.newValue(a, old, in)
	v.origin, v.exported = from, a.export || old != nil && old.exported
	// A target's own assignment gives way only to the arguments and to -e.
	wins := old == nil || old.origin <= from || old.origin == byOverride && target.variables[name] == nil
	if wins && r.Spend(len(v.text)) {
		target.set(name, v)
	}
}

// mayBeUnset reports whether a variable comes from an environment of which nothing is known.
func mayBeUnset(v *variable) bool {
	return v.origin == fromEnvironment && v.text == recipe.Unknown
}

func (r *reader) newValue(a assignment, old *variable, in *scope) *variable {
	switch {
	case a.operator[0] == ':':
		return &variable{text: r.expand(a.text, in)}
	case a.operator == "!=":
		return &variable{text: r.shell(r.expand(a.text, in))}
	case a.operator != "+=" || old == nil:
		return &variable{text: a.text, recursive: true}
	case !old.recursive:
		a.text = r.expand(a.text, in)
	}
	if old.text != "" {
		a.text = old.text + " " + a.text
	}
	return &variable{text: a.text, recursive: old.recursive}
}

// exported returns the variables that a recipe gets in its environment.
func (r *reader) exported(in *scope) []string {
	const priceOfName = 16
	r.Spend(priceOfName * len(r.exports))
	names := maps.Clone(r.exports)
	for s := in; s != nil; s = s.outer {
		r.Spend(len(s.variables))
		for name, v := range s.variables {
			if _, decided := r.exports[name]; v.exported || !decided && r.exportsAll && v.origin != automatic {
				names[name] = true
			}
		}
	}
	env := []string{"MAKEFLAGS=" + r.flags()}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if names[name] && recipe.IsName(name) && name != "MAKEFLAGS" {
			env = append(env, name+"="+r.value(name, in))
		}
	}
	return env
}
