package bash_test

import (
	"permhook/internal/programs"
	"testing"
)

func commitWith(message string) string { return "p -m \"$(cat <<'E'\n" + message + "\nE\n)\"" }

func TestOldBash(t *testing.T) {
	differing := []string{
		commitWith("1) call `q`"), commitWith(":) and :("), commitWith("a ( b"), commitWith("it's (Bob's) `q`"),
		commitWith(`say ")"`), commitWith("a\n# b (\n) `q`"), commitWith("a \\\nb"), "p $(case a in a) q;; esac)",
		"p <(case a in a) q;; esac)", "p $(q # )\n)", "p <<E\n$(case a in a) q;; esac)\nE", "p `q $(case a in a) q;; esac)`",
		"sh -c 'p $(case a in a) q;; esac)'", "bash -c 'p $(case a in a) q;; esac)'", "p {fd}>n", "p n{01..03}",
		"p {1..9..2}", `p $'\u002eh'`, "coproc p",
	}
	same := []string{
		commitWith("fix(a): call `q()` (twice)"), commitWith("don't (ever) stop"), commitWith(`say "a (b)" for #12`),
		"p <<'E'\n1) a\nE", "p $(case a in (a) q;; esac)", `p "$(q ')' "(" \))" $(q $(q "$(q)") $((1 + (2))))`,
		"case a in a) p;; esac", "p {1..3} {a,b} 2>&1", "zsh -c 'p $(case a in a) q;; esac)'",
	}
	s := newScratch(t)
	s.env = map[string]string{"SHELL": "/bin/bash"}
	if !programs.BSDSystem {
		s.expectUnknown(false, differing...)
	}
	s.host.MacOS = true
	s.expectUnknown(true, differing...)
	s.expectUnknown(false, same...)
	s.check([]example{
		{"x=a; y=${x^^}; x=b\np $x", "p …+"},
		{`x=a; p "${x/a/"b"}"`, "p …"},
		{"p $BASHPID", "p …+"},
	}, runs)
}
