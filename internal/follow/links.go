package follow

import (
	"iter"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/pathnorm"
)

// A line can give a file a second name, which the disk does not yet show: ln -s ~/.ssh k; cat k/id_rsa.

// An arrival is one way in which a line may put a symlink at a path, or take one away.
type arrival struct {
	// by is the command that does it, or nil if there are several.
	by *effects.Command
	// from is the real path of what is copied or moved there. It is empty for a symlink that is made or removed.
	from string
}

// noteLink notes what an edit of the entry at a real path may do to symlinks.
func (w *Walk) noteLink(f *effects.File, entry string) {
	switch {
	case f.Link:
		w.addArrival(entry, arrival{by: f.By})
	case f.Source != "":
		source, ok := w.entry(f.Dir, f.Source)
		if !ok {
			source = "" // it may be a symlink
		}
		w.addArrival(entry, arrival{by: f.By, from: source})
	case f.Entry:
		if target, _ := w.resolve("/", entry); target != entry {
			w.addArrival(entry, arrival{by: f.By})
		}
	}
}

func (w *Walk) addArrival(entry string, a arrival) {
	const maxArrivals = 8
	edits := &w.edits
	if edits.links == nil {
		edits.links, edits.linkNames = map[string][]arrival{}, map[string]bool{}
	}
	edits.linkNames[path.Base(entry)] = true
	list := edits.links[entry]
	if len(list) >= maxArrivals {
		a = arrival{} // any symlink, by any command
	}
	if i := slices.IndexFunc(list, func(b arrival) bool { return b.from == a.from }); i < 0 {
		edits.links[entry] = append(list, a)
		edits.version++
	} else if list[i].by != a.by {
		list[i].by = nil
	}
}

// followNewLinks adds an unknown path for each one that goes through a symlink that the line makes, copies, moves or
// removes. Order is not considered, since loops and background jobs upset it.
func (w *Walk) followNewLinks() {
	w.Scope = new(Scope)
	w.DiskVersion()
	if len(w.edits.links) == 0 {
		return
	}
	for i := range w.line.Files {
		if f := &w.line.Files[i]; w.mayLeadElsewhere(f) {
			w.reach = f.Reach
			w.Touch(&effects.File{
				Dir: f.Dir, Path: effects.Hole, Access: f.Access, Purpose: f.Purpose, Search: f.Search, By: f.By,
			})
		}
	}
}

// mayLeadElsewhere reports whether the line's symlinks may make a file another than its path says.
func (w *Walk) mayLeadElsewhere(f *effects.File) bool {
	if f.Known() {
		return w.crossesLink(f.Dir, f.Path, f.EntryOnly(), f.By)
	}
	if f.Entry || f.Path == effects.Hole {
		return false
	}
	// Of an unknown path the end of the name may be known, and behind a link it is another.
	base := path.Base(f.Path)
	return w.edits.linkNames[base] || !effects.Known(base)
}

// relinked reports whether a path may lead elsewhere than it does now, by what the line has done so far.
func (w *Walk) relinked(dir, name string) bool {
	w.look()
	return w.crossesLink(dir, name, false, nil)
}

// crossesLink reports whether a path goes through a symlink that the line changes. Its last element does not count
// if only the entry is touched, nor for what the command by does there itself.
func (w *Walk) crossesLink(dir, name string, entryOnly bool, by *effects.Command) bool {
	tooLongToOpen := len(name) > MaxPath && !path.IsAbs(name)
	if len(w.edits.links) == 0 || tooLongToOpen {
		return false
	}
	crosses := func(full string) bool { return w.hasLinkOnTheWay(full, entryOnly, by) }
	// The real path is tried too, for a link that exists and leads to a new one.
	names := []string{disk.Absolute(dir, name)}
	if resolved, ok := w.entry(dir, name); ok {
		names = append(names, resolved)
	}
	if resolved, ok := w.resolve(dir, name); ok && !entryOnly {
		names = append(names, resolved)
	}
	return slices.ContainsFunc(slices.Compact(names), crosses)
}

// hasLinkOnTheWay is [Walk.crossesLink] for one absolute spelling of the path.
func (w *Walk) hasLinkOnTheWay(name string, entryOnly bool, by *effects.Command) bool {
	for start, rest := range cuts(name) {
		if w.Err != nil || !w.edits.linkNames[path.Base(start)] {
			continue
		}
		counts := func(a arrival) bool {
			isOwnDoing := by != nil && a.by == by
			return (rest != "" || !entryOnly && !isOwnDoing) && w.bringsLink(a, rest, nil)
		}
		if entry, _ := w.entry("/", start); slices.ContainsFunc(w.edits.links[entry], counts) {
			return true
		}
	}
	return false
}

// bringsLink reports whether what arrives is a symlink, or has one on the path rest below it. via holds
// the later arrivals that it is a source of.
func (w *Walk) bringsLink(a arrival, rest string, via []arrival) bool {
	const maxHops = 4
	if a.from == "" || len(via) == maxHops || w.hasLinkNow(a.from, rest) {
		return true
	}
	// The source may have arrived in the line too.
	via = append(slices.Clip(via), a)
	for start, below := range cuts(path.Clean(a.from + rest)) {
		if !w.Spend(len(start) / PriceOfNode) {
			break
		}
		brings := func(earlier arrival) bool {
			return !slices.Contains(via, earlier) && w.bringsLink(earlier, below, via)
		}
		if slices.ContainsFunc(w.edits.links[start], brings) {
			return true
		}
	}
	return false
}

// hasLinkNow reports whether the disk has a symlink at a real entry, or on the path rest below it.
func (w *Walk) hasLinkNow(entry, rest string) bool {
	for end := len(rest); end >= 0; end = strings.LastIndexByte(rest[:end], '/') {
		name := entry + rest[:end]
		resolved, ok := w.resolve("/", name)
		if !ok || resolved != path.Clean(name) && !pathnorm.IsDevice(resolved) {
			return true
		}
	}
	return false
}

// cuts yields an absolute path cut at its end and at each slash, from the right: "/a/b" and "", then "/a" and "/b".
func cuts(name string) iter.Seq2[string, string] {
	return func(yield func(start, rest string) bool) {
		end := len(name)
		for end > 0 && yield(name[:end], name[end:]) {
			end = strings.LastIndexByte(name[:end], '/')
		}
	}
}
