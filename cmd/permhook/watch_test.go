package main

import (
	"errors"
	"strings"
	"testing"
	"time"

	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/testdisk"
)

// A watchTest drives a watcher without a terminal.
type watchTest struct {
	*testing.T
	watcher
	store *state.Store
}

func newWatchTest(t *testing.T) *watchTest {
	machine := places.Machine{Home: testdisk.Dir(t), Getenv: func(string) string { return "" }}
	return &watchTest{T: t, store: state.Open(machine)}
}

func (w *watchTest) raise(line string) *state.Ask {
	ask := &state.Ask{
		Entry:   state.Entry{Time: time.Now(), Requests: []state.Request{{Action: "shell", Resource: line}}},
		Subject: state.Subject{Origin: state.KeyOf("session"), Call: state.KeyOf(line), Question: state.KeyOf(line)},
	}
	if err := w.store.Raise(ask); err != nil {
		w.Fatal(err)
	}
	return ask
}

func (w *watchTest) show(width, height int) []string {
	w.refresh(w.store)
	lines := w.view(width, height, time.Now())
	w.wasDrawn(time.Now())
	return lines
}

// pressLater presses a key once the quiet time is over.
func (w *watchTest) pressLater(key string) {
	w.press(w.store, keyPress{key, time.Now().Add(time.Hour)})
}

func (w *watchTest) wantPending(count int, when string) {
	w.Helper()
	if got := len(w.store.Pending()); got != count {
		w.Fatalf("%s, %d asks are pending, want %d", when, got, count)
	}
}

func TestWatcherAnswersOnlyTheAskOnTheScreen(t *testing.T) {
	w := newWatchTest(t)
	first := w.raise("first")
	w.show(80, 24)
	second, third := w.raise("second"), w.raise("third")
	w.show(80, 24)
	early := keyPress{"o", time.Now()}
	w.pressLater("r")
	if _, rejected := w.store.Rejected(first.Subject); !rejected {
		t.Error("the ask on the screen was not rejected")
	}
	w.wantPending(2, "after one rejection")

	w.show(80, 24)
	w.press(w.store, early)
	w.wantPending(2, "after a key that was meant for the ask before")
	w.pressLater("oo")
	w.wantPending(2, "after pasted text")

	if err := w.store.RejectOne(w.ask); err != nil {
		t.Fatal(err)
	}
	w.pressLater("o")
	w.wantPending(1, "after a key for an ask that was answered elsewhere")
	for _, ask := range []*state.Ask{first, second, third} {
		if _, approved := w.store.Spend(ask.Subject); approved {
			t.Errorf("%s was approved", ask.Requests[0].Resource)
		}
	}
}

func TestWatcherApprovesOnlyWhatItHasShown(t *testing.T) {
	w := newWatchTest(t)
	w.raise(strings.Repeat("word ", 100))
	w.show(10, 3)
	w.pressLater("r")
	w.show(40, 12)
	w.pressLater("o")
	w.wantPending(1, "before the whole ask was shown")
	for range 10 {
		w.pressLater(" ")
		w.show(40, 12)
	}
	w.pressLater("o")
	w.wantPending(0, "after scrolling to the end")
}

func TestWatcherFitsTheScreenAndShowsTextAsText(t *testing.T) {
	w := newWatchTest(t)
	w.raise("echo \x1b[2J\r\u202e %s " + strings.Repeat("漢", 90))
	for width := range 90 {
		for height := 1; height < 30; height += 4 {
			lines := w.show(width+1, height)
			all := strings.Join(lines, "")
			if len(lines) > height || plain(all) != all {
				t.Fatalf("%d by %d: %q", width+1, height, lines)
			}
			wantWidth(t, lines, width+1)
		}
	}
}

func wantWidth(t *testing.T, lines []string, width int) {
	for _, line := range lines {
		if len([]rune(line))+strings.Count(line, "漢") > width {
			t.Fatalf("%q is wider than %d", line, width)
		}
	}
}

func TestOnlyOneWatcher(t *testing.T) {
	store := newWatchTest(t).store
	stop, err := store.Watch()
	if err != nil || !store.IsWatched() {
		t.Fatalf("not watched: %v", err)
	}
	if _, err := store.Watch(); !errors.Is(err, state.ErrWatched) {
		t.Errorf("a second watcher got %v", err)
	}
	stop()
	if store.IsWatched() {
		t.Error("still watched")
	}
}
