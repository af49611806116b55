//go:build linux && (amd64 || arm64)

package confine

import (
	"encoding/binary"
	"errors"
	"slices"

	"golang.org/x/sys/unix"
)

// An opening is the flags and the mode of a call to open.
type opening struct {
	flags int
	mode  uint32
	// mayGoOn is set if the flags are in a register, where the caller cannot change them any more.
	mayGoOn bool
}

func (o opening) has(flags int) bool { return o.flags&flags == flags }

func (o opening) reads() bool { return o.flags&unix.O_ACCMODE != unix.O_WRONLY }

func (o opening) writes() bool { return o.flags&(unix.O_ACCMODE|unix.O_TRUNC) != 0 }

func (o opening) ending() ending {
	if o.has(unix.O_NOFOLLOW) || o.has(unix.O_CREAT|unix.O_EXCL) {
		return noFollow
	}
	return follow
}

// open performs reads too, though Landlock would let the caller read anything. Left to the kernel, a read could be
// turned to a denied file after it was judged, and no Landlock rule can say "*.env".
func (r *request) open(name operand, flags int, mode uint32) error {
	how := opening{flags: flags, mode: mode, mayGoOn: true}
	e, err := r.find(name, how.ending())
	if err != nil {
		return err
	}
	return r.openEntry(e, how)
}

// openHow is openat2. What it cannot perform fails as on a kernel without that call, which programs expect.
func (r *request) openHow(name operand, address, size uint64) error {
	if size != unix.SizeofOpenHow {
		return unix.ENOSYS
	}
	data, err := r.bytes(address, unix.SizeofOpenHow)
	if err != nil {
		return err
	}
	field := func(n int) uint64 { return binary.NativeEndian.Uint64(data[8*n:]) }
	given := unix.OpenHow{Flags: field(0), Mode: field(1), Resolve: field(2)}
	// The kernel checks the flags and the mode before it finds that the path is empty.
	if _, err := r.keep(unix.Openat2(-1, "", &given)); errors.Is(err, unix.EINVAL) {
		return err
	}
	how, limits := opening{flags: int(given.Flags), mode: uint32(given.Mode)}, given.Resolve
	if how.has(unix.O_PATH) || limits&unix.RESOLVE_IN_ROOT != 0 { // the kernel takes no O_PATH handle for a caller
		return unix.ENOSYS
	}
	text, err := r.text(name.address)
	if err != nil {
		return err
	}
	if err := r.checkLimits(name.dir, text, how, limits); err != nil {
		return err
	}
	e, err := r.resolve(name.dir, text, how.ending())
	if err != nil {
		return err
	}
	return r.openEntry(e, how)
}

// checkLimits has the kernel say whether a path keeps to openat2's RESOLVE_ flags.
func (r *request) checkLimits(from int, name string, how opening, limits uint64) error {
	if limits == 0 {
		return nil
	}
	dir, err := r.callersFile(from)
	if err != nil {
		return err
	}
	probe := unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: limits}
	if how.ending() == noFollow {
		probe.Flags |= unix.O_NOFOLLOW
	}
	if _, err := r.keep(unix.Openat2(dir, name, &probe)); !errors.Is(err, unix.ENOENT) {
		return err
	}
	return nil
}

func (r *request) openEntry(e *entry, how opening) error {
	if err := obstacle(e, how); err != nil {
		return err
	}
	if err := r.permitOpen(e, how); err != nil {
		return err
	}
	if !e.exists() || how.has(unix.O_TMPFILE) {
		if err := r.takeUmask(); err != nil {
			return err
		}
	} else if !how.writes() && !e.is(unix.S_IFDIR) {
		how.flags &^= unix.O_CREAT // it was not judged as an edit, so it must not become one
	}
	if e.is(unix.S_IFIFO) {
		r.awaitAbandonedOpens()
	}
	switch {
	case !e.exists():
		return r.create(e, how)
	case e.is(unix.S_IFREG) && how.has(unix.O_TRUNC):
		return r.openThenTruncate(e, how)
	case e.isTerminal():
		return r.openTerminal(e, how)
	case e.mayBlock(how):
		return r.openLater(e, how)
	}
	return r.openNow(e, how)
}

