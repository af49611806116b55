package grant

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/approval"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/pattern"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/state"
	"permhook/rules"
)

// shellGrants is [ForCheck] for a command: its operation with any arguments, and the command itself.
func shellGrants(e *engine.Engine, call *hook.Call, c *effects.Command) (choices []state.Grant, onceOnly string) {
	switch {
	case c == nil || len(c.Words) == 0:
		return nil, cannotName
	case takesCodeFromInput(call, c):
		return nil, "the program takes its code from standard input"
	}
	if words := Operation(c); words != nil {
		if text := c.Taint() + effects.Spell(words); !hasWildcard(text) {
			choices = append(choices, state.Grant{Action: rules.Shell, Resource: text + " *"})
		}
	}
	if text := exactCommand(c, call.Shell()); text != "" {
		choices = append(choices, state.Grant{Action: rules.Shell, Resource: text, Exact: true})
	}
	inLine := *c // whatever it was found in, its rule has to match it as it stands
	inLine.Reach = effects.InLine
	choices = slices.DeleteFunc(choices, func(grant state.Grant) bool {
		rule := approval.Rule(grant)
		line := pattern.Line{Project: e.Paths()}
		return line.Invocation(&inLine).Fit(&rule) != rules.Hit
	})
	if len(choices) == 0 {
		return nil, cannotName
	}
	return choices, ""
}

// takesCodeFromInput reports whether the same words could run any other code.
func takesCodeFromInput(call *hook.Call, c *effects.Command) bool {
	use := &c.Use
	switch {
	case slices.ContainsFunc(use.Code, func(code effects.Code) bool { return code.Stdin }) && mayBeFed(call, c):
		return true
	case !use.Interpreter: // go run /dev/stdin
		n := use.Operation
		return 0 < n && n <= len(use.Operands) && namesInput(use.Operands[n-1].Word)
	case len(c.Words) == 1 || slices.ContainsFunc(c.Words, namesInput):
		return true
	}
	hasScript := slices.ContainsFunc(use.Operands, func(o effects.Operand) bool { return catalog.IsScriptName(o.Text) })
	return !hasScript && mayBeFed(call, c)
}

func namesInput(word effects.Word) bool { return word.Text == "-" || word.Text == "/dev/stdin" }

// mayBeFed reports whether a pipe, a file or a here-document may give a command its input.
func mayBeFed(call *hook.Call, c *effects.Command) bool {
	if c.IsPipedInto() {
		return true
	}
	return slices.ContainsFunc(c.Redirects, func(r effects.Redirect) bool { return r.Op == "<" }) ||
		slices.ContainsFunc(call.Requests, func(r hook.Request) bool { return strings.Contains(r.Resource, "<<") })
}

// Operation returns the first words of a command, if they say what it does whatever follows them: "git push",
// "npm run build", "ls".
func Operation(c *effects.Command) []effects.Word {
	use := &c.Use
	switch {
	case argumentsMatter(c):
		return nil
	case !use.Known && use.Cmdlet: // it has no subcommands
		return nil
	case !use.Known:
		return guessedOperation(c.Words)
	case use.Operation == 0 && use.Presets == 0 && len(use.Files) == 0: // no other rule would see its arguments
		return nil
	}
	return listedOperation(c)
}

func argumentsMatter(c *effects.Command) bool {
	if c.Use.ArgumentsMatter || c.Use.Interpreter || approval.Destroys(c, 0) {
		return true
	}
	runsAnother := slices.ContainsFunc(c.Use.Runs, func(run effects.Run) bool { return run.Scope != effects.Launched })
	return runsAnother || c.Risks.Has(risk.All&^approval.OperationRisks)
}

// guessedOperation is for a program that the table lacks. It may have subcommands, and two words name most of those.
func guessedOperation(words []effects.Word) []effects.Word {
	end := 1
	for end < min(len(words), 3) && effects.LooksLikeSubcommand(words[end].Text) {
		end++
	}
	if end == 1 {
		return nil
	}
	return words[:end]
}

// listedOperation finds the fewest words in which the table sees the command's operation.
func listedOperation(c *effects.Command) []effects.Word {
	const mostWords = 6
	name, args := path.Base(c.Words[0].Text), c.Words[1:]
	if c.Use.Plain != nil {
		args = c.Use.Plain
	}
	for n := c.Use.Operation; n <= min(len(args), mostWords); n++ {
		start := slices.Clip(args[:n])
		use := catalog.Describe(name, start)
		if use.Operation < c.Use.Operation {
			continue
		}
		// "git stash" and "npm run" are operations, but with one more word they are others.
		if use.Operation > c.Use.Operation || use.Is(effects.OperationIsPrefix) || slices.ContainsFunc(start, needsQuotes) {
			return nil
		}
		return slices.Concat(c.Words[:1], start)
	}
	return nil
}

// exactCommand returns a spelling of the command that no other command has, or "". Rules see a command without its
// quotes too, where the words of `rm '*'` and `rm 'a b'` would be those of `rm *` and `rm a b`.
func exactCommand(c *effects.Command, shell hook.Shell) string {
	written := strings.Join(c.Written, " ")
	isPlain := !slices.ContainsFunc(c.Words, needsQuotes)
	isLiteral := slices.EqualFunc(c.Unquoted, c.Words, func(text string, w effects.Word) bool { return text == w.Text })
	hasQuotesThatMatter := isLiteral && !isPlain
	hasOnlyGlobs := !isLiteral && !strings.ContainsAny(written, "$`")
	if shell != "" || c.Use.Cmdlet { // words may also come from an expression, or from the pipeline
		isComputed := strings.ContainsAny(written, "(@%") || c.Use.Cmdlet && c.IsPipedInto()
		hasOnlyGlobs = hasOnlyGlobs && !isComputed
	}
	switch {
	case c.Written != nil && (hasQuotesThatMatter || hasOnlyGlobs):
		return c.Taint() + written
	case isPlain:
		return c.Spelling()
	}
	return ""
}

func needsQuotes(word effects.Word) bool {
	return word.Text == "" || strings.ContainsAny(word.Text, " \t\n\"'\\$`*?[{~<>|;&(")
}
