//go:build linux && (amd64 || arm64)

package confine

import (
	"strconv"

	"golang.org/x/sys/unix"
)

// An entry is where an operand leads: a name in a directory, or a file that was reached through a descriptor.
type entry struct {
	// fd is a handle for the directory that holds base. If base is empty, it is one for the file itself.
	fd   int
	base string
	// path and written are as in an [Access]. path is empty for a file that never had a name.
	path, written string
	// endsInSlash is set if the path was given as that of a directory.
	endsInSlash bool
	// throughProc is set if a link in /proc was followed, which leads elsewhere for each process.
	throughProc bool
	// unlinked is set if path is where the file was before it was removed. Its directory may have moved since, so the
	// rules cannot say whether it may be read: it may if wasReadable says that it is open for reading already.
	unlinked, wasReadable bool
	// isLeaving is set if the call takes the name away.
	isLeaving bool
	// stat has no mode if there is no such file.
	stat unix.Stat_t
}

func (e *entry) exists() bool { return e.stat.Mode != 0 }

func (e *entry) is(format uint32) bool { return e.stat.Mode&unix.S_IFMT == format }

// isNameless reports whether the file is open somewhere, and no path leads to it.
func (e *entry) isNameless() bool { return e.unlinked && e.stat.Nlink == 0 }

// kind is for a call that uses the file, and nameKind for one that moves or removes it.
func (e *entry) kind() Kind {
	if e.is(unix.S_IFCHR) || e.isOfProcess() {
		return Device
	}
	return e.nameKind()
}

func (e *entry) nameKind() Kind {
	switch {
	case e.is(unix.S_IFDIR):
		return Directory
	case e.is(unix.S_IFLNK):
		return Link
	}
	return File
}

// givenName is base as the caller gave it. The kernel then refuses "file/" as it would have.
func (e *entry) givenName() string {
	if e.endsInSlash {
		return e.base + "/"
	}
	return e.base
}

// open never follows a link at the entry, so it opens what was judged.
func (e *entry) open(flags int, mode uint32) (int, error) {
	flags |= unix.O_CLOEXEC | unix.O_NOCTTY
	if e.base == "" {
		return unix.Open(ownFile(e.fd), flags&^unix.O_NOFOLLOW, mode)
	}
	if flags&unix.O_PATH != 0 {
		return unix.Openat(e.fd, e.base, flags|unix.O_NOFOLLOW, mode)
	}
	// O_NOFOLLOW would show in the caller's F_GETFL. openat2 needs none, but refuses what open ignores.
	how := unix.OpenHow{Flags: uint64(flags & knownOpenFlags), Resolve: unix.RESOLVE_NO_SYMLINKS}
	if flags&unix.O_CREAT != 0 || flags&unix.O_TMPFILE == unix.O_TMPFILE {
		how.Mode = uint64(mode &^ unix.S_IFMT)
	}
	return unix.Openat2(e.fd, e.base, &how)
}

const knownOpenFlags = unix.O_ACCMODE | unix.O_CREAT | unix.O_EXCL | unix.O_NOCTTY | unix.O_TRUNC | unix.O_APPEND |
	unix.O_NONBLOCK | unix.O_SYNC | unix.O_ASYNC | unix.O_DIRECT | unix.O_NOFOLLOW | unix.O_NOATIME | unix.O_CLOEXEC |
	unix.O_TMPFILE // which includes O_DIRECTORY

// ownFile is a path that leads to just the file behind one of this process's descriptors, even if that is a link.
func ownFile(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }
