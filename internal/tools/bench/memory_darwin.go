package main

import (
	"os/exec"
	"syscall"
)

// peakMemory runs a command and returns its largest resident size in bytes.
func peakMemory(cmd *exec.Cmd) (int64, error) {
	if err := cmd.Run(); err != nil {
		return 0, err
	}
	return cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss, nil
}
