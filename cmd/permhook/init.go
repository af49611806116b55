package main

import (
	"flag"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/importer"
	"permhook/internal/importer/draft"
	"permhook/internal/setup"
	"permhook/internal/state"
	"permhook/internal/system"
)

func initCommand() command {
	return command{
		name:    "init",
		summary: "Write a starter config, unless there is one",
		define: func(flags *flag.FlagSet) func([]string) error {
			project := flags.Bool("project", false, "write this project's .permhook.jsonc, and trust it")
			imports := flags.Bool("import", false, "include the rules that your hosts already have")
			host := flags.String("host", "", "with --import, take only the rules of `HOST`")
			return func([]string) error {
				scope := setup.User
				if *project {
					scope = setup.Project
				}
				switch {
				case *imports:
					return writeImportedStarter(scope, *host)
				case *host != "":
					return usagef("--host needs --import")
				}
				return writeStarter(scope, setup.Additions{})
			}
		},
	}
}

func writeStarter(scope setup.Scope, more setup.Additions) error {
	site, err := currentSite("")
	if err != nil {
		return err
	}
	path, written, err := site.Init(scope, more)
	shown := plain(system.Native(path))
	switch {
	case err != nil:
		return err
	case written == "":
		printf("%s exists, and was left as it is.\n", shown)
	case scope == setup.Project && len(more.Rules) > 0: // they may have come with the repository
		printf("Wrote %s.\nRead the imported rules, then run `permhook trust` so that its allow rules apply.\n", shown)
	case scope == setup.Project:
		hash := config.Parse(path, []byte(written), config.Project, site.Machine.Getenv).Hash()
		if err := state.Open(site.Machine).Trust(path, hash); err != nil {
			return withHint(err, shown+" was written; run `permhook trust` once that is fixed")
		}
		printf("Wrote and trusted %s.\nRun `permhook trust` after each change to its rules.\n", shown)
	default:
		printf("Wrote %s.\n", shown)
		isRegistered := func(host *setup.Host) bool { return len(site.Scopes(host)) > 0 }
		if !slices.ContainsFunc(setup.Hosts(), isRegistered) {
			printf("Next: permhook install HOST, where HOST is one of %s\n", strings.Join(setup.HostNames(), ", "))
		}
	}
	return nil
}

// writeImportedStarter writes a starter with the rules that the hosts have at the same scope.
func writeImportedStarter(scope setup.Scope, host string) error {
	machine, search, err := searchHere(host)
	if err != nil {
		return err
	}
	site := setup.Site{Machine: machine, Root: search.Root}
	if _, exists := site.ConfigPath(scope); exists {
		warnf("nothing was imported; `permhook import` prints the rules, for you to add")
		return writeStarter(scope, setup.Additions{})
	}
	search.User, search.Project = scope == setup.User, scope == setup.Project
	result, err := importer.Import(machine, importer.Usual(machine, search))
	if err != nil {
		return withHint(err, "nothing was written; fix the file, or name another host with --host")
	}
	starter, err := setup.Starter(scope, additionsFor(result.Config))
	if err != nil {
		return err
	}
	// A config with a bad rule would stop every call.
	problems := config.Parse("the imported config", []byte(starter), config.User, machine.Getenv).Problems
	if len(problems) > 0 {
		return withHint(problems[0], "nothing was written; `permhook import` prints the rules")
	}
	if err := settleTests(result, starter, machine, search.Root); err != nil {
		return err
	}
	warnOfImport(result, true)
	return writeStarter(scope, additionsFor(result.Config))
}

// additionsFor puts imported rules after the presets that allow, and before those that only tighten.
func additionsFor(imported draft.Config) setup.Additions {
	more := setup.Additions{Policies: draft.Lines(imported.Policies), Tests: draft.Lines(imported.Tests)}
	if imported.HasRules() {
		more.Rules = append([]string{"// Imported:"}, draft.Lines(imported.Permissions)...)
	}
	return more
}
