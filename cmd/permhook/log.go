package main

import (
	"cmp"
	"flag"
	"slices"
	"strconv"
	"strings"
	"time"

	"permhook/internal/history"
	"permhook/internal/places"
	"permhook/internal/session"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/rules"
)

const followInterval = 200 * time.Millisecond

func logCommand() command {
	return command{
		name:    "log",
		summary: "Show the journal of calls and their outcomes, oldest first",
		define: func(flags *flag.FlagSet) func([]string) error {
			filter := defineFilter(flags)
			flags.Func("outcome", "only calls with this `OUTCOME`: deny, ask, pass or allow; may be a list",
				filter.AddOutcomes)
			last := flags.Uint("last", 0, "only the last `N` calls")
			follow := flags.Bool("follow", false, "keep printing calls as they come")
			asJSON := flags.Bool("json", false, "print one JSON object per call")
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
	flags.Func("since", "only calls from this `TIME` on: an age (30m, 2h, 7d) or a date (2006-01-02 15:04)",
		setTime(&filter.Since))
	flags.Func("until", "only calls before this `TIME`", setTime(&filter.Until))
	return filter
}

func setTime(t *time.Time) func(text string) error {
	return func(text string) (err error) {
		*t, err = history.ParseTime(text, time.Now())
		return err
	}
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

// readWholeJournal returns the calls that a filter selects, without the later events.
func readWholeJournal(store *state.Store, filter *history.Filter) ([]*state.Entry, error) {
	journal := store.Journal()
	defer journal.Close()
	entries := slices.DeleteFunc(readJournal(journal, filter), func(e *state.Entry) bool { return !e.IsCall() })
	return entries, journal.Err
}

// readJournal reads on in the journal, and warns of the lines that it has to pass over.
func readJournal(journal *state.Journal, filter *history.Filter) []*state.Entry {
	before := journal.Skipped
	entries := slices.DeleteFunc(journal.ReadOn(), func(e *state.Entry) bool { return !filter.Selects(e) })
	if n := journal.Skipped - before; n > 0 {
		warnf("skipped %s of the journal: damaged, or written by a newer permhook", count(n, "line"))
	}
	return entries
}

// printEntry shows a call on one line. Below it go its risks, and what stopped it, if there is any of either.
func printEntry(e *state.Entry) error {
	host := e.Host
	if e.IsConfined() {
		host = state.ConfinedTool
	}
	outcome, what := effectColumn(history.Effect(e.Decision)), describeCall(e)
	if !e.IsCall() {
		outcome, what = "mask ", describeMasking(e)
	}
	project := plain(system.Native(e.Project))
	printf("%s  %s  %-8s  %s  %s\n", e.Time.Local().Format(time.DateTime), outcome, plain(host), project, what)
	if details := detailsOf(e); len(details) > 0 {
		printf("%*s%s\n", len(time.DateTime)+2, "", paint(rules.Pass, plain(strings.Join(details, "; "))))
	}
	return nil
}

func detailsOf(e *state.Entry) []string {
	var details []string
	effect := history.Effect(e.Decision)
	if effect.Restricts() || e.ID != "" {
		details = append(details, describeRule(e.Rule, e.Source))
	}
	if risks := e.Risks(); len(risks) > 0 {
		details = append(details, "risk "+strings.Join(risks, ", "))
	}
	switch {
	case e.Observed:
		details = append(details, "observed, not enforced")
	case e.IsConfined():
		details = append(details, "refused to a confined program")
	case e.Unattended:
		details = append(details, "refused, with nobody there to ask")
	case e.Held && e.ID != "":
		details = append(details, "held as "+e.ID)
	case effect == rules.Ask && e.ID != "":
		details = append(details, "asked as "+e.ID)
	}
	return details
}

func describeRule(rule, source string) string {
	if source == "" {
		return rule
	}
	return rule + " (" + source + ")"
}

// describeCall says on one line what a call was to do.
func describeCall(e *state.Entry) string {
	var parts []string
	for _, request := range e.Requests {
		switch {
		case request.Resource == "*":
			parts = append(parts, request.Action)
		case !request.Implied:
			parts = append(parts, cmp.Or(string(session.ShellOf(request)), request.Action)+" "+request.Resource)
		}
	}
	if len(parts) == 0 {
		return plain(e.Tool)
	}
	return plain(strings.Join(parts, ", "))
}

func describeMasking(e *state.Entry) string {
	if e.Withheld != "" {
		return plain("withheld the output of " + e.Tool + ": " + e.Withheld)
	}
	return plain(strings.Join(e.Secrets, ", ") + " in the output of " + e.Tool)
}

// count gives a number with its noun: "1 call", "2 calls".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
