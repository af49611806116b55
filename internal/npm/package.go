// Package npm reads a project's package.json files: their scripts, and the workspaces that they list.
package npm

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// A Package is a package.json.
type Package struct {
	// Dir holds the file, and Text is all of it.
	Dir, Text string
	name      string
	// names holds the names of the scripts, in the order written.
	names   []string
	scripts map[string]string
	// workspaces holds patterns for the directories of other packages.
	workspaces []string
}

// Parse reads the text of a package.json. What is malformed, or of the wrong type, is left out. Of two members with
// one name the last counts, as it does for npm. It may have comments, as it may for bun.
func Parse(dir, text string) *Package {
	p := &Package{Dir: dir, Text: text}
	plain := jsonc.ToJSONInPlace([]byte(strings.TrimPrefix(text, "\ufeff")))
	for key, member := range gjson.ParseBytes(plain).ForEach {
		switch key.Str {
		case "name":
			p.name = member.Str
		case "scripts":
			p.setScripts(member)
		case "workspaces":
			p.setWorkspaces(member)
		}
	}
	return p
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

func (p *Package) setWorkspaces(list gjson.Result) {
	if list.IsObject() { // yarn also takes {"packages": […]}
		list = list.Get("packages")
	}
	p.workspaces = nil
	for _, pattern := range list.Array() {
		p.workspaces = append(p.workspaces, pattern.Str)
	}
}

// Path returns the file's path.
func (p *Package) Path() string { return path.Join(p.Dir, "package.json") }

// A Script is one script to run.
type Script struct {
	Name, Text string
	// Args are added to the end of Text.
	Args []effects.Word
}

// Scripts returns what a call runs in the package, in order.
func (p *Package) Scripts(call *effects.ScriptCall) []Script {
	var list []Script
	add := func(name string, args []effects.Word) {
		if text := p.scripts[name]; text != "" {
			list = append(list, Script{name, text, args})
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

// A Finder finds packages on the disk, and reads each once.
type Finder struct {
	Disk *disk.View
	// packages holds each directory that has been tried, with nil if it has no package.json that can be read.
	packages map[string]*Package
	// members holds the workspaces of each package that has been asked for them.
	members map[*Package][]*Package
}

// Find returns the packages in which a call runs its scripts, given the real directory that it starts from.
func (f *Finder) Find(dir string, call *effects.ScriptCall) []*Package {
	if call.AtRoot || len(call.Workspaces) > 0 {
		if root := f.root(dir); root != nil {
			return f.chosen(root, dir, call)
		}
	}
	for ; ; dir = path.Dir(dir) {
		if p := f.at(dir); p != nil {
			return []*Package{p}
		}
		if dir == path.Dir(dir) || f.Disk.Exists(path.Join(dir, "package.json")) {
			return nil
		}
	}
}

// at returns the package in a directory, or nil.
func (f *Finder) at(dir string) *Package {
	p, tried := f.packages[dir]
	if tried {
		return p
	}
	if text, err := f.Disk.ReadFile(path.Join(dir, "package.json")); err == nil {
		p = Parse(dir, text)
	}
	if f.packages == nil {
		f.packages, f.members = map[string]*Package{}, map[*Package][]*Package{}
	}
	f.packages[dir] = p
	return p
}
