package main

import (
	"flag"

	"permhook/internal/config"
	"permhook/internal/setup"
	"permhook/internal/state"
)

func initCommand() command {
	return command{
		name:    "init",
		summary: "Write a starter config, unless there is one",
		define: func(flags *flag.FlagSet) func([]string) error {
			project := flags.Bool("project", false, "write this project's .permhook.jsonc, and trust it")
			return func([]string) error {
				if *project {
					return writeStarter(setup.Project)
				}
				return writeStarter(setup.User)
			}
		},
	}
}

func writeStarter(scope setup.Scope) error {
	site, err := currentSite("")
	if err != nil {
		return err
	}
	path, written, err := site.Init(scope)
	switch {
	case err != nil:
		return err
	case written == "":
		printf("%s exists, and was left as it is.\n", plain(path))
	case scope == setup.Project:
		hash := config.Parse(path, []byte(written), config.Project, site.Machine.Getenv).Hash()
		if err := state.Open(site.Machine).Trust(path, hash); err != nil {
			return withHint(err, path+" was written; run `permhook trust` once that is mended")
		}
		printf("Wrote and trusted %s.\nRun `permhook trust` after each change to its rules.\n", plain(path))
	default:
		printf("Wrote %s.\nNext, if you have not yet: permhook install HOST\n", plain(path))
	}
	return nil
}
