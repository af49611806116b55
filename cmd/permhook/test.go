package main

import (
	"errors"
	"fmt"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/rules"
)

func testCommand() command {
	return command{
		name: "test", args: "[FILE...]", summary: `Check the rules against the config's own "tests"`,
		define: onConfigFiles(runTests),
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
	Shell    hook.Shell   `json:"shell,omitempty"`
	Agent    string       `json:"agent"`
	Expect   rules.Effect `json:"expect"`
	Decision rules.Effect `json:"decision"`
	OK       bool         `json:"ok"`
	Checks   []shownCheck `json:"checks"`
}

func runTests(f *configFlags) error {
	e, err := f.load()
	if err != nil {
		return err
	}
	run := testRun{Files: pathsOf(e.Config.Files), Tests: []*testResult{}, Errors: errorsIn(e.Config)}
	for _, file := range e.Config.Files {
		if err := run.add(e, file); err != nil {
			return err
		}
	}
	if f.json {
		err = printJSON(&run)
	} else {
		run.print()
	}
	if err == nil && len(run.Tests)+len(run.Errors) == 0 {
		const hint = `add "tests": [{ "action": "shell", "resource": "git push", "expect": "deny" }] to the config`
		return withHint(errors.New("there are no tests"), hint)
	}
	return failIf(run.Failed+len(run.Errors) > 0, err)
}

// add runs a file's tests where its relative patterns start.
func (run *testRun) add(here *engine.Engine, file *config.File) error {
	dir := here.Config.Root
	if file.Layer == config.Project {
		dir = file.Dir()
	}
	for _, test := range file.Tests {
		result, err := runTest(here.Options, dir, test)
		if err != nil {
			return fmt.Errorf("%s:%d:%d: %w", test.File, test.Line, test.Column, err)
		}
		run.Tests = append(run.Tests, result)
		if result.OK {
			run.Passed++
		} else {
			run.Failed++
		}
	}
	return nil
}

// runTest judges one test's call. So that it gives the same answer on a fresh machine, every file is trusted and no
// approval counts.
func runTest(o engine.Options, dir string, test config.Test) (*testResult, error) {
	typed := typedCall{
		action: test.Action, resources: []string{test.Resource}, agent: test.Agent, shell: test.Shell,
		arguments: test.Args, assumed: assumptions{},
	}
	for _, c := range test.When {
		typed.assumed[c.Key] = c.Wildcards[0]
	}
	o = typed.assumed.applyTo(o)
	call, err := typed.build(o, dir)
	if err != nil {
		return nil, err
	}
	call.StartDir = dir
	e := engine.Load(o, dir, call.Dir).WithoutApprovals()
	for _, loaded := range e.Config.Files {
		loaded.Trusted = true
	}
	result := resultOf(e.Judge(&call), e.Config, call.Agent)
	return &testResult{
		File: test.File, Line: test.Line, Column: test.Column,
		Action: test.Action, Resource: test.Resource, Shell: call.Shell(), Agent: call.Agent,
		Expect: test.Expect, Decision: result.Decision, OK: result.Decision == test.Expect, Checks: result.Checks,
	}, nil
}

func (run *testRun) print() {
	warnOf(run.Errors)
	for _, t := range run.Tests {
		if !t.OK {
			t.print()
		}
	}
	if len(run.Tests) > 0 {
		printf("%d passed, %d failed\n", run.Passed, run.Failed)
	}
}

func (t *testResult) print() {
	call := fmt.Sprintf("%s %q", plain(t.Action), t.Resource)
	if t.Shell != "" {
		call += " in " + string(t.Shell)
	}
	if t.Agent != "build" {
		call += " by " + plain(t.Agent)
	}
	got := paint(t.Decision, t.Decision.String())
	printf("%s:%d:%d: %s: got %s, want %s\n", plain(t.File), t.Line, t.Column, call, got, t.Expect)
	for _, c := range t.Checks {
		if c.Effect == t.Decision && (c.Counts || c.Quiet) {
			c.print()
		}
	}
}
