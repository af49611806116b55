package state

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"time"
)

// A one-time approval is a ticket: a file named by the question. Spending it renames it to a stub that is named by
// the delivery too. Only one process can win a rename, so this needs no lock.

// stubLife is how long after its first delivery a host may deliver the same call again.
const stubLife = 30 * time.Second

// ApproveOnce settles an ask, and lets one later call with the same question through, in any session.
func (s *Store) ApproveOnce(ask *Ask) error {
	// Settling comes first, so that one ask can never give two tickets.
	if err := s.settle(ask); err != nil {
		return err
	}
	return s.replace(s.path(tickets, ask.Question), func(string) string { return s.answerTo(ask) })
}

// ApproveAlways saves an ask's narrow rules for its project. It settles the ask, and any other that the project's
// saved rules now cover.
func (s *Store) ApproveAlways(ask *Ask) ([]Approval, error) {
	if len(ask.Always) == 0 {
		return nil, ErrOnceOnly
	}
	saved, err := s.Save(ask.Project, ask.Always)
	if err != nil {
		return nil, err
	}
	all := s.Saved(ask.Project)
	lacking := func(g Grant) bool { return !slices.ContainsFunc(all, func(a Approval) bool { return a.Grant == g }) }
	for _, other := range s.Pending() {
		if other.Project == ask.Project && len(other.Always) > 0 && !slices.ContainsFunc(other.Always, lacking) {
			_ = s.settle(other) // one that stays pending does no harm
		}
	}
	return saved, nil
}

// ErrOnceOnly means that an ask has no rules to save.
var ErrOnceOnly = errors.New("it can be approved once, never always")

// Spend uses up the one-time approval of a question, and returns the id of the ask that was approved.
func (s *Store) Spend(about Subject) (id string, ok bool) {
	path := s.path(tickets, about.Question)
	ticket := firstRecord(readOrEmpty(path))
	if !s.isFresh(ticket, askLife) {
		return "", false
	}
	// A host that gives the new try the id of the old does not tell tries apart, and gets no stub.
	if about.Delivery == "" || about.Delivery == ticket.Get("delivery").Str {
		return ticket.Get("id").Str, syscall.Unlink(path) == nil
	}
	ok = os.MkdirAll(s.folder(stubs), 0o700) == nil &&
		os.Chtimes(path, s.now(), s.now()) == nil &&
		os.Rename(path, s.stubPath(about)) == nil
	return ticket.Get("id").Str, ok
}

// Spent reports whether this very delivery has just spent an approval of the question, as it has when a host runs
// the hook twice for one call.
func (s *Store) Spent(about Subject) (id string, ok bool) {
	if about.Delivery == "" {
		return "", false
	}
	path := s.stubPath(about)
	if info, err := os.Stat(path); err != nil || s.now().Sub(info.ModTime()).Abs() >= stubLife {
		return "", false
	}
	stub := firstRecord(readOrEmpty(path))
	return stub.Get("id").Str, stub.Exists()
}

func (s *Store) stubPath(about Subject) string {
	return s.path(stubs, KeyOf(string(about.Origin), string(about.Question), about.Delivery))
}

// Reject settles an ask and every other that is pending in its host session, and returns them, that ask first.
// From then on [Store.Rejected] finds their calls in that session.
func (s *Store) Reject(ask *Ask) ([]*Ask, error) {
	asks := []*Ask{ask}
	for _, other := range s.Pending() {
		if other.Origin == ask.Origin && other.Question != ask.Question {
			asks = append(asks, other)
		}
	}
	for i, ask := range asks {
		if err := s.replace(s.rejectionPath(ask.Subject), func(string) string { return s.answerTo(ask) }); err != nil {
			return asks[:i], err
		}
		_ = s.settle(ask) // if it was approved meanwhile, the rejection still wins
	}
	return asks, nil
}

// Rejected reports whether a person has rejected this call in this host session, and the id of that ask.
func (s *Store) Rejected(about Subject) (id string, ok bool) {
	record := firstRecord(readOrEmpty(s.rejectionPath(about)))
	return record.Get("id").Str, record.Exists()
}

func (s *Store) rejectionPath(about Subject) string {
	return s.path(rejections, KeyOf(string(about.Origin), string(about.Call)))
}

// Withdraw takes back the rejection, or the unspent one-time approval, of the ask with this id.
// It reports whether there was one.
func (s *Store) Withdraw(id string) (found bool, err error) {
	for _, path := range slices.Concat(s.files(tickets), s.files(rejections)) {
		if record := firstRecord(readOrEmpty(path)); record.Exists() && record.Get("id").Str == id {
			return true, os.Remove(path)
		}
	}
	return false, nil
}

func (s *Store) answerTo(ask *Ask) string {
	return newRecord().time(s.now()).str("id", ask.ID).str("delivery", ask.Delivery).line()
}
