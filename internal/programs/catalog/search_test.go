package catalog

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"permhook/internal/effects"
	"permhook/internal/need"
	"permhook/internal/search"
)

var searchRuns = flag.Int("search.runs", 60, "patterns that TestRealSearches gives to each program")

func searchOf(use effects.Use) *effects.Search { return use.Files[len(use.Files)-1].Search }

func TestCouldPrintFrom(t *testing.T) {
	const text = "API_KEY=abc1\r\nDATABASE_URL=postgres://db\n"
	for want, lines := range map[bool]string{
		true: `grep -r API d
			grep -ri api_key d
			grep -r 'useAuth\|URL' d
			grep -rE 'useAuth|^DATA' d
			grep -r -e useAuth -e abc d
			grep -rw abc1 d
			grep -rx API_KEY=abc1 d
			grep -rc abc d
			grep -rl '[[:digit:]]$' d
			grep -r '' d
			grep -r 'abc^' d
			grep -rx '^' d
			grep -rE '{ab+' d
			grep -ri '=[^a]bc' d
			grep -rw 'bc1\>' d
			grep -rw '?:abc1' d
			grep -r '\(?=abc\)' d
			grep -r 'useAuth⏎abc' d
			grep -rv useAuth d
			grep -ry useAuth d
			grep -r -f list d
			grep -rP useAuth d
			grep -r --frob useAuth d
			grep -r use… d
			grep -r '\(x\)\1' d
			grep -rE 'abc\d' d
			egrep -r 'x|abc' d
			rg -uu -S api d
			rg -uu '(?i)api' d
			rg -uu --passthru useAuth d
			rg -uu -E utf-16 useAuth d
			rg -uu '\p{Greek}' d`,
		false: `grep -r useAuth d
			grep -r api_key d
			grep -r 'useAuth|URL' d
			grep -rn 'useAuth\|TODO' d
			grep -rE 'func (\w+)\(|^import \{' d
			grep -r '$this->a' d
			grep -rF 'API.KEY' d
			fgrep -r 'A.*' d
			grep -rw abc d
			grep -rx API_KEY d
			grep -rL useAuth d
			grep -r -A3 -e useAuth -e TODO d
			grep -r 'from ["x]react' d
			rg -uu 'class\s+\w+[\w.]*?x{2,}' d
			rg -g *.ts -F 'a(' d`,
	} {
		for line := range strings.Lines(lines) {
			if got := search.CouldPrintFrom(searchOf(describeLine(line)), text); got != want {
				t.Errorf("%s: got %v", strings.TrimSpace(line), got)
			}
		}
	}
}

