package programs

import (
	"strings"
	"testing"

	"permhook/internal/effects"
)

func TestSplitCommandLine(t *testing.T) {
	for _, c := range []struct{ line, want, atEveryQuote string }{
		{` a  "b c"d ""`, `a|b cd|`, `a|b cd|`},
		{`a\b \"c "d\\" e`, `a\b|"c|d\|e`, `a\b|"c|d\|e`},
		{`"a""b c" d`, `a"b c|d`, `ab c|d`},
	} {
		if got := strings.Join(effects.Texts(SplitCommandLine(c.line)), "|"); got != c.want {
			t.Errorf("%s gives %s, want %s", c.line, got, c.want)
		}
		if got := strings.Join(effects.Texts(SplitAtEveryQuote(c.line)), "|"); got != c.atEveryQuote {
			t.Errorf("at every quote, %s gives %s, want %s", c.line, got, c.atEveryQuote)
		}
	}
}
