//go:build unix

package setup

import "os/exec"

// passLineToCmd has nothing to do where a program gets its arguments as a list.
func passLineToCmd(*exec.Cmd) {}
