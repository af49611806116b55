//go:build unix

// Package scripts tests the installers and the release command.
package scripts

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// tools are the programs that installing from an archive may use. Go and git are not among them.
const tools = "sh cat chmod cp dirname gzip mkdir mktemp mv rm sed sha256sum shasum tar tr uname"

func TestInstall(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the binary several times")
	}
	source, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	// Only other processes read the source. Listing it here keeps go test from reusing a result after it changes.
	for name := range strings.FieldsSeq("install.sh install.ps1 go.mod cmd hook internal pathnorm rules scripts") {
		stopAtError := func(_ string, _ fs.DirEntry, err error) error { return err }
		if err := filepath.WalkDir(filepath.Join(source, name), stopAtError); err != nil {
			t.Fatal(err)
		}
	}
	caches, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	buildCache, moduleCache, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"HOME="+env.WorkDir+"/my home", "SOURCE="+source, "OS="+runtime.GOOS, "ARCH="+runtime.GOARCH,
				"GOCACHE="+buildCache, "GOMODCACHE="+moduleCache, "GOPROXY=off", "GOTOOLCHAIN=local",
				"GIT_CONFIG_NOSYSTEM=1", "TOOLS="+env.WorkDir+"/tools")
			if err := os.Mkdir(env.Getenv("HOME"), 0o700); err != nil {
				return err
			}
			return linkTools(env.Getenv("TOOLS"))
		},
	})
}

func linkTools(dir string) error {
	err := os.Mkdir(dir, 0o755)
	for name := range strings.FieldsSeq(tools) {
		path, missing := exec.LookPath(name)
		if err == nil && missing == nil {
			err = os.Symlink(path, filepath.Join(dir, name))
		}
	}
	return err
}
