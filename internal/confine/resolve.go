//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"os"
	"path"
	"strings"

	"golang.org/x/sys/unix"
)

// maxLinks is the kernel's own limit for one path.
const maxLinks = 40

// A directory is a handle with its real path. The root needs no handle.
type directory struct {
	fd   int
	path string
}

// An ending says what becomes of a link at the end of a path.
type ending uint8

const (
	follow   ending = iota
	noFollow        // unless a slash comes after it
	asName          // never followed, since the call makes, moves or removes the name itself
)

// A walk resolves one path. It follows each link itself, so that it knows the real path of whatever it reaches, and
// so that /proc/self is the caller.
type walk struct {
	*request
	links       int
	throughProc bool
}

// find resolves an operand. The file at its end need not exist.
func (r *request) find(o operand, end ending) (*entry, error) {
	if o.isDescriptor {
		return r.callersOpenFile(o.dir)
	}
	name, err := r.text(o.address)
	if err != nil {
		return nil, err
	}
	if name == "" && o.flags&unix.AT_EMPTY_PATH != 0 {
		return r.callersEntry(o.dir)
	}
	return r.resolve(o.dir, name, end)
}

// findExisting is find for a call that needs the file to be there.
func (r *request) findExisting(o operand, end ending) (*entry, error) {
	e, err := r.find(o, end)
	if err == nil && !e.exists() {
		return nil, unix.ENOENT
	}
	return e, err
}

// resolve follows a path that starts from one of the caller's descriptors.
func (r *request) resolve(from int, name string, end ending) (*entry, error) {
	if name == "" {
		return nil, unix.ENOENT
	}
	start := directory{unix.AT_FDCWD, "/"}
	if !path.IsAbs(name) {
		e, err := r.callersEntry(from)
		if err != nil {
			return nil, err
		}
		start = directory{e.fd, e.path}
	}
	w := walk{request: r}
	e, err := w.toEntry(start, name, end)
	if err != nil {
		return nil, err
	}
	if end != asName && e.endsInSlash && e.exists() && !e.is(unix.S_IFDIR) {
		return nil, unix.ENOTDIR
	}
	e.throughProc = w.throughProc
	if w.links > 0 && !w.throughProc {
		e.written = start.join(name)
	}
	return e, nil
}

func (d directory) join(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(d.path, name)
}

func (w *walk) toEntry(from directory, name string, end ending) (*entry, error) {
	trimmed := strings.TrimRight(name, "/")
	dirName, base := path.Split(trimmed)
	if trimmed == "" {
		dirName, base = "/", "."
	}
	dir, err := w.toDirectory(from, dirName)
	if err != nil {
		return nil, err
	}
	e := &entry{fd: dir.fd, base: base, path: dir.join(base), endsInSlash: trimmed != name}
	err = unix.Fstatat(dir.fd, base, &e.stat, unix.AT_SYMLINK_NOFOLLOW)
	if err != nil && !errors.Is(err, unix.ENOENT) {
		return nil, err
	}
	if e.isSupervisors() {
		return nil, unix.EACCES
	}
	follows := end == follow || end == noFollow && e.endsInSlash
	if !follows || !e.is(unix.S_IFLNK) {
		return e, nil
	}
	target, err := w.throughLink(dir, e)
	if err == nil && e.endsInSlash {
		target.endsInSlash = true
	}
	return target, err
}

// toDirectory takes one call for a path with no link in it, which most are.
func (w *walk) toDirectory(from directory, name string) (directory, error) {
	if name == "" {
		return from, nil
	}
	const flags = unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC
	fd, err := w.keep(unix.Openat2(from.fd, name, &unix.OpenHow{Flags: flags, Resolve: unix.RESOLVE_NO_SYMLINKS}))
	if !errors.Is(err, unix.ELOOP) {
		return directory{fd, from.join(name)}, err
	}
	e, err := w.toEntry(from, name, follow)
	if err != nil {
		return directory{}, err
	}
	fd, err = w.keep(e.open(flags, 0))
	return directory{fd, e.path}, err
}

// throughLink returns what the link in dir leads to.
func (w *walk) throughLink(dir directory, link *entry) (*entry, error) {
	w.links++
	if w.links > maxLinks {
		return nil, unix.ELOOP
	}
	if link.isInProc() {
		w.throughProc = true
		return w.throughProcLink(dir, link)
	}
	if w.isPlanted(link) {
		return nil, unix.EACCES
	}
	return w.byText(dir, link)
}

func (w *walk) byText(dir directory, link *entry) (*entry, error) {
	n, err := unix.Readlinkat(dir.fd, link.base, w.buffer[:])
	if err != nil {
		return nil, err
	}
	return w.toEntry(dir, string(w.buffer[:n]), follow)
}

// isPlanted reports whether a link is another user's, in a directory such as /tmp. With fs.protected_symlinks set,
// as it nearly always is, the kernel would not follow it.
func (w *walk) isPlanted(link *entry) bool {
	follower := os.Geteuid()
	if w.user != nil {
		follower = w.user.id
	}
	if int(link.stat.Uid) == follower {
		return false
	}
	const shared = unix.S_ISVTX | unix.S_IWOTH
	var dir unix.Stat_t
	return unix.Fstat(link.fd, &dir) != nil || dir.Mode&shared == shared && dir.Uid != link.stat.Uid
}
