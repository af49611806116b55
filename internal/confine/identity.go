//go:build linux && (amd64 || arm64)

package confine

import (
	"cmp"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// identities is what the server needs in order to act with its callers' umasks and users.
type identities struct {
	// umask is the one that the supervisor has now.
	umask int
	// self is the supervisor's own user. It is nil unless that is root, whose programs alone can become another.
	self *user
}

// ownUmask is for the files that the supervisor writes for itself, such as the journal.
const ownUmask = 0o077

// A user is the ids by which the kernel grants access to files.
type user struct {
	id, group int
	groups    []int
}

// takeUmask gives the supervisor the caller's umask, for a file that it is about to make.
func (r *request) takeUmask() error {
	status, err := r.statusOf(r.thread)
	if err == nil {
		r.setUmask(int(status.number("Umask", 8)))
	}
	return err
}

func (s *server) setUmask(umask int) {
	if s.umask != umask {
		unix.Umask(umask)
		s.umask = umask
	}
}

func (s *server) findSelf() error {
	if os.Geteuid() != 0 {
		return nil
	}
	status, err := s.statusOf(uint32(os.Getpid()))
	if err == nil {
		s.self = status.user()
	}
	return err
}

// A pidfdInfo is the kernel's struct pidfd_info, with the ids for files.
type pidfdInfo struct {
	_           [2]uint64
	_           [9]uint32
	user, group uint32
	_           uint32
}

// isStillRoot reports whether the caller is known to have the supervisor's ids. Since Linux 6.13 the kernel tells that
// in a fraction of the time that /proc takes. Further groups give root no more rights.
func (r *request) isStillRoot() bool {
	const getInfo = 0xc040ff0b // PIDFD_GET_INFO
	var info pidfdInfo
	pidfd := r.callers.pidfdOf(r.thread)
	_, _, errno := unix.RawSyscall(unix.SYS_IOCTL, uintptr(pidfd), getInfo, uintptr(unsafe.Pointer(&info)))
	return errno == 0 && int(info.user) == r.self.id && int(info.group) == r.self.group
}

// asCaller handles the request with the caller's rights to files, so that a process which has given up root does not
// get it back through the supervisor.
func (r *request) asCaller(handle func(*request) error) error {
	if r.self == nil || r.isStillRoot() {
		return handle(r)
	}
	status, err := r.statusOf(r.thread)
	if err != nil {
		return err
	}
	if caller := status.user(); !caller.is(r.self) {
		r.user = caller
		defer r.self.mustAssume()
	}
	if err := r.user.assume(); err != nil {
		return err
	}
	return handle(r)
}

// asSupervisor does the supervisor's own work in the middle of a request.
func (r *request) asSupervisor(work func()) {
	if r.user != nil {
		r.self.mustAssume()
		defer r.user.mustAssume()
	}
	work()
}

// asPolicy is asSupervisor for a call to the policy, which may write files.
func (r *request) asPolicy(work func()) {
	r.setUmask(ownUmask)
	r.asSupervisor(work)
}

func (u *user) is(other *user) bool {
	return u.id == other.id && u.group == other.group && slices.Equal(u.groups, other.groups)
}

// assume gives this thread, and no other, a user's rights to files. A nil user leaves them as they are.
func (u *user) assume() error {
	if u == nil {
		return nil
	}
	return cmp.Or(unix.Setgroups(u.groups), unix.Setfsgid(u.group), unix.Setfsuid(u.id))
}

// mustAssume is for going back to ids that the thread has had. With the wrong ones, no call may be performed.
func (u *user) mustAssume() {
	if err := u.assume(); err != nil {
		panic(err)
	}
}

func (s status) user() *user {
	const forFiles = 3 // after the real, the effective and the saved id
	return &user{id: s.numbers("Uid")[forFiles], group: s.numbers("Gid")[forFiles], groups: s.numbers("Groups")}
}
