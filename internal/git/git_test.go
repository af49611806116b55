//go:build unix

package git

import (
	"errors"
	"os/exec"
	"path"
	"strings"
	"testing"
	"time"

	"permhook/internal/disk"
	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// newRunner returns a runner with a home and a project of its own, and with these variables.
func newRunner(t *testing.T, env map[string]string) *Runner {
	t.Helper()
	home := testdisk.Dir(t)
	return &Runner{Home: home, Project: home + "/project", Getenv: func(name string) string { return env[name] }}
}

func writeScript(t *testing.T, name, text string) {
	t.Helper()
	err := errors.Join(system.MkdirAll(path.Dir(name), 0o700), system.WriteFile(name, []byte("#!/bin/sh\n"+text), 0o700))
	if err != nil {
		t.Fatal(err)
	}
}

func TestGitOfTheProjectIsNeverRun(t *testing.T) {
	env := map[string]string{}
	r := newRunner(t, env)
	for _, dir := range []string{"/project/bin", "/clone/bin", "/relative", "/tools"} {
		writeScript(t, r.Home+dir+"/git", "echo "+dir)
	}
	t.Chdir(system.Native(r.Home))
	err := errors.Join(
		testdisk.Symlink("project/bin", "linked"), system.MkdirAll("links", 0o700),
		testdisk.Symlink("../project/bin/git", "links/git"),
	)
	if err != nil {
		t.Fatal(err)
	}
	in := Repository{Top: r.Home + "/clone"}
	env["PATH"] = strings.ReplaceAll("relative::~/project/bin:~/clone/bin:~/linked:~/links", "~", r.Home)
	if output, err := r.Output(in); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %q, %v", output, err)
	}
	env["PATH"] += ":" + r.Home + "/tools"
	if output, err := r.Output(in); output != "/tools\n" {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestGitIsAskedOnceForAView(t *testing.T) {
	env := map[string]string{}
	r := newRunner(t, env)
	env["PATH"] = r.Home + "/tools"
	var view disk.View
	expect := func(script string, in Repository, argument, want string) {
		t.Helper()
		writeScript(t, r.Home+"/tools/git", script)
		r.Answers = view.Answers()
		if got, err := r.Output(in, argument); got != want {
			t.Errorf("with %q: got %q, %v, want %q", script, got, err, want)
		}
	}
	expect("printf first", Repository{}, "config", "first")
	expect("printf again", Repository{}, "config", "first")
	expect("printf command", Repository{}, "ls-files", "command")
	expect("printf place", Repository{GitDir: r.Home + "/clone"}, "config", "place")
	view.Forget()
	expect("printf later", Repository{}, "config", "later")
}

func TestSlowGitIsGivenUp(t *testing.T) {
	env := map[string]string{}
	r := newRunner(t, env)
	writeScript(t, r.Home+"/tools/git", "exec sleep 600")
	env["PATH"], r.Timeout = r.Home+"/tools", time.Millisecond
	for range 2 {
		if _, err := r.Output(Repository{}); !errors.Is(err, ErrTimeout) {
			t.Errorf("got %v", err)
		}
	}
}

func TestMonitorOfTheRepositoryIsNotRun(t *testing.T) {
	program := need.Program(t, "git")
	r := newRunner(t, map[string]string{"PATH": path.Dir(program), "GIT_CONFIG_NOSYSTEM": "1"})
	r.Timeout = time.Minute
	monitor, mark := r.Project+"/monitor", r.Home+"/ran"
	writeScript(t, monitor, "touch '"+mark+"'")
	for _, args := range [][]string{{"init"}, {"add", "."}, {"config", "core.fsmonitor", "./monitor"}} {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.Env = r.Project, []string{"HOME=" + r.Home, "GIT_CONFIG_NOSYSTEM=1"}
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	output, err := r.Output(Repository{Top: r.Project, GitDir: r.Project + "/.git"}, "ls-files")
	if output != "monitor\n" {
		t.Errorf("got %q, %v", output, err)
	}
	if _, err := system.Stat(mark); err == nil {
		t.Error("the monitor ran")
	}
}
