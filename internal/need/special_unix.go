//go:build unix

package need

import (
	"syscall"
	"testing"
)

// NamedPipe makes a FIFO, or skips the test on a system that has none.
func NamedPipe(_ testing.TB, name string) error { return syscall.Mkfifo(name, 0o600) }

// Socket makes a socket file, which not even root can open, or skips the test on a system that has none.
func Socket(_ testing.TB, name string) error { return syscall.Mknod(name, syscall.S_IFSOCK|0o600, 0) }
