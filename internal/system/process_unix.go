//go:build unix

package system

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// HideWindow keeps a command from opening a console of its own.
func HideWindow(*exec.Cmd) {}

// EndWithChildren makes the end of a command's context also end the processes that the command has started.
func EndWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// Become replaces this process with a program. It returns only if that fails.
func Become(program string, argv []string) error { return unix.Exec(program, argv, os.Environ()) }

// LeadsSession reports whether this process is the first of its terminal's session.
func LeadsSession() bool {
	session, _ := unix.Getsid(0)
	return session == os.Getpid()
}

// WatchParent returns a function that reports whether the process that started this one is still there.
func WatchParent() (isAlive func() bool) {
	parent := os.Getppid()
	return func() bool { return os.Getppid() == parent }
}

// StdoutHasReader is false if standard output is a pipe or a socket whose other end is closed.
func StdoutHasReader() bool {
	polled := []unix.PollFd{{Fd: int32(syscall.Stdout), Events: unix.POLLOUT}}
	_, err := unix.Poll(polled, 0)
	return err != nil || polled[0].Revents&(unix.POLLERR|unix.POLLHUP) == 0
}

// IsDiscarded reports whether what is written to a stream is thrown away.
func IsDiscarded(stream *os.File) bool {
	info, _ := stream.Stat()
	null, _ := os.Stat(os.DevNull)
	return os.SameFile(info, null)
}

// EnableEscapes makes a terminal follow escape sequences, and reports whether it does.
func EnableEscapes(*os.File) bool { return true }

// IgnoreSuspend keeps Ctrl-Z from stopping this process.
func IgnoreSuspend() { signal.Ignore(syscall.SIGTSTP) }

// NotifyResize signals each change of the terminal's size, on a system that tells of it.
func NotifyResize(resized chan<- os.Signal) { signal.Notify(resized, syscall.SIGWINCH) }
