package bash_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects/effectstest"
)

// The pieces hold no slash and no >, so a line of them can change no file. Nor can it define a function or a loop.
var (
	// An enclosure is put around pieces, so that more lines parse.
	enclosures = []string{
		"'…'", "'…'", `"…"`, `"…"`, "$'…'", "${x:-…}", "${x#…}", "${x:+…}", "$(q …)", "`q …`", "<(q …)", "{…}", "[…]",
		" #…\n", "$((1…))", "; [[ a =~ … ]]; q ", "; [[ a == … ]]; q ", "; case a in a…) q;; esac; q ", "; x=…; q ",
		"; r=(a …); q ", " <<E …\nE\nq ", " <<E\n…\nE\nq ", " <<'E'\n…\nE\nq ", "; { q …; }; q ", "; (q …); q ",
	}
	punctuation = []string{
		"'", "'", `"`, `"`, "`", `\`, `\`, "\\\n", "\n", " ", " ", " #", "#", "$", "$$", "$x", "${", "{", "}", "[", "]",
		"(a", "a)", "=", "!", "*", ":", "|", "&", ";", "<", "-", "a", "E", "\nE\n",
	}
	hiddenCommands = []string{";p hidden;", "\np hidden\n", "$(p hidden)", "`p hidden`", "(p hidden)", "(e:p hidden:)"}
)

// jumble returns random punctuation.
func jumble(r *rand.Rand, depth int) string {
	var text strings.Builder
	for range r.IntN(4) {
		if depth > 0 && r.IntN(2) == 0 {
			text.WriteString(strings.Replace(enclosures[r.IntN(len(enclosures))], "…", jumble(r, depth-1), 1))
		} else {
			text.WriteString(punctuation[r.IntN(len(punctuation))])
		}
	}
	return text.String()
}

// jumbledLine returns a line with a command somewhere amid punctuation.
func jumbledLine(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 1))
	inner := jumble(r, 1) + hiddenCommands[r.IntN(len(hiddenCommands))] + jumble(r, 1)
	for range 1 + r.IntN(2) {
		inner = jumble(r, 2) + strings.Replace(enclosures[r.IntN(len(enclosures))], "…", inner, 1) + jumble(r, 1)
	}
	return "q a" + inner
}

// TestPunctuation looks for text that the parser takes for quoted or for a comment, and a real shell runs.
func TestPunctuation(t *testing.T) {
	const triesPerLine = 10 // most do not parse, or show the command
	for _, shell := range []string{"bash", "zsh"} {
		t.Run(shell, func(t *testing.T) {
			s, ran := newScratch(t), 0
			s.install(shell)
			for seed := *firstSeed * triesPerLine; seed < (*firstSeed+*lines)*triesPerLine; seed++ {
				text := jumbledLine(seed)
				if !s.seemsToHideNothing(text) {
					continue
				}
				ran++
				if slices.ContainsFunc(s.run(text), isHidden) {
					t.Errorf("%q runs a command that is not listed", text)
				}
			}
			t.Logf("%d lines were run", ran)
		})
	}
}

func (s *scratch) seemsToHideNothing(text string) bool {
	line, err := s.walk(text)
	hidden := effectstest.Process{Words: hiddenWords}
	return err == nil && !hasUnknown(line) && hidden.PredictedBy(line) == effectstest.Unforeseen
}

var hiddenWords = []string{"p", "hidden"}

func isHidden(p effectstest.Process) bool { return slices.Equal(p.Words, hiddenWords) }
