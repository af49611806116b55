package npm

import (
	"path"

	"github.com/tidwall/gjson"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/yamlkey"
)

// A Finder finds packages on the disk, and reads each once.
type Finder struct {
	Disk *disk.View
	// packages holds each place that has been tried, with nil if it has no package.
	packages map[place]*Package
}

// A place is a directory as one task runner sees it.
type place struct {
	dir    string
	runner effects.TaskRunner
}

// at returns the package in a directory, or nil.
func (f *Finder) at(dir string, runner effects.TaskRunner) *Package {
	p, tried := f.packages[place{dir, runner}]
	if !tried {
		if f.packages == nil {
			f.packages = map[place]*Package{}
		}
		p = f.load(dir, runner)
		f.packages[place{dir, runner}] = p
	}
	return p
}

func (f *Finder) load(dir string, runner effects.TaskRunner) *Package {
	p := newPackage(dir)
	if text, ok := f.read(p, "package.json"); ok {
		manifest := p.parseJSON("package.json", text)
		p.readManifest(manifest)
		if runner == effects.Nx {
			p.readNxProject(manifest.Get("nx"))
		}
	}
	for _, file := range taskFiles(runner) {
		if text, ok := f.read(p, file.name); ok {
			file.read(p, p.parseJSON(file.name, text))
		}
	}
	if text, ok := f.read(p, "lerna.json"); ok {
		p.addWorkspaces(gjson.Parse(text), "packages")
	}
	if text, ok := f.read(p, "pnpm-workspace.yaml"); ok {
		p.readPnpmWorkspaces(text)
	}
	if !p.mayHaveScripts() && len(p.workspaces) == 0 {
		return nil
	}
	return p
}

// read returns the text of one of a package's files, or its start. It marks the package if some was not read.
func (f *Finder) read(p *Package, name string) (string, bool) {
	text, cut, err := f.Disk.ReadStart(path.Join(p.Dir, name))
	switch {
	case cut:
		p.unread = "a " + name + " is larger than the limit of 1 MiB"
	case err != nil && !disk.IsMissing(err):
		p.unread = "a " + name + " cannot be read"
	}
	return text, err == nil
}

func (p *Package) readPnpmWorkspaces(text string) {
	patterns, err := yamlkey.Strings(text, "packages")
	if err != nil {
		p.membersUnread = "pnpm-workspace.yaml cannot be read"
	}
	if len(patterns) == 0 { // some versions of pnpm then take every package
		patterns = []string{"**"}
	}
	p.workspaces = append(p.workspaces, patterns...)
}

// mayHaveScripts is false for a directory that only lists workspaces.
func (p *Package) mayHaveScripts() bool { return len(p.files) > 0 || p.unread != "" }
