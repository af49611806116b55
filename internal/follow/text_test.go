package follow_test

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// consumers holds, for each kind of text, one that discards something, one that does not, and the ways to run it.
var consumers = []struct{ harmful, harmless, onStdin, inFile string }{
	{"drop table users", "select 1", "psql", "psql -f x"},
	{"git reset --hard", "git status", "sh", "sh x"},
	{`import os; os.system("git reset --hard")`, "print(1)", "python3", "python3 x"},
}

func discards(line *effects.Line) bool {
	return slices.ContainsFunc(line.Commands, func(c *effects.Command) bool {
		return c.Risks.Has(risk.DataDestroy) || c.Risks.Has(risk.GitDiscard)
	})
}

// checkRoutes tries each route with each consumer. TEXT stands for the text, and STDIN and FILE for the consumer.
func checkRoutes(t *testing.T, arrives bool, routes ...string) {
	t.Helper()
	for _, route := range routes {
		for _, c := range consumers {
			for text, want := range map[string]bool{c.harmful: arrives, c.harmless: false} {
				line := strings.NewReplacer("TEXT", text, "STDIN", c.onStdin, "FILE", c.inFile).Replace(route)
				if got := discards(walkWithQueries(t, line)); got != want {
					t.Errorf("%q: discards something: got %v, want %v", line, got, want)
				}
			}
		}
	}
}

func TestEveryConsumerGetsTheSameText(t *testing.T) {
	checkRoutes(t, true,
		"STDIN <<< 'TEXT'",
		"{ STDIN; } <<'E'\nTEXT\nE",
		"printf '%s\\n' 'TEXT' | STDIN",
		"echo 'TEXT' | tee log | cat - | STDIN",
		"{ echo; echo 'TEXT'; } | STDIN",
		"cat <<'E' | ssh host STDIN\nTEXT\nE",
		"echo 'TEXT' | tee x; FILE",
		"echo 'TEXT' | tee a x > /dev/null; STDIN < x",
		"tee x <<'E'\nTEXT\nE\nFILE",
		"echo > x; sudo tee -a x <<'E'\nTEXT\nE\nFILE",
		"envsubst > x <<'E'\nTEXT\nE\nFILE",
		"sh -c 'cat > x' <<'E'\nTEXT\nE\nFILE",
		"echo 'TEXT' > x; cat x | STDIN",
		"echo 'TEXT' > a; cat a > x; FILE",
		"echo 'TEXT' > a; cat < a | tee x; FILE",
		"echo 'TEXT' > a; mv a x; FILE",
		"echo 'TEXT' > x; docker exec -i box STDIN < x",
	)
}

func TestTextThatDoesNotArrive(t *testing.T) {
	checkRoutes(t, false,
		"echo 'TEXT' > a; FILE",
		"FILE; echo 'TEXT' > x",
		"echo 'TEXT'; STDIN",
		"echo 'TEXT' | STDIN < /dev/null",
		"echo 'TEXT' > x; ssh host FILE",
		"ssh host 'cat > x' <<'E'\nTEXT\nE\nFILE",
	)
}

func TestCopiesInACircleEnd(t *testing.T) {
	line := "echo 'drop table a;' > x;" + strings.Repeat("cat x >> y; cp y x; mv x y; cp y x;", 12) + "psql -f x"
	if !discards(walkWithQueries(t, line)) {
		t.Error("the text is lost")
	}
}
