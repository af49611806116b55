package loss_test

import "testing"

func TestMktempLosesNothing(t *testing.T) {
	s := newProject(t)
	for line, want := range map[string]string{
		"mktemp notes/a.XXXXXX": "", "mktemp -d run.XXXXXX": "", "mktemp -p notes": "", "mktemp --tmpdir=. a.XXX": "",
		"mktemp notes/b.XXXXXX >notes/a": "notes/a", "mktemp -p notes; rm -r notes": "notes/a",
	} {
		if got := summary(s, &judge(s, line).Loss); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
