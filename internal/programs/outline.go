package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// The functions here speak of all the commands that start with some words, as a rule such as "git switch *" does.
// The first word is the program's name without a directory.

// readStart reads some words, followed by further ones.
func (t *Table) readStart(start []string, more ...effects.Word) *Command {
	return t.Read(start[0], argumentsOf(start, more...))
}

func argumentsOf(start []string, more ...effects.Word) []effects.Word {
	var args []effects.Word
	for _, text := range start[1:] {
		args = append(args, effects.Word{Text: text})
	}
	return append(args, more...)
}

// MayHarm reports whether some command that starts with these words has a risk, destroys data or changes who may use
// a file. It holds for "git switch", which has --discard-changes, and not for "git status".
func (t *Table) MayHarm(start ...string) bool {
	if use, isCmdlet := t.describeByMainName(start[0], argumentsOf(start, effects.AnyWords)); isCmdlet {
		mayHarm := func(words []effects.Word) bool { return t.MayHarm(words[0].Text) }
		return use.Destructive || slices.ContainsFunc(use.Equivalents, mayHarm)
	}
	c := t.readStart(start)
	if c.Destructive {
		return true
	}
	further := t.readStart(start, effects.AnyWords)
	further.Path = c.Path // the further words are no subcommand: those are tried below
	harmful := risk.All &^ losesNothing
	if c.Entry().Preset != 0 { // in everyday work these come from one odd operand: a disk, a task's name, a URL
		harmful &^= risk.SystemDisk | risk.DataMigrate | risk.CodeDownload
	}
	if further.declaredRisks().Has(harmful) || further.optionTags().Has(tag.Destroys) {
		return true
	}
	if further.optionTags().Has(tag.SQL|tag.Redis|tag.Mongo) || slices.ContainsFunc(further.Code, isQuery) {
		return true
	}
	setsMode := func(f effects.NamedFile) bool { return f.Purpose == effects.SetMode }
	if c.HasTrait(trait.ArgumentsMatter) && slices.ContainsFunc(further.Files, setsMode) {
		return true
	}
	return len(c.Positional) == 0 && slices.ContainsFunc(c.Entry().Subs, func(sub Entry) bool {
		return t.MayHarm(append(slices.Clip(start), sub.Name())...)
	})
}

// HasOperations reports whether these words are followed by a subcommand, as "git" and "gh pr" are.
func (t *Table) HasOperations(start ...string) bool {
	c := t.readStart(start)
	return c.Entry().Subs != nil && len(c.Positional) == 0
}

// TakesTask reports whether the word after these names a script or a task of the project, as after "npm run".
func (t *Table) TakesTask(start ...string) bool {
	c := t.readStart(start)
	return c.HasTrait(trait.NamesTask) && !c.HasTrait(trait.Interpreter) && len(c.Positional) == 0
}

// TakesAddresses reports whether a program's operands may be URLs, or paths on another machine such as HOST:PATH.
func (t *Table) TakesAddresses(name string) bool {
	entry := t.Lookup(name)
	return entry.Traits&trait.TakesAddresses != 0 || strings.Contains(entry.Operands, "url")
}

// DashedOperation splits the name of a subcommand that is also a program: git-push gives git and push.
func (t *Table) DashedOperation(name string) (program, operation string, ok bool) {
	program, operation, ok = strings.Cut(name, "-")
	return program, operation, ok && t.Lookup(program).Traits&trait.DashesOperations != 0
}

// RunsAnyCode reports whether the word after these names the code or the program that runs, as it does after
// "python", "node -e" and "uv run python". It does not hold for sudo and xargs, whose command needs a rule of its own.
func (t *Table) RunsAnyCode(start ...string) bool {
	if use, isCmdlet := t.describeByMainName(start[0], argumentsOf(start)); isCmdlet {
		return use.Interpreter && len(use.Operands) == 0
	}
	return t.programRunsAnyCode(start)
}

func (t *Table) programRunsAnyCode(start []string) bool {
	c := t.readStart(start, anyOperand())
	for _, r := range c.Runs {
		switch {
		case r.Scope == effects.Direct && r.ScriptFile == nil && r.Unknown == "":
			return false
		case len(r.Words) == 1:
			return c.Interpreter && !r.Words[0].Known()
		case len(r.Words) > 1:
			return t.RunsAnyCode(effects.Texts(r.Words[:len(r.Words)-1])...)
		}
	}
	if slices.ContainsFunc(c.Code, func(code effects.Code) bool { return code.Text != nil && !code.Text.Known() }) {
		return true
	}
	if len(c.Given) > 0 && len(c.Runs)+len(c.Code) == 0 {
		return false // the option runs nothing, as in node --version and bash -n
	}
	afterSubcommands := c.Operands[min(len(c.Path)-1, len(c.Operands)):]
	return c.Interpreter && len(afterSubcommands) == 1 && !afterSubcommands[0].Known()
}

// anyOperand returns an unknown word that is no option.
func anyOperand() effects.Word { return effects.Word{Text: effects.Hole, Found: new(effects.Found)} }

// CodeRunners lists the programs and subcommands for which [Table.RunsAnyCode] holds with no options, except those
// that send the code to a database or another machine.
func (t *Table) CodeRunners() []string {
	var runners []string
	for _, family := range t.Families {
		runners = t.appendCodeRunners(runners, family, nil)
	}
	return runners
}

func (t *Table) appendCodeRunners(runners []string, entries []Entry, parents []string) []string {
	for i := range entries {
		entry := &entries[i]
		for name := range strings.FieldsSeq(entry.Names) {
			start := append(slices.Clip(parents), name)
			if entry.Traits&trait.Interpreter != 0 && t.RunsAnyCode(start...) && t.runsCodeHere(start) {
				runners = append(runners, strings.Join(start, " "))
			}
			runners = t.appendCodeRunners(runners, entry.Subs, start)
		}
	}
	return runners
}

func (t *Table) runsCodeHere(start []string) bool {
	c := t.readStart(start, anyOperand(), anyOperand())
	runsHere := slices.ContainsFunc(c.Runs, func(r effects.Run) bool { return r.Scope != effects.Remote })
	return (runsHere || len(c.Runs) == 0) && !slices.ContainsFunc(c.Code, isQuery)
}

func isQuery(code effects.Code) bool { return code.Language.IsQuery() }
