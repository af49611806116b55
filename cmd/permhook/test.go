package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/rules"
)

func testCommand() command {
	return command{
		name: "test", args: "[FILE...]", summary: `Check the rules against the config's own "tests"`,
		define: func(flags *flag.FlagSet) func([]string) error {
			var b bench
			b.define(flags)
			return func(files []string) error {
				b.files = append(b.files, files...)
				return runTests(&b)
			}
		},
	}
}

type testRun struct {
	Passed int            `json:"passed"`
	Failed int            `json:"failed"`
	Files  []string       `json:"files"`
	Tests  []*testResult  `json:"tests"`
	Errors []lint.Finding `json:"errors"`
}

type testResult struct {
	File     string       `json:"file"`
	Line     int32        `json:"line"`
	Column   int32        `json:"column"`
	Action   string       `json:"action"`
	Resource string       `json:"resource"`
	Agent    string       `json:"agent"`
	Expect   rules.Effect `json:"expect"`
	Decision rules.Effect `json:"decision"`
	OK       bool         `json:"ok"`
	Checks   []shownCheck `json:"checks"`
}

func runTests(b *bench) error {
	e, err := b.load()
	if err != nil {
		return err
	}
	run := testRun{Files: pathsOf(e.Config.Files), Tests: []*testResult{}, Errors: errorsIn(e.Config)}
	for _, file := range e.Config.Files {
		if err := run.add(e, file); err != nil {
			return err
		}
	}
	if b.json {
		err = printJSON(&run)
	} else {
		run.print()
	}
	if err == nil && len(run.Tests)+len(run.Errors) == 0 {
		return withHint(errors.New("there are no tests"), `add "tests": [{ "action": "shell", "resource": "git push", "expect": "deny" }] to the config`)
	}
	return failIf(run.Failed+len(run.Errors) > 0, err)
}

// add runs a file's tests where its relative patterns start. So that they give the same answers on a fresh machine,
// every file is trusted and no approval counts.
func (run *testRun) add(here *engine.Engine, file *config.File) error {
	if len(file.Tests) == 0 {
		return nil
	}
	dir := here.Config.Root
	if file.Layer == config.Project {
		dir = strings.TrimSuffix(filepath.Dir(file.Path), "/.opencode")
	}
	e := engine.Load(here.Options, dir, dir)
	e.Store = state.Open(places.Machine{Home: os.DevNull, Getenv: func(string) string { return "" }})
	for _, loaded := range e.Config.Files {
		loaded.Trusted = true
	}
	for _, test := range file.Tests {
		call, err := new(checker).typedCall([]string{test.Action, test.Resource}, dir)
		if err != nil {
			return fmt.Errorf("%s:%d:%d: %w", file.Path, test.Line, test.Column, err)
		}
		call.StartDir, call.Agent = dir, cmp.Or(test.Agent, call.Agent)
		result := resultOf(e.Judge(&call), e.Config, call.Agent)
		ok := result.Decision == test.Expect
		run.Tests = append(run.Tests, &testResult{
			file.Path, test.Line, test.Column, test.Action, test.Resource, call.Agent, test.Expect, result.Decision, ok, result.Checks,
		})
		if ok {
			run.Passed++
		} else {
			run.Failed++
		}
	}
	return nil
}

func (run *testRun) print() {
	warnOf(run.Errors)
	for _, t := range run.Tests {
		if t.OK {
			continue
		}
		agent := ""
		if t.Agent != "build" {
			agent = " by " + plain(t.Agent)
		}
		printf("%s:%d:%d: %s %q%s: got %s, want %s\n", plain(t.File), t.Line, t.Column, plain(t.Action), t.Resource, agent,
			paint(t.Decision, t.Decision.String()), t.Expect)
		for i := range t.Checks {
			if c := &t.Checks[i]; c.Effect == t.Decision && (c.Counts || c.Quiet) {
				printf("  %s %s\n        %s\n", effectColumn(c.Effect), plain(c.Action+" "+c.Resource), plain(c.why()))
			}
		}
	}
	if len(run.Tests) > 0 {
		printf("%d passed, %d failed\n", run.Passed, run.Failed)
	}
}
