package yamlkey

import (
	"strings"
	"testing"
)

const unread = "(unread)"

var examples = []struct{ text, want string }{
	{"", ""},
	{"# k: a\n", ""},
	{"k: a\nk: b\n", "b"},
	{"k: null\n", ""},
	{"k:\nx: 1\n", ""},
	{"\ufeff---\r\n'k': \"a\" # b\r\n", "a"},
	{"x:\n  k: a\n", ""},
	{"k: >-\n  a\n", "a"},
	{"k:\n- '{a,b}/*'\n- c\n", "{a,b}/* c"},
	{`{"k": ["a", "b"]}`, "a b"},
	{"k: a\n---\nk: b\n", "a"},
	{"x: &x [1, 1]\ny: &y [*x, *x]\nk: a\n", "a"},
	{"x: &x a\nk: *x\n", unread},
	{"x: &x {k: a}\n<<: *x\n", unread},
	{"k: [a\n", unread},
	{"k\x00:\x00", unread},
}

func TestStrings(t *testing.T) {
	for _, e := range examples {
		values, err := Strings(e.text, "k")
		got := strings.Join(values, " ")
		if err != nil {
			got = unread
		}
		if got != e.want {
			t.Errorf("%q: got %q, want %q", e.text, got, e.want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, value := range []string{
		strings.Repeat("[", 200) + strings.Repeat("]", 200),
		strings.Repeat("- ", 200) + "a",
		strings.Repeat("- a\n", maxTokens),
	} {
		if _, err := Strings("k: a\nx:\n"+value, "k"); err == nil {
			t.Errorf("%.20q was read", value)
		}
	}
}

// FuzzStrings checks that no text causes a panic, and that an error comes with no value.
func FuzzStrings(f *testing.F) {
	for _, e := range examples {
		f.Add(e.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if values, err := Strings(text, "k"); err != nil && values != nil {
			t.Errorf("%q: got %q with an error", text, values)
		}
	})
}
