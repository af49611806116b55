//go:build unix

package main_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A host runs the call if its hook dies of a signal, or exits with 0 and no answer.
func TestStoppedCallExitsWith2WhateverBecameOfTheStreams(t *testing.T) {
	home, project := hostsHome(t)
	reader, broken, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer broken.Close()
	for _, line := range []string{"git push", "make deploy"} { // a deny and an ask
		for _, redirect := range []string{">&3", ">&3 2>&3", ">&-", ">&- 2>&-"} {
			cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec permhook "+redirect)
			cmd.Dir, cmd.Env = project, []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}
			cmd.Stdin = strings.NewReader(adapters[0].write(project, "shell", line))
			cmd.ExtraFiles = []*os.File{broken}
			if err := cmd.Run(); cmd.ProcessState.ExitCode() != 2 {
				t.Errorf("%s, with %s: got %v", line, redirect, err)
			}
		}
	}
}
