package state

import "testing"

func TestTrust(t *testing.T) {
	s := newStore(t)
	if s.Trusted("/p/a", "") || s.Trusted("/p/a", "h1") {
		t.Error("trusted with no pin")
	}
	must(t, s.Trust("/p/a", "h1"))
	if !s.Trusted("/p/a", "h1") || s.Trusted("/p/a", "h2") || s.Trusted("/p/b", "h1") {
		t.Error("a pin must hold for its own path and hash alone")
	}
	must(t, s.Trust("/p/a", "h2"))
	if s.Trusted("/p/a", "h1") || !s.Trusted("/p/a", "h2") {
		t.Error("a new pin must replace the old")
	}
	for _, want := range []bool{true, false} {
		if found, err := s.Untrust("/p/a"); found != want || err != nil || s.Trusted("/p/a", "h2") {
			t.Errorf("Untrust = %v, %v; want %v and no pin left", found, err, want)
		}
	}
}
