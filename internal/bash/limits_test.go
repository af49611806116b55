package bash_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/need"
)

// A shape is a kind of costly line: start, as many of unit as fit, middle, and as many of end. In unit, № counts.
type shape struct {
	name, start, unit, middle, end string
	// refused is set if a long line of the shape is past a limit.
	refused bool
}

var shapes = []shape{
	{name: "commands", unit: "a;"},
	{name: "lines", unit: "git status --short\n"},
	{name: "words", start: "rm", unit: " f№"},
	{name: "quotes", start: "p ", unit: `"a"'b'\c`},
	{name: "and", unit: "a && ", middle: "a", refused: true},
	{name: "pipes", unit: "a | ", middle: "a", refused: true},
	{name: "elif", start: "if a; then b; ", unit: "elif a; then x=№; ", middle: "fi", refused: true},
	{name: "case", start: "case $x in ", unit: "a) v№=1;; ", middle: "esac"},
	{name: "heredoc", start: "cat <<E\n", unit: "some $x text\n", middle: "E"},
	{name: "redirects", start: "a", unit: " >f№"},
	{name: "variables", unit: "a && v№=1;"},
	{name: "exports", unit: "export v№=1; a;"},
	{name: "reassignments", start: many("export v№=1;", 200), unit: "a && v1=№;"},
	{name: "declare flags", start: "declare", unit: " -x"},
	{name: "doubling", start: "x=aaaa;", unit: "x=$x$x;"},
	{name: "appending", start: "x=a;", unit: "x+=aaaaaaaa;"},
	{name: "array doubling", start: "x=(a);", unit: `x=("${x[@]}" "${x[*]}");`},
	{name: "operators", start: "x=" + strings.Repeat("a", 500) + ";", unit: "p ${x%%*a*a*b};"},
	{name: "arithmetic", unit: ": $((x=1/y));"},
	{name: "braces", start: "p ", unit: "{a,b}"},
	{name: "sequences", start: "p", unit: " {1..999999}"},
	{name: "long braces", start: "p {1..9999}", unit: "a"},
	{name: "nested braces", start: "p ", unit: "{a,", end: "}"},
	{name: "globs", start: "p", unit: " *"},
	{name: "glob depth", start: "p ", unit: "*/../", middle: "*"},
	{name: "globs and edits", unit: "touch f№; p *;"},
	{name: "cd", unit: "cd d;"},
	{name: "deep cd", unit: "cd aaaaaaaaaaaaaaaa || exit; >f;"},
	{name: "long path", start: "cp a b; cat ", unit: "b/"},
	{name: "copies", unit: "cp f№ b; cat b;", refused: true},
	{name: "links", unit: "ln -s a n№; mv n№ m; cat m;"},
	{name: "downloads", start: "curl example.com | tar x; PATH=" + many("d№:", 100) + ";", unit: "p; ./a/b/c;"},
	{name: "relayed text", start: "echo a >f;", unit: "cat f f | tee -a f | psql;", refused: true},
	{name: "long pipe", start: "{ ", unit: "echo a; cat f№;", middle: "} | cat | sh"},
	{name: "secrets", unit: "env >>f; cat f >>f;"},
	{name: "long loop", start: "for i in {1..9999}; do p", unit: " $i", middle: "; done"},
	{name: "nested for", start: many("for v№ in a b c; do ", 60), unit: "p $v1;", middle: many(" done;", 60) + ":"},
	{name: "nested while", start: many("x=; while a; do x=a$x;", 60), unit: "cd d;", middle: many(" done;", 60) + ":"},
	{name: "functions", unit: "a && f() { b; };f;"},
	{name: "calls", start: "f() { f; f; f; }; g() { f; g; g; }; h() { g; g; h; };", unit: "h;"},
	{name: "traps", unit: "trap 'a $x' INT; x=№;"},
	{name: "background", unit: "p * & >f№;"},
	{name: "shells", unit: "sh -c '[[ a ]]';"},
	{name: "evals", start: many("eval ", 60), unit: "a ", refused: true},
	{name: "wrappers", start: many("env ", 60), unit: "a ", refused: true},
	{name: "nested text", start: many("p $(", 60), unit: "a ", middle: many(")", 60)},
	{name: "unknown words", unit: "$x env ", refused: true},
	{name: "subshells", unit: "( ", middle: "a", end: " )", refused: true},
}