func TestSearchOfOtherTexts(t *testing.T) {
	sought := effects.RipgrepSearch("^KEY", false)
	for text, want := range map[string]bool{
		"\uFEFFKEY=1": true, "\xff\xfeK\x00E\x00Y\x00": true, "# café\nKEY=1": true, "# café\nA=1": false, "": false,
	} {
		if got := search.CouldPrintFrom(sought, text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
	if !search.CouldPrintFrom(searchOf(describeLine("grep -riw = d")), "ſ=ſ") {
		t.Error("beside a wide character, a word may end anywhere")
	}
	if !search.CouldPrintFrom(effects.RipgrepSearch("", false), "a") || !search.CouldPrintFrom(new(effects.Search), "a") {
		t.Error("an unknown search must match")
	}
	if use := describeLine("grep --exclude-from=x a x"); use.Files[0].Search != nil {
		t.Error("a file that an option names is read whatever the pattern")
	}
}

// The pieces that patterns and texts are built from. ␣ is a space.
const (
	patternPieces = `a a a b b A B ab _ - = 1 ␣ é . . * * + ? | ( ) (a|b) \(a\|b\) \+ \? \| \( \) ^ ^ $ $ {2} \{2\}
		{1,} { } [ab] [^a] [a-b] [A-Z] []a] [a-] [[:upper:]] [^[:alpha:]] [[:space:]] [\w] [.] \w \W \s \S \d \t
		\b \< \> \. \$ \- \\ (?i) (?:a) *?`
	textPieces = `a a a b b A B ab _ - = 1 d t ␣ ␣ . * + ? | ( ) ^ $ { } ] \ <`
)

func build(random *rand.Rand, pieces string, most int) string {
	list := strings.Fields(pieces)
	var text strings.Builder
	for range 1 + random.IntN(most) {
		text.WriteString(strings.ReplaceAll(list[random.IntN(len(list))], "␣", " "))
	}
	return text.String()
}

// writeTexts fills a directory with files that are named by their place in the result.
func writeTexts(t *testing.T, dir string) []string {
	random := rand.New(rand.NewPCG(*RealSeed, 1))
	var texts []string
	for i := range 80 {
		pieces := textPieces
		if i%4 == 0 {
			pieces += " é é É ſ \xe9"
		}
		end := [...]string{"\n", "\n", "\r\n", "\t\n", ""}[i%5]
		text := build(random, pieces, 4) + end + build(random, pieces, 4) + end
		if i%16 == 1 {
			text = "\uFEFF" + text
		}
		if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		texts = append(texts, text)
	}
	return texts
}

// A searcher is a command as it is judged, and the program and options that really run in its name.
type searcher struct{ judged, really string }

// TestRealSearches checks that each file in which a real program finds a pattern could be printed from, and that few
// other files could.
func TestRealSearches(t *testing.T) {
	dir := t.TempDir()
	texts := writeTexts(t, dir)
	for _, s := range []searcher{
		{"grep", "grep"}, {"grep -E", "grep -E"}, {"grep -F", "grep -F"}, {"rg", "rg"}, {"rg -F", "rg -F"},
		{"grep", "ugrep -G"}, {"grep -E", "ugrep -E"}, {"grep -F", "ugrep -F"},
	} {
		t.Run(s.really, func(t *testing.T) { s.test(t, dir, texts) })
	}
}

func (s searcher) test(t *testing.T, dir string, texts []string) {
	random := rand.New(rand.NewPCG(*RealSeed, 2))
	misses, ruledOut := 0, 0
	for range *searchRuns {
		options := [...]string{"", "", "", "-i", "-w", "-x", "-iw", "-ix"}[random.IntN(8)]
		args := append(strings.Fields(options), "-l", "-e", build(random, patternPieces, 4))
		matched := s.matches(t, dir, args, random)
		words := splitLine(s.judged)
		for _, arg := range append(args, "d") {
			words = append(words, effects.Word{Text: arg})
		}
		sought := searchOf(Describe(words[0].Text, words[1:]))
		misses += len(texts) - len(matched)
		for i, text := range texts {
			if search.CouldPrintFrom(sought, text) {
				continue
			}
			ruledOut++
			if slices.Contains(matched, strconv.Itoa(i)) {
				t.Errorf("%q matches %q", args, text)
				break
			}
		}
	}
	t.Logf("%d of %d files without a match were ruled out", ruledOut, misses)
	if ruledOut < misses/3 {
		t.Error("too few files were ruled out")
	}
}

// matches returns the names of the files in which the real program finds a pattern, in one of two locales.
func (s searcher) matches(t *testing.T, dir string, args []string, random *rand.Rand) []string {
	words := strings.Fields(s.really)
	names, _ := filepath.Glob(dir + "/*")
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second) // ugrep 3.11 never ends on some patterns
	defer cancel()
	cmd := exec.CommandContext(ctx, need.Program(t, words[0]), slices.Concat(words[1:], args, names)...)
	cmd.Env = []string{[...]string{"LC_ALL=C", "LC_ALL=C.UTF-8"}[random.IntN(2)]}
	printed, _ := cmd.Output() // many generated patterns are refused
	return strings.Fields(strings.ReplaceAll(string(printed), dir+"/", ""))
}
