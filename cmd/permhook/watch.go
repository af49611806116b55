package main

import (
	"fmt"
	"slices"
	"time"

	"permhook/internal/state"
	"permhook/rules"
)

// quietTime is how long an ask must have been on the screen, with no key pressed, before a key answers it. So a key
// that was meant for the ask before, is held down or is part of a typed word answers nothing.
const quietTime = 700 * time.Millisecond

// A watcher holds what `approve --watch` shows, and applies keys to it. It shows one ask at a time, which stays until
// it is settled or skipped.
type watcher struct {
	// ask is on the screen. It is nil if there is none.
	ask       *state.Ask
	isAwaited bool
	// others counts the asks that come after it, and othersAwaited those of them for which a hook waits.
	others, othersAwaited int
	// readyAt is when keys start to answer the ask. It is zero until the ask has been drawn.
	readyAt time.Time
	// top is the first of the ask's lines that is shown, and page is how many fit. If none does, no key answers.
	top, page int
	// isRead is set once the ask's last line has been shown.
	isRead bool

	// known holds the latest try of each ask, and skipped the tries that the person skipped. Both are by ID.
	known, skipped map[string]time.Time
	// outcome says what the last answer did.
	outcome       string
	outcomeEffect rules.Effect
}

// refresh brings the watcher up to date, and reports whether an ask has come.
func (w *watcher) refresh(store *state.Store) (hasNew bool) {
	var awaited, rest []*state.Ask
	known := map[string]time.Time{}
	for _, ask := range store.Pending() {
		known[ask.ID] = ask.Time
		hasNew = hasNew || !w.known[ask.ID].Equal(ask.Time)
		switch {
		case w.skipped[ask.ID].Equal(ask.Time):
		case store.IsAwaited(ask.Subject):
			awaited = append(awaited, ask)
		default:
			rest = append(rest, ask)
		}
	}
	w.known = known
	slices.Reverse(rest) // the newest is the likeliest to matter still
	w.choose(append(awaited, rest...), len(awaited))
	return hasNew
}

// choose keeps the ask that is shown if it is still in the queue, and else shows the first. The queue starts with
// those that are awaited.
func (w *watcher) choose(queue []*state.Ask, awaited int) {
	i := slices.IndexFunc(queue, w.shows)
	if i < 0 {
		i, w.ask, w.readyAt, w.top, w.isRead = 0, nil, time.Time{}, 0, false
	}
	if len(queue) == 0 {
		return
	}
	w.ask, w.isAwaited, w.others, w.othersAwaited = queue[i], i < awaited, len(queue)-1, awaited
	if w.isAwaited {
		w.othersAwaited--
	}
}

// shows reports whether an ask is the one on the screen, and still reads the same.
func (w *watcher) shows(ask *state.Ask) bool {
	return w.ask != nil && ask.ID == w.ask.ID && ask.Question == w.ask.Question &&
		slices.Equal(askDetails(ask), askDetails(w.ask))
}

// wasDrawn starts the quiet time of an ask that has just appeared.
func (w *watcher) wasDrawn(now time.Time) {
	if w.ask != nil && w.page > 0 && w.readyAt.IsZero() {
		w.readyAt = now.Add(quietTime)
	}
}

func (w *watcher) isReady(now time.Time) bool { return !w.readyAt.IsZero() && !now.Before(w.readyAt) }

// A watchChoice is an answer, which is given by the first letter of its word.
type watchChoice struct {
	word string
	// done starts the report of the answer.
	done   string
	effect rules.Effect
	give   answer
}

// choices lists the answers to the ask. Nothing can be approved before all of it has been shown.
func (w *watcher) choices() []watchChoice {
	var choices []watchChoice
	if w.isRead {
		choices = append(choices, watchChoice{"once", "Approved once", rules.Allow, (*state.Store).ApproveOnce})
	}
	if w.isRead && len(w.ask.Always) > 0 {
		if w.ask.Session != "" {
			give := approvalSpan{session: true}.saveQuietly
			choices = append(choices, watchChoice{"session", "Approved for the session", rules.Allow, give})
		}
		choices = append(choices, watchChoice{"always", "Approved always", rules.Allow, approvalSpan{}.saveQuietly})
	}
	return append(choices,
		watchChoice{"reject", "Rejected", rules.Deny, (*state.Store).RejectOne},
		watchChoice{"next", "Left pending", rules.Pass, w.skip})
}

func (span approvalSpan) saveQuietly(store *state.Store, ask *state.Ask) error {
	_, err := store.ApproveFor(ask, span.durationFor(ask))
	return err
}

func (w *watcher) skip(_ *state.Store, ask *state.Ask) error {
	if w.skipped == nil {
		w.skipped = map[string]time.Time{}
	}
	w.skipped[ask.ID] = ask.Time
	return nil
}

// press applies a key to the ask on the screen.
func (w *watcher) press(store *state.Store, key keyPress) {
	if w.ask == nil || w.readyAt.IsZero() || w.scroll(key.text) {
		return
	}
	wasReady := w.isReady(key.at)
	w.readyAt = time.Now().Add(quietTime)
	for _, choice := range w.choices() {
		if wasReady && key.text == choice.word[:1] {
			w.answer(store, choice)
		}
	}
}

// scroll reports whether a key is one that scrolls: an arrow, Page Up, Page Down or the space bar.
func (w *watcher) scroll(key string) bool {
	switch key {
	case "\x1b[A", "\x1bOA":
		w.top--
	case "\x1b[B", "\x1bOB":
		w.top++
	case "\x1b[5~":
		w.top -= w.page
	case "\x1b[6~", " ":
		w.top += w.page
	default:
		return false
	}
	return true
}

func (w *watcher) answer(store *state.Store, choice watchChoice) {
	err := state.ErrAnswered
	if slices.ContainsFunc(store.Pending(), w.shows) {
		err = choice.give(store, w.ask)
	}
	w.outcome = fmt.Sprintf("%s (%s): %s", choice.done, plain(w.ask.ID), describeCall(&w.ask.Entry))
	w.outcomeEffect = choice.effect
	if err != nil {
		w.outcome, w.outcomeEffect = plain(fmt.Sprintf("Cannot answer %s: %v", w.ask.ID, err)), rules.Deny
	}
}
