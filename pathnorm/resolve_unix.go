//go:build unix

package pathnorm

import (
	"bytes"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"permhook/internal/system"
)

const (
	maxLinks = 40  // as Linux allows in one path
	maxName  = 255 // bytes in one element
)

// memory holds what a [Resolver] has seen.
type memory struct {
	seen map[string]entry
}

type entry struct {
	target  string // of a symlink
	missing bool
	// tooLong is set if the kernel refuses the path for its length.
	tooLong bool
}

func (r *Resolver) resolve(dir, name string) (string, error) {
	w := walk{resolver: r, dir: dir, todo: name, done: make([]byte, 0, 128)}
	switch {
	case path.IsAbs(name):
	case r.isReal(dir):
		w.done = append(w.done, dir...)
	default:
		w.todo = dir + "/" + name
	}
	for w.todo != "" {
		if err := w.step(); err != nil {
			return "", &fs.PathError{Op: "resolve", Path: name, Err: err}
		}
	}
	if len(w.done) > maxPath {
		return "", &fs.PathError{Op: "resolve", Path: name, Err: syscall.ENAMETOOLONG}
	}
	return withoutFirmlink("/" + string(bytes.TrimPrefix(w.done, []byte("/")))), nil
}

// isReal reports whether a directory is known to exist under that very path, which spares walking down to it again.
func (r *Resolver) isReal(dir string) bool {
	found, seen := r.seen[dir] // each key is below a real directory
	return seen && found == entry{}
}

// A walk goes along a path, one element a step.
type walk struct {
	resolver  *Resolver
	dir, todo string
	done      []byte
	// missing counts the last elements of done that do not exist, and links those that were followed.
	missing, links int
}

func (w *walk) step() error {
	var element string
	element, w.todo, _ = strings.Cut(w.todo, "/")
	switch element {
	case "", ".":
		return nil
	case "..":
		w.done = w.done[:max(bytes.LastIndexByte(w.done, '/'), 0)]
		w.missing = max(w.missing-1, 0)
		return nil
	}
	parent := len(w.done)
	w.done = append(append(w.done, '/'), element...)
	if w.missing > 0 || len(element) > maxName {
		w.missing++
		return nil
	}
	found := w.resolver.look(w.done, w.dir)
	if found.missing {
		w.missing = 1
	}
	if found.tooLong {
		return syscall.ENAMETOOLONG
	}
	if found.target == "" {
		return nil
	}
	if path.IsAbs(found.target) {
		parent = 0
	}
	w.done, w.todo = w.done[:parent], found.target+"/"+w.todo
	w.links++
	if w.links > maxLinks {
		return syscall.ELOOP
	}
	return nil
}

// dataVolume is where macOS keeps the user's files. A firmlink, which is no symlink, shows each of its directories at
// the top as well: /System/Volumes/Data/Users is /Users.
const dataVolume = "/System/Volumes/Data"

func withoutFirmlink(name string) string { return shortestAlias(dataVolume, "", name) }

// shortestAlias returns a name below volume as it is below top, if both lead through the same directory.
func shortestAlias(volume, top, name string) string {
	rel, inside := Within(volume, name)
	for dir := rel; inside && dir != "."; dir = path.Dir(dir) {
		long, longErr := system.Lstat(volume + "/" + dir)
		short, shortErr := system.Lstat(top + "/" + dir)
		if longErr == nil && shortErr == nil && system.SameFile(long, short) {
			return top + "/" + rel
		}
	}
	return name
}

// look tells what is at a path whose directory is real.
func (r *Resolver) look(resolved []byte, dir string) entry {
	if found, ok := r.seen[string(resolved)]; ok {
		return found
	}
	name := string(resolved)
	// These would tell of this process, not of the one that will open the path.
	switch {
	case name == "/proc/self/cwd":
		return entry{target: dir}
	case name == "/proc/thread-self":
		return entry{target: "self"}
	case name == "/proc/self":
		return entry{}
	case IsDevice(name):
		return entry{missing: true}
	}
	found := readEntry(name)
	if r.seen == nil {
		r.seen = make(map[string]entry)
	}
	r.seen[name] = found
	return found
}

// readEntry asks the kernel for a link's target. Most paths are no links, and for each of those [os.Readlink] would
// leave a buffer and an error on the heap.
func readEntry(name string) entry {
	var target [maxPath]byte
	switch length, err := syscall.Readlink(name, target[:]); err {
	case nil:
		return entry{target: string(target[:length])}
	case syscall.EINTR:
		return readEntry(name)
	case syscall.EINVAL: // it exists, and is no link
		return entry{}
	case syscall.ENAMETOOLONG:
		return entry{tooLong: true}
	}
	return entry{missing: true}
}

// innerPath returns a path as it is.
func innerPath(name string) string { return name }
