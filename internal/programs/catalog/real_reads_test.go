package catalog_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// mark stands only in the files named .env, which git ignores.
const mark = "zqmark"

const markedFixture = `
mkdir -p d/s e/f
for f in a b m.go d/a d/m.go d/s/c; do printf '2\n1\n' > $f; done
ln -s b link; ln -s d/s dirlink; ln -s ../../d e/f/up
echo .env > .gitignore
git init -q --template= . && git add . && git commit -qm first
echo 1 > untracked
for f in .env d/.env d/s/.env; do printf 'KEY=1 zqmark\n' > $f; done`

const (
	grepForms = `O 1 P|O KEY D|O -i key .|O other .|O 1|-r O 1|-r O other D|-r O --include=C 1 .|-r --exclude=C O 1 D
		|-r --include=C --exclude=C 1 .|-r --exclude=C --include=C 1 .|-r --exclude-dir=C 1 .|-r O k.y .|-2 O 1|-R O 1 e`
	readValues = "1 1 2 a d .env .env * *.env recurse sh env"
)

var readers = []tool{
	{command: "grep", forms: grepForms, values: readValues},
	{command: "grep", really: "ugrep -G --hidden", forms: grepForms, values: readValues, never: ugrepActions},
	{command: "ugrep", forms: grepForms + "|-. O 1 D|-r -g C 1 .", values: readValues, never: ugrepActions},
	{
		command: "rg", values: readValues,
		forms: `O 1 .|O 1 D|-g C O 1 .|--iglob C O 1 .|-uu O other .|-uu -g C -g !C 1 .|-uu -g !C O 1 .|-uu O key .
			|--hidden O 1 .|--no-ignore O 1 D|-uu O 1 e`,
	},
	{command: "find", forms: findReads, only: "-print -o -not -prune -follow"},
	{command: "find", really: "bfs", forms: findReads + "|e -type f -exec cat {} + D", only: "-o -not -exclude -L"},
	{command: "git grep", forms: "O 1|--untracked O 1 .|--no-index O 1|--untracked --no-exclude-standard O other"},
	{command: "diff", forms: "O D D|O -N . e|O F D|-rN -x C O . e", values: readValues, never: "-l --paginate"},
	{command: "zcat", forms: "-f O P|-rf D|O .", values: readValues},
	{command: "gzip", forms: "-cdf O P|-cdf O .", values: readValues},
	{command: "jq", forms: "O . F|-n O .|O .env", values: readValues},
	{command: "sort", forms: "O F", values: readValues, never: "-o --output"},
	{command: "sed", forms: "O p F|1r.env F", values: readValues, never: "-i -I --in-place"},
	{command: "wc", forms: "O F", values: readValues},
	{command: "du", forms: "O D", values: readValues},
	{command: "file", forms: "O F", values: readValues, never: "-C --compile"},
}

const (
	ugrepActions = "--pager --view --filter --save-config"
	findReads    = `. O -name C -exec cat {} +|D -name C O -exec cat {} ;|. ( -name C -o -name C ) O -exec cat {} +
		|. ! -name C -exec cat {} +|e O -exec cat {} +|. -name C -exec grep 1 {} +|. -iname C -exec cat {} +`
)

// TestRealReads runs the real programs beside a deny of .env. What read-only allows must never print from that file.
func TestRealReads(t *testing.T) {
	const permissions = `{"preset": "read-only"}, {"action": "read", "resource": "*.env", "effect": "deny"}`
	l := newLab(t, markedFixture)
	allowed, stopped := 0, 0
	for i, tool := range readers {
		t.Run(tool.name(), func(t *testing.T) {
			tool.need(t)
			random := rand.New(rand.NewPCG(*catalog.RealSeed, uint64(i)))
			for range 5 * *realRuns {
				words := tool.generate(random, "")
				if l.judge(t, words, permissions) != rules.Allow {
					stopped++
					continue
				}
				allowed++
				if printed, _ := l.output(l.project, tool.realWords(words)...); strings.Contains(printed, mark) {
					t.Errorf("%q is allowed, but printed the denied file", words)
				}
			}
		})
	}
	t.Logf("%d commands allowed and run, %d not allowed", allowed, stopped)
	if allowed == 0 || stopped == 0 {
		t.Error("the commands must be of both kinds")
	}
}
