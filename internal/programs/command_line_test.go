package programs

import (
	"strings"
	"testing"

	"permhook/internal/effects"
)

func TestSplitCommandLine(t *testing.T) {
	for line, want := range map[string]string{
		`a  b`: "a|b", `"a b" c`: "a b|c", `a\b \"c`: `a\b|"c`, `"a\\" b`: `a\|b`, `"a""b" ""`: `a"b|`, `"a b`: "a b",
	} {
		if got := strings.Join(effects.Texts(SplitCommandLine(line)), "|"); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}
