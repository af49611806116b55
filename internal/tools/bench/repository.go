package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// commit makes a project a repository with some committed files, one of which is then changed, and an untracked one.
func (s scenario) commit(home string) error {
	const perDirectory = 50
	if s.committed == 0 {
		return nil
	}
	project := home + "/project"
	var err error
	for n := 0; n < s.committed && err == nil; n++ {
		dir := fmt.Sprintf("%s/lib%d", project, n/perDirectory)
		err = cmp.Or(os.MkdirAll(dir, 0o700), os.WriteFile(fmt.Sprintf("%s/f%d.go", dir, n), []byte("package a\n"), 0o600))
	}
	time.Sleep(time.Second) // git reads a file again each time if it is as new as the index
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "--message", "start"}} {
		cmd := exec.Command("git", append([]string{"-c", "user.name=dev", "-c", "user.email=dev@example.com"}, args...)...)
		cmd.Dir, cmd.Env = project, []string{"HOME=" + home}
		err = cmp.Or(err, cmd.Run())
	}
	return cmp.Or(err,
		os.WriteFile(project+"/lib0/f0.go", []byte("package changed\n"), 0o600),
		os.WriteFile(project+"/notes.txt", []byte("unsaved\n"), 0o600),
	)
}

// gitStatus returns the subject that a scenario's time in a repository is compared with.
func gitStatus(of *subject) *subject {
	return &subject{
		name: of.name + ": git status there", binary: "git", args: []string{"-C", "project", "status"}, home: of.home,
		payload: func(int) []byte { return nil }, want: "f0.go",
	}
}
