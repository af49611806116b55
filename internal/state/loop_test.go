package state

import (
	"io/fs"
	"strconv"
	"testing"

	"permhook/internal/need"
	"permhook/internal/testdisk"
)

func TestRepeats(t *testing.T) {
	s := newStore(t)
	for i, step := range []struct {
		agent, call, delivery string
		want                  int
	}{
		{"main", "a", "1", 1},
		{"main", "a", "1", 1}, // delivered twice
		{"main", "a", "2", 2},
		{"sub", "a", "3", 1},
		{"main", "a", "4", 3},
		{"main", "b", "5", 1},
		{"main", "a", "4", 3}, // delivered twice, with a call between
		{"main", "a", "6", 1},
		{"main", "a", "", 2},
		{"main", "a", "", 3},
	} {
		if got := s.Repeats(KeyOf(step.agent), KeyOf(step.call), step.delivery); got != step.want {
			t.Errorf("step %d: count %d, want %d", i, got, step.want)
		}
	}
}

func TestRepeatsOfParallelAgents(t *testing.T) {
	inParallel(testdisk.Dir(t), func(i int, s *Store) {
		s.lockWait *= 100
		for want := 1; want <= 5; want++ {
			if got := s.Repeats(KeyOf(strconv.Itoa(i)), KeyOf("call"), strconv.Itoa(want)); got != want {
				t.Errorf("agent %d: count %d, want %d", i, got, want)
			}
		}
	})
}

func TestRepeatsRecoverFromDamage(t *testing.T) {
	s := newStore(t)
	agent := KeyOf("agent")
	s.Repeats(agent, KeyOf("call"), "")
	appendText(t, s.path(loopCounts, agent[:2]), string(make([]byte, 3*ringSize)))
	for want := 2; want < 3*ringLines; want++ {
		if got := s.Repeats(agent, KeyOf("call"), strconv.Itoa(want)); got != want {
			t.Fatalf("count %d, want %d", got, want)
		}
	}
}

func TestRepeatsTakeBoundedRoom(t *testing.T) {
	need.NotWine(t, "10,000 writes take a minute")
	s := newStore(t)
	for i := range 10000 {
		s.Repeats(KeyOf(strconv.Itoa(i)), KeyOf("call"), "delivery")
	}
	eachFile(t, s, func(path string, info fs.FileInfo) {
		if !info.IsDir() && info.Size() > ringSize {
			t.Errorf("%s has %d bytes", path, info.Size())
		}
	})
	if n := len(s.files(loopCounts)); n > 256 {
		t.Errorf("%d files", n)
	}
}
