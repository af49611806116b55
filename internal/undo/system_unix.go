//go:build unix

package undo

import (
	"os"
	"syscall"
)

// readFlags open a file without following a link, and without waiting if it has become a pipe.
const readFlags = os.O_RDONLY | syscall.O_NOFOLLOW | syscall.O_NONBLOCK

// tryLock takes a file's lock, which ends with the process. It returns errLocked if another holds it.
func tryLock(file *os.File) error {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == syscall.EWOULDBLOCK || err == syscall.EINTR {
		return errLocked
	}
	return err
}
