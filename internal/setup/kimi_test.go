package setup

import (
	"strings"
	"testing"
)

func TestKimiConfigKeepsItsLayout(t *testing.T) {
	const (
		ours = "[[hooks]]\nevent = \"PreToolUse\"\n" +
			`command = "\"$HOME/bin/permhook\" --host kimi --wait=9m || exit 2"` + "\ntimeout = 600\n"
		other = "# mine\nmodel = 'k2'  # fast\nnote = '''\n[[hooks]]\n'''\n\n[[hooks]]\nevent = 'Stop'\ncommand = 'say'\n"
		after = "\n# about the loop\n[loop]\nsteps = [\n[1],\n]\n"
		old   = "[[ hooks ]]\nmatcher = 'Bash'\ncommand = '/old/permhook'\nevent = 'PreToolUse'\n"
	)
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	file := newSite(t).kimiFile()
	for _, c := range []struct{ before, added, removed string }{
		{"", ours, ""},
		{other + after, other + after + "\n" + ours, other + after},
		{crlf(other), crlf(other + "\n" + ours), crlf(other)},
		{strings.Replace(ours, "=9m", "", 1), ours, ""},
		{strings.Replace(ours, "9m", "2m", 1), strings.Replace(ours, "9m", "2m", 1), ""},
		{"a = 1", "a = 1\n\n" + ours, "a = 1\n"},
		{other + "\n" + old + after, other + "\n" + ours + after, other + after},
		{"\ufeff" + old + "\n" + old + after, "\ufeff" + ours + after, "\ufeff" + after},
	} {
		if added, err := file.add(c.before); err != nil || added != c.added {
			t.Errorf("add(%q) = %q, %v; want %q", c.before, added, err, c.added)
		}
		if removed, err := file.remove(c.added); err != nil || removed != c.removed {
			t.Errorf("remove(%q) = %q, %v; want %q", c.added, removed, err, c.removed)
		}
	}
	for _, text := range []string{"hooks = []\n", "[hooks]\n", "a = \n"} {
		if added, err := file.add(text); err == nil {
			t.Errorf("add(%q) = %q, want an error", text, added)
		}
	}
}
