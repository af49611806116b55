// Command coverage reports how many of some recorded shell commands the starter config stops, and how many all the
// presets together allow.
//
//	go run ./internal/tools/coverage [-v] FILE
//
// FILE holds one JSON object a line, with "command" and "cwd" (taken from / if relative). Each command is judged, never
// run, with its cwd as the start directory.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/places"
	"permhook/internal/setup"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/internal/tools/recorded"
	"permhook/rules"
)

const allPresets = `{"permissions": [
	{"preset": "read-only"}, {"preset": "cloud-read"}, {"preset": "dev"}, {"preset": "git-local"},
	{"preset": "file-edits"}, {"preset": "temp"}, {"preset": "outside-read", "effect": "allow"},
	{"preset": "dangerous"}, {"preset": "secrets"}
]}`

func main() {
	verbose := flag.Bool("v", false, "also list the commands that are stopped, and those that are not allowed")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: coverage [-v] FILE")
		os.Exit(2)
	}
	if err := run(os.Stdout, flag.Arg(0), *verbose); err != nil {
		fmt.Fprintln(os.Stderr, "coverage:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, file string, verbose bool) error {
	records, err := recorded.Read(file)
	if err != nil {
		return err
	}
	starter, err := setup.Starter(setup.User, setup.Additions{})
	if err != nil {
		return err
	}
	list := io.Discard
	if verbose {
		list = out
	}

	stopped, err := count(list, records, starter, rules.Effect.Restricts)
	if err != nil {
		return err
	}
	printShare(out, "stopped by the starter", stopped, len(records))

	notAllowed, err := count(list, records, allPresets, func(effect rules.Effect) bool { return effect != rules.Allow })
	if err != nil {
		return err
	}
	printShare(out, "allowed by all presets", len(records)-notAllowed, len(records))
	return nil
}

func printShare(out io.Writer, name string, part, whole int) {
	fmt.Fprintf(out, "%s: %d of %d, %.1f%%\n", name, part, whole, 100*float64(part)/float64(whole))
}

// count judges each record under a config, for a user with an empty home directory. It lists those whose outcome
// counts, and returns their number.
func count(list io.Writer, records []recorded.Record, config string, counts func(rules.Effect) bool) (int, error) {
	home, err := system.MkdirTemp("", "permhook-coverage")
	if err != nil {
		return 0, err
	}
	defer system.RemoveAll(home)
	file := home + "/config.jsonc"
	if err := system.WriteFile(file, []byte(config), 0o600); err != nil {
		return 0, err
	}
	environment := map[string]string{system.HomeVariable: system.Native(home), "PATH": "/usr/bin:/bin"}
	machine := places.Machine{Home: home, System: home, Getenv: func(name string) string { return environment[name] }}
	options := engine.Options{Machine: machine, Store: state.Open(machine), Files: []string{file}}
	total := 0
	for _, r := range records {
		decision := engine.Load(options, r.Dir, r.Dir).Judge(&hook.Call{
			Host: hook.Claude, StartDir: r.Dir, Dir: r.Dir, Agent: "build",
			Requests: []hook.Request{{Action: rules.Shell, Resource: r.Command}},
		})
		if counts(decision.Effect) {
			total++
			fmt.Fprintf(list, "%s\t%q\t%q\n", decision.Effect, r.Command, cause(decision))
		}
	}
	return total, nil
}

// cause says why a call is stopped, or else lists the checks that keep it from being allowed.
func cause(decision *engine.Decision) string {
	if decision.Effect.Restricts() {
		return decision.Reason()
	}
	var checks []string
	for _, check := range decision.Deciding() {
		checks = append(checks, check.Action+" "+check.Resource)
	}
	return strings.Join(checks, " | ")
}
