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
		summary: "Deny a pending call, and its session's other pending calls, until that session ends",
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
