package state

import (
	"time"

	"permhook/internal/system"
)

// A one-time approval is a file named for what was asked. Spending it renames it to a receipt, which is named for
// the delivery too. Only one process can win a rename, so spending needs no lock.

// receiptLife is how long after its first delivery a host may deliver the same call again.
const receiptLife = 30 * time.Second

// ApproveOnce settles an ask, and lets one later call with the same question through, in any session. If it fails,
// the ask stays pending.
func (s *Store) ApproveOnce(ask *Ask) error {
	path := s.oncePath(ask.Subject)
	// Under the lock, one ask can never give two approvals.
	return s.locked(func() error {
		if s.IsSettled(ask.Subject) {
			return ErrAnswered
		}
		if err := rewrite(path, func(string) string { return s.answerTo(ask) }); err != nil {
			return err
		}
		err := s.settle(ask)
		if err != nil {
			_ = system.Remove(path)
		}
		return err
	})
}

// Spend uses up the one-time approval of a question, and returns the id of the ask that was approved.
func (s *Store) Spend(about Subject) (id string, ok bool) {
	if id, ok = s.spend(about); ok || about.Basis == "" {
		return id, ok
	}
	about.Basis = "" // as the first release saved it
	return s.spend(about)
}

func (s *Store) spend(about Subject) (id string, ok bool) {
	path := s.oncePath(about)
	approval := firstRecord(readOrEmpty(path))
	if !s.isFresh(approval, askLife) {
		return "", false
	}
	id = approval.Get("id").Str
	// A host that gives the new try the id of the old does not tell tries apart, and gets no receipt.
	if about.Delivery == "" || about.Delivery == approval.Get("delivery").Str {
		return id, system.Unlink(path) == nil
	}
	return id, s.leaveReceipt(path, about) == nil
}

func (s *Store) leaveReceipt(approval string, about Subject) error {
	if err := system.MkdirAll(s.folder(receipts), 0o700); err != nil {
		return err
	}
	if err := system.Chtimes(approval, s.now(), s.now()); err != nil {
		return err
	}
	return system.Rename(approval, s.receiptPath(about))
}

// Spent reports whether this very delivery has just spent an approval of the question, as it has when a host runs
// the hook twice for one call.
func (s *Store) Spent(about Subject) (id string, ok bool) {
	if about.Delivery == "" {
		return "", false
	}
	path := s.receiptPath(about)
	if info, err := system.Stat(path); err != nil || s.now().Sub(info.ModTime()).Abs() >= receiptLife {
		return "", false
	}
	receipt := firstRecord(readOrEmpty(path))
	return receipt.Get("id").Str, receipt.Exists()
}

func (s *Store) oncePath(about Subject) string {
	if about.Basis == "" {
		return s.path(onceApprovals, about.Question)
	}
	return s.path(onceApprovals, KeyOf(string(about.Question), string(about.Basis)))
}

func (s *Store) receiptPath(about Subject) string {
	return s.path(receipts, KeyOf(string(about.Origin), string(about.Question), about.Delivery))
}
