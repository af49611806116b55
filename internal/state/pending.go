package state

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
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
	// Basis stands for what the question rests on: the risks, the conditions of the rules that ask, and the text of
	// the files that were looked into. It is empty for a loop, and in an ask that the first release stored.
	Basis Key `json:"basis_key,omitempty"`
	// Delivery is the host's id for this one try of the call. It may be empty.
	Delivery string `json:"delivery,omitempty"`
}

// An Ask is a call that waits for a person's answer.
type Ask struct {
	Entry
	Subject
	// Reason says why the call was asked about.
	Reason string `json:"reason,omitempty"`
	// MainWorktree is set if Project is a linked worktree of that repository.
	MainWorktree string `json:"main_worktree,omitempty"`
	// Always holds the rules that approving it always would save. If there are none, OnceOnly says why.
	Always   []Grant `json:"always,omitempty"`
	OnceOnly string  `json:"once_only,omitempty"`
}

// ApprovalsProject returns the project for which the ask's rules are saved.
func (ask *Ask) ApprovalsProject() string { return cmp.Or(ask.MainWorktree, ask.Project) }

func (ask *Ask) line() string {
	record := newRecord()
	ask.encode(record)
	record.str("session_key", string(ask.Origin)).str("call_key", string(ask.Call))
	record.str("question_key", string(ask.Question)).str("basis_key", string(ask.Basis))
	record.str("delivery", ask.Delivery).str("reason", ask.Reason).str("main_worktree", ask.MainWorktree)
	list(record, "always", ask.Always)
	return record.str("once_only", ask.OnceOnly).line()
}

func decodeAsk(record gjson.Result) (*Ask, bool) {
	var stored struct {
		Ask
		// Limited is where the second release stored rules that have limits.
		Limited []Grant `json:"limited"`
	}
	ok := decode(record, &stored)
	if stored.Limited != nil {
		stored.Always, stored.OnceOnly = stored.Limited, ""
	}
	return &stored.Ask, ok
}

// Raise makes an ask pending as of its Time, and sets its ID. If the session is already waiting on the same
// question, the ask takes that one's place. It keeps that one's ID if it rests on the same basis.
func (s *Store) Raise(ask *Ask) error {
	err := s.overwrite(s.askPath(ask.Subject), maxAskSize, func(old string) (string, error) {
		if holdsNewer(old) {
			return "", ErrNewer
		}
		ask.ID = s.idAfter(firstRecord(old), ask.Basis)
		return ask.line(), nil
	})
	if err != nil {
		ask.ID = ""
	}
	if rand.N(pruneEvery) == 0 {
		s.prune()
	}
	return err
}

// idAfter returns the id for an ask that takes the place of an earlier one, which need not exist.
func (s *Store) idAfter(earlier gjson.Result, basis Key) string {
	id, earlierBasis := earlier.Get("id").Str, Key(earlier.Get("basis_key").Str)
	sameBasis := earlierBasis == basis || earlierBasis == ""
	if sameBasis && s.isFresh(earlier, askLife) && len(id) == idLength {
		return id
	}
	// It is random, so that no call can be made to take the id of another that a person is about to approve.
	return strconv.FormatUint(1<<32|uint64(rand.Uint32()), 16)[1:]
}

// Pending returns the asks that wait for an answer, oldest first.
func (s *Store) Pending() []*Ask {
	var asks []*Ask
	for _, path := range s.files(pendingAsks) {
		record := firstRecord(readOrEmpty(path))
		if !s.isFresh(record, askLife) {
			continue
		}
		if ask, ok := decodeAsk(record); ok && path == s.askPath(ask.Subject) {
			asks = append(asks, ask)
		}
	}
	slices.SortStableFunc(asks, func(a, b *Ask) int { return a.Time.Compare(b.Time) })
	return asks
}

// CloseRan settles the asks about a call that has run, given its Origin and Call. hostID is the host's own id for
// the call, which a Delivery starts with. It may be empty.
func (s *Store) CloseRan(ran Subject, hostID string) {
	for _, path := range s.files(pendingAsks) {
		ask := firstRecord(readOrEmpty(path))
		if Key(ask.Get("session_key").Str) != ran.Origin {
			continue
		}
		// The id still matches if the call changed the directory, or if the host changed its input.
		isSameTry := hostID != "" && strings.HasPrefix(ask.Get("delivery").Str, hostID+"/")
		// A held try did not run, so the event of an earlier try leaves its ask alone.
		isOtherHeldTry := hostID != "" && ask.Get("held").Bool()
		if isSameTry || Key(ask.Get("call_key").Str) == ran.Call && !isOtherHeldTry {
			_ = system.Remove(path)
		}
	}
}

// ErrAnswered means that an ask is no longer pending.
var ErrAnswered = errors.New("it has just been answered")

// settle takes an ask off the pending list. Of several processes that settle one ask, only one succeeds.
func (s *Store) settle(ask *Ask) error {
	err := system.Remove(s.askPath(ask.Subject))
	if errors.Is(err, os.ErrNotExist) {
		return ErrAnswered
	}
	return err
}

func (s *Store) askPath(about Subject) string {
	return s.path(pendingAsks, KeyOf(string(about.Origin), string(about.Question)))
}

// isFresh reports whether a record was written less than life ago. A clock that is set back by more than that
// makes it stale too.
func (s *Store) isFresh(record gjson.Result, life time.Duration) bool {
	return record.Exists() && s.now().Sub(record.Get("time").Time()).Abs() < life
}
