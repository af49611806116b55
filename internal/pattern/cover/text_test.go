package cover

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/pattern"
	"permhook/rules"
)

// allTexts returns every text over the alphabet up to a length.
func allTexts(alphabet string, length int) []string {
	texts := []string{""}
	for i := 0; i < len(texts); i++ {
		for _, c := range alphabet {
			if len(texts[i]) < length {
				texts = append(texts, texts[i]+string(c))
			}
		}
	}
	return texts
}

func randomText(random *rand.Rand, pieces []string, most int) string {
	var text strings.Builder
	for range 1 + random.IntN(most) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// onlyInner returns a text that inner matches and outer does not, by trying them all.
func onlyInner(outer, inner pattern.Pattern, texts []string) (string, bool) {
	for _, text := range texts {
		if inner.Fit(text) == rules.Hit && outer.Fit(text) != rules.Hit {
			return text, true
		}
	}
	return "", false
}

// For wildcards the proof is exact: it holds if and only if brute force finds no text that tells the two apart.
func TestWildcardInclusionAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := allTexts("ab x", 6)
	pieces := []string{"a", "b", " ", "*", "*", "?"}
	proved := 0
	for range 4000 {
		outer := pattern.Pattern{Text: randomText(random, pieces, 4)}
		inner := pattern.Pattern{Text: randomText(random, pieces, 4)}
		witness, refuted := onlyInner(outer, inner, texts)
		got := coversText(outer, inner)
		if got == refuted {
			t.Fatalf("%q covers %q: %v, against brute force (witness %q)", outer.Text, inner.Text, got, witness)
		}
		if got {
			proved++
		}
	}
	if proved < 400 {
		t.Errorf("only %d pairs were proved, too few to mean anything", proved)
	}
}

func TestGlobInclusionRaisesNoFalseAlarm(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var paths []string
	for _, text := range allTexts("ab/x", 6) {
		if !strings.Contains("/"+text+"/", "//") {
			paths = append(paths, text)
		}
	}
	pieces := strings.Fields("a b / / * * ** **/ /** ? [ab] [!a] [a-x] {a,b} {a/,} {*,b/*}")
	draw := func() pattern.Pattern {
		for {
			p := pattern.Pattern{Text: randomText(random, pieces, 4), Glob: random.IntN(4) > 0}
			if doublestar.ValidatePattern(p.Text) {
				return p
			}
		}
	}
	proved := 0
	for range 20_000 {
		outer, inner := draw(), draw()
		if !coversText(outer, inner) {
			continue
		}
		proved++
		if witness, refuted := onlyInner(outer, inner, paths); refuted {
			t.Fatalf("%+v was said to cover %+v, but only the latter matches %q", outer, inner, witness)
		}
	}
	if proved < 400 {
		t.Errorf("only %d pairs were proved, too few to mean anything", proved)
	}
}

func coversText(outer, inner pattern.Pattern) bool {
	outerTexts, innerTexts := textsOf(outer), textsOf(inner)
	return outerTexts.covers(&innerTexts)
}

func TestHardProofGivesUp(t *testing.T) {
	many := strings.Repeat("?", 40)
	if compileStars("*a" + many + "*").includes(compileStars("*a" + many + "b*")) {
		t.Error("a proof that needs 2^40 states was finished")
	}
}

// Comparing every pair of a long list must come to no more proofs than there are patterns.
func TestFiltersSpareNearlyEveryProof(t *testing.T) {
	shapes := []string{"**/gen%d/*.{ts,js}", "/secret%d/**", "**/*.x%d", "/**/[sS][eE][cC]%d/**", "/src/*/m%d/**/*.go"}
	var all []*filtered
	for i := range 500 {
		all = append(all, textsOf(pattern.Pattern{Text: fmt.Sprintf(shapes[i%len(shapes)], i), Glob: true}).atMost...)
	}
	runs, proofs := 0, 0
	for _, outer := range all {
		for _, inner := range all {
			if outer == inner || !outer.holdsPiecesIn(inner) {
				continue
			}
			runs++
			if outer.acceptsSamplesOf(inner) {
				proofs++
			}
		}
	}
	if runs > 2*len(all) || proofs > 0 {
		t.Errorf("%d patterns, of which none covers another, need %d runs and %d proofs", len(all), runs, proofs)
	}
}
