package disk

import "sync"

// Answers holds what another program has said about the disk. Unlike a [View], it is safe for concurrent use.
type Answers struct {
	mu    sync.Mutex
	known map[string]func() (string, error)
}

// Answers returns the answers that are good until the next [View.Forget].
func (v *View) Answers() *Answers {
	if v.answers == nil {
		v.answers = &Answers{known: map[string]func() (string, error){}}
	}
	return v.answers
}

// Get returns the answer to a question, and calls ask only the first time. A nil set of answers remembers nothing.
func (a *Answers) Get(question string, ask func() (string, error)) (string, error) {
	if a == nil {
		return ask()
	}
	a.mu.Lock()
	answer := a.known[question]
	if answer == nil {
		answer = sync.OnceValues(ask)
		a.known[question] = answer
	}
	a.mu.Unlock()
	return answer()
}
