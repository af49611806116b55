package envfile

import (
	"maps"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"\ufeffA=1\r\nexport B = two words # note\r\n": {"A": "1", "B": "two words"},
		"A='x # y' # note\nB=\"a\\\"b\\n\"\nC=a#b":     {"A": "x # y", "B": "a\"b\n", "C": "a#b"},
		"A=\"one\r\nB=two\"\r\nC=\n":                   {"A": "one\nB=two", "C": ""},
		"A='C:\\dir\\'\nB='b'":                         {"A": `C:\dir\`, "B": "b"},
		"A=one\\\ntwo\nB=\"open\nC=3":                  {"A": "onetwo", "B": `"open`, "C": "3"},
		"# a note\n# OLD=1\nTm90QQ==\n":                {"OLD": "1"},
		"K=-----BEGIN K-----\nAB=\n-----END K-----\n":  {"K": "-----BEGIN K-----\nAB=\n-----END K-----"},
	} {
		got := map[string]string{}
		for _, v := range Parse(text) {
			got[v.Name] = v.Value
		}
		if !maps.Equal(got, want) {
			t.Errorf("Parse(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestScramble(t *testing.T) {
	text := "# note\r\nexport A=ax\r\nB='1\nC=2'\nstray\n# D=\"1\n# 2\"\n# end"
	want := "# note\r\nexport A=xy\r\nB=xx\nxxxx\nxxxxx\n# D=xx\nxxxx\n# end"
	if got := Scramble(text); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("\ufeffexport A=\"a\\\"\r\nb\" # c\n# B='1\n# 2'\nC=d\\\ne\n")
	f.Fuzz(func(t *testing.T, text string) {
		scrambled := Scramble(text)
		if len(scrambled) != len(text) || strings.Count(scrambled, "\n") != strings.Count(text, "\n") {
			t.Fatalf("the lines of %q changed: %q", text, scrambled)
		}
		for _, v := range Parse(text) {
			if v.Name == "" || !strings.Contains(text, v.Name) || !strings.Contains(text, v.Raw) {
				t.Fatalf("%+v is not in %q", v, text)
			}
		}
	})
}
