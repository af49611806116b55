package main

import (
	"flag"
	"os"

	"permhook/internal/engine"
	"permhook/internal/history"
	"permhook/internal/state"
)

func replayCommand() command {
	return command{
		name:    "replay",
		summary: "Show the recorded calls that a changed config would decide differently",
		define: func(flags *flag.FlagSet) func([]string) error {
			past := definePast(flags)
			asJSON := flags.Bool("json", false, "print one JSON object")
			return func([]string) error {
				entries, o, err := past.read()
				if err != nil {
					return err
				}
				comparison := history.Replay(entries, o)
				if *asJSON {
					return printJSON(comparison)
				}
				printComparison(comparison)
				return nil
			}
		},
	}
}

// A past is the recorded calls that a command works on, and the files to judge them by.
type past struct {
	callFlags
	filter *history.Filter
}

func definePast(flags *flag.FlagSet) *past {
	p := &past{filter: defineFilter(flags)}
	flags.Var(&p.files, "config", "judge by `FILE` in place of the user's and the project's (repeatable)")
	flags.StringVar(&p.policy, "policy", "", "use `FILE` as a managed file too")
	return p
}

// read fails if a file that applies here has an error, which would otherwise decide every call.
func (p *past) read() ([]*state.Entry, engine.Options, error) {
	o, err := p.options()
	if err != nil {
		return nil, o, err
	}
	dir, err := os.Getwd()
	if err != nil {
		return nil, o, err
	}
	for _, problem := range engine.Load(o, dir, dir).Config.Problems() {
		if problem.Effect().Restricts() {
			return nil, o, problem
		}
	}
	journal := o.Store.Journal()
	defer journal.Close()
	entries := readJournal(journal, p.filter)
	return entries, o, journal.Err
}

func printComparison(c history.Comparison) {
	for i, change := range c.Changes {
		if i == 0 || change.Loosened != c.Changes[i-1].Loosened {
			printf("%s:\n", map[bool]string{true: "Loosened", false: "Tightened"}[change.Loosened])
		}
		printf("  %s -> %s  %s\n", effectColumn(change.Was), effectColumn(change.Now), describeCall(change.Call))
		detail := count(change.Count, "call") + " in " + change.Call.WorkDir()
		if change.Rule != "" {
			detail += "; now by " + change.Rule + " (" + change.Source + ")"
		}
		if change.Call.Abridged {
			detail += "; judged without its heredoc"
		}
		printf("%18s%s\n", "", plain(detail))
	}
	printf("Replayed %s: %d loosened, %d tightened.\n", count(c.Replayed, "call"), c.Loosened, c.Tightened)
	if c.Skipped > 0 {
		printf("Skipped %s that the journal does not hold whole.\n", count(c.Skipped, "call"))
	}
}
