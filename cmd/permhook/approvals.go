package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"time"

	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/rules"
)

func approvalsCommand() command {
	return command{
		name:    "approvals",
		args:    "[list | revoke ID...]",
		summary: "List the pending calls, saved approvals and rejections, or revoke an answer",
		define: func(flags *flag.FlagSet) func([]string) error {
			asJSON := flags.Bool("json", false, "print the list as one JSON object")
			return func(args []string) error { return runApprovals(args, *asJSON) }
		},
	}
}

func runApprovals(args []string, asJSON bool) error {
	store, err := openStore()
	if err != nil {
		return err
	}
	if len(args) > 1 && args[0] == "revoke" {
		return revoke(store, args[1:])
	}
	if len(args) > 0 && !slices.Equal(args, []string{"list"}) {
		return usagef("expected `list` or `revoke ID...`")
	}
	store.PruneApprovals()
	for _, place := range store.UnreadApprovals() {
		warnf("%s: skipped an approval that is damaged, edited, or written by a newer permhook", plain(place))
	}
	if asJSON {
		return printApprovalsJSON(store)
	}
	listApprovals(store)
	return nil
}

func listApprovals(store *state.Store) {
	pending, saved := store.Pending(), store.AllSaved()
	if len(pending) == 0 {
		printf("No call is pending.\n\n")
	} else {
		printf("Pending, for `permhook approve [--always] ID` or `permhook reject ID`:\n\n")
	}
	for _, ask := range pending {
		printAsk(ask)
		printf("\n")
	}
	if len(saved) == 0 {
		printf("No approval is saved.\n")
	}
	for i, approval := range saved {
		if i == 0 || saved[i-1].Project != approval.Project {
			printf("Saved for %s:\n", plain(system.Native(approval.Project)))
		}
		printApproval(approval)
	}
	listRejections(store.Rejections())
}

func listRejections(rejected []state.Entry) {
	if len(rejected) > 0 {
		printf("\nRejected, each for its host session:\n")
	}
	for i := range rejected {
		entry := &rejected[i]
		printf("  %s  %s", plain(entry.ID), entry.Time.Local().Format(time.DateTime))
		if entry.Host != "" {
			printf("  %s  %s", plain(entry.Host), describeCall(entry))
		}
		printf("\n")
	}
}

func printApprovalsJSON(store *state.Store) error {
	type pendingCall struct {
		state.Entry
		Reason   string        `json:"reason"`
		Always   []state.Grant `json:"always,omitempty"`
		OnceOnly string        `json:"once_only,omitempty"`
	}
	list := struct {
		Pending  []pendingCall    `json:"pending"`
		Saved    []state.Approval `json:"saved"`
		Rejected []state.Entry    `json:"rejected,omitempty"`
	}{[]pendingCall{}, append([]state.Approval{}, store.AllSaved()...), store.Rejections()}
	for _, ask := range store.Pending() {
		list.Pending = append(list.Pending, pendingCall{ask.Entry, ask.Reason, ask.Always, ask.OnceOnly})
	}
	return printJSON(list)
}

// printAsk shows all that a person needs to answer an ask.
func printAsk(ask *state.Ask) {
	printf("%s  %s\n", paint(rules.Ask, plain(ask.ID)), describeOrigin(ask))
	for _, detail := range askDetails(ask) {
		printf("  %-7s %s\n", detail.label+":", detail.text)
	}
}

func describeOrigin(ask *state.Ask) string {
	age := time.Since(ask.Time).Round(time.Second)
	dir := system.Native(ask.WorkDir())
	return fmt.Sprintf("%s ago, from %s (%s) in %s", age, plain(ask.Host), plain(ask.Agent), plain(dir))
}

// An askDetail is one labelled fact about an ask. Its text is fit for a terminal.
type askDetail struct{ label, text string }

func askDetails(ask *state.Ask) []askDetail {
	details := []askDetail{{"call", describeCall(&ask.Entry)}}
	if ask.Arguments != "" {
		details = append(details, askDetail{"with", plain(ask.Arguments)})
	}
	if ask.Abridged || ask.Cut || ask.Masked {
		const note = "part of the call is not stored; read it in the agent before you approve"
		details = append(details, askDetail{"note", note})
	}
	details = append(details, askDetail{"why", plain(ask.Reason)})
	for _, grant := range ask.Always {
		details = append(details, askDetail{"always", describeGrant(grant, grant.Terms())})
	}
	if len(ask.Always) == 0 {
		details = append(details, askDetail{"always", "not offered: " + plain(ask.OnceOnly)})
	}
	return details
}

func printApproval(a state.Approval) {
	printf("  %s  %s\n", plain(a.ID), describeGrant(a.Grant, a.Terms()))
}

func describeGrant(g state.Grant, terms string) string {
	text := "allow " + plain(g.Action) + " " + strconv.Quote(g.Resource)
	if g.Exact {
		text += " (exactly)"
	}
	if terms != "" {
		text += ", " + plain(terms)
	}
	return text
}

// revoke takes back saved approvals, unspent one-time approvals and rejections.
func revoke(store *state.Store, ids []string) error {
	for _, id := range ids {
		if err := revokeOne(store, id); err != nil {
			return err
		}
	}
	return nil
}

func revokeOne(store *state.Store, id string) error {
	for _, saved := range store.AllSaved() {
		if saved.ID != id {
			continue
		}
		if err := store.Revoke(saved); err != nil {
			return err
		}
		printf("Revoked for %s: %s\n", plain(system.Native(saved.Project)), describeGrant(saved.Grant, saved.Terms()))
		return nil
	}
	found, err := store.Withdraw(id)
	if err != nil {
		return err
	}
	if !found {
		err = fmt.Errorf("no approval or rejection has the ID %q", id)
		return withHint(err, "`permhook approvals` lists the saved approvals")
	}
	printf("Took back the answer to %s.\n", plain(id))
	return nil
}
