package main

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"time"

	"permhook/internal/history"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/rules"
)

const followInterval = 200 * time.Millisecond

func logCommand() command {
	return command{
		name:    "log",
		summary: "Show the journal of calls and their outcomes, oldest first",
		define: func(flags *flag.FlagSet) func([]string) error {
			filter := defineFilter(flags)
			flags.Func("outcome", "only calls with this `OUTCOME`: deny, ask, pass or allow; may be a list", filter.AddOutcomes)
			last := flags.Uint("last", 0, "only the last `N` calls")
			follow := flags.Bool("follow", false, "keep printing calls as they come")
			asJSON := flags.Bool("json", false, "print one JSON object a call")
			return func([]string) error {
				show := printEntry
				if *asJSON {
					show = printJSON
				}
				return showLog(filter, *last, *follow, show)
			}
		},
	}
}

// defineFilter declares the flags that select entries of the journal.
func defineFilter(flags *flag.FlagSet) *history.Filter {
	filter := new(history.Filter)
	flags.Func("project", "only calls in the project of `DIR`, or in projects below it", func(dir string) error {
		machine, err := places.Current()
		if err != nil {
			return err
		}
		return filter.SetDir(dir, machine.Home)
	})
	flags.Func("since", "only calls from this `TIME` on: an age (30m, 2h, 7d) or a date (2006-01-02 15:04)", func(text string) (err error) {
		filter.Since, err = history.ParseTime(text, time.Now())
		return err
	})
	flags.Func("until", "only calls before this `TIME`", func(text string) (err error) {
		filter.Until, err = history.ParseTime(text, time.Now())
		return err
	})
	return filter
}

func showLog(filter *history.Filter, last uint, follow bool, show func(*state.Entry) error) error {
	store, err := openStore()
	if err != nil {
		return err
	}
	journal := store.Journal()
	defer journal.Close()
	entries := readJournal(journal, filter)
	if last > 0 && uint(len(entries)) > last {
		entries = entries[uint(len(entries))-last:]
	}
	for {
		for _, entry := range entries {
			if err := show(entry); err != nil {
				return err
			}
		}
		if !follow || journal.Err != nil {
			return journal.Err
		}
		time.Sleep(followInterval)
		entries = readJournal(journal, filter)
	}
}

// readJournal reads on in the journal, and warns of the lines that it has to pass over.
func readJournal(journal *state.Journal, filter *history.Filter) []*state.Entry {
	before := journal.Skipped
	entries := slices.DeleteFunc(slices.Collect(journal.Entries()), func(e *state.Entry) bool { return !filter.Selects(e) })
	if n := journal.Skipped - before; n > 0 {
		warnf("passed over %s of the journal: damaged, or written by a newer permhook", count(n, "line"))
	}
	return entries
}

// printEntry shows a call on one line, and below it what stopped it, if anything did.
func printEntry(e *state.Entry) error {
	effect := history.Effect(e.Decision)
	printf("%s  %s  %-8s  %s  %s\n", e.Time.Local().Format(time.DateTime), effectColumn(effect), plain(e.Host), plain(e.Project), describeCall(e))
	if !effect.Restricts() && e.ID == "" {
		return nil
	}
	detail := e.Rule
	if e.Source != "" {
		detail += " (" + e.Source + ")"
	}
	if e.Held {
		detail += "; held as " + e.ID
	} else if effect == rules.Ask && e.ID != "" {
		detail += "; asked as " + e.ID
	}
	printf("%*s%s\n", len(time.DateTime)+2, "", paint(rules.Pass, plain(detail)))
	return nil
}

// describeCall says on one line what a call was to do.
func describeCall(e *state.Entry) string {
	var parts []string
	for _, request := range e.Requests {
		switch {
		case request.Resource == "*":
			parts = append(parts, request.Action)
		case !request.Implied:
			parts = append(parts, request.Action+" "+request.Resource)
		}
	}
	if len(parts) == 0 {
		return plain(e.Tool)
	}
	return plain(strings.Join(parts, ", "))
}

// count gives a number with its noun: "1 call", "2 calls".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
