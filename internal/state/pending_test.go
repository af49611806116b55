package state

import (
	"errors"
	"reflect"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func subject(session, call string) Subject {
	return Subject{
		Origin: KeyOf(session), Call: KeyOf(call), Question: KeyOf(call, "?"), Basis: KeyOf(), Delivery: "first",
	}
}

func (about Subject) retried(delivery string) Subject {
	about.Delivery = delivery
	return about
}

func raise(t testing.TB, s *Store, session, call string) *Ask {
	t.Helper()
	ask := &Ask{Entry: Entry{Time: s.now()}, Subject: subject(session, call)}
	must(t, s.Raise(ask))
	return ask
}

func TestAskKeepsEveryField(t *testing.T) {
	s := newStore(t)
	for _, ask := range []*Ask{
		{OnceOnly: "because"},
		{Always: []Grant{{Action: "edit", Resource: "/p/*", Exact: true}}},
		{Always: []Grant{{Action: "edit", Resource: "/p/*"}, limitedGrant()}},
	} {
		ask.Entry, ask.Subject, ask.Reason, ask.MainWorktree = *fullEntry(), subject("s", "c"), "why", "/main"
		must(t, s.Raise(ask))
		if got := s.Pending(); len(got) != 1 || !reflect.DeepEqual(got[0], ask) {
			t.Errorf("pending %+v, want %+v", got, ask)
		}
	}
}

func TestAskIsPendingForAnHour(t *testing.T) {
	s := newStore(t)
	first := raise(t, s, "s", "c")
	advance(s, 59*time.Minute)
	if again := raise(t, s, "s", "c"); again.ID != first.ID || len(again.ID) != idLength {
		t.Errorf("asked again as %q, was %q", again.ID, first.ID)
	}
	advance(s, 59*time.Minute)
	if n := len(s.Pending()); n != 1 {
		t.Errorf("%d pending within an hour of the last try, want 1", n)
	}
	advance(s, 2*time.Minute)
	if s.Pending() != nil || raise(t, s, "s", "c").ID == first.ID {
		t.Error("the ask or its id outlived its hour")
	}
}

// approvedAs returns the id of the approval that lets a call through, or "".
func approvedAs(s *Store, about Subject) string {
	if id, ok := s.Spend(about); ok {
		return id
	}
	id, _ := s.Spent(about)
	return id
}

func TestFailedApprovalKeepsTheAsk(t *testing.T) {
	s := newStore(t)
	ask := raise(t, s, "s", "c")
	must(t, s.locked(func() error {
		s.lockWait = 0
		if err := s.ApproveOnce(ask); !errors.Is(err, system.ErrLocked) {
			t.Errorf("while locked: error %v", err)
		}
		return nil
	}))
	must(t, system.WriteFile(s.folder(onceApprovals), nil, 0o600))
	if s.ApproveOnce(ask) == nil {
		t.Error("approved with a file in place of the folder")
	}
	must(t, system.Remove(s.folder(onceApprovals)))
	must(t, s.ApproveOnce(ask))
}

func TestAnotherBasisIsAnotherAsk(t *testing.T) {
	s := newStore(t)
	first := raise(t, s, "s", "c")
	changed := *first
	changed.Basis = KeyOf("another script")
	must(t, s.Raise(&changed))
	if changed.ID == first.ID {
		t.Error("the ask kept its id")
	}
	must(t, s.ApproveOnce(&changed))
	if approvedAs(s, first.Subject) != "" || approvedAs(s, changed.Subject) != changed.ID {
		t.Error("the approval must hold on its own basis alone")
	}
}

func TestApprovalIsSpentOnce(t *testing.T) {
	home := testdisk.Dir(t)
	s := openIn(home)
	for _, delivery := range []func(i int) string{
		strconv.Itoa,
		func(int) string { return "" },
		func(int) string { return "first" },
	} {
		ask := raise(t, s, "s", "c")
		must(t, s.ApproveOnce(ask))
		if err := s.ApproveOnce(ask); !errors.Is(err, ErrAnswered) {
			t.Errorf("approving twice: error %v", err)
		}
		if _, ok := s.Spend(subject("s", "other")); ok {
			t.Error("another call spent the approval")
		}
		var through atomic.Int32
		inParallel(home, func(i int, s *Store) {
			if approvedAs(s, subject("later session", "c").retried(delivery(i))) == ask.ID {
				through.Add(1)
			}
		})
		if n := through.Load(); n != 1 {
			t.Errorf("delivery %q: %d calls got through, want 1", delivery(0), n)
		}
	}
}

func TestSpentCoversOneDeliveryBriefly(t *testing.T) {
	s := newStore(t)
	ask := raise(t, s, "s", "c")
	must(t, s.ApproveOnce(ask))
	advance(s, 10*time.Minute)
	second := ask.retried("second")
	if _, ok := s.Spend(second); !ok {
		t.Fatal("not approved")
	}
	_, again := s.Spent(second)
	_, third := s.Spent(ask.retried("third"))
	advance(s, time.Minute)
	if _, late := s.Spent(second); !again || third || late {
		t.Errorf("same delivery %v, another %v, a late one %v; want only the first", again, third, late)
	}
}

func TestApprovalExpires(t *testing.T) {
	s := newStore(t)
	ask := raise(t, s, "s", "c")
	must(t, s.ApproveOnce(ask))
	advance(s, 61*time.Minute)
	if _, ok := s.Spend(ask.Subject); ok {
		t.Error("spent after an hour")
	}
}

func TestRejectTakesTheWholeSession(t *testing.T) {
	s := newStore(t)
	a, b, elsewhere := raise(t, s, "s1", "a"), raise(t, s, "s1", "b"), raise(t, s, "s2", "a")
	rejected, err := s.Reject(b)
	must(t, err)
	if len(rejected) != 2 || rejected[0].ID != b.ID || rejected[1].ID != a.ID {
		t.Errorf("rejected %+v", rejected)
	}
	if pending := s.Pending(); len(pending) != 1 || pending[0].ID != elsewhere.ID {
		t.Errorf("pending %+v", pending)
	}
	for about, want := range map[Subject]bool{
		a.Subject: true, b.retried("later"): true, elsewhere.Subject: false, subject("s1", "new"): false,
	} {
		if _, got := s.Rejected(about); got != want {
			t.Errorf("Rejected(%v) = %v", about, got)
		}
	}
}

func TestPrune(t *testing.T) {
	s := newStore(t)
	fill(t, s)
	count := func() [3]int {
		s.prune()
		return [3]int{len(s.files(pendingAsks)), len(s.files(onceApprovals)), len(s.files(rejections))}
	}
	for _, step := range []struct {
		wait time.Duration
		want [3]int
	}{{time.Minute, [3]int{1, 1, 1}}, {askLife, [3]int{0, 0, 1}}, {sessionLife, [3]int{}}} {
		advance(s, step.wait)
		if count() != step.want {
			t.Errorf("after %v more: %v files, want %v", step.wait, count(), step.want)
		}
	}
	if !s.Trusted("/p/a", "h") || s.Saved("/p") == nil {
		t.Error("a pin or a saved approval was pruned")
	}

	s.now = time.Now
	for i := range maxFiles + 10 {
		must(t, system.WriteFile(s.path(pendingAsks, KeyOf(strconv.Itoa(i))), nil, 0o600))
	}
	if got := count()[0]; got != maxFiles {
		t.Errorf("%d pending files, want %d", got, maxFiles)
	}
}
