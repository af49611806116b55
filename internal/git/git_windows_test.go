package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// TestMain lets a copy of this program stand in for git. It then prints how it was started.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) != programName {
		os.Exit(m.Run())
	}
	dir, _ := os.Getwd()
	fmt.Println(strings.Join(slices.Concat(os.Args, os.Environ(), []string{"in " + dir}), "\n"))
}

func TestGitGetsNativePaths(t *testing.T) {
	env := map[string]string{"GIT_EXTERNAL_DIFF": "x"}
	r := &Runner{Home: testdisk.Dir(t), Getenv: func(name string) string { return env[name] }, Timeout: time.Minute}
	r.Project = r.Home + "/project"
	self, _ := system.Executable()
	program, err := system.ReadFile(self)
	for _, name := range []string{"/project/git.exe", "/scripts/git.cmd", "/tools/git.exe"} {
		dir := system.Native(r.Home + filepath.Dir(name))
		err = errors.Join(err, system.MkdirAll(dir, 0o700), system.WriteFile(r.Home+name, program, 0o700))
		env["PATH"] += strings.ToUpper(dir) + ";"
	}
	output, runErr := r.Output(Repository{Top: r.Project, GitDir: r.Project + "/.git"}, "ls-files")
	if err := errors.Join(err, runErr); err != nil {
		t.Fatal(err)
	}
	home, lines := system.Native(r.Home), strings.Split(output, "\n")
	for _, want := range []string{
		home + `\tools\git.exe`, `--git-dir=` + home + `\project\.git`, `--work-tree=` + home + `\project`,
		`in ` + home + `\project`, "HOME=" + home, "SystemRoot=" + system.Native(system.WindowsDir()),
	} {
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.EqualFold(line, want) }) {
			t.Errorf("%s is not among %q", want, lines)
		}
	}
	if strings.Contains(output, "GIT_EXTERNAL_DIFF") {
		t.Error("git was given a variable that names a program")
	}
}
