package shell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/shell/programs"
	"permhook/pathnorm"
)

// A line can give a file a second name, which the disk does not yet show.

// reopenDescriptors adds what opening /dev/fd/N does: it opens that descriptor's file again, in any mode.
func (w *walker) reopenDescriptors() {
	var reads, edits bool
	for _, f := range w.descriptors {
		output := f.Path == "/dev/stdout" || f.Path == "/dev/stderr" || path.Base(f.Path) == "1" || path.Base(f.Path) == "2"
		edits = edits || f.Access == programs.Edit && (!output || w.crossed)
		reads = reads || f.Access == programs.Read
	}
	for _, f := range w.opened {
		if f.Access == programs.Edit && reads {
			f.Access = programs.MayRead
			w.touch(&f)
		} else if f.Access != programs.Edit && edits {
			f.Access, w.line.StrayEdit = programs.Edit, true
			w.touch(&f)
		}
	}
}

// followNewLinks adds an unknown path for each one that goes through a symlink that the line makes, copies or moves.
// Order is not considered, since loops and background jobs upset it.
func (w *walker) followNewLinks() {
	made := map[string][]File{}
	for _, f := range w.line.Files {
		if !f.Link && f.from == "" {
			continue
		}
		if entry, ok := w.entry(f.Dir, f.Path); ok {
			made[entry] = append(made[entry], f)
		}
	}
	if len(made) == 0 {
		return
	}
	for _, f := range w.line.Files {
		if f.Known() && w.crossesNewLink(f, made) {
			w.touch(&File{Dir: f.Dir, Path: Hole, Access: f.Access, By: f.By})
		}
	}
}

func (w *walker) crossesNewLink(f File, made map[string][]File) bool {
	name := absolute(f.Dir, f.Path)
	// The real path is tried too, for a link that exists and leads to a new one.
	names := []string{name}
	if resolved, err := w.Resolver.Resolve("/", name); err == nil && resolved != name && !f.Entry {
		names = append(names, resolved)
	}
	for _, name := range names {
		for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
			entry, _ := w.entry("/", name[:end])
			if end == len(name) && (f.Entry || f.Link) {
				continue
			}
			if slices.ContainsFunc(made[entry], func(m File) bool {
				return (m.By != f.By || end < len(name)) && (m.Link || w.holdsLink(m.Dir, m.from, name[end:]))
			}) {
				return true
			}
		}
	}
	return false
}

// holdsLink reports whether source, or the path rest below it, is or goes through a symlink.
func (w *walker) holdsLink(dir, source, rest string) bool {
	entry, ok := w.entry(dir, source)
	if !ok {
		return true
	}
	for end := len(rest); end >= 0; end = strings.LastIndexByte(rest[:end], '/') {
		resolved, err := w.Resolver.Resolve("/", entry+rest[:end])
		if err != nil || resolved != path.Clean(entry+rest[:end]) && !pathnorm.IsDevice(resolved) {
			return true
		}
	}
	return false
}
