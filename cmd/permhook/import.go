package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/importer"
	"permhook/internal/importer/draft"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

func importCommand() command {
	return command{
		name: "import", args: "[FILE...]", summary: "Print another agent's rules as a permhook config",
		define: func(flags *flag.FlagSet) func([]string) error {
			asJSON := flags.Bool("json", false, "print the files, the config and the notes as one JSON object")
			host := flags.String("host", "", "with no file, look only for the rules of `HOST`")
			return func(files []string) error {
				if *host != "" && len(files) > 0 {
					return usagef("give --host or files, not both")
				}
				return runImport(files, *host, *asJSON)
			}
		},
	}
}

func runImport(files []string, host string, asJSON bool) error {
	machine, search, err := searchHere(host)
	if err != nil {
		return err
	}
	usual := len(files) == 0
	if usual {
		search.User, search.Project = true, true
		files = importer.Usual(machine, search)
	}
	if len(files) == 0 {
		return withHint(errors.New("found no settings with a host's rules, in your home directory or in this project"),
			"name the file: permhook import FILE")
	}
	result, err := importer.Import(machine, files)
	if err != nil {
		return err
	}
	if err := settleTests(result, result.Config.String(), machine, search.Root); err != nil {
		return err
	}
	if asJSON {
		return printJSON(result)
	}
	warnOfImport(result, usual)
	if usual && len(files) > 1 && result.Config.HasRules() {
		warnf("hint: save this as the project's .permhook.jsonc; " +
			"for a config that holds in every project, import the user's file alone")
	}
	_, err = fmt.Fprint(os.Stdout, result.Config)
	return err
}

// searchHere starts a search for the rules of a host, or of all hosts, in the working directory.
func searchHere(host string) (places.Machine, importer.Search, error) {
	search := importer.Search{Host: hook.Host(host)}
	machine, err := places.Current()
	if err != nil {
		return machine, search, err
	}
	if host != "" && !importer.Reads(search.Host) {
		return machine, search, usagef("cannot import from %q: the hosts are claude, codex, cursor and gemini", host)
	}
	search.Dir, err = system.Getwd()
	search.Root = pathnorm.Root(search.Dir, machine.Home, nil)
	return machine, search, err
}

func warnOfImport(result *importer.Result, namesFiles bool) {
	if namesFiles {
		for _, file := range result.Files {
			warnf("read %s", plain(file))
		}
	}
	for _, remark := range result.Remarks() {
		warnf("%s", plain(remark))
	}
	if !result.Config.HasRules() {
		warnf("there are no rules to import")
	}
}

// settleTests runs an import's tests under the config that is to hold them, as `permhook test` would in a project.
func settleTests(result *importer.Result, configText string, machine places.Machine, root string) error {
	if len(result.Config.Tests) == 0 {
		return nil
	}
	file, err := system.CreateTemp("", "permhook-*.jsonc")
	if err != nil {
		return err
	}
	defer system.Remove(file.Name())
	_, err = file.WriteString(configText)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	options := engine.Options{Machine: machine, Store: state.Open(machine), Files: []string{file.Name()}}
	return result.SettleTests(func(test draft.Test) (rules.Effect, error) {
		ran, err := runTest(options, root, config.Test{Action: test.Action, Resource: test.Resource})
		if err != nil {
			return rules.Deny, err
		}
		return ran.Decision, nil
	})
}
