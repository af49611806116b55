package bash_test

import "os/exec"

// inOwnSession returns a function that ends a command. Windows has no sessions.
func inOwnSession(cmd *exec.Cmd) (kill func()) { return func() { _ = cmd.Process.Kill() } }
