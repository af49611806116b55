package main

import (
	"flag"

	"permhook/internal/engine"
	"permhook/internal/history"
	"permhook/internal/state"
	"permhook/internal/system"
)

func replayCommand() command {
	return command{
		name:    "replay",
		summary: "Show the recorded calls that a changed config would decide differently",
		define: func(flags *flag.FlagSet) func([]string) error {
			recorded := defineRecordedCalls(flags)
			asJSON := flags.Bool("json", false, "print one JSON object")
			return func([]string) error {
				entries, o, err := recorded.read()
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

// recordedCalls holds the flags that say which calls a command works on, and which files to judge them by.
type recordedCalls struct {
	callFlags
	filter *history.Filter
}

func defineRecordedCalls(flags *flag.FlagSet) *recordedCalls {
	r := &recordedCalls{filter: defineFilter(flags)}
	flags.Var(&r.files, "config", "use `FILE` instead of the user's and the project's config (repeatable)")
	flags.StringVar(&r.policy, "policy", "", "add `FILE` as a managed config file")
	return r
}

// read fails if a file that applies here has an error, which would otherwise decide every call.
func (r *recordedCalls) read() ([]*state.Entry, engine.Options, error) {
	o, err := r.options()
	if err != nil {
		return nil, o, err
	}
	dir, err := system.Getwd()
	if err != nil {
		return nil, o, err
	}
	for _, problem := range engine.Load(o, dir, dir).Config.Problems() {
		if problem.Effect().Restricts() {
			return nil, o, problem
		}
	}
	entries, err := readWholeJournal(o.Store, r.filter)
	return entries, o, err
}

func printComparison(c history.Comparison) {
	heading := ""
	for _, change := range c.Changes {
		if heading != headingOf(change) {
			heading = headingOf(change)
			printf("%s:\n", heading)
		}
		printChangedCall(change)
	}
	printf("Replayed %s: %d loosened, %d tightened.\n", count(c.Replayed, "call"), c.Loosened, c.Tightened)
	for _, skipped := range c.Unjudged {
		printf("Skipped %s that cannot be judged again: %s. The latest: %s\n",
			count(skipped.Count, "call"), skipped.Why, describeCall(skipped.Call))
	}
}

func headingOf(change history.Change) string {
	if change.Loosened {
		return "Loosened"
	}
	return "Tightened"
}

func printChangedCall(change history.Change) {
	printf("  %s -> %s  %s\n", effectColumn(change.Was), effectColumn(change.Now), describeCall(change.Call))
	detail := count(change.Count, "call") + " in " + system.Native(change.Call.WorkDir())
	if change.Rule != "" {
		detail += "; now by " + describeRule(change.Rule, change.Source)
	}
	if change.Call.Abridged {
		detail += "; judged without its heredoc"
	}
	printf("%18s%s\n", "", plain(detail))
}
