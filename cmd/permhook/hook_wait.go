package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/session"
	"permhook/internal/setup"
	"permhook/internal/state"
	"permhook/internal/system"
)

// setWait reads --wait, which may have a shorter limit as its value.
func (h *hookRun) setWait(value string) (err error) {
	if value == "true" {
		h.wait = setup.MaxWait
		return nil
	}
	if h.wait, err = time.ParseDuration(value); err != nil || h.wait < 0 || h.wait > setup.MaxWait {
		return errors.New("give a time of at most 10m")
	}
	return nil
}

// decide serves a call, and waits for a person's answer if the registration allows that.
func (h *hookRun) decide(o engine.Options, call *hook.Call) hook.Decision {
	if h.wait == 0 {
		return session.Serve(o, call)
	}
	waiter := &hookWaiter{options: o, limit: h.limit, until: time.Now().Add(h.wait), hasParent: system.WatchParent()}
	return session.ServeWaiting(o, call, waiter)
}

// A hookWaiter ends a wait when its time is up, when the host is gone, or on a signal.
type hookWaiter struct {
	options   engine.Options
	limit     *time.Timer
	until     time.Time
	hasParent func() bool
	signals   chan os.Signal
}

// Pause also catches signals, since some hosts run the call if its hook dies.
func (w *hookWaiter) Pause() {
	w.limit.Stop()
	if w.signals == nil {
		w.signals = make(chan os.Signal, 1)
		signal.Notify(w.signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	}
}

// MayGoOn uses the wall clock too, since a host's timeout may count the time that the machine sleeps. Output
// with no reader shows that a host is gone even if the shell that it started the hook with is still there.
func (w *hookWaiter) MayGoOn() bool {
	now := time.Now()
	hasTime := now.Before(w.until) && now.Round(0).Before(w.until)
	return hasTime && len(w.signals) == 0 && w.hasParent() && system.StdoutHasReader()
}

// Resume reopens the store, since a store has one budget for all its locks.
func (w *hookWaiter) Resume() engine.Options {
	w.limit.Reset(deadline)
	o := w.options
	o.Store, o.SearchUntil = state.Open(o.Machine), time.Now().Add(searchTime)
	return o
}
