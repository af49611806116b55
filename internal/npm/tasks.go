package npm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// This file reads the tasks that wireit, Deno, Turborepo and Nx add to a package's scripts.

// A task is what runs under a name, besides the package's script of that name.
type task struct {
	commands []taskCommand
	needs    []need
	// unread is set if the task also runs code whose job is not known.
	unread bool
}

// A taskCommand is shell text. It runs in dir, which starts at the project's root if fromRoot is set, or else at the
// package.
type taskCommand struct {
	text, dir string
	fromRoot  bool
}

// A need is a task that another one starts. With only a name, it is in the same package.
type need struct {
	name string
	// dir is a package's directory, relative to this one's.
	dir string
	// workspace selects packages, where "//" is the root.
	workspace string
	// upstream stands for the workspaces that this package depends on.
	upstream bool
}

// A taskFile is a runner's file in a package's directory.
type taskFile struct {
	name string
	read func(*Package, gjson.Result)
}

func taskFiles(runner effects.TaskRunner) []taskFile {
	switch runner {
	case effects.Deno:
		return []taskFile{{"deno.json", (*Package).readDeno}, {"deno.jsonc", (*Package).readDeno}}
	case effects.Turbo:
		return []taskFile{{"turbo.json", (*Package).readTurbo}, {"turbo.jsonc", (*Package).readTurbo}}
	case effects.Nx:
		return []taskFile{{"project.json", (*Package).readNxProject}, {"nx.json", (*Package).readNxDefaults}}
	case effects.NoRunner:
	}
	return nil
}

func (p *Package) addTask(name string, t task) {
	if _, listed := p.tasks[name]; !listed && p.scripts[name] == "" {
		p.names = append(p.names, name)
	}
	p.tasks[name] = p.tasks[name].with(t)
}

func (t task) with(other task) task {
	return task{slices.Concat(t.commands, other.commands), slices.Concat(t.needs, other.needs), t.unread || other.unread}
}

// textOf returns a value that is written either as a string or as a member of an object.
func textOf(value gjson.Result, member string) string {
	return cmp.Or(value.Str, value.Get(member).Str)
}

// readCommandTasks reads the tasks of wireit or Deno. In wireit, "../lib:build" is a task of another package.
func (p *Package) readCommandTasks(tasks gjson.Result) {
	for name, definition := range tasks.ForEach {
		t := task{commands: []taskCommand{{text: textOf(definition, "command")}}}
		for _, dependency := range definition.Get("dependencies").Array() {
			n := need{name: textOf(dependency, "script")}
			if strings.HasPrefix(n.name, ".") {
				n.dir, n.name, _ = strings.Cut(n.name, ":")
			}
			t.needs = append(t.needs, n)
		}
		p.addTask(name.Str, t)
	}
}

func (p *Package) readDeno(file gjson.Result) {
	p.name = cmp.Or(file.Get("name").Str, p.name)
	p.readCommandTasks(file.Get("tasks"))
	p.addWorkspaces(file.Get("workspace"), "members")
}

func (p *Package) readTurbo(file gjson.Result) {
	for _, key := range []string{"tasks", "pipeline"} {
		for name, definition := range file.Get(key).ForEach {
			var t task
			for _, other := range slices.Concat(definition.Get("dependsOn").Array(), definition.Get("with").Array()) {
				t.needs = append(t.needs, parseNeed(other.Str, "#"))
			}
			p.defaults[name.Str] = p.defaults[name.Str].with(t)
		}
	}
}

// parseNeed reads "^NAME", "NAME", or a workspace and a name with a separator between them.
func parseNeed(text, separator string) need {
	text, upstream := strings.CutPrefix(text, "^")
	if workspace, name, found := strings.Cut(text, separator); found && !upstream {
		return need{name: name, workspace: workspace}
	}
	return need{name: text, upstream: upstream}
}

func (p *Package) readNxProject(file gjson.Result) {
	p.name = cmp.Or(file.Get("name").Str, p.name, path.Base(p.Dir))
	for name, target := range file.Get("targets").ForEach {
		p.addTask(name.Str, nxTask(target))
	}
}

func (p *Package) readNxDefaults(file gjson.Result) {
	p.workspaces = append(p.workspaces, "**") // a project.json may be anywhere
	for name, target := range file.Get("targetDefaults").ForEach {
		p.defaults[name.Str] = nxTask(target)
	}
}

// routineExecutors are those of Nx and Angular themselves. Any other may do anything under a name such as build.
const routineExecutors = "nx:* @nx/* @nrwl/* @angular/build:* @angular-devkit/build-angular:* @angular-eslint/*"

// nxTask reads a target, with the commands of all its configurations.
func nxTask(target gjson.Result) (t task) {
	if executor := cmp.Or(target.Get("executor").Str, target.Get("builder").Str); executor != "" {
		t.unread = !wordlist.Matches(executor, routineExecutors) || wordlist.Matches(executor, "*publish* *deploy*")
	}
	options := target.Get("options")
	variants := []gjson.Result{target, options}
	for _, configuration := range target.Get("configurations").ForEach {
		variants = append(variants, configuration)
	}
	for _, variant := range variants {
		dir := cmp.Or(variant.Get("cwd").Str, options.Get("cwd").Str)
		dir, inPackage := strings.CutPrefix(strings.TrimPrefix(dir, "{workspaceRoot}"), "{projectRoot}")
		for _, command := range slices.Concat(variant.Get("command").Array(), variant.Get("commands").Array()) {
			t.commands = append(t.commands, taskCommand{textOf(command, "command"), dir, !inPackage})
		}
		if script := variant.Get("script").Str; script != "" {
			t.needs = append(t.needs, need{name: script})
		}
	}
	for _, other := range target.Get("dependsOn").Array() {
		t.needs = append(t.needs, nxNeeds(other)...)
	}
	return t
}

func nxNeeds(entry gjson.Result) []need {
	if !entry.IsObject() { // a:b is a target of that name, or the target b of the project a
		return []need{{name: entry.Str}, parseNeed(entry.Str, ":")}
	}
	name, projects := entry.Get("target").Str, entry.Get("projects")
	upstream := entry.Get("dependencies").Bool() || projects.Str == "dependencies"
	if upstream || !projects.Exists() || projects.Str == "self" {
		return []need{{name: name, upstream: upstream}}
	}
	var needs []need
	for _, project := range projects.Array() {
		n := need{name: name, workspace: project.Str}
		if strings.Contains(n.workspace, ":") { // tags are not read
			n.workspace = effects.EveryWorkspace
		}
		needs = append(needs, n)
	}
	return needs
}
