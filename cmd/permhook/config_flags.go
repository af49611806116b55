package main

import (
	"flag"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/internal/system"
)

// configFlags holds the flags that rules, lint and test share.
type configFlags struct {
	callFlags
	dir  string
	json bool
}

func (f *configFlags) define(flags *flag.FlagSet) {
	f.defineFiles(flags)
	flags.StringVar(&f.dir, "cwd", ".", "read the files that apply in `DIR`")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
}

// onConfigFiles defines a command that takes [configFlags], and whose operands are further config files.
func onConfigFiles(run func(*configFlags) error) func(*flag.FlagSet) func([]string) error {
	return func(flags *flag.FlagSet) func([]string) error {
		var f configFlags
		f.define(flags)
		return func(files []string) error {
			f.files = append(f.files, files...)
			return run(&f)
		}
	}
}

// load reads what the hook would in the directory that --cwd names.
func (f *configFlags) load() (*engine.Engine, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	dir, err := system.Abs(f.dir)
	if err == nil {
		_, err = system.Stat(dir + "/")
	}
	if err != nil {
		return nil, err
	}
	return engine.Load(options, dir, dir), nil
}

func pathsOf(files []*config.File) []string {
	paths := []string{}
	for _, file := range files {
		paths = append(paths, system.Native(file.Path))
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
