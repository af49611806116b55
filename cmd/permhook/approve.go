package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"time"

	"permhook/internal/history"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
)

func approveCommand() command {
	return command{
		name:    "approve",
		args:    "[ID]",
		summary: "Allow a pending call; without an ID, review each pending call",
		define: func(flags *flag.FlagSet) func([]string) error {
			var span approvalSpan
			watch := flags.Bool("watch", false, "stay open, show each ask as it comes, and answer it with one key")
			flags.BoolVar(&span.always, "always", false, "save narrow allow rules for the call's project")
			flags.BoolVar(&span.session, "session", false, "save the rules for the call's host session only")
			flags.Func("for", "save the rules for this `DURATION` only (30m, 2h, 7d)", func(text string) (err error) {
				span.length, err = history.ParseLength(text)
				return err
			})
			return func(args []string) error {
				if !*watch {
					return span.run(args)
				}
				if len(args) > 0 || span != (approvalSpan{}) {
					return usagef("--watch takes no ID and no other flag")
				}
				return watchAsks()
			}
		},
	}
}

// An approvalSpan says for how long a person approves. The zero value is for one call.
type approvalSpan struct {
	always, session bool
	length          time.Duration
}

func (span *approvalSpan) run(args []string) error {
	ends := span.session || span.length > 0
	switch {
	case span.always && ends:
		return usagef("--always is permanent, so it cannot be used with --session or --for")
	case ends && len(args) == 0:
		return withHint(usagef("--session and --for need an ID"), listPendingHint)
	case span.always || ends:
		return answerAsk(args, span.save)
	}
	return answerAsk(args, approveOnce)
}

const listPendingHint = "`permhook approvals` lists the pending calls"

// An answer is what a person does about a pending ask.
type answer func(store *state.Store, ask *state.Ask) error

// answerAsk gives an answer to the ask that args name. If they name none, it holds a dialogue.
func answerAsk(args []string, give answer) error {
	if len(args) > 0 && args[0] == "[--always]" { // copied whole from a reason
		return withHint(usagef("the brackets mean that --always may be left out"),
			"run `permhook approve ID` for one call, or `permhook approve --always ID` to save a rule")
	}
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
		return withHint(err, listPendingHint)
	case 1:
		return give(store, asks[0])
	default:
		err = fmt.Errorf("several pending calls have the ID %q", args[0])
		return withHint(err, "run `permhook approve` with no ID")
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
	next := "Ask the agent to make the same call again within an hour."
	if store.IsAwaited(ask.Subject) {
		next = "The call was waiting, and now goes on."
	}
	if err := store.ApproveOnce(ask); err != nil {
		return fmt.Errorf("cannot approve %s: %w", ask.ID, err)
	}
	printf("Approved once: %s\n%s\n", describeCall(&ask.Entry), next)
	return nil
}

// save saves an ask's rules for the span.
func (span approvalSpan) save(store *state.Store, ask *state.Ask) error {
	if span.session && ask.Session == "" {
		err := fmt.Errorf("the host did not say in which session %s was asked", ask.ID)
		return withHint(err, "run `permhook approve --for 1h "+ask.ID+"`")
	}
	saved, err := store.ApproveFor(ask, span.durationFor(ask))
	if errors.Is(err, state.ErrOnceOnly) {
		err = fmt.Errorf("%s can only be approved once: %s", ask.ID, ask.OnceOnly)
		return withHint(err, "run `permhook approve "+ask.ID+"`")
	}
	if err != nil {
		return fmt.Errorf("cannot approve %s: %w", ask.ID, err)
	}
	printf("Saved for %s:\n", plain(system.Native(ask.ApprovalsProject())))
	for _, approval := range saved {
		printApproval(approval)
	}
	printf("To take a rule back: permhook approvals revoke ID\n")
	return nil
}

func (span approvalSpan) durationFor(ask *state.Ask) state.Duration {
	var duration state.Duration
	if span.session {
		duration.SessionKey, duration.Session = ask.Origin, ask.Session
	}
	if span.length > 0 {
		duration.Until = time.Now().Add(span.length)
	}
	return duration
}
