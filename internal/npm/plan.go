package npm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

// maxSteps is how many tasks of packages are looked up for one call.
const maxSteps = 20_000

// A Plan is what a call runs.
type Plan struct {
	Scripts []Script
	// Files holds the files that say so.
	Files []File
	// Unread, if set, says why there may be more scripts.
	Unread string
}

// A step is a task of a package.
type step struct {
	in   *Package
	name string
}

// A planner collects the scripts of one call, and those of the tasks that they need.
type planner struct {
	Plan
	*Finder
	call *effects.ScriptCall
	// root has the project's workspaces, or is nil.
	root  *Package
	used  map[*Package]bool
	done  map[step]bool
	steps int
}

// Plan returns what a call runs, given the real directory that it starts from. Written holds the texts that the
// package.json there may have by then, besides that on the disk.
func (f *Finder) Plan(dir string, call *effects.ScriptCall, written []string) Plan {
	pl := planner{Finder: f, call: call, used: map[*Package]bool{}, done: map[step]bool{}}
	if call.AtRoot || len(call.Workspaces) > 0 || call.Runner == effects.Turbo || call.Runner == effects.Nx {
		pl.findRoot(dir)
	}
	for _, text := range written {
		p := Parse(dir, text)
		p.files = nil
		pl.start(p)
	}
	for _, p := range pl.packagesFor(dir) {
		pl.start(p)
	}
	if call.Runner == effects.Turbo && pl.root != nil {
		for _, wanted := range call.Names {
			if _, isRootTask := pl.root.defaults["//#"+wanted.Name]; isRootTask {
				pl.add(pl.root, wanted)
			}
		}
	}
	return pl.Plan
}

func (pl *planner) packagesFor(dir string) []*Package {
	if pl.root != nil && (pl.call.AtRoot || len(pl.call.Workspaces) > 0) {
		return pl.chosen(dir)
	}
	for ; ; dir = path.Dir(dir) {
		if p := pl.at(dir, pl.call.Runner); p != nil && p.mayHaveScripts() {
			return []*Package{p}
		}
		if dir == path.Dir(dir) {
			return nil
		}
	}
}

func (pl *planner) start(p *Package) {
	for _, wanted := range pl.call.Names {
		pl.add(p, wanted)
	}
}

// use notes that the plan rests on a package's files.
func (pl *planner) use(p *Package) {
	if !pl.used[p] {
		pl.used[p] = true
		pl.Files = append(pl.Files, p.files...)
		pl.Unread = cmp.Or(pl.Unread, p.unread)
	}
}

// add adds the scripts and tasks that a name stands for in a package, which may be nil.
func (pl *planner) add(p *Package, wanted effects.ScriptName) {
	if pl.steps++; pl.steps > maxSteps {
		pl.Unread = "the tasks are past the limit of 20,000"
		return
	}
	if p == nil {
		return
	}
	pl.use(p)
	pl.Scripts = append(pl.Scripts, p.Scripts(&effects.ScriptCall{
		Names: []effects.ScriptName{wanted}, Alone: pl.call.Alone,
	})...)
	for _, name := range append(p.namesFor(wanted), wanted.Name) { // turbo starts what a missing script needs
		if !pl.done[step{p, name}] {
			pl.done[step{p, name}] = true
			pl.addTask(p, name, wanted.Args)
		}
	}
}

func (pl *planner) addTask(p *Package, name string, args []effects.Word) {
	root := cmp.Or(pl.root, p)
	if len(root.defaults) > 0 {
		pl.use(root)
	}
	t := p.tasks[name].with(root.defaults[name]).with(root.defaults[p.name+"#"+name])
	if p == root {
		t = t.with(root.defaults["//#"+name])
	} else {
		t = t.with(p.defaults[name])
	}
	if t.unread {
		pl.Unread = cmp.Or(pl.Unread, "an Nx target has an executor that is not known")
	}
	for _, command := range t.commands {
		dir := p.Dir
		if command.fromRoot {
			dir = root.Dir
		}
		text := strings.NewReplacer("{projectRoot}", p.Dir, "{workspaceRoot}", root.Dir).Replace(command.text)
		if text != "" {
			pl.Scripts = append(pl.Scripts, Script{name, text, path.Join(dir, command.dir), args})
		}
	}
	for _, n := range t.needs {
		pl.addNeed(p, n)
	}
}

func (pl *planner) addNeed(p *Package, n need) {
	if pl.steps > maxSteps {
		return
	}
	for _, other := range pl.packagesOf(p, n) {
		if !pl.done[step{other, n.name}] {
			pl.add(other, effects.ScriptName{Name: n.name, Style: effects.WildcardName})
		}
	}
}

// packagesOf returns the packages in which a need of p runs.
func (pl *planner) packagesOf(p *Package, n need) []*Package {
	switch {
	case n.dir != "":
		return []*Package{pl.at(path.Join(p.Dir, n.dir), pl.call.Runner)}
	case n.workspace == "" && !n.upstream:
		return []*Package{p}
	case n.workspace == "//" || pl.root == nil:
		return []*Package{pl.root}
	}
	// Nx also finds dependencies in the source code, so any other project may be one.
	return slices.DeleteFunc(slices.Clone(pl.members()), func(other *Package) bool {
		if n.upstream {
			return other == p || pl.call.Runner != effects.Nx && !slices.Contains(p.dependencies, other.name)
		}
		return !other.fits(n.workspace, pl.root.Dir)
	})
}