func (r *request) openNow(e *entry, how opening) error {
	fd, err := e.open(how.flags, how.mode)
	if err != nil {
		return err
	}
	r.result, err = r.listener.give(r.id, fd, how.flags)
	return err
}

// create makes a file if the caller has room for a descriptor. It removes the file again if another of the caller's
// threads has taken that room meanwhile.
func (r *request) create(e *entry, how opening) error {
	if r.isTableFull() {
		return unix.EMFILE
	}
	fd, err := e.open(how.flags|unix.O_EXCL, how.mode) // a file that has appeared meanwhile was not judged
	if errors.Is(err, unix.EEXIST) && !how.has(unix.O_EXCL) {
		return errChanged
	}
	if err != nil {
		return err
	}
	if r.result, err = r.listener.give(r.id, fd, how.flags); err != nil {
		_ = unix.Unlinkat(e.fd, e.base, 0)
	}
	return r.created(e, File, err)
}

// openThenTruncate empties a file only once the caller has the descriptor, for which it may have no room.
func (r *request) openThenTruncate(e *entry, how opening) error {
	how.flags &^= unix.O_TRUNC
	fd, err := r.keep(e.open(how.flags, how.mode))
	if err != nil {
		return err
	}
	writable := fd
	if mode := how.flags & unix.O_ACCMODE; mode != unix.O_WRONLY && mode != unix.O_RDWR {
		if writable, err = r.keep((&entry{fd: fd}).open(unix.O_WRONLY, 0)); err != nil {
			return err
		}
	}
	if r.result, err = r.listener.share(r.id, fd, how.flags); err != nil {
		return err
	}
	return unix.Ftruncate(writable, 0)
}

// obstacle returns the error of an open that would fail whatever the rules say. Such a call is no refusal.
func obstacle(e *entry, how opening) error {
	switch {
	case e.endsInSlash && how.has(unix.O_CREAT):
		return unix.EISDIR
	case !e.exists() && !how.has(unix.O_CREAT):
		return unix.ENOENT
	case e.exists() && how.has(unix.O_CREAT|unix.O_EXCL):
		return unix.EEXIST
	case e.exists() && how.has(unix.O_DIRECTORY) && !e.is(unix.S_IFDIR):
		return unix.ENOTDIR
	case e.is(unix.S_IFLNK):
		return unix.ELOOP
	}
	return nil
}

func (r *request) permitOpen(e *entry, how opening) error {
	// A directory can only be listed, or give a file with no name, which is judged if it gets one.
	if e.is(unix.S_IFDIR) || r.isStream(e, how) {
		return nil
	}
	if how.writes() || !e.exists() {
		if err := r.permitEdit(e, e.kind()); err != nil {
			return err
		}
	}
	if how.reads() {
		return r.permitRead(e)
	}
	return nil
}

// A stream is a file that the command was given as its standard input, output or error.
type stream struct {
	device, inode uint64
	how           opening
}

func standardStreams() []stream {
	var streams []stream
	for fd := range 3 {
		var stat unix.Stat_t
		flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
		if err == nil && unix.Fstat(fd, &stat) == nil {
			streams = append(streams, stream{stat.Dev, stat.Ino, opening{flags: flags}})
		}
	}
	return streams
}

// isStream reports whether an open, such as that of /dev/stderr, gives only what the command has had from its start.
func (s *server) isStream(e *entry, how opening) bool {
	return e.base == "" && slices.ContainsFunc(s.streams, func(given stream) bool {
		moreRights := how.reads() && !given.how.reads() || how.writes() && !given.how.writes()
		return given.device == e.stat.Dev && given.inode == e.stat.Ino && !moreRights
	})
}
