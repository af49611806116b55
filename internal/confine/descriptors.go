//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// A thread has a pidfd, which stays that of one thread even if another gets its id.
type thread struct {
	id uint32
	// pidfd is negative if there is none. Before Linux 6.9, only a process's first thread has one.
	pidfd int
}

// callersPidfd returns the caller's pidfd. Calls on it fail if it is negative, or is left from an earlier thread.
func (r *request) callersPidfd() int {
	const ofThread = unix.O_EXCL // PIDFD_THREAD
	last := &r.lastCaller
	if last.id != r.thread {
		_ = unix.Close(last.pidfd)
		pidfd, err := unix.PidfdOpen(int(r.thread), ofThread)
		if errors.Is(err, unix.EINVAL) {
			pidfd, _ = unix.PidfdOpen(int(r.thread), 0)
		}
		*last = thread{r.thread, pidfd}
	}
	return last.pidfd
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
	return r.keep(unix.PidfdGetfd(r.callersPidfd(), fd, 0))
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
