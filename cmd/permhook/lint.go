package main

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/lint"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/pathnorm"
)

func lintCommand() command {
	return command{
		name: "lint", args: "[FILE...]", summary: "Find rules that do not do what they seem to",
		define: func(flags *flag.FlagSet) func([]string) error {
			asJSON := flags.Bool("json", false, "print the files and the findings as one JSON object")
			return func(files []string) error { return runLint(files, *asJSON) }
		},
	}
}

func runLint(paths []string, asJSON bool) error {
	machine, err := places.Current()
	if err != nil {
		return err
	}
	findings := []lint.Finding{}
	if len(paths) > 0 {
		findings = append(findings, lint.Config(namedFiles(machine, paths))...)
	} else {
		loaded, err := loadHere(machine)
		if err != nil {
			return err
		}
		findings = slices.Concat(findings, lint.Config(loaded), lint.Approvals(state.Open(machine).Saved(loaded.Root), loaded.Home))
		paths = pathsOf(loaded.Files)
	}
	if asJSON {
		err = printJSON(struct {
			Files    []string       `json:"files"`
			Findings []lint.Finding `json:"findings"`
		}{paths, append([]lint.Finding{}, findings...)})
	} else {
		for _, finding := range findings {
			printf("%s\n", plain(finding.String()))
		}
		if len(paths) == 0 {
			warnf("no config file applies here; `permhook init` writes one")
		}
	}
	if err == nil && len(findings) > 0 {
		return exitCode(1)
	}
	return err
}

func loadHere(machine places.Machine) (*config.Config, error) {
	dir, err := os.Getwd()
	return config.Load(config.Options{Machine: machine, StartDir: dir, Dir: dir, Pinned: state.Open(machine).Trusted, Resolver: new(pathnorm.Resolver)}), err
}

// namedFiles reads each file as what its name and place make it. One that is no layer's is read as --config would.
func namedFiles(machine places.Machine, paths []string) *config.Config {
	var named config.Config
	for _, path := range paths {
		abs, _ := filepath.Abs(path)
		layer := config.User
		switch name := filepath.Base(abs); {
		case filepath.Dir(abs) == machine.ManagedDir():
			layer = config.Managed
		case strings.HasPrefix(name, ".permhook.json") || strings.HasPrefix(name, "opencode.json"):
			layer = config.Project
		}
		named.Files = append(named.Files, config.Read(path, layer, machine.Getenv))
	}
	return &named
}

func pathsOf(files []*config.File) []string {
	paths := []string{}
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return paths
}
