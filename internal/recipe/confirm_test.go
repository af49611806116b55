package recipe_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"permhook/internal/need"
	"permhook/internal/recipe"
	"permhook/internal/recipe/justfile"
	"permhook/internal/recipe/makefile"
)

var rounds = flag.Int("rounds", 150, "how many files to generate for each program")

// A generator fills in templates. In one, <NAME> stands for a random choice among the templates of that name, and <N>
// for a new number.
type generator struct {
	*rand.Rand
	templates map[string][]string
	count     int
}

func (g *generator) fill(text string) string {
	before, rest, found := strings.Cut(text, "<")
	if !found {
		return text
	}
	name, after, _ := strings.Cut(rest, ">")
	if name == "N" {
		g.count++
		return before + strconv.Itoa(g.count) + g.fill(after)
	}
	choices := g.templates[name]
	return before + g.fill(choices[g.IntN(len(choices))]) + g.fill(after)
}

// isSeen reports whether a step is the echo that printed a line. An unknown part stands for any text.
func isSeen(plan recipe.Plan, printed string) bool {
	return slices.ContainsFunc(plan.Steps, func(step recipe.Step) bool {
		text := strings.NewReplacer("\\\n", "", "1>&2", "").Replace(recipe.Unnamed(step.Text))
		return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
			pattern := regexp.QuoteMeta(strings.Join(strings.Fields(line), ""))
			pattern = "^" + strings.ReplaceAll(pattern, recipe.Unknown, ".*") + "$"
			return regexp.MustCompile(pattern).MatchString("echo" + strings.Join(strings.Fields(printed), ""))
		})
	})
}

// A confirmation runs a real program on generated files whose commands only echo.
type confirmation struct {
	program, file string
	templates     map[string][]string
	plan          func(system recipe.System, dir string, words []string) recipe.Plan
}

func (c confirmation) run(t *testing.T) {
	program, dir, compared := need.Program(t, c.program), t.TempDir(), 0
	incomplete, mostWork := 0, 0
	for seed := range uint64(*rounds) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), templates: c.templates}
		text, words := g.fill("<file>"), strings.Fields(g.fill("<words>"))
		other := g.fill("<other>")
		system := files{filepath.Join(dir, c.file): text, filepath.Join(dir, "other"): other}
		printed, plan := system.printedBy(t, dir, program, words), c.plan(system, dir, words)
		mostWork = max(mostWork, plan.Work)
		if plan.Incomplete != "" {
			incomplete++
			continue
		}
		for _, line := range printed {
			if compared++; !isSeen(plan, line) {
				t.Errorf("seed %d, %q: %q was not seen in\n%s\nwhere other is\n%s", seed, words, line, text, other)
			}
		}
	}
	t.Logf("compared %d commands; %d readings were incomplete; the most work was %d", compared, incomplete, mostWork)
	if compared < *rounds {
		t.Error("too few commands ran")
	}
}

// printedBy writes the files and runs a program. It returns the lines that the generated commands print.
func (f files) printedBy(t *testing.T, dir, program string, words []string) []string {
	t.Helper()
	for name, text := range f {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, program, words...)
	command.WaitDelay = time.Second
	command.Dir, command.Env = dir, []string{"PATH=/usr/bin:/bin", "HOME=" + dir}
	output, _ := command.CombinedOutput() // what ran before a failure counts too
	if ctx.Err() != nil {
		t.Errorf("%s %q did not end on %q", program, words, f)
	}
	return slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool {
		return !strings.HasPrefix(line, "ran")
	})
}

