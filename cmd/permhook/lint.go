package main

import (
	pathpkg "path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/lint"
	"permhook/internal/places"
	"permhook/internal/system"
)

func lintCommand() command {
	return command{
		name: "lint", args: "[FILE...]", summary: "Find rules that do not do what they seem to",
		define: onConfigFiles(runLint),
	}
}

func runLint(f *configFlags) error {
	e, err := f.load()
	if err != nil {
		return err
	}
	loaded, saved := e.Config, e.Store.Saved(e.Config.Root)
	if len(f.files) > 0 {
		loaded = &config.Config{Root: loaded.Root, Home: loaded.Home, Files: namedFiles(e.Machine, f)}
		saved = nil
	}
	findings := slices.Concat(lint.Config(loaded), lint.Approvals(saved, loaded.Home))
	if f.json {
		return failIf(len(findings) > 0, printJSON(struct {
			Files    []string       `json:"files"`
			Findings []lint.Finding `json:"findings"`
		}{pathsOf(loaded.Files), append([]lint.Finding{}, findings...)}))
	}
	for _, finding := range findings {
		printf("%s\n", plain(finding.String()))
	}
	if len(loaded.Files) == 0 {
		warnf("no config file applies here; `permhook init` writes one")
	}
	return failIf(len(findings) > 0, nil)
}

// namedFiles reads just the files named.
func namedFiles(machine places.Machine, f *configFlags) []*config.File {
	var files []*config.File
	for _, path := range f.files {
		file := config.Read(path, layerOf(machine, path), machine.Getenv)
		file.Trusted = true
		if file.Layer == config.User && !isUsersConfig(machine, path) {
			file.Layer = config.Project // it may hold settings, as under --config, but no project comes after it
		}
		files = append(files, file)
	}
	if f.policy != "" {
		files = append(files, config.Read(f.policy, config.Managed, machine.Getenv))
	}
	return files
}

// layerOf returns the layer in which the hook would read a file of this name and place.
func layerOf(machine places.Machine, path string) config.Layer {
	abs, _ := system.Abs(path)
	switch name := pathpkg.Base(abs); {
	case pathpkg.Dir(abs) == machine.ManagedDir():
		return config.Managed
	case strings.HasPrefix(name, ".permhook.") || strings.HasPrefix(name, "opencode.json"):
		return config.Project
	}
	return config.User
}

// isUsersConfig reports whether a file is the user's config, or what that links to.
func isUsersConfig(machine places.Machine, path string) bool {
	named, _ := system.Stat(path)
	return slices.ContainsFunc([]string{"/config.jsonc", "/config.json"}, func(name string) bool {
		own, _ := system.Stat(machine.ConfigDir() + name)
		return system.SameFile(named, own)
	})
}
