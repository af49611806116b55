package main

import (
	"flag"
	"os"
	"strings"
	"time"

	"permhook/internal/history"
	"permhook/rules"
)

func statsCommand() command {
	return command{
		name:    "stats",
		summary: "Count the recorded calls by outcome, and show what stopped most",
		define: func(flags *flag.FlagSet) func([]string) error {
			filter := defineFilter(flags)
			limit := flags.Uint("limit", 5, "list at most `N` rules, commands and risks (default 5)")
			asJSON := flags.Bool("json", false, "print one JSON object")
			return func([]string) error {
				store, err := openStore()
				if err != nil {
					return err
				}
				entries, err := readWholeJournal(store, filter)
				if err != nil {
					return err
				}
				stats := history.Count(entries, *limit)
				if *asJSON {
					return printJSON(stats)
				}
				printStats(&stats)
				return nil
			}
		},
	}
}

func printStats(s *history.Stats) {
	if s.Calls == 0 {
		printf("No call is recorded.\n")
		return
	}
	const minutes = "2006-01-02 15:04"
	when := func(t time.Time) string { return t.Local().Format(minutes) }
	printf("%s, from %s to %s\n\n", count(s.Calls, "call"), when(s.First), when(s.Last))
	if s.Observed == s.Calls {
		printf("Nothing was enforced: the hook only observed. This is what it would have done.\n\n")
	} else if s.Observed > 0 {
		printf("Only observed, and not enforced: %s. They count as what the hook would have done.\n\n",
			count(s.Observed, "call"))
	}
	printOutcome(rules.Allow, s.Outcomes.Allow, s.Calls)
	printOutcome(rules.Pass, s.Outcomes.Pass, s.Calls)
	printOutcome(rules.Ask, s.Outcomes.Ask, s.Calls)
	printOutcome(rules.Deny, s.Outcomes.Deny, s.Calls)
	printf("\nPrompts: %d saved, %d added.\n", s.PromptsSaved, s.PromptsAdded)
	printStops("Rules that stopped most", s.Rules)
	printStops("Commands that stopped most", s.Commands)
	printStops("Risks that stopped most", s.Risks)
}

func printOutcome(effect rules.Effect, calls, all int) {
	const width = 30
	percent := 100 * float64(calls) / float64(all)
	printf("  %s %6d %5.1f%%%s\n", effectColumn(effect), calls, percent, bar(effect, calls, all, width))
}

func printStops(heading string, stops []history.Stop) {
	const width = 10
	if len(stops) > 0 {
		printf("\n%s:\n", heading)
	}
	for _, stop := range stops {
		effect, name := rules.Ask, describeRule(stop.Name, stop.Source)
		if stop.Denied > stop.Asked {
			effect = rules.Deny
		}
		printf("%6d%s  %s\n", stop.Count, bar(effect, stop.Count, stops[0].Count, width), plain(name))
	}
}

// bar draws a part of a whole, after a gap. Any part above nothing shows. Off a terminal there is no bar.
func bar(effect rules.Effect, part, whole, width int) string {
	if !isTerminal(os.Stdout) {
		return ""
	}
	length := (part*width + whole - 1) / whole
	return "  " + paint(effect, strings.Repeat("█", length)) + strings.Repeat(" ", width-length)
}
