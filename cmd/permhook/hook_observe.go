package main

import (
	"cmp"
	"os"
	"time"

	"permhook/hook"
	"permhook/internal/session"
	"permhook/rules"
)

// failureTime is how long an observing hook may take to record a failure.
const failureTime = time.Second

// serveObserved records what the hook would answer, and leaves the call to the host.
func (h *hookRun) serveObserved(call *hook.Call) int {
	o, err := h.options()
	if err == nil && call.ChangedSettings == "" {
		o.SearchUntil = time.Now().Add(searchTime)
		session.Observe(o, call, os.Environ())
	}
	h.mu.Lock()
	return h.abstain()
}

// observeFailure records a failure for which the hook would deny the call or withhold its output. It keeps the lock.
func (h *hookRun) observeFailure(cause error) (code int) {
	h.mu.Lock()
	h.call.Host = cmp.Or(h.call.Host, hook.Host(h.host))
	code = h.abstain()
	time.AfterFunc(failureTime, func() { os.Exit(code) })
	defer func() { _ = recover() }() // what failed once may fail again, and a crash would stop the call
	if o, err := h.options(); err == nil {
		session.ObserveFailure(o, &h.call, h.after, plain(cause.Error()))
	}
	return code
}

// abstain gives the answer that leaves a call to the host, which for most hosts is none. The caller holds the lock.
func (h *hookRun) abstain() int {
	if h.call.Host == "" || h.call.Result != nil || h.after || h.call.ChangedSettings != "" {
		return 0
	}
	answer := h.call.Answer(hook.Decision{Effect: rules.Pass})
	writeAnswer(answer)
	return answer.Exit
}
