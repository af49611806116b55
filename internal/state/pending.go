package state

import (
	"errors"
	"math/rand/v2"
	"os"
	"sort"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// askLife is how long an ask stays pending, and how long a one-time approval waits for its call.
	askLife = time.Hour
	// maxAskSize is more than a pending record comes to.
	maxAskSize = 64 << 10
)

// A Subject is what a person's answer applies to. Answers are bound to these keys, never to an ask's short id.
type Subject struct {
	// Origin stands for the host session, and Call for the call, whoever makes it and whenever.
	Origin Key `json:"session_key"`
	Call   Key `json:"call_key"`
	// Question stands for the call together with what is asked about it.
	Question Key `json:"question_key"`
	// Delivery is the host's id for this one try of the call. It may be empty.
	Delivery string `json:"delivery,omitempty"`
}

// An Ask is a call that waits for a person's answer.
type Ask struct {
	Entry
	Subject
	// Reason says why the call was asked about.
	Reason string `json:"reason,omitempty"`
	// Always holds the rules that approving it always would save. If there are none, OnceOnly says why.
	Always   []Grant `json:"always,omitempty"`
	OnceOnly string  `json:"once_only,omitempty"`
}

// Raise makes an ask pending as of its Time, and sets its ID. If the session is already waiting on the same
// question, the ask takes that one's place and keeps its ID.
func (s *Store) Raise(ask *Ask) error {
	err := s.overwrite(s.askPath(ask.Subject), maxAskSize, func(old string) (string, error) {
		if holdsNewer(old) {
			return "", ErrNewer
		}
		if record := firstRecord(old); s.isFresh(record, askLife) && len(record.Get("id").Str) == idLength {
			ask.ID = record.Get("id").Str
		} else {
			ask.ID = newID()
		}
		record := newRecord()
		ask.encode(record)
		record.str("session_key", string(ask.Origin)).str("call_key", string(ask.Call))
		record.str("question_key", string(ask.Question)).str("delivery", ask.Delivery)
		list(record.str("reason", ask.Reason).str("once_only", ask.OnceOnly), "always", ask.Always)
		return record.line(), nil
	})
	if err != nil {
		ask.ID = ""
	}
	if rand.N(sweepEvery) == 0 {
		s.sweep()
	}
	return err
}

// newID is random, so that no call can be made to take the id of another that a person is about to approve.
func newID() string { return strconv.FormatUint(1<<32|uint64(rand.Uint32()), 16)[1:] }

// Pending returns the asks that wait for an answer, oldest first.
func (s *Store) Pending() []*Ask {
	var asks []*Ask
	for _, path := range s.files(pendings) {
		record := firstRecord(readOrEmpty(path))
		if ask := new(Ask); s.isFresh(record, askLife) && decode(record, ask) && path == s.askPath(ask.Subject) {
			asks = append(asks, ask)
		}
	}
	sort.SliceStable(asks, func(i, j int) bool { return asks[i].Time.Before(asks[j].Time) })
	return asks
}

// ErrAnswered means that an ask is no longer pending.
var ErrAnswered = errors.New("it has just been answered")

// settle takes an ask off the pending list. Of several processes that settle one ask, only one succeeds.
func (s *Store) settle(ask *Ask) error {
	err := os.Remove(s.askPath(ask.Subject))
	if errors.Is(err, os.ErrNotExist) {
		return ErrAnswered
	}
	return err
}

func (s *Store) askPath(about Subject) string {
	return s.path(pendings, KeyOf(string(about.Origin), string(about.Question)))
}

// isFresh reports whether a record was written less than life ago. A clock that is set back by more than that
// makes it stale too.
func (s *Store) isFresh(record gjson.Result, life time.Duration) bool {
	return record.Exists() && s.now().Sub(record.Get("time").Time()).Abs() < life
}
