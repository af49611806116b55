//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// recentThreads holds the pidfds of recent callers, each at its id modulo the size. A build's threads call by turns,
// and opening a pidfd costs more than most calls.
type recentThreads [64]struct {
	id uint32
	// pidfd is negative if there is none. Before Linux 6.9, only a process's first thread has one.
	pidfd int
}

// pidfdOf returns a thread's pidfd. Calls on it fail if it is negative, or is left from an earlier thread of that id.
func (t *recentThreads) pidfdOf(id uint32) int {
	const ofThread = unix.O_EXCL // PIDFD_THREAD
	slot := &t[int(id)%len(t)]
	if slot.id == id {
		return slot.pidfd
	}
	if slot.id != 0 {
		_ = unix.Close(slot.pidfd)
	}
	pidfd, err := unix.PidfdOpen(int(id), ofThread)
	if errors.Is(err, unix.EINVAL) {
		pidfd, _ = unix.PidfdOpen(int(id), 0)
	}
	slot.id, slot.pidfd = id, pidfd
	return pidfd
}

// callersFile returns a handle for one of the caller's descriptors, or for its working directory.
func (r *request) callersFile(fd int) (handle int, err error) {
	name := "/cwd"
	if fd != unix.AT_FDCWD {
		if copied, err := r.copyQuickly(fd); err == nil {
			return copied, nil
		}
		name = "/fd/" + strconv.Itoa(fd)
	}
	r.asSupervisor(func() {
		handle, err = r.keep(unix.Openat(r.proc, strconv.Itoa(int(r.thread))+name, unix.O_PATH|unix.O_CLOEXEC, 0))
	})
	if errors.Is(err, unix.ENOENT) {
		err = unix.EBADF
	}
	return handle, err
}

// copyQuickly copies a descriptor in a tenth of the time that /proc takes. tar makes three calls by descriptor for
// each file.
func (r *request) copyQuickly(fd int) (int, error) {
	if !r.canTakeFiles {
		return 0, unix.EPERM
	}
	return r.keep(unix.PidfdGetfd(r.callers.pidfdOf(r.thread), fd, 0))
}

// isTableFull reports whether the caller is known to have no free descriptor. The highest is nearly always free.
func (r *request) isTableFull() bool {
	var limit unix.Rlimit
	if unix.Prlimit(int(r.thread), unix.RLIMIT_NOFILE, nil, &limit) != nil {
		return false
	}
	var stat unix.Stat_t
	for fd := int(limit.Cur) - 1; fd >= 0; fd-- {
		name := strconv.Itoa(int(r.thread)) + "/fd/" + strconv.Itoa(fd)
		if unix.Fstatat(r.proc, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
			return false
		}
	}
	return true
}

// takeFile returns a copy of one of the caller's descriptors, whichever thread that is.
func (r *request) takeFile(fd int) (int, error) {
	status, err := r.statusOf(r.thread)
	if err != nil {
		return 0, err
	}
	pidfd, err := r.keep(unix.PidfdOpen(int(status.number("Tgid", 10)), 0))
	if err != nil {
		return 0, err
	}
	return r.keep(unix.PidfdGetfd(pidfd, fd, 0))
}

func canTakeFiles() bool {
	self, err := unix.PidfdOpen(os.Getpid(), 0)
	if err != nil {
		return false
	}
	defer unix.Close(self)
	copied, err := unix.PidfdGetfd(self, self, 0)
	return err == nil && unix.Close(copied) == nil
}
