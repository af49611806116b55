package main

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/system"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"permhook": main, "answer-payload": answerPayload})
}

// answerPayload is permhook with the file $WORK/payload as its input.
func answerPayload() {
	var err error
	if os.Stdin, err = os.Open(os.Getenv("WORK") + "/payload"); err != nil {
		log.Fatal(err)
	}
	main()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 path.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup:               setUpHome,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "lacks": lacks},
		Condition:           condition,
	})
}

// setUpHome gives a script the home $HOME. To move it, a script sets the variable that $HOME_VARIABLE names.
func setUpHome(env *testscript.Env) error {
	// With slashes, a path can go into JSON and into a shell line as it is.
	work := filepath.ToSlash(env.WorkDir)
	env.Setenv("WORK", work)
	env.Setenv("HOME", work+"/home")
	env.Setenv("HOME_VARIABLE", system.HomeVariable)
	env.Setenv(system.HomeVariable, work+"/home")
	if system.IsWindows {
		env.Setenv("PATHEXT", ".EXE")
		env.Setenv("XDG_STATE_HOME", work+"/home/.local/state")
	}
	return system.MkdirAll(work+"/home", 0o700)
}

// condition adds [wine] to the conditions of a script.
func condition(name string) (bool, error) {
	if name != "wine" {
		return false, errors.New("unknown condition " + name)
	}
	return need.IsWine(), nil
}

// exits runs a program and checks its exit code: exits CODE PROGRAM [ARG...].
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// lacks checks that no file below a directory holds any of some words: lacks DIR WORD...
func lacks(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		for _, word := range args[1:] {
			if strings.Contains(ts.ReadFile(name), word) {
				return errors.New(name + " holds " + word)
			}
		}
		return nil
	}))
}
