package main

import (
	"flag"
	"fmt"

	"permhook/internal/state"
)

func rejectCommand() command {
	return command{
		name:    "reject",
		args:    "[ID]",
		summary: "Deny a pending call, and the others pending in its host session, for the rest of that session",
		define: func(*flag.FlagSet) func([]string) error {
			return func(args []string) error { return answerAsk(args, reject) }
		},
	}
}

func reject(store *state.Store, ask *state.Ask) error {
	rejected, err := store.Reject(ask)
	for _, ask := range rejected {
		printf("Rejected %s: %s\n", plain(ask.ID), describeCall(&ask.Entry))
	}
	if err != nil {
		return fmt.Errorf("cannot reject every pending call: %w", err)
	}
	return nil
}
