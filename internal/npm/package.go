// Package npm finds the scripts that a call runs, in a project's package.json files and those of its task runners.
package npm

import (
	"encoding/json"
	"path"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"permhook/internal/effects"
)

// A Package is a directory's package.json, with the files that a task runner has there.
type Package struct {
	Dir string
	// files holds those that may have scripts or tasks.
	files []File
	// unread, if set, says which of the files could not be read.
	unread string
	name   string
	// names holds the names of the scripts and tasks, in the order written.
	names   []string
	scripts map[string]string
	tasks   map[string]task
	// defaults holds what is added to the tasks of each workspace.
	defaults map[string]task
	// dependencies holds the names of the packages that it uses.
	dependencies []string
	// workspaces holds patterns for the directories of other packages.
	workspaces []string
	// members holds those packages once they are listed, and membersUnread says why there may be more.
	members       []*Package
	membersUnread string
}

// A File is a file that was read.
type File struct{ Path, Text string }

func newPackage(dir string) *Package {
	return &Package{Dir: dir, tasks: map[string]task{}, defaults: map[string]task{}}
}

// Parse reads the text of a package.json. What is malformed, or of the wrong type, is left out. Of two members with
// one name the last counts, as it does for npm. It may have comments, as it may for bun.
func Parse(dir, text string) *Package {
	p := newPackage(dir)
	p.readManifest(p.parseJSON("package.json", text))
	return p
}

// parseJSON returns what can be read of one of the package's files.
func (p *Package) parseJSON(name, text string) gjson.Result {
	p.files = append(p.files, File{path.Join(p.Dir, name), text})
	plain := jsonc.ToJSONInPlace([]byte(strings.TrimPrefix(text, "\ufeff")))
	if p.unread == "" && !json.Valid(plain) {
		p.unread = "a " + name + " is not valid JSON"
	}
	return gjson.ParseBytes(plain)
}

func (p *Package) readManifest(file gjson.Result) {
	var wireit gjson.Result
	for key, member := range file.ForEach {
		switch key.Str {
		case "name":
			p.name = member.Str
		case "scripts":
			p.setScripts(member)
		case "workspaces":
			p.addWorkspaces(member, "packages")
		case "wireit":
			wireit = member
		case "dependencies", "devDependencies", "optionalDependencies", "peerDependencies":
			for name := range member.ForEach {
				p.dependencies = append(p.dependencies, name.Str)
			}
		}
	}
	p.readCommandTasks(wireit)
}

func (p *Package) setScripts(object gjson.Result) {
	p.names, p.scripts = nil, map[string]string{}
	for name, script := range object.ForEach {
		if name.Str == "" || script.Type != gjson.String || strings.Contains(script.Str, effects.Hole) {
			continue
		}
		if _, listed := p.scripts[name.Str]; !listed {
			p.names = append(p.names, name.Str)
		}
		p.scripts[name.Str] = script.Str
	}
}

// addWorkspaces takes a list of patterns, or an object that has the list as a member.
func (p *Package) addWorkspaces(list gjson.Result, member string) {
	if list.IsObject() {
		list = list.Get(member)
	}
	for _, pattern := range list.Array() {
		p.workspaces = append(p.workspaces, pattern.Str)
	}
}

// A Script is one script to run.
type Script struct {
	Name, Text string
	// Dir is where it runs.
	Dir string
	// Args are added to the end of Text.
	Args []effects.Word
}

// Scripts returns what a call runs in the package, in order.
func (p *Package) Scripts(call *effects.ScriptCall) []Script {
	var list []Script
	add := func(name string, args []effects.Word) {
		if text := p.scripts[name]; text != "" {
			list = append(list, Script{name, text, p.Dir, args})
		}
	}
	for _, wanted := range call.Names {
		for _, name := range p.namesFor(wanted) {
			if call.Alone {
				add(name, wanted.Args)
				continue
			}
			add("pre"+name, nil)
			add(name, wanted.Args)
			add("post"+name, nil)
		}
	}
	return list
}

// Variables returns each NAME=VALUE that the package manager gives a script, if it was called in dir.
func Variables(call *effects.ScriptCall, dir string) []string {
	return []string{"npm_execpath=" + call.Manager, "npm_node_execpath=node", "INIT_CWD=" + dir}
}
