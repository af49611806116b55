package main

import (
	"errors"
	"os/exec"
)

// peakMemory fails, since Windows does not report the size of a process that has ended.
func peakMemory(*exec.Cmd) (int64, error) { return 0, errors.ErrUnsupported }
