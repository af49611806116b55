package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/shell"
	"permhook/internal/shell/programs"
	"permhook/internal/state"
	"permhook/rules"
)

// shellGrants is [Engine.Grants] for a command: its operation with any arguments, and the command itself.
func (e *Engine) shellGrants(call *hook.Call, check *Check) (choices []state.Grant, onceOnly string) {
	c := check.Command
	switch {
	case c == nil || len(c.Words) == 0:
		return nil, "no rule can name it alone"
	case takesCodeFromInput(call, c):
		return nil, "the program takes its code from standard input"
	}
	if words := operation(c); words != nil {
		if text := prefix(c, false) + withArgs(cleanProgram(words[0].Text), shell.Join(words[1:])); !hasWildcard(text) {
			choices = append(choices, state.Grant{Action: "shell", Resource: text + " *"})
		}
	}
	if text := exactCommand(c); text != "" {
		choices = append(choices, state.Grant{Action: "shell", Resource: text, Exact: true})
	}
	subject := e.commandAlone(c)
	return slices.DeleteFunc(choices, func(grant state.Grant) bool {
		rule := GrantRule(grant)
		return subject.Fit(&rule) != rules.Hit
	}), "no rule can name it alone"
}

func (e *Engine) commandAlone(c *shell.Command) *command {
	return (&commands{Engine: e, line: new(shell.Line)}).subject(c)
}

// takesCodeFromInput reports whether the same words could run any other code.
func takesCodeFromInput(call *hook.Call, c *shell.Command) bool {
	isInput := func(word shell.Word) bool { return word.Text == "-" || word.Text == "/dev/stdin" }
	if n := c.Use.Operation; !c.Use.Interpreter {
		return 0 < n && n <= len(c.Use.Operands) && isInput(c.Use.Operands[n-1].Word) // go run /dev/stdin
	}
	fed := c.Pipeline != nil && !slices.Contains(c.Pipeline.Stages[0], c) ||
		slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return r.Op == "<" }) ||
		slices.ContainsFunc(call.Requests, func(r hook.Request) bool { return strings.Contains(r.Resource, "<<") })
	hasScript := slices.ContainsFunc(c.Use.Operands, func(o programs.Operand) bool { return isScript(o.Text) })
	return len(c.Words) == 1 || slices.ContainsFunc(c.Words, isInput) || fed && !hasScript
}

func isScript(name string) bool {
	return slices.Contains([]string{".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".lua", ".sh"}, path.Ext(name))
}

// wholeCommands are the programs whose arguments matter more than their names: they reach other machines, change
// who may do what, or run what they are given.
var wholeCommands = []string{
	"curl", "wget", "rsync", "scp", "sftp", "nc", "gh api", "git config", "chmod", "chown", "chgrp",
	"source", ".", "export", "awk", "gawk", "mawk",
}

// operation returns the first words of a command, if they say what it does whatever follows them: "git push",
// "npm run build", "ls".
func operation(c *shell.Command) []shell.Word {
	const mostWords = 6
	use, name, args := &c.Use, path.Base(c.Words[0].Text), c.Words[1:]
	if use.Plain != nil {
		args = use.Plain
	}
	switch {
	case use.Interpreter || use.Destructive || len(use.Runs) > 0 || slices.Contains(wholeCommands, name):
		return nil
	case len(use.Operands) > 0 && slices.Contains(wholeCommands, name+" "+use.Operands[0].Text):
		return nil
	case !use.Known: // it may have subcommands, and two words name most of those
		n := 0
		for n < min(len(args), 2) && isSubcommand(args[n].Text) {
			n++
		}
		if n == 0 {
			return nil
		}
		return c.Words[:1+n]
	case use.Operation == 0 && use.Preset == "" && len(use.Files) == 0: // no other rule would see its arguments
		return nil
	}
	for n := use.Operation; n <= min(len(args), mostWords); n++ {
		if programs.Describe(name, args[:n]).Operation < use.Operation {
			continue
		}
		// "git stash" and "npm run" are operations, but with one more word they are others.
		longer := programs.Describe(name, append(slices.Clip(args[:n]), shell.Word{Text: "x"}))
		if longer.Operation > use.Operation || longer.Interpreter || slices.ContainsFunc(args[:n], needsQuotes) {
			return nil
		}
		return append(c.Words[:1:1], args[:n]...)
	}
	return nil
}

func isSubcommand(word string) bool {
	return word != "" && 'a' <= word[0] && word[0] <= 'z' && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-_:") == ""
}

// exactCommand returns a spelling of the command that no other command has, or "". Rules see a command without its
// quotes too, where the words of `rm '*'` and `rm 'a b'` would be those of `rm *` and `rm a b`.
func exactCommand(c *shell.Command) string {
	written := strings.Join(c.Written, " ")
	literal := slices.EqualFunc(c.Unquoted, c.Words, func(text string, word shell.Word) bool { return text == word.Text })
	plain := !slices.ContainsFunc(c.Words, needsQuotes)
	switch {
	case c.Written != nil && (literal && !plain || !literal && !strings.ContainsAny(written, "$`")):
		return prefix(c, false) + written
	case plain:
		return Spelling(c)
	}
	return ""
}

func needsQuotes(word shell.Word) bool {
	return word.Text == "" || strings.ContainsAny(word.Text, " \t\n\"'\\$`*?[{~<>|;&(")
}

// outgrows reports whether a rule is a saved approval of an operation, and the command a destructive form of it.
// Approving "git push" always says nothing of "git push --force".
func (c *command) outgrows(rule *rules.Rule) bool {
	return c.Use.Destructive && !rule.Glob && strings.HasSuffix(rule.Resource, " *") &&
		!builtIn(rule) && strings.HasPrefix(rule.Origin.File, c.in.Machine.StateDir()+"/")
}
