package justfile

import (
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// run follows a recipe and its dependencies.
func (r *runner) run(t *task, args []string) {
	key := invocation{t, strings.Join(args, "\n")}
	if r.ran[key] || !r.Enter() {
		return
	}
	defer r.Leave()
	r.ran[key] = true
	if t.has("arg") && len(args) > 0 {
		r.Miss("the options of a recipe are not followed")
	}
	f := &frame{runner: r, module: t.module, arguments: map[string]string{}}
	positional := f.bind(t, args)
	f.runDependencies(t, false)
	f.runBody(t, positional)
	f.runDependencies(t, true)
}

// bind gives the parameters their values, and returns the arguments with the defaults that are used.
func (f *frame) bind(t *task, args []string) []string {
	all := slices.Clone(args)
	for i, p := range t.parameters {
		value := ""
		switch {
		case i < len(args) && p.variadic:
			value = strings.Join(args[i:], " ")
		case i < len(args):
			value = args[i]
		case p.fallback != nil:
			value = f.evaluate(p.fallback)
			all = append(all, value)
		}
		f.arguments[p.name] = value
	}
	return all
}

func (f *frame) runDependencies(t *task, after bool) {
	for _, d := range t.dependencies {
		if d.after != after {
			continue
		}
		if found, _ := f.find(t.module, []string{d.name}); found != nil {
			f.run(found, f.evaluateEach(d.args))
		}
	}
}

func (f *frame) runBody(t *task, args []string) {
	var lines []string
	for _, line := range t.body {
		lines = append(lines, strings.Join(f.evaluateEach(line.parts), ""))
	}
	if len(lines) == 0 || f.DryRun {
		return
	}
	step := recipe.Step{Position: t.body[0].at, Dir: f.dirOf(t), Env: f.exported(t)}
	if t.has("positional-arguments") || t.module.isOn("positional-arguments") {
		step.Args = args
	}
	if t.has("script") || strings.HasPrefix(lines[0], "#!") {
		step.Script, step.Text = true, f.shebang(t)+strings.Join(lines, "\n")
		f.Add(step)
		return
	}
	step.Shell = f.shell()
	for i := 0; i < len(lines); i++ {
		step.Position = t.body[i].at
		pieces := []string{strings.TrimLeft(lines[i], "@-?")}
		for t.body[i].continues() && i+1 < len(lines) {
			pieces[len(pieces)-1] = strings.TrimSuffix(pieces[len(pieces)-1], `\`)
			i++
			pieces = append(pieces, strings.TrimLeft(lines[i], " \t"))
		}
		step.Text = strings.Join(pieces, "")
		f.Add(step)
	}
}

// continues reports whether a line ends in a backslash of its own. A comment may be one that just ignores.
func (l bodyLine) continues() bool {
	return len(l.parts) > 0 && strings.HasSuffix(l.parts[len(l.parts)-1].text, `\`) &&
		!strings.HasPrefix(l.parts[0].text, "#")
}

// shebang returns the line that stands for the attribute "script", or "".
func (f *frame) shebang(t *task) string {
	if !t.has("script") {
		return ""
	}
	for _, words := range [...][]*expression{t.attributes["script"], t.module.settings["script-interpreter"]} {
		if len(words) > 0 {
			return "#!" + strings.Join(f.evaluateEach(words), " ") + "\n"
		}
	}
	return "#!/bin/sh\n"
}

func (f *frame) dirOf(t *task) string {
	if t.has("no-cd") {
		return f.Dir
	}
	return recipe.Join(f.workDir(), strings.Join(f.evaluateEach(t.attributes["working-directory"]), ""))
}

// exported returns the variables that a recipe gets in its environment.
func (f *frame) exported(t *task) (env []string) {
	all, outside := t.module.isOn("export"), &frame{runner: f.runner, module: t.module}
	f.Spend(len(t.module.names))
	for _, name := range t.module.names {
		if all || t.module.variables[name].exported {
			env = append(env, name+"="+outside.variable(name))
		}
	}
	for _, p := range t.parameters {
		if all || p.exported {
			env = append(env, p.name+"="+f.arguments[p.name])
		}
	}
	for pair := range slices.Chunk(f.evaluateEach(t.attributes["env"]), 2) {
		env = append(env, strings.Join(pair, "="))
	}
	return env
}
