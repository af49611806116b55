//go:build linux && (amd64 || arm64)

package confine

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// A listener is the descriptor through which the kernel hands over the command's calls.
type listener int

// A notification is the kernel's struct seccomp_notif: a call that a thread is waiting in.
type notification struct {
	id     uint64
	thread uint32
	_      uint32
	number uint32
	_      uint32
	_      uint64
	args   [6]uint64
}

// A response is the kernel's struct seccomp_notif_resp.
type response struct {
	id     uint64
	result int64
	errno  int32 // negated
	flags  uint32
}

// An addition is the kernel's struct seccomp_notif_addfd.
type addition struct {
	id        uint64
	_         uint32
	fd        uint32
	_         uint32
	openFlags uint32
}

func (l listener) ioctl(request uintptr, argument unsafe.Pointer) (int, error) {
	for {
		result, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(l), request, uintptr(argument))
		if errno != unix.EINTR {
			return int(result), asError(errno)
		}
	}
}

// preferOneCPU asks that the supervisor and its caller take turns on one CPU, which is much quicker than waking
// another. Kernels before 6.6 refuse, and work without it.
func (l listener) preferOneCPU() {
	_ = unix.IoctlSetInt(int(l), unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
}

func (l listener) receive(into *notification) error {
	*into = notification{} // the kernel insists
	_, err := l.ioctl(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(into))
	return err
}

// isWaiting reports whether a call's thread is still in it. If so, its id has been no other thread's meanwhile.
func (l listener) isWaiting(id uint64) bool {
	_, err := l.ioctl(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&id))
	return err == nil
}

// send fails only if the caller has been killed, and then nobody is waiting.
func (l listener) send(r response) { _, _ = l.ioctl(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&r)) }

// give moves an open file to the caller, and returns its number there.
//
// SECCOMP_ADDFD_FLAG_SEND would answer the call in the same step. But then the caller could try to run a file while
// it is still open for writing here, and a signal to the supervisor could make the call return 0.
func (l listener) give(id uint64, fd, flags int) (int, error) {
	defer unix.Close(fd)
	return l.share(id, fd, flags)
}

// share is give for a file that stays open here.
func (l listener) share(id uint64, fd, flags int) (int, error) {
	add := addition{id: id, fd: uint32(fd), openFlags: uint32(flags & unix.O_CLOEXEC)}
	return l.ioctl(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&add))
}