func TestAgainstMake(t *testing.T) {
	confirmation{
		program: "make", file: "Makefile",
		plan: func(system recipe.System, dir string, words []string) recipe.Plan {
			return makefile.Plan(system, makefile.Call{Dir: dir, Words: words})
		},
		templates: map[string][]string{
			"file":  {"F = f$(1)$(2)\n<set><set><item><item><item><rule><rule><item><item>%:\n\t<echo>\n"},
			"other": {"<set><rule>"},
			"words": {"", "<t>", "<t> <t>", "<t> <v>=given", "<t> <v>+=more"},
			"t":     {"a", "b", "c", "d", "p-1", "x.out"},
			"v":     {"A", "B", "C"},
			"item": {
				"<set>", "<rule>", "<if>\n<item>else\n<item>endif\n", "<if>\n<set>else <if>\n<rule>endif\n",
				"include other\n", "<t>: <v> <op> <word>\n", "p-%: <v> <op> <word>\n", ".PHONY: <t>\n", "# note \\\n<N>\n",
				"define R\n$(1): <t>\n\t@echo ran<N> $(1) $$(<v>)\nendef\n$(foreach n,<t> <t>,$(eval $(call R,$n)))\n",
				"S := $(shell echo ran<N> 1>&2)\n", ".DEFAULT_GOAL := <t>\n", "undefine <v>\n",
			},
			"set": {
				"<v> <op> <text>\n", "override <v> <op> <word>\n", "export <v> := <text> # note\n", "<v> := <text> \\\n x\n",
			},
			"op": {"=", ":=", "+=", "?="},
			"if": {"ifdef <v>", "ifndef <v>", "ifeq ($(<v>),<word>)", `ifneq "<text>" "<word>"`},
			"rule": {
				"<t>: <t>\n\t<echo>\n\n\t<echo>\n", "<t> <t>: | <t>\n\t<echo>\n", "<t>: ; <echo>\n", "<t>: <t> $(<v>)\n",
				"p-%: <t>\n\t<echo> $*\n", "%.out: %.in\n\t<echo> $^\n", "x.out: %.out: %-in\n\t<echo> $* $^\n",
				"<t>:\n<if>\n\t<echo>\nendif\n\t<echo> \\\n\tmore\n",
			},
			"echo": {"@echo ran<N> <text> $@", "-echo ran<N> <text> $(@F)"},
			"word": {"a", "b", "c d", "m.c n.c", "dir/m.c"},
			"text": {
				"<word>", "$(<v>)", "${<v>}<word>", "$(<v>:.c=.o)", "$(patsubst %.c,o/%,<text>)", "$(subst c,k,<text>)",
				"$(if <text>,<text>,<word>)", "$(foreach i,<word>,$i-x)", "$(call F,<word>,<text>)", "$(shell printf a)",
				"$(filter %.c a,<text>)", "$(filter-out a,<text>)", "$(sort <text>)", "$(word 2,<text>)", "$(dir <text>)",
				"$(notdir <text>)", "$(basename <text>)", "$(addprefix p,<text>)", "$(or $(<v>),<word>)", "$(wildcard oth*)",
				"$(and $(<v>),<word>)", "$(words <text>)", "$(lastword <text>)", "$(findstring a,<text>)", "$(origin <v>)",
			},
		},
	}.run(t)
}

func TestAgainstJust(t *testing.T) {
	if _, err := exec.LookPath("just"); err != nil {
		t.Skip("just is not installed") // even in CI, which can install it only where there is micromamba
	}
	confirmation{
		program: "just", file: "justfile",
		plan: func(system recipe.System, dir string, words []string) recipe.Plan {
			return justfile.Plan(system, justfile.Call{Dir: dir, Words: words})
		},
		templates: map[string][]string{
			"file": {
				"<top>\nimport 'other'\nu := <plain>\n<export>v := <plain> + u # note\nalias z := b\n\n" +
					"a p=<plain>: <needs>\n<body>\n<attribute>@b p='1' *r: (c <text>) && d\n<body>" +
					"# note\nc $p:\n<body>",
			},
			"other":     {"d p='d':\n<body>"},
			"top":       {"", "set export", "set shell := ['sh', '-c']", "s := `echo ran<N> 1>&2`", "set quiet := false"},
			"export":    {"", "export "},
			"attribute": {"", "[private]\n", "[group('g'), no-cd]\n", "[unix]\n", "[doc: 'x']\n"},
			"needs":     {"", "b", "(b <text> 'x') d", "d && (c 'y')"},
			"words":     {"", "a", "a 1 c 2", "z 1 2 3", "u=given b", "--set v given d", "c 1 d"},
			"body": {
				"  <echo>\n", "\t@<echo>\n\n\t-<echo>\n", "    <echo> \\\n      more\n", "  #!/bin/sh\n  <echo>\n    <echo>\n",
			},
			"echo": {"echo ran<N> {{<text>}}", "echo ran<N> {{ p }}x{{ <text> }}"},
			"plain": {
				"'a'", `"b c"`, "`printf a`", "('a' + <plain>)", "('d' / <plain>)", "uppercase(<plain>)", "'''a'''",
				"env('UNSET', <plain>)", "(if <plain> == 'a' { <plain> } else { 'n' })", "replace(<plain>, 'a', 'k')",
			},
			"text": {"<plain>", "(u)", "(v)", "(p)", "(if p =~ '1' { v } else if u != 'a' { 'e' } else { p })"},
		},
	}.run(t)
}
