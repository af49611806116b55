package state

import (
	"os"
	"testing"

	"permhook/internal/places"
)

func openIn(home string) *Store {
	return Open(places.Machine{Home: home, Getenv: func(string) string { return "" }})
}

func newStore(t testing.TB) *Store { return openIn(t.TempDir()) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func appendText(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(readOrEmpty(path)+text), 0o600))
}

func TestKeyKeepsTextsApart(t *testing.T) {
	seen := map[Key][]string{}
	for _, texts := range [][]string{{}, {""}, {"", ""}, {"ab"}, {"a", "b"}, {"ab", ""}, {"a\x00b"}} {
		key := KeyOf(texts...)
		if other, ok := seen[key]; ok {
			t.Errorf("%q and %q have one key", texts, other)
		}
		seen[key] = texts
	}
}
