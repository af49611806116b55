package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
)

// The functions here speak of all the commands that start with some words, as a rule such as "git switch *" does.
// The first word is the program's bare name.

// describeStart describes some words, followed by further ones.
func describeStart(start []string, more ...effects.Word) *command {
	var args []effects.Word
	for _, text := range start[1:] {
		args = append(args, effects.Word{Text: text})
	}
	return describe(start[0], append(args, more...), nil)
}

// MayHarm reports whether some command that starts with these words has a risk, destroys data or changes who may use
// a file. It holds for "git switch", which has --discard-changes, and not for "git status".
func MayHarm(start ...string) bool {
	c := describeStart(start)
	if isHarmful(c) {
		return true
	}
	// A hook may find a risk in an option or an operand, so each listed option is tried, and some telling words.
	probes := append([]string{".", "-delete", "drop", "delete", "destroy"}, c.optionNames()...)
	for _, probe := range probes {
		if isHarmful(describeStart(start, effects.Word{Text: probe}, effects.Word{Text: "x"})) {
			return true
		}
	}
	return len(c.operands) == 0 && slices.ContainsFunc(c.entry().subs, func(sub program) bool {
		return MayHarm(append(slices.Clip(start), sub.name())...)
	})
}

func isHarmful(c *command) bool {
	setsMode := c.is(argumentsMatter) && slices.ContainsFunc(c.Files, func(f effects.NamedFile) bool { return f.Purpose == effects.SetMode })
	queries := slices.ContainsFunc(c.Code, func(code effects.Code) bool { return effects.SQL <= code.Language && code.Language <= effects.Mongo })
	return c.Destructive || setsMode || queries
}

// HasOperations reports whether these words are followed by a subcommand, as "git" and "gh pr" are.
func HasOperations(start ...string) bool {
	c := describeStart(start)
	return c.entry().subs != nil && len(c.operands) == 0
}

// TakesTask reports whether the word after these names a script or a task of the project, as after "npm run".
func TakesTask(start ...string) bool {
	c := describeStart(start)
	return c.is(namesTask) && !c.is(interpreter) && len(c.operands) == 0
}

// TakesAddresses reports whether a program's operands may be URLs, or paths on another machine such as HOST:PATH.
func TakesAddresses(name string) bool {
	p := lookup(name)
	return p != nil && (p.traits&takesAddresses != 0 || strings.Contains(p.operands, "url"))
}

// RunsAnyCode reports whether the word after these names the code or the program that runs, as it does after
// "python", "node -e" and "uv run python". It does not hold for sudo and xargs, whose command needs a rule of its own.
func RunsAnyCode(start ...string) bool {
	const next = "permhook-next-word"
	c := describeStart(start, effects.Word{Text: next})
	for _, r := range c.Runs {
		switch {
		case r.Scope == effects.Direct && r.ScriptFile == nil && r.Unknown == "":
			return false
		case len(r.Words) == 1:
			return c.Interpreter && r.Words[0].Text == next
		case len(r.Words) > 1:
			return RunsAnyCode(texts(r.Words[:len(r.Words)-1])...)
		}
	}
	if slices.ContainsFunc(c.Code, func(code effects.Code) bool { return code.Text != nil && code.Text.Text == next }) {
		return true
	}
	if len(c.given) > 0 && len(c.Runs)+len(c.Code) == 0 {
		return false // the option runs nothing, as in node --version and bash -n
	}
	afterSubcommands := c.Operands[min(len(c.path)-1, len(c.Operands)):]
	return c.Interpreter && len(afterSubcommands) == 1 && afterSubcommands[0].Text == next
}

// CodeRunners lists the programs and subcommands for which [RunsAnyCode] holds, with no options.
func CodeRunners() []string {
	var runners []string
	for _, family := range table {
		runners = appendCodeRunners(runners, family, nil)
	}
	return runners
}

func appendCodeRunners(runners []string, entries []program, parents []string) []string {
	for i := range entries {
		p := &entries[i]
		for name := range strings.FieldsSeq(p.names) {
			start := append(slices.Clip(parents), name)
			if p.traits&interpreter != 0 && RunsAnyCode(start...) {
				runners = append(runners, strings.Join(start, " "))
			}
			runners = appendCodeRunners(runners, p.subs, start)
		}
	}
	return runners
}

// DashedOperation splits the name of a subcommand that is also a program: git-push gives git and push.
func DashedOperation(name string) (program, operation string, ok bool) {
	program, operation, ok = strings.Cut(name, "-")
	if !ok {
		return "", "", false
	}
	entry := lookup(program)
	return program, operation, entry != nil && entry.traits&dashesOperations != 0
}
