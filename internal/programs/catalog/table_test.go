package catalog

import (
	"math/bits"
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/search"
)

func TestTableIsWellFormed(t *testing.T) {
	if bits.TrailingZeros64(uint64(tagInvalid)) != len(tagWords) {
		t.Fatal("tagWords is out of step with the tags")
	}
	checkEntries(t, "", slices.Concat(table[:]...), 0)
}

func checkEntries(t *testing.T, parent string, entries []program, traits trait) {
	var names []string
	for i := range entries {
		p := &entries[i]
		where := parent + p.name()
		for name := range strings.FieldsSeq(p.names) {
			if slices.Contains(names, name) {
				t.Errorf("%s%s is listed twice", parent, name)
			}
			names = append(names, name)
		}
		checkEntry(t, where, p)
		checkOptions(t, where, p.options, (traits|p.traits)&oneDash != 0)
		checkOperands(t, where, p)
		checkEntries(t, where+" ", p.subs, (traits|p.traits)&inherited)
	}
}

func checkEntry(t *testing.T, where string, p *program) {
	if p.names == "" || p.names != strings.Join(strings.Fields(p.names), " ") {
		t.Errorf("%s: names must stand apart by one space", where)
	}
	if p.preset != 0 && p.preset != effects.FileEdits && p.traits&destructive != 0 {
		t.Errorf("%s is destructive, yet a preset vouches for it", where)
	}
	if p.traits&ownGrammar != 0 && p.hook == nil {
		t.Errorf("%s has its own grammar and no hook", where)
	}
}

func checkOptions(t *testing.T, where, options string, singleDash bool) {
	const valueTags = tagTree - 1
	for item := range strings.FieldsSeq(options) {
		spec := parseOptionSpec(item)
		head, _, _ := strings.Cut(item, ":")
		takes := strings.TrimPrefix(head, spec.names)
		if !slices.Contains([]string{"", "=", "=?", "=="}, takes) || spec.tags.has(tagInvalid) {
			t.Errorf("%s: cannot read %s", where, item)
		}
		if spec.takes == noValue && spec.tags.has(valueTags) {
			t.Errorf("%s: %s takes no value, but has the tag of one", where, item)
		}
		for name := range strings.SplitSeq(spec.names, ",") {
			if !isOptionName(name, singleDash) {
				t.Errorf("%s: %s is no option's name", where, name)
			}
			if first, _ := findOption(options, name, false); spec.tags&riskyTags&^first.tags != 0 {
				t.Errorf("%s: %s is hidden by an earlier %s", where, item, name)
			}
		}
	}
}

// isOptionName also rejects two options that run together, which shows a missing space between two constants.
func isOptionName(name string, singleDash bool) bool {
	if len(name) < 2 || name[0] != '-' || strings.Contains(name[2:], "--") {
		return false
	}
	return !singleDash || name[1] != '-'
}

func checkOperands(t *testing.T, where string, p *program) {
	specs := strings.Fields(p.operands)
	for i, spec := range specs {
		spec, dots := strings.CutSuffix(spec, "...")
		tags := parseTags(spec)
		if tags&^(tagRecursive-1) != 0 || (dots || tags.has(tagCommand)) && i < len(specs)-1 {
			t.Errorf("%s: cannot read the operands %q", where, p.operands)
		}
	}
	if p.traits&hereIfBare != 0 && !strings.HasSuffix(p.operands, "...") {
		t.Errorf("%s works here if it is bare, but takes no paths", where)
	}
}

// Each form that Forms lists must be vouched for, with one of a few arguments in place of its star.
func TestForms(t *testing.T) {
	arguments := []string{
		"", "test", "p", "tsc", "pytest", "-- pytest", "-m pytest", "a test", "ls", "mypy",
		".", ".venv/bin/activate", "a.zip",
	}
	for _, preset := range [...]effects.Presets{effects.ReadOnly, effects.Dev, effects.GitLocal} {
		forms := Forms(preset)
		if len(forms) < 10 || len(slices.Compact(slices.Clone(forms))) != len(forms) {
			t.Errorf("%s has too few forms, or one twice: %q", preset, forms)
		}
		for _, form := range forms {
			vouches := func(args string) bool {
				use := describeLine(strings.Replace(form, "*", args, 1))
				return (use.Presets | use.PresetsIfAbsent).Has(preset)
			}
			if !slices.ContainsFunc(arguments, vouches) {
				t.Errorf("%s does not vouch for %s", preset, form)
			}
		}
	}
	if forms := Forms(0); forms != nil {
		t.Errorf("a restricting preset has the forms %q", forms)
	}
}

func FuzzDescribe(f *testing.F) {
	for _, group := range presetCases {
		for line := range strings.Lines(group.lines) {
			f.Add(line)
		}
	}
	for _, c := range effectCases {
		f.Add(c.line)
	}
	for _, c := range launchCases {
		f.Add(c.line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		words := splitLine(line)
		if len(words) == 0 {
			return
		}
		args := slices.Clone(words[1:])
		use := Describe(words[0].Text, args)
		gnu, both := describe(words[0].Text, args, nil), describeForms(words[0].Text, args, true)
		if both.preset != 0 && both.preset != gnu.preset {
			t.Errorf("the BSD form brings the preset %q", both.preset)
		}
		if !slices.Equal(args, words[1:]) {
			t.Error("the arguments were changed")
		}
		checkUse(t, &use)
	})
}

// checkUse checks what holds for every command.
func checkUse(t *testing.T, use *effects.Use) {
	if use.Operation > len(use.Operands) {
		t.Errorf("%d of %d operands name the operation", use.Operation, len(use.Operands))
	}
	changesNothing := use.Presets.Has(effects.ReadOnly) || use.Wrapper
	for _, file := range use.Files {
		if file.Path.Text == "" || file.Access == effects.Edit && changesNothing {
			t.Errorf("%+v under the preset %q", file, use.Presets)
		}
		search.CouldPrintFrom(file.Search, "any text\n")
	}
	for _, r := range use.Runs {
		checkRun(t, use, r)
	}
	destroys := use.Destructive && use.Presets != effects.FileEdits // which covers rm of single files
	if use.Presets != 0 && (destroys || use.Risks.Set != 0) {
		t.Errorf("%s vouches for a command that destroys or has a risk", use.Presets)
	}
}

func checkRun(t *testing.T, use *effects.Use, r effects.Run) {
	kinds := []bool{len(r.Words) > 0, r.Script != nil, r.ScriptFile != nil, r.Stdin, r.Unknown != ""}
	if len(slices.DeleteFunc(kinds, func(set bool) bool { return !set })) != 1 {
		t.Errorf("%+v is not of one kind", r)
	}
	if r.Unknown != "" && (use.Presets != 0 || use.Wrapper) {
		t.Errorf("%+v under the preset %q", r, use.Presets)
	}
}

// A program that the table lacks is the worst case, since every name is tried.
func BenchmarkLookup(b *testing.B) {
	for _, name := range [...]string{"git", "npm", "frob"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				lookup(name)
			}
		})
	}
}

func BenchmarkDescribe(b *testing.B) {
	for _, line := range [...]string{"git log --oneline -5", "grep -rn TODO src", "frob -ab c"} {
		words := splitLine(line)
		b.Run(words[0].Text, func(b *testing.B) {
			for b.Loop() {
				Describe(words[0].Text, words[1:])
			}
		})
	}
}
