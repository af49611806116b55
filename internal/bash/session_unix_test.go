//go:build unix

package bash_test

import (
	"os/exec"
	"syscall"
)

// inOwnSession keeps a command away from the terminal. The result ends it and all that it has started.
func inOwnSession(cmd *exec.Cmd) (kill func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
