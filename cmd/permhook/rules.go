package main

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"

	"permhook/rules"
)

func rulesCommand() command {
	return command{
		name: "rules", summary: "List the rules that apply here, in order, each with its source",
		define: func(flags *flag.FlagSet) func([]string) error {
			var f configFlags
			f.define(flags)
			agent := flags.String("agent", "build", "list the rules of the agent `NAME`")
			all := flags.Bool("all", false, "list each preset in full, on a terminal too")
			return func([]string) error { return runRules(&f, rules.Agent(*agent), *all) }
		},
	}
}

func runRules(f *configFlags, agent string, inFull bool) error {
	e, err := f.load()
	if err != nil {
		return err
	}
	listing := listRules(e, agent, inFull || f.json || !isTerminal(os.Stdout))
	if f.json {
		err = printJSON(listing)
	} else {
		listing.print()
	}
	return failIf(len(listing.Errors) > 0, err)
}

func (all ruleListing) print() {
	printf("Rules for the agent %s. The last match wins.\n", plain(all.Agent))
	printRules("", all.Rules)
	printRules("\nFrom untrusted files, which only tighten until `permhook trust`.\n", all.Untrusted)
	printRules("\nSaved approvals, which turn an ask into allow.\n", all.Approvals)
	printRules("\nManaged rules, which only tighten.\n", all.Managed)
	printRules("\nPolicies, which no rule overrides. An allow only cancels an earlier policy.\n", all.Policies)
	warnOf(all.Errors)
}

func printRules(heading string, list []listedRule) {
	const widest = 40 // one long pattern should not push every source off the screen
	actionWidth, patternWidth := 0, 0
	for _, r := range list {
		actionWidth = min(max(actionWidth, len(r.Action)), widest)
		patternWidth = min(max(patternWidth, len(r.pattern())), widest)
	}
	for _, r := range list {
		line := fmt.Sprintf("%-*s  %-*s  %s", actionWidth, r.Action, patternWidth, r.pattern(), r.Source)
		if r.Limit != "" {
			line += ", " + r.Limit
		}
		printf("%s  %s  %s\n", heading, effectColumn(r.Effect), plain(line))
		heading = ""
	}
}

func (r listedRule) pattern() string {
	switch {
	case r.folded:
		return r.Preset
	case r.Risk != nil:
		return "risk " + strings.Join(r.Risk, ",")
	case r.Glob != "":
		return "glob " + strconv.Quote(r.Glob)
	}
	return strconv.Quote(r.Resource)
}
