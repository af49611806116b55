package wordlist

import "testing"

func TestSearches(t *testing.T) {
	for _, c := range []struct {
		word, list                string
		among, hasPrefix, matches bool
	}{
		{"a", "a b", true, true, true},
		{"b", "ab\n\tb", true, true, true},
		{"b", "ab bc", false, false, false},
		{"", "a  b", false, false, false},
		{"a", "", false, false, false},
		{"a b", "a b", false, true, false},
		{"abc", "x ab", false, true, false},
		{"delete-all", "rm|delete-*", false, false, true},
		{"rm", "x rm|del", false, false, true},
	} {
		got := [...]bool{Among(c.word, c.list), HasPrefix(c.word, c.list), Matches(c.word, c.list)}
		if want := [...]bool{c.among, c.hasPrefix, c.matches}; got != want {
			t.Errorf("Among, HasPrefix and Matches of %q in %q = %v, want %v", c.word, c.list, got, want)
		}
	}
}

func TestAnyAmong(t *testing.T) {
	if !AnyAmong([]string{"x", "b"}, "a b") || AnyAmong([]string{"x", ""}, "a b") || AnyAmong(nil, "a") {
		t.Error("AnyAmong must hold exactly when one of the words is in the list")
	}
}
