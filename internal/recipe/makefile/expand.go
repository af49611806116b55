package makefile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/recipe"
)

// expand replaces the references in a text.
func (r *reader) expand(text string, in *scope) string {
	if !strings.Contains(text, "$") {
		return text
	}
	if !r.Spend(len(text)) || !r.Enter() {
		return recipe.Unknown
	}
	defer r.Leave()
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '$')
		if at < 0 {
			return out.String() + text
		}
		end := at + referenceLength(text[at:])
		value := r.reference(text[at:end], in)
		if !r.Spend(len(value)) {
			return recipe.Unknown
		}
		out.WriteString(text[:at])
		out.WriteString(value)
		text = text[end:]
	}
}

// reference expands one $X or $(...).
func (r *reader) reference(text string, in *scope) string {
	switch {
	case text == "$$" || text == "$":
		return "$"
	case len(text) == 2:
		return r.value(text[1:], in)
	}
	inner := text[2 : len(text)-1]
	if at := strings.IndexAny(inner, " \t\n"); at > 0 && arity(inner[:at]) > 0 {
		args := splitArguments(strings.TrimLeft(inner[at:], " \t\n"), text[1], closerOf(text[1]), arity(inner[:at]))
		return r.function(inner[:at], args, in)
	}
	inner = r.expand(inner, in)
	name, change, _ := strings.Cut(inner, ":")
	from, to, substitutes := strings.Cut(change, "=")
	if !substitutes {
		return r.value(inner, in)
	}
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return r.textFunction("patsubst", []string{from, to, r.value(name, in)})
}

// arity returns the most arguments that a function takes, or 0 if there is no such function.
func arity(name string) int {
	switch name {
	case "shell", "eval", "value", "origin", "flavor", "error", "warning", "info", "guile", "strip", "sort", "words",
		"firstword", "lastword", "dir", "notdir", "suffix", "basename", "wildcard", "realpath", "abspath":
		return 1
	case "findstring", "filter", "filter-out", "word", "addsuffix", "addprefix", "join", "file":
		return 2
	case "subst", "patsubst", "wordlist", "if", "foreach", "let":
		return 3
	case "and", "or", "call", "intcmp":
		return math.MaxInt
	}
	return 0
}

// function calls one with arguments that are not yet expanded.
func (r *reader) function(name string, args []string, in *scope) string {
	for arity(name) != math.MaxInt && len(args) < arity(name) {
		args = append(args, "")
	}
	switch name {
	case "if":
		if r.isTrue(r.expand(strings.TrimSpace(args[0]), in)) {
			return r.expand(args[1], in)
		}
		return r.expand(args[2], in)
	case "and", "or":
		return r.firstThatIs(name == "or", args, in)
	case "foreach":
		return r.foreach(args, in)
	}
	for i := range args {
		args[i] = r.expand(args[i], in)
	}
	return r.apply(name, args, in)
}

// apply calls a function with expanded arguments.
func (r *reader) apply(name string, args []string, in *scope) string {
	switch name {
	case "call":
		return r.call(args, in)
	case "shell":
		return r.shell(args[0])
	case "eval":
		r.parse(recipe.File{Text: args[0]}, "", in)
	case "value", "origin", "flavor":
		return r.describe(name, args[0], in)
	case "file":
		return r.file(args[0])
	case "guile", "let", "intcmp":
		r.Miss("the function " + name + " is not followed")
		return recipe.Unknown
	case "error", "warning", "info": // an error may be in a branch that is never taken
	default:
		return r.textFunction(name, args)
	}
	return ""
}

func (r *reader) isTrue(text string) bool {
	if !recipe.Known(text) {
		return r.Choose()
	}
	return text != ""
}

// firstThatIs expands arguments until one is true, as $(or) does, or until one is false, as $(and) does.
func (r *reader) firstThatIs(wanted bool, args []string, in *scope) (text string) {
	for _, arg := range args {
		text = r.expand(strings.TrimSpace(arg), in)
		isTrue := r.isTrue(text)
		if !isTrue {
			text = ""
		}
		if isTrue == wanted {
			break
		}
	}
	return text
}

func (r *reader) foreach(args []string, in *scope) string {
	name, inner := strings.TrimSpace(r.expand(args[0], in)), &scope{outer: in}
	var results []string
	for word := range strings.FieldsSeq(r.expand(args[1], in)) {
		if !r.Spend(len(args[2])) {
			return recipe.Unknown
		}
		inner.set(name, literal(word, automatic))
		results = append(results, r.expand(args[2], inner))
	}
	return strings.Join(results, " ")
}

func (r *reader) call(args []string, in *scope) string {
	const usualArguments = 9
	name := strings.TrimSpace(args[0])
	if arity(name) > 0 && len(args) > 1 && r.Enter() {
		defer r.Leave()
		return r.function(name, args[1:], in)
	}
	inner := &scope{outer: in}
	for i := range usualArguments { // those of an outer call are hidden
		inner.set(strconv.Itoa(i+1), literal("", automatic))
	}
	for i, arg := range args {
		inner.set(strconv.Itoa(i), literal(arg, automatic))
	}
	return r.value(name, inner)
}

// describe stands for $(value), $(origin) and $(flavor).
func (r *reader) describe(function, name string, in *scope) string {
	switch v := r.lookup(name, in); {
	case !recipe.Known(name), v != nil && mayBeUnset(v):
		return recipe.Unknown
	case v == nil && function == "value":
		return ""
	case v == nil:
		return "undefined"
	case function == "value":
		return v.text
	case function == "origin":
		return v.origin.String()
	case v.recursive:
		return "recursive"
	}
	return "simple"
}

// shell notes a command that runs when a text is expanded, and returns its output.
func (r *reader) shell(command string) string {
	step := recipe.Step{Position: r.at, Text: command, Dir: r.Dir}
	if v := r.globals.variables["SHELL"]; v != nil && !strings.Contains(v.text, "$") {
		step.Shell = r.shellIn(r.globals)
	}
	r.Add(step)
	r.filesMayBeGone = r.filesMayBeGone || mayRemove(command)
	return recipe.Output(command, r.Dir)
}

// mayRemove reports whether a command has a word that suggests a removal.
func mayRemove(command string) bool {
	words := strings.FieldsFunc(command, func(c rune) bool { return c < 'a' || c > 'z' })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"rm", "rmdir", "mv", "unlink", "delete", "clean"}, word)
	})
}

// file stands for $(file <NAME) and $(file >NAME,TEXT). A write is noted as a shell's redirect.
func (r *reader) file(operation string) string {
	if operation = strings.TrimSpace(operation); !strings.HasPrefix(operation, ">") {
		return recipe.Unknown
	}
	r.Add(recipe.Step{Position: r.at, Text: "echo " + recipe.Unknown + " " + operation, Dir: r.Dir})
	return ""
}
