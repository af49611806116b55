package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"permhook/internal/claude"
	"permhook/internal/places"
	"permhook/pathnorm"
)

func importCommand() command {
	return command{
		name: "import", args: "[FILE...]", summary: "Print Claude Code's settings as a permhook config",
		define: func(flags *flag.FlagSet) func([]string) error {
			asJSON := flags.Bool("json", false, "print the files, the config and the notes as one JSON object")
			return func(files []string) error { return runImport(files, *asJSON) }
		},
	}
}

func runImport(files []string, asJSON bool) error {
	machine, err := places.Current()
	if err != nil {
		return err
	}
	usual := len(files) == 0
	if usual {
		if files, err = usualSettings(machine); err != nil {
			return err
		}
	}
	result, err := claude.Import(machine, files)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(struct {
			Files  []string      `json:"files"`
			Config claude.Config `json:"config"`
			Notes  []claude.Note `json:"notes"`
		}{files, result.Config, append([]claude.Note{}, result.Notes...)})
	}
	if usual {
		for _, file := range files {
			warnf("read %s", plain(file))
		}
	}
	for _, note := range result.Notes {
		warnf("%s", plain(note.String()))
	}
	if len(result.Config.Permissions)+len(result.Config.Policies) == 0 {
		warnf("there are no rules to import")
	} else if usual && len(files) > 1 {
		warnf("hint: save this as the project's .permhook.jsonc; for a config that holds in every project, import the user's file alone")
	}
	_, err = fmt.Fprint(os.Stdout, result.Config)
	return err
}

func usualSettings(machine places.Machine) ([]string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	files := claude.Usual(machine, pathnorm.Root(dir, machine.Home, nil), dir)
	if len(files) == 0 {
		return nil, withHint(errors.New("found no settings of Claude Code's, in "+machine.ClaudeDir()+" or in this project"), "name the file: permhook import FILE")
	}
	return files, nil
}
