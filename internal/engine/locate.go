package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/rules"
)

func (e *Engine) placeAt(name string) pattern.Place {
	return pattern.Place{Project: e.Paths(), Real: name}
}

// locate resolves a touch's path. One that cannot be resolved asks, and is then taken as it is written.
func (j *judge) locate(t *touch) pattern.Place {
	p, err := j.resolve(&t.File)
	if err == nil {
		return p
	}
	if t.Access != effects.MayRead {
		j.fail(rules.Ask, t.action(), t.Path, err.Error())
	}
	return j.placeAt(path.Clean(disk.Absolute(t.Dir, t.Path)))
}

// resolve finds a file's place. Of a path that is not known, only the end of its last element is: any hole may
// hold "..".
func (e *Engine) resolve(f *effects.File) (pattern.Place, error) {
	if !f.Known() {
		last := f.Path[strings.LastIndexAny(f.Path, "/"+rules.Unknown)+1:]
		if f.Tree != nil || f.Below || strings.Trim(last, ".") == "" {
			last = ""
		}
		return e.placeAt(rules.Unknown + last), nil
	}
	name, unresolved := system.InnerFrom(f.Dir, f.Path), ""
	if dir, base := path.Split(name); f.Entry && !f.Below && strings.Trim(base, ".") != "" {
		name, unresolved = dir, base
	}
	resolved, err := e.Disk.Resolve(f.Dir, name)
	p := e.placeAt(path.Join(resolved, system.TrueName(resolved, unresolved)))
	if written := path.Clean(disk.Absolute(f.Dir, f.Path)); written != p.Real {
		p.Written = written
	}
	if f.Below {
		p = p.Below(rules.Unknown)
	}
	return p, err
}

// isHostsOwn reports whether a real path is among the host's own files: its working files, and for reading its skills
// and instructions too.
func (j *judge) isHostsOwn(name string, edits bool) bool {
	if disk.IsWithin(j.Config.Root, name) && j.Config.Root != j.Config.Home {
		return false
	}
	isWorkingFile := func(dir string) bool {
		// The directory itself may not be a link: the agent can write there, and could lead it anywhere.
		parent, err := j.Disk.Resolve("/", path.Dir(dir))
		return err == nil && disk.IsWithin(path.Join(parent, path.Base(dir)), name)
	}
	isInstruction := func(top string) bool {
		// These are often links into someone's dotfiles.
		target, err := j.Disk.Resolve("/", top)
		return err == nil && disk.IsWithin(target, name) && !disk.IsWithin(target, j.Config.Home)
	}
	return slices.ContainsFunc(j.call.OwnDirs, isWorkingFile) ||
		!edits && slices.ContainsFunc(j.call.Instructions, isInstruction)
}
