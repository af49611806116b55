package main

import (
	"bufio"
	"os"
	"slices"
	"strings"

	"permhook/internal/state"
)

// reviewPending shows each pending call, newest first, and asks the person what to do about it.
func reviewPending(store *state.Store) error {
	if !isTerminal(os.Stdin) {
		return withHint(usagef("an ID is needed when there is no terminal"), "`permhook approvals` lists the pending calls")
	}
	asks := store.Pending()
	if len(asks) == 0 {
		printf("No call is pending.\n")
	}
	input := bufio.NewScanner(os.Stdin)
	for _, ask := range slices.Backward(asks) {
		// One answer may settle several asks.
		if !slices.ContainsFunc(store.Pending(), func(a *state.Ask) bool { return a.ID == ask.ID }) {
			continue
		}
		printAsk(ask)
		give, quit := readAnswer(input, len(ask.Always) > 0)
		if quit {
			break
		}
		if give != nil {
			if err := give(store, ask); err != nil {
				return err
			}
		}
		printf("\n")
	}
	return input.Err()
}

// readAnswer prompts until it understands. The answer is nil if the ask is to stay pending.
func readAnswer(input *bufio.Scanner, offerAlways bool) (give answer, quit bool) {
	choices := "[o]nce, [r]eject"
	if offerAlways {
		choices = "[o]nce, [a]lways, [r]eject"
	}
	for printf("%s, [s]kip or [q]uit? ", choices); input.Scan(); printf("Type one of %s, [s]kip or [q]uit: ", choices) {
		switch strings.ToLower(strings.TrimSpace(input.Text())) {
		case "o", "once":
			return approveOnce, false
		case "a", "always":
			if offerAlways {
				return approveAlways, false
			}
		case "r", "reject":
			return reject, false
		case "s", "skip", "":
			return nil, false
		case "q", "quit":
			return nil, true
		}
	}
	printf("\n")
	return nil, true
}
