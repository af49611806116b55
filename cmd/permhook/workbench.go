package main

import (
	"flag"
	"os"
	"path/filepath"

	"permhook/internal/config"
	"permhook/internal/lint"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/pathnorm"
)

// A bench is the files that rules, lint and test work on.
type bench struct {
	files  listFlag
	policy string
	dir    string
}

func (b *bench) define(flags *flag.FlagSet) {
	flags.Var(&b.files, "config", "read this `FILE` in place of the user's and the project's (repeatable)")
	flags.StringVar(&b.policy, "policy", "", "read this `FILE` as a managed one")
	flags.StringVar(&b.dir, "cwd", "", "work in this `DIR`")
}

// options says what to load, as the hook would in the bench's directory.
func (b *bench) options() (config.Options, error) {
	machine, err := places.Current()
	if err != nil {
		return config.Options{}, err
	}
	dir, err := filepath.Abs(b.dir)
	if err == nil {
		_, err = os.Stat(dir + "/")
	}
	return config.Options{
		Machine: machine, StartDir: dir, Dir: dir, Files: b.files, Policy: b.policy,
		Pinned: state.Open(machine).Trusted, Resolver: new(pathnorm.Resolver),
	}, err
}

func pathsOf(files []*config.File) []string {
	paths := []string{}
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return paths
}

// errorsIn returns what the loader had to leave out.
func errorsIn(loaded *config.Config) []lint.Finding {
	found := []lint.Finding{}
	for _, problem := range loaded.Problems() {
		if problem.Severity != config.Ignored {
			found = append(found, lint.FromProblem(problem))
		}
	}
	return found
}

func warnOf(errors []lint.Finding) {
	for _, e := range errors {
		warnf("%s:%d:%d: %s; %s", plain(e.File), e.Line, e.Column, plain(e.Message), plain(e.Fix))
	}
}

// failIf gives the exit code 1 for a command that has said what failed.
func failIf(failed bool, err error) error {
	if err == nil && failed {
		return exitCode(1)
	}
	return err
}
