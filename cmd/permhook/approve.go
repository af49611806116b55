package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"

	"permhook/internal/places"
	"permhook/internal/state"
)

func approveCommand() command {
	return command{
		name:    "approve",
		args:    "[ID]",
		summary: "Let a pending call through; with no ID, go through the pending calls",
		define: func(flags *flag.FlagSet) func([]string) error {
			always := flags.Bool("always", false, "save narrow allow rules for the call's project")
			return func(args []string) error {
				if *always {
					return answerAsk(args, approveAlways)
				}
				return answerAsk(args, approveOnce)
			}
		},
	}
}

// An answer is what a person does about a pending ask.
type answer func(store *state.Store, ask *state.Ask) error

// answerAsk gives an answer to the ask that args name. If they name none, it holds a dialogue.
func answerAsk(args []string, give answer) error {
	if len(args) > 1 {
		return usagef("expected one ID, got %d", len(args))
	}
	store, err := openStore()
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return reviewPending(store)
	}
	asks := slices.DeleteFunc(store.Pending(), func(ask *state.Ask) bool { return ask.ID != args[0] })
	switch len(asks) {
	case 0:
		err = fmt.Errorf("no pending call has the ID %q: it may have been answered, or be over an hour old", args[0])
		return withHint(err, "`permhook approvals` lists the pending calls")
	case 1:
		return give(store, asks[0])
	default:
		return withHint(fmt.Errorf("several pending calls have the ID %q", args[0]), "run `permhook approve` with no ID")
	}
}

func openStore() (*state.Store, error) {
	machine, err := places.Current()
	if err != nil {
		return nil, err
	}
	return state.Open(machine), nil
}

func approveOnce(store *state.Store, ask *state.Ask) error {
	if err := store.ApproveOnce(ask); err != nil {
		return fmt.Errorf("cannot approve %s: %w", ask.ID, err)
	}
	printf("Approved once: %s\nAsk the agent to make the same call again within an hour.\n", describeCall(&ask.Entry))
	return nil
}

func approveAlways(store *state.Store, ask *state.Ask) error {
	saved, err := store.ApproveAlways(ask)
	if errors.Is(err, state.ErrOnceOnly) {
		err = fmt.Errorf("%s can be approved once, never always: %s", ask.ID, ask.OnceOnly)
		return withHint(err, "run `permhook approve "+ask.ID+"`")
	} else if err != nil {
		return fmt.Errorf("cannot approve %s: %w", ask.ID, err)
	}
	printf("Saved for %s:\n", plain(ask.Project))
	for _, approval := range saved {
		printApproval(approval)
	}
	printf("To take a rule back: permhook approvals revoke ID\n")
	return nil
}
