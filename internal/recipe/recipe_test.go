package recipe_test

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/recipe"
	"permhook/internal/recipe/justfile"
	"permhook/internal/recipe/makefile"
)

// files is a system that holds some texts by their paths. A file named .env is private.
type files map[string]string

func (f files) Read(name string) (recipe.File, error) {
	if !f.Exists(name) {
		return recipe.File{}, fs.ErrNotExist
	}
	return recipe.File{Text: f[path.Clean(name)], Private: path.Base(name) == ".env"}, nil
}

func (f files) Exists(name string) bool {
	_, exists := f[path.Clean(name)]
	return exists
}

func (f files) Stays(name string) bool { return f.Exists(name) }

func (f files) List(dir string) (names []string, complete bool) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if path.Dir(name) == path.Clean(dir) {
			names = append(names, path.Base(name))
		}
	}
	return names, true
}

func (files) Getenv(string) string { return "" }

// An example is a file, some arguments, and the commands that they run. A last "?" stands for an incomplete plan.
type example struct{ text, words, want string }

func (e example) check(t *testing.T, plan recipe.Plan) {
	t.Helper()
	var got []string
	for _, step := range plan.Steps {
		got = append(got, recipe.ShellText(step.Text))
	}
	if plan.Incomplete != "" {
		got = append(got, "?")
	}
	if strings.Join(got, "; ") != e.want {
		t.Errorf("%q with %q: got %q, want %q (%s)", e.text, e.words, got, e.want, plan.Incomplete)
	}
}

func makeExamples() []example {
	return []example{
		{"a: b\n\t@A\nb:\n\t-B\nc:\n\tC", "", "B; A"},
		{"\ufeffa:\r\n\tA\r\n", "a", "A"},
		{".DEFAULT_GOAL := b\na:;A\nb:;B", "", "B"},
		{"D = x\na:;rm $(D)", "a D=y", "rm y"},
		{"a:;A\na:;B", "a", "B"},
		{"X := $(shell boom)\na:;A '$(X)'", "a", `boom; A ''"${_}"''`},
		{"X = $(shell boom)\na:;A", "a", "A"},
		{"export X = $(shell boom)\na:;A", "a", "boom; A"},
		{"ifeq ($(shell uname),Linux)\nX=1\nelse\nX=2\nendif\na:;A $X", "a", "uname; A 2; A 1"},
		{"ifdef NO\na:;A\nelse\na:;B\nendif", "a", "B"},
		{"wipe-%:\n\trm $*", "wipe-db", "rm db"},
		{"a: X = 1\na: b\nb:;B $X", "a", "B 1"},
		{"include inc.mk\n-include gone.mk", "inc", "INC"},
		{"include gen.mk\ngen.mk:;GEN\na:;A", "a", "GEN; A; ?"},
		{"include $(shell x)\na:;A", "a", "x; A; ?"},
		{"include .env\na:;A $(TOKEN)", "a", "A ${TOKEN}"},
		{"a: $(shell x)\n\tA", "a", "x; A; ?"},
		{"a: $(shell find src)\n\tA\nb:;B", "a", "find src; A"},
		{"$(eval $(shell x))", "a", "x; ?"},
		{"a: m.o\nCC = boom", "a", "boom    -c -o m.o m.c"},
		{"X = $(X)$(X)\na:;A\nb:;$X", "a", "A"},
		{".ONESHELL:\na:\n\tcd x\n\t@rm y", "a", "cd x\nrm y"},
		{".SECONDEXPANSION:\na: $$@b\nab:;AB", "a", "AB"},
		{"X := $(NO) # note\na:;A $(if $X,1,2)", "a", "A 1"},
		{"a: X ?= 1\nX = 2\na:;A $X", "a", "A 1"},
		{"X = 2\na: X ?= 1\na:;A $X", "a", "A 2"},
		{"a: a b\n\tA $^", "a", "A b"},
		{"a: b\na: c\n\tA\nb:;B\nc:;C", "a", "C; B; A"},
		{"b: x\n%:;ANY $@", "x.out", "ANY x; cp x x.out; ANY x.out"},
		{"%:;ANY $@", "dir/", "ANY dir/"},
		{"a:;A $(addprefix p,$(shell x))", "a", "x; A p${_}; A "},
		{"a:;A $(patsubst %.c,%.o,$(shell x))", "a", "x; A ${_}.o; A ${_}"},
		{"V := $(shell x)\na:;rm d/a-$V.tar $V.tar a-$V a$V/b.c", "a", "x; rm d/a-*.tar ${_}.tar a-${_} a${_}/b.c"},
		{"a: m.c\n\tA\nm.c:;M", "a", "A"},
		{"m.c: | b\n\tM\nb:;B", "m.c", "B"},
		{"m.c: b\n\tM", "m.c", "M"},
		{"m.c::;M", "m.c", "M"},
		{".PHONY: m.c\nm.c:;M", "m.c", "M"},
		{".PHONY: $(shell x)\nm.c:;M", "m.c", "x; M"},
		{"MAKEFLAGS += -B\nm.c:;M", "m.c", "M"},
		{"a:;A\nm.c:;M", "a m.c", "A; M"},
		{"$(shell rm -f *.c)\nm.c:;M", "m.c", "rm -f *.c; M; ?"},
	}
}

