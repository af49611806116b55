package bash_test

import (
	"slices"
	"strings"
	"testing"
)

func TestMisreadLinesAreUnknown(t *testing.T) {
	for shell, lines := range map[string][]string{
		"bash": {
			"q $(r=(\\;); q) '\np hidden\n'",
			"q <(false && declare r+=(a \\(); q) \"\np hidden\n\"",
			"q $(r=\\\n(\\;); q) '\np hidden\n'",
			"q <<'E'; (q\nE\n)\np hidden\n(\nq); q\nE",
			"q <<'E' ${r[1\n$(p hidden)\nE\n]}",
			"q <<'E'; r[1\n$(p hidden)\nE\n]=a",
		},
		"zsh": {
			"q <<E; r=(a\nE\nb); q\np hidden\nE",
			"q <<A; q <<E; r=(a\nA\nE\nb); q\np hidden\nA\nE",
		},
	} {
		t.Run(shell, func(t *testing.T) {
			s := newScratch(t)
			s.install(shell)
			for _, text := range lines {
				if s.seemsToHideNothing(text) {
					t.Errorf("%q seems to hide nothing", text)
				}
				if !slices.ContainsFunc(s.run(text), isHidden) {
					t.Logf("%q hides nothing from this version of the shell", text)
				}
			}
		})
	}
}

func TestOrdinaryLineBreaksAreKnown(t *testing.T) {
	s := newScratch(t)
	for _, text := range []string{
		"p <<E \\\n  a >n\ntext\nE",
		"p <<E | q 'a\nb' \"c\nd\"\ntext\nE",
		"p <<E |\ntext\nE\nq",
		"p <<A && q <<B\none\nA\ntwo\nB",
		"p <<E && {\ntext\nE\nq\n}",
		"r=(a\nb); (p <<E\n${r[0]}\nE\n)",
		strings.Repeat("p <<E \\\n  a\ntext\nE\n", 3000),
		"r=(a\\;); p $(r=(b); q \\;)",
	} {
		if line, err := s.walk(text); err != nil || hasUnknown(line) {
			t.Errorf("%.80q is not known: error %v", text, err)
		}
	}
}
