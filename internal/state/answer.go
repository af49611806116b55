package state

import (
	"errors"
	"slices"

	"permhook/internal/system"
)

// ErrOnceOnly means that an ask has no rules to save.
var ErrOnceOnly = errors.New("it can only be approved once")

// ApproveFor saves an ask's narrow rules for its project. It settles the ask, and any other that the project's saved
// rules now cover.
func (s *Store) ApproveFor(ask *Ask, duration Duration) ([]Approval, error) {
	if len(ask.Always) == 0 {
		return nil, ErrOnceOnly
	}
	project := ask.ApprovalsProject()
	saved, err := s.SaveFor(project, ask.Always, duration)
	if err != nil {
		return nil, err
	}
	all := s.Saved(project)
	for _, other := range s.Pending() {
		if other.ApprovalsProject() == project && other.isCoveredBy(all) {
			_ = s.settle(other) // one that stays pending does no harm
		}
	}
	return saved, nil
}

func (ask *Ask) isCoveredBy(approvals []Approval) bool {
	for _, grant := range ask.Always {
		if !slices.ContainsFunc(approvals, func(a Approval) bool { return a.HoldsIn(ask.Origin) && a.Equal(grant) }) {
			return false
		}
	}
	return len(ask.Always) > 0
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
		if err := s.RejectOne(ask); err != nil {
			return asks[:i], err
		}
	}
	return asks, nil
}

// RejectOne is [Store.Reject] for that ask alone.
func (s *Store) RejectOne(ask *Ask) error {
	entry, record := ask.Entry, newRecord()
	entry.Time = s.now()
	entry.encode(record)
	if err := s.replace(s.rejectionPath(ask.Subject), func(string) string { return record.line() }); err != nil {
		return err
	}
	_ = s.settle(ask) // if it was approved meanwhile, the rejection still wins
	return nil
}

// Rejections returns the rejected calls, oldest first, each with the time of its rejection. One that an earlier
// release stored has only its Time and ID.
func (s *Store) Rejections() []Entry {
	var entries []Entry
	for _, path := range s.files(rejections) {
		var entry Entry
		if decode(firstRecord(readOrEmpty(path)), &entry) {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return a.Time.Compare(b.Time) })
	return entries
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
	for _, path := range slices.Concat(s.files(onceApprovals), s.files(rejections)) {
		if record := firstRecord(readOrEmpty(path)); record.Exists() && record.Get("id").Str == id {
			return true, system.Remove(path)
		}
	}
	return false, nil
}

func (s *Store) answerTo(ask *Ask) string {
	return newRecord().time("time", s.now()).str("id", ask.ID).str("delivery", ask.Delivery).line()
}