func planMake(text, words string) recipe.Plan {
	system := files{"/p/Makefile": text, "/p/inc.mk": "inc:;INC", "/p/.env": "TOKEN=secret", "/p/m.c": ""}
	return makefile.Plan(system, makefile.Call{Dir: "/p", Words: strings.Fields(words)})
}

func TestMakefiles(t *testing.T) {
	for _, e := range makeExamples() {
		e.check(t, planMake(e.text, e.words))
	}
}

func justExamples() []example {
	return []example{
		{"a: b && c\n  @A\nb:\n  -B\nc:\n  C", "", "B; A; C"},
		{"\ufeffa:\r\n  A\r\n", "a", "A"},
		{"d := 'x'\na:\n  rm {{d}}", "d=y a", "rm y"},
		{"a x y='2':\n  A {{x}} {{y}}\nb *r:\n  B {{r}}", "a 1 3 b 4 5", "A 1 3; B 4 5"},
		{"alias z := a\na: (b 'x' + 'y')\nb p:\n  B {{p}}", "z", "B xy"},
		{"v := `boom`\na:\n  A {{v}}", "a", "boom; A ${_}"},
		{"a:\n  {{ if `x` == 'y' { 'B' } else { 'C' } }}", "a", "x; C; B"},
		{"a:\n  #!/bin/bash\n  A\n    B\nb:\n  C", "a", "#!/bin/bash\nA\n  B"},
		{"import 'inc.just'\nimport? 'gone.just'", "inc", "INC"},
		{"mod inc", "inc::inc", "INC"},
		{"mod inc", "inc inc", "INC"},
		{"[windows]\na:\n  W\n[unix]\na:\n  U", "a", "U"},
		{"set:\n  S\nexport x:\n  E", "set export 1", "S; E"},
		{"%%\na:\n  A", "a", "A; ?"},
		{"import '.env'\na:\n  A", "a", "A; ?"},
	}
}

func planJust(text, words string) recipe.Plan {
	system := files{"/p/justfile": text, "/p/inc.just": "inc:\n  INC", "/p/.env": "TOKEN=secret"}
	return justfile.Plan(system, justfile.Call{Dir: "/p/sub", Words: strings.Fields(words)})
}

func TestJustfiles(t *testing.T) {
	need.Unix(t, "it expects the recipes for Unix")
	for _, e := range justExamples() {
		e.check(t, planJust(e.text, e.words))
	}
}

func TestEndlessFilesAreIncomplete(t *testing.T) {
	for _, plan := range []recipe.Plan{
		planMake("X = $(X)$(X)\na:;$X", "a"),
		planMake("include Makefile Makefile", "a"),
		planMake("X := x\n"+strings.Repeat("X := $X$X\n", 50), "a"),
		planMake(strings.Repeat("a::;A\n", 100_000), "a"),
		planMake(strings.Repeat("a ", 100_000)+":"+strings.Repeat(" b", 100_000), "a"),
		planMake(strings.Repeat(".PHONY ", 100_000)+":"+strings.Repeat(" b", 100_000), "a"),
		planMake("-include"+strings.Repeat(" b", 100_000), "a"),
		planJust("a x: (a x + x)\n", "a 1"),
		planJust("x := "+strings.Repeat("(", 10_000), "a"),
	} {
		if plan.Incomplete == "" {
			t.Errorf("a plan of %d steps is complete", len(plan.Steps))
		}
	}
}

// fuzz checks that a reader ends, and shows nothing of a private file.
func fuzz(f *testing.F, examples []example, read func(text, words string) recipe.Plan) {
	for _, e := range examples {
		f.Add(e.text, e.words)
	}
	f.Fuzz(func(t *testing.T, text, words string) {
		for _, step := range read(text, words).Steps {
			if strings.Contains(step.Text, "secret") && !strings.Contains(text+words, "secret") {
				t.Errorf("%q shows a private value", step.Text)
			}
		}
	})
}

func FuzzMakefile(f *testing.F) { fuzz(f, makeExamples(), planMake) }

func FuzzJustfile(f *testing.F) { fuzz(f, justExamples(), planJust) }
