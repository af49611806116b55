package pathnorm

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
)

const (
	maxLinks = 40   // as Linux allows in one path
	maxName  = 255  // bytes in one element
	maxPath  = 4096 // bytes in a path that the kernel takes whole
)

// A Resolver resolves paths, and remembers what it has seen of the disk: use one for each decision.
// The zero value is ready. It is not safe for concurrent use.
type Resolver struct {
	seen map[string]entry
}

type entry struct {
	target  string // of a symlink
	missing bool
	err     error
}

// Resolve returns the real, absolute path of name, which starts from the absolute directory dir unless it is
// absolute. Elements that do not exist are kept, so the result is where a new file would be created.
// "/proc/self/cwd" is dir.
//
// The error is an [fs.PathError] for a loop of links, or for a path too long to follow.
func (r *Resolver) Resolve(dir, name string) (string, error) {
	todo := name
	if !path.IsAbs(name) {
		todo = dir + "/" + name
	}
	done := make([]byte, 0, 128)
	missing := 0 // how many of the last elements of done do not exist
	for links := 0; todo != ""; {
		var element string
		element, todo, _ = strings.Cut(todo, "/")
		if element == "" || element == "." {
			continue
		}
		if element == ".." {
			done, missing = done[:max(bytes.LastIndexByte(done, '/'), 0)], max(missing-1, 0)
			continue
		}
		parent := len(done)
		done = append(append(done, '/'), element...)
		if missing > 0 || len(element) > maxName {
			missing++
			continue
		}
		switch found := r.look(done, dir); {
		case found.err != nil:
			return "", &fs.PathError{Op: "resolve", Path: name, Err: found.err}
		case found.missing:
			missing = 1
		case found.target != "":
			if links++; links > maxLinks {
				return "", &fs.PathError{Op: "resolve", Path: name, Err: syscall.ELOOP}
			}
			if path.IsAbs(found.target) {
				parent = 0
			}
			done, todo = done[:parent], found.target+"/"+todo
		}
	}
	if len(done) > maxPath {
		return "", &fs.PathError{Op: "resolve", Path: name, Err: syscall.ENAMETOOLONG}
	}
	return "/" + string(bytes.TrimPrefix(done, []byte("/"))), nil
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
	var found entry
	switch target, err := os.Readlink(name); {
	case err == nil:
		found.target = target
	case errors.Is(err, syscall.ENAMETOOLONG):
		found.err = syscall.ENAMETOOLONG
	case !errors.Is(err, syscall.EINVAL): // EINVAL: it exists, and is no link
		found.missing = true
	}
	if r.seen == nil {
		r.seen = make(map[string]entry)
	}
	r.seen[name] = found
	return found
}
