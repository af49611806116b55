package main

import (
	"errors"
	"flag"
	"fmt"
	"path"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/pathnorm"
)

func trustCommand() command {
	return command{
		name: "trust", args: "[FILE...]", summary: "Trust this project's config files, so that their allow rules apply",
		define: func(flags *flag.FlagSet) func([]string) error {
			revoke := flags.Bool("revoke", false, "stop trusting the files")
			return func(names []string) error { return runTrust(names, *revoke) }
		},
	}
}

func runTrust(names []string, revoke bool) error {
	o, err := new(callFlags).options()
	if err != nil {
		return err
	}
	dir, err := system.Getwd()
	if err != nil {
		return err
	}
	e := engine.Load(o, dir, dir)
	var files []*config.File
	for _, name := range names {
		name = system.InnerFrom(dir, name)
		// A pin is by the path that the hook finds: a real directory, and the name in it.
		parent, err := new(pathnorm.Resolver).Resolve(dir, path.Dir(name))
		if err != nil {
			return err
		}
		files = append(files, config.Read(path.Join(parent, path.Base(name)), config.Project, o.Machine.Getenv))
	}
	for _, file := range e.Config.Files {
		if file.Layer == config.Project && len(names) == 0 {
			files = append(files, file)
		}
	}
	switch {
	case len(files) == 0:
		return withHint(fmt.Errorf("no project config file applies in %s", system.Native(dir)),
			"`permhook init --project` writes one")
	case revoke:
		return untrust(e.Store, files, func() *config.Config { return engine.Load(o, dir, dir).Config })
	}
	return trust(e.Store, files)
}

func trust(store *state.Store, files []*config.File) error {
	for _, file := range files {
		for _, problem := range file.Problems {
			if problem.Effect().Restricts() {
				return withHint(problem, "nothing was trusted: fix the file, then run `permhook trust` again")
			}
		}
	}
	for _, file := range files {
		if err := store.Trust(file.Path, file.Hash()); err != nil {
			return err
		}
		printf("Trusted %s\n", plain(system.Native(file.Path)))
	}
	printf("`permhook rules` lists what now applies. Trust lapses when a file's rules change.\n")
	return nil
}

func untrust(store *state.Store, files []*config.File, reload func() *config.Config) error {
	revoked := map[string]bool{}
	for _, file := range files {
		found, err := store.Untrust(file.Path)
		if err != nil {
			return err
		}
		revoked[file.Path] = true
		if found {
			printf("No longer trusted: %s\n", plain(system.Native(file.Path)))
		} else {
			printf("Was not trusted: %s\n", plain(system.Native(file.Path)))
		}
	}
	for _, file := range reload().Files {
		if revoked[file.Path] && file.Trusted && file.Layer == config.Project {
			return withHint(errors.New(system.Native(file.Path)+" is still trusted"),
				`take its project out of the "trust" setting`)
		}
	}
	return nil
}
