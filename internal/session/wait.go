package session

import (
	"time"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/state"
)

// pollEvery is how often a waiting hook looks for its answer.
const pollEvery = 100 * time.Millisecond

// A Waiter is the hook process's side of a wait.
type Waiter interface {
	// Pause is called when a wait starts. It stops the time limit on judging.
	Pause()
	// MayGoOn reports whether there is still time to wait, and a host to answer.
	MayGoOn() bool
	// Resume is called when a wait ends. It restarts the time limit, and returns the options for judging again.
	Resume() engine.Options
}

// ServeWaiting is [Serve], except that a held call waits for its answer while a person watches.
//
// An answer never passes the call by itself. The call is judged again, as a second try would be, so the rules, the
// files and the copy for undo are those of that moment. If the call has come to mean something else, it raises a new
// ask and waits again. A wait that ends in any other way leaves the call held.
func ServeWaiting(o engine.Options, call *hook.Call, waiter Waiter) hook.Decision {
	s := newServer(o, call)
	answer := s.serve()
	for s.isHeld && s.Store.IsWatched() {
		waiter.Pause()
		isAnswered := awaitAnswer(s.Store, s.about, waiter)
		o = waiter.Resume()
		if !isAnswered {
			break
		}
		repeats := s.repeats
		s = newServer(o, call)
		s.repeats = repeats
		answer = s.serve()
	}
	return answer
}

func awaitAnswer(store *state.Store, about state.Subject, waiter Waiter) bool {
	defer store.Await(about)()
	for waiter.MayGoOn() {
		isWatched := store.IsWatched() // first, since a person may answer and then quit
		if store.IsSettled(about) {
			return true
		}
		if !isWatched {
			break
		}
		time.Sleep(pollEvery)
	}
	return false
}
