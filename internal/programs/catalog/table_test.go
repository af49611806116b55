package catalog

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/search"
)

func TestTableIsWellFormed(t *testing.T) {
	checkEntries(t, "", slices.Concat(Table.Families...), 0)
	checkEntries(t, "cmd /c ", cmdCommands, 0)
}

func checkEntries(t *testing.T, parent string, entries []program, traits trait.Set) {
	var names []string
	for i := range entries {
		p := &entries[i]
		where := parent + p.Name()
		for name := range strings.FieldsSeq(p.Names) {
			if slices.Contains(names, name) {
				t.Errorf("%s%s is listed twice", parent, name)
			}
			names = append(names, name)
		}
		checkEntry(t, where, p)
		checkOptions(t, where, p, (traits|p.Traits)&trait.OneDash != 0)
		checkOperands(t, where, p)
		checkEntries(t, where+" ", p.Subs, (traits|p.Traits)&trait.Inherited)
	}
}

func checkEntry(t *testing.T, where string, p *program) {
	if p.Names == "" || p.Names != strings.Join(strings.Fields(p.Names), " ") {
		t.Errorf("%s: names must be separated by one space", where)
	}
	if p.Preset != 0 && p.Preset != effects.FileEdits && p.Traits&trait.Destructive != 0 {
		t.Errorf("%s is destructive, yet a preset covers it", where)
	}
	if p.Traits&trait.OwnGrammar != 0 && p.Hook == nil {
		t.Errorf("%s has its own grammar and no hook", where)
	}
}

func checkOptions(t *testing.T, where string, p *program, singleDash bool) {
	const valueTags = tag.Tree - 1
	specs := p.OptionSpecs()
	for i, item := range strings.Fields(p.Options) {
		spec := specs[i]
		head, _, _ := strings.Cut(item, ":")
		takes := strings.TrimPrefix(head, spec.Names)
		if !slices.Contains([]string{"", "=", "=?", "=="}, takes) || spec.Tags.Has(tag.Invalid) {
			t.Errorf("%s: cannot read %s", where, item)
		}
		if takes == "" && spec.Tags.Has(valueTags) {
			t.Errorf("%s: %s takes no value, but has the tag of one", where, item)
		}
		for name := range strings.SplitSeq(spec.Names, ",") {
			if !isOptionName(name, singleDash) {
				t.Errorf("%s: %s is no option's name", where, name)
			}
			hasName := func(other programs.OptionSpec) bool { return slices.Contains(strings.Split(other.Names, ","), name) }
			if first := specs[slices.IndexFunc(specs, hasName)]; spec.Tags&tag.Risky&^first.Tags != 0 {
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
	specs := strings.Fields(p.Operands)
	for i, spec := range specs {
		spec, dots := strings.CutSuffix(spec, "...")
		tags := tag.Parse(spec)
		if tags&^(tag.Recursive-1) != 0 || (dots || tags.Has(tag.Command)) && i < len(specs)-1 {
			t.Errorf("%s: cannot read the operands %q", where, p.Operands)
		}
	}
	if p.Traits&trait.HereIfBare != 0 && !strings.HasSuffix(p.Operands, "...") {
		t.Errorf("%s works here if it is bare, but takes no paths", where)
	}
}

// Each form that Forms lists must be covered, with one of a few arguments in place of its star.
func TestForms(t *testing.T) {
	arguments := []string{
		"", "test", "p", "tsc", "pytest", "-- pytest", "-m pytest", "a test", "ls", "mypy",
		".", ".venv/bin/activate", "a.zip", "a.tex", "pnpm test",
	}
	for _, preset := range [...]effects.Presets{effects.ReadOnly, effects.Dev, effects.GitLocal} {
		forms := Table.Forms(preset)
		if len(forms) < 10 || len(slices.Compact(slices.Clone(forms))) != len(forms) {
			t.Errorf("%s has too few forms, or one twice: %q", preset, forms)
		}
		for _, form := range forms {
			covers := func(args string) bool {
				use := describeLine(strings.Replace(form, "*", args, 1))
				if words := splitLine(strings.Replace(form, "*", args, 1)); !use.Known {
					use = DescribeCmdlet(words[0].Text, words[1:])
				}
				return (use.Presets | use.PresetsIfAbsent).Has(preset)
			}
			if !slices.ContainsFunc(arguments, covers) {
				t.Errorf("%s does not cover %s", preset, form)
			}
		}
	}
	if forms := Table.Forms(0); forms != nil {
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
		gnu, both := Table.DescribeOn(words[0].Text, args, false), Table.DescribeOn(words[0].Text, args, true)
		if both.Presets != 0 && both.Presets != gnu.Presets {
			t.Errorf("the BSD form brings the preset %q", both.Presets)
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
		t.Errorf("%s covers a command that destroys or has a risk", use.Presets)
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
				Table.Lookup(name)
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