func many(unit string, n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(unit, "№", fmt.Sprint(i)))
	}
	return text.String()
}

func (s shape) line(size int) string {
	n := (size - len(s.start+s.middle) - 64) / len(strings.ReplaceAll(s.unit, "№", "100000")+s.end)
	return s.start + many(s.unit, n) + s.middle + many(s.end, n) + "\nsh -c 'git push'"
}

func TestLiteralCommandOutlastsTheBudgets(t *testing.T) {
	need.Time(t)
	s := newScratch(t)
	for _, shape := range shapes {
		line, err := s.walk(shape.line(8_000))
		if err != nil && !shape.refused || err == nil && !slices.Contains(commandsOf(line), "git push") {
			t.Errorf("%s: git push is not listed (error: %v)", shape.name, err)
		}
	}
}

func TestChainsAreNotNesting(t *testing.T) {
	s := newScratch(t)
	for _, operator := range []string{" && ", " || ", " | ", "; ", "\n", " & "} {
		line, err := s.walk(many("p №"+operator, 3000) + "q")
		if err != nil || len(line.Commands) != 3001 || hasUnknown(line) {
			t.Errorf("a chain of %q is not followed in full (error: %v)", operator, err)
		}
	}
	line, err := s.walk("if p; then p; " + many("elif p; then p; ", 3000) + "fi")
	if err != nil || len(line.Commands) != 6002 {
		t.Errorf("a chain of elif is not followed in full (error: %v)", err)
	}
}

func TestLimits(t *testing.T) {
	s := newScratch(t)
	for _, nest := range [][2]string{
		{"( ", " )"}, {"{ ", "; }"}, {"p $(", ")"}, {"p <(", ")"}, {"if p; then ", "; fi"}, {"while p; do ", "; done"},
		{"eval ", ""}, {"env ", ""}, {"command ", ""}, {"p ${x:-", "}"},
	} {
		if _, err := s.walk(many(nest[0], 64) + "p" + many(nest[1], 64)); err != nil {
			t.Errorf("64 levels of %q: %v", nest[0], err)
		}
		for _, depth := range []int{65, 200} {
			if _, err := s.walk(many(nest[0], depth) + "p" + many(nest[1], depth)); !errors.Is(err, follow.ErrTooDeep) {
				t.Errorf("%d levels of %q: got error %v", depth, nest[0], err)
			}
		}
	}
	if _, err := s.walk(strings.Repeat("(", 1<<20)); !errors.Is(err, follow.ErrTooDeep) {
		t.Errorf("1 MiB of parentheses: got error %v", err)
	}
	if _, err := s.walk("p " + strings.Repeat("a", 1<<20-2)); err != nil {
		t.Errorf("a line of 1 MiB: %v", err)
	}
	if _, err := s.walk("p " + strings.Repeat("a", 1<<20-1)); !errors.Is(err, follow.ErrTooLong) {
		t.Errorf("a longer line: got error %v", err)
	}
}

// BenchmarkShapes shows how time and memory grow from 100 kB to 1 MiB.
func BenchmarkShapes(b *testing.B) {
	s := newScratch(b)
	for _, shape := range shapes {
		for _, size := range []int{1 << 20 / 10, 1 << 20} {
			text := shape.line(size)
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				for b.ReportAllocs(); b.Loop(); {
					if _, err := s.walk(text); err != nil && !shape.refused {
						b.Error(err)
					}
				}
			})
		}
	}
}

func commandsOf(line *effects.Line) (list []string) {
	for _, c := range line.Commands {
		list = append(list, effects.Join(c.Words))
	}
	return list
}
