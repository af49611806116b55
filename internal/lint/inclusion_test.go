package lint

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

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
func onlyInner(outer, inner pattern, texts []string) (string, bool) {
	matches := func(p pattern, text string) bool {
		return (&rules.Rule{Resource: p.text, Glob: p.glob}).Fit(text) == rules.Hit
	}
	for _, text := range texts {
		if matches(inner, text) && !matches(outer, text) {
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
		outer, inner := pattern{text: randomText(random, pieces, 4)}, pattern{text: randomText(random, pieces, 4)}
		witness, refuted := onlyInner(outer, inner, texts)
		if got := outer.coversText(inner, false); got == refuted {
			t.Fatalf("%q covers %q: %v, but brute force says %v (witness %q)", outer.text, inner.text, got, !refuted, witness)
		} else if got {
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
	pieces := []string{"a", "b", "/", "/", "*", "*", "**", "**/", "/**", "?", "[ab]", "[!a]", "[a-x]", "{a,b}", "{a/,}", "{*,b/*}"}
	draw := func() pattern {
		for {
			if p := (pattern{randomText(random, pieces, 4), random.IntN(4) > 0}); doublestar.ValidatePattern(p.text) {
				return p
			}
		}
	}
	proved := 0
	for range 20_000 {
		outer, inner := draw(), draw()
		if !outer.coversText(inner, false) {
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

func TestHardProofGivesUp(t *testing.T) {
	many := strings.Repeat("?", 40)
	if (pattern{text: "*a" + many + "*"}).coversText(pattern{text: "*b" + many}, false) {
		t.Error("a proof that cannot hold was accepted")
	}
}
