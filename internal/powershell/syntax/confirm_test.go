package syntax_test

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permhook/internal/powershell/pwshtest"
	"permhook/internal/powershell/syntax"
)

var (
	lines     = flag.Uint64("lines", 2000, "how many generated lines TestConfirm gives to PowerShell")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first of them")
)

// TestConfirm gives generated lines, and those of TestParse, to PowerShell's own parser. Whatever we accept, it must
// accept too, with the same nodes at the same positions. Nothing is run.
func TestConfirm(t *testing.T) {
	var texts []string
	for seed := *firstSeed; seed < *firstSeed+*lines; seed++ {
		texts = append(texts, generate(seed))
	}
	for _, test := range parseTests {
		texts = append(texts, test.src)
	}
	valid, accepted := 0, 0
	for i, answer := range pwshtest.Batch(t, "testdata/facts.ps1", texts) {
		script, err := syntax.Parse(texts[i])
		switch invalid := strings.HasPrefix(answer, "error: "); {
		case invalid && err == nil:
			t.Errorf("%q\nwe accept it, but PowerShell has the %s", texts[i], answer)
		case invalid:
		case err != nil:
			valid++
		default:
			valid++
			accepted++
			compare(t, texts[i], ourFacts(texts[i], script), theirFacts(answer))
		}
	}
	t.Logf("of %d lines PowerShell accepts %d, and we accept %d", len(texts), valid, accepted)
	if accepted < valid*85/100 {
		t.Error("we refuse too many valid lines")
	}
}

var overflowing = regexp.MustCompile(`(?i)^BareWord [.\d].*[ulsydnb]$`)

func compare(t *testing.T, text string, ours, theirs []fact) {
	onlyOurs := slices.DeleteFunc(slices.Clone(ours), func(f fact) bool { return slices.Contains(theirs, f) })
	onlyTheirs := slices.DeleteFunc(theirs, func(f fact) bool { return slices.Contains(ours, f) })
	// PowerShell does not always wrap a lone expression in a pipeline.
	onlyOurs = slices.DeleteFunc(onlyOurs, func(f fact) bool { return f.kind == "Pipeline" && f.detail == "1 False" })
	// A number that overflows its suffix's type is a word to PowerShell. See [syntax.Number].
	onlyTheirs = slices.DeleteFunc(onlyTheirs, func(f fact) bool {
		i := slices.Index(onlyOurs, fact{kind: "ConstantExpression", start: f.start, end: f.end})
		if i < 0 || !overflowing.MatchString(f.detail) {
			return false
		}
		onlyOurs = slices.Delete(onlyOurs, i, i+1)
		return true
	})
	if len(onlyOurs)+len(onlyTheirs) > 0 {
		t.Errorf("%q\nonly we have %+v\nonly PowerShell has %+v", text, onlyOurs, onlyTheirs)
	}
}
