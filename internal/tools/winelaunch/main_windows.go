// Command winelaunch runs a program under wine with Windows pipes and a hidden console, as a host would on Windows.
// On the Unix pipes that wine hands down, Node fails and PowerShell exits without running its script.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func main() {
	err := run(os.Args[1], os.Args[2:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		// Unix keeps only the low byte, in which a failure could look like success.
		os.Exit(min(exit.ExitCode(), 255))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "winelaunch:", err)
		os.Exit(127)
	}
}

func run(program string, args []string) error {
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	// Package exec makes a pipe for a writer that is not a file.
	cmd.Stdout, cmd.Stderr = io.MultiWriter(os.Stdout), io.MultiWriter(os.Stderr)
	input, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		// The program need not read its input.
		_, _ = io.Copy(input, os.Stdin)
		_ = input.Close()
	}()
	return cmd.Run()
}
