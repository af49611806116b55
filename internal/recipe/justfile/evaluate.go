package justfile

import (
	"cmp"
	"os"
	"path"
	"regexp"
	"strings"

	"permhook/internal/recipe"
)

// A frame is where an expression is evaluated: in a module, and perhaps in one of its recipes.
type frame struct {
	*runner
	module    *module
	arguments map[string]string
}

// evaluateAll follows the assignments of a module and of those in it. just evaluates them before it runs a recipe.
func (r *runner) evaluateAll(m *module) {
	for _, name := range m.names {
		(&frame{runner: r, module: m}).variable(name)
	}
	for _, child := range m.children {
		r.evaluateAll(child)
	}
}

func (f *frame) variable(name string) string {
	if value, given := f.arguments[name]; given {
		return value
	}
	if value, given := f.module.overrides[name]; given {
		return value
	}
	v := f.module.variables[name]
	if v == nil { // a constant, such as BOLD
		return recipe.Unknown
	}
	if !v.evaluated {
		v.value, v.evaluated = recipe.Unknown, true // in case it refers to itself
		v.value = (&frame{runner: f.runner, module: f.module}).evaluate(v.expression)
	}
	return v.value
}

func (f *frame) evaluate(e *expression) (value string) {
	if !f.Enter() {
		return recipe.Unknown
	}
	defer f.Leave()
	switch e.kind {
	case literal:
		value = e.text
	case reference:
		value = f.variable(e.text)
	case backticks:
		if value = recipe.Unknown; !f.DryRun {
			value = f.output(e.at, e.text, nil)
		}
	case call:
		value = f.call(e)
	}
	if !f.Spend(len(value)) {
		return recipe.Unknown
	}
	return value
}

func (f *frame) evaluateEach(list []*expression) (values []string) {
	for _, e := range list {
		values = append(values, f.evaluate(e))
	}
	return values
}

// output notes a command that runs when an expression is evaluated, and returns what it prints.
func (f *frame) output(at recipe.Position, command string, args []string) string {
	dir := f.workDir()
	f.Add(recipe.Step{Position: at, Text: command, Dir: dir, Shell: f.shell(), Args: args})
	return recipe.Output(command, dir)
}

func (f *frame) shell() []string { return f.evaluateEach(f.module.settings["shell"]) }

func (f *frame) workDir() string {
	return recipe.Join(f.module.dir, strings.Join(f.evaluateEach(f.module.settings["working-directory"]), ""))
}

// call evaluates an operator or a function. Only the operators that choose leave an argument unevaluated.
func (f *frame) call(e *expression) string {
	switch {
	case e.text == "if" && len(e.args) == 3:
		if f.isTrue(f.evaluate(e.args[0])) {
			return f.evaluate(e.args[1])
		}
		return f.evaluate(e.args[2])
	case e.text != "&&" && e.text != "||":
		return f.function(e, f.evaluateEach(e.args))
	}
	left := f.evaluate(e.args[0])
	switch isTrue := f.isTrue(left); {
	case isTrue && e.text == "||":
		return left
	case !isTrue && e.text == "&&":
		return ""
	}
	return f.evaluate(e.args[1])
}

func (f *frame) isTrue(value string) bool {
	if !recipe.Known(value) {
		return f.Choose()
	}
	return value != ""
}

func (f *frame) function(e *expression, args []string) string {
	joined := strings.Join(args, "")
	var first, second string
	if len(args) > 0 {
		first, second = args[0], strings.Join(args[1:], "")
	}
	switch e.text {
	case "+":
		return joined
	case "/":
		return first + "/" + second
	case "quote":
		return "'" + strings.ReplaceAll(first, "'", `'\''`) + "'"
	case "shell":
		return f.output(e.at, first, args[min(1, len(args)):])
	case "env", "env_var", "env_var_or_default":
		return f.environment(first, second, len(args) > 1)
	case "x''":
		return os.Expand(expandHome(first), func(name string) string { return f.environment(name, "", false) })
	case "require", "which":
		return recipe.Unknown + "/" + path.Base(first)
	}
	if !recipe.Known(joined) {
		return recipe.Unknown
	}
	if len(args) == 0 {
		return f.constant(e)
	}
	if len(args) == 1 {
		return f.ofOne(e.text, first)
	}
	return f.ofSeveral(e.text, args)
}

func expandHome(text string) string {
	if rest, inHome := strings.CutPrefix(text, "~/"); inHome {
		return "${HOME}/" + rest
	}
	return text
}

// environment returns a variable of the environment. An env file may give it a value.
func (f *frame) environment(name, fallback string, hasFallback bool) string {
	loadsFile := false
	for setting := range f.module.settings {
		loadsFile = loadsFile || strings.HasPrefix(setting, "dotenv-") && f.module.isOn(setting)
	}
	if !recipe.IsName(name) {
		return recipe.Unknown
	}
	value := f.Getenv(name)
	if value == "" && hasFallback && (!loadsFile || !f.Choose()) {
		return fallback
	}
	return cmp.Or(value, recipe.Variable(name))
}

// constant calls a function without arguments.
func (f *frame) constant(e *expression) string {
	name := strings.Replace(strings.TrimSuffix(e.text, "_native"), "_directory", "_dir", 1)
	switch name {
	case "justfile":
		return f.root
	case "justfile_dir":
		return path.Dir(f.root)
	case "source_file":
		return e.at.File
	case "source_dir":
		return path.Dir(e.at.File)
	case "invocation_dir":
		return f.Dir
	case "home_dir":
		return f.Getenv("HOME")
	case "just_executable":
		return "just"
	case "os":
		return operatingSystem()
	case "os_family":
		return family()
	}
	return recipe.Unknown
}

func (f *frame) ofOne(function, text string) string {
	switch function {
	case "trim":
		return strings.TrimSpace(text)
	case "uppercase":
		return strings.ToUpper(text)
	case "lowercase":
		return strings.ToLower(text)
	case "clean":
		return path.Clean(text)
	case "file_name":
		return path.Base(text)
	case "absolute_path":
		return path.Clean(recipe.Join(f.workDir(), text))
	}
	return recipe.Unknown
}

// ofSeveral calls a function or a comparison. A comparison that is false gives "".
func (f *frame) ofSeveral(function string, args []string) string {
	var holds bool
	switch function {
	case "==", "!=":
		holds = (args[0] == args[1]) == (function == "==")
	case "=~", "!~":
		if !f.Spend(len(args[0]) * len(args[1])) {
			return recipe.Unknown
		}
		matches, err := regexp.MatchString(args[1], args[0])
		if err != nil {
			return recipe.Unknown
		}
		holds = matches == (function == "=~")
	case "join":
		return joinPaths(args)
	case "replace":
		if len(args) != 3 || !f.Spend(len(args[0])*len(args[2])) {
			return recipe.Unknown
		}
		return strings.ReplaceAll(args[0], args[1], args[2])
	default:
		return recipe.Unknown
	}
	if holds {
		return "true"
	}
	return ""
}

func joinPaths(parts []string) string {
	joined := parts[0]
	for _, part := range parts[1:] {
		joined = recipe.Join(joined, part)
	}
	return joined
}
