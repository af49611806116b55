package bash

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/wordlist"

	"mvdan.cc/sh/v3/syntax"
)

// isZshBuiltin reports whether zsh runs a name by itself: as a builtin, a modifier or one of its own aliases.
func isZshBuiltin(name string) bool {
	switch name {
	case "-", ".", ":", "[", "alias", "autoload", "bg", "bindkey", "break", "builtin", "bye", "cd", "chdir", "command",
		"compadd", "comparguments", "compcall", "compctl", "compdescribe", "compfiles", "compgroups", "compquote",
		"compset", "comptags", "comptry", "compvalues", "continue", "declare", "dirs", "disable", "disown", "echo",
		"echotc", "echoti", "emulate", "enable", "eval", "exec", "exit", "export", "false", "fc", "fg", "float",
		"functions", "getln", "getopts", "hash", "history", "integer", "jobs", "kill", "let", "limit", "local", "log",
		"logout", "noglob", "popd", "print", "printf", "private", "pushd", "pushln", "pwd", "r", "read", "readonly",
		"rehash", "return", "run-help", "sched", "set", "setopt", "shift", "source", "suspend", "test", "times", "trap",
		"true", "ttyctl", "type", "typeset", "ulimit", "umask", "unalias", "unfunction", "unhash", "unlimit", "unset",
		"unsetopt", "vared", "wait", "whence", "where", "which", "zcompile", "zformat", "zle", "zmodload", "zparseopts",
		"zregexparse", "zstyle":
		return true
	}
	return false
}

// checkZshBuiltin makes an unknown command of a builtin that is not known to do in zsh what it does in Bash.
func (w *walker) checkZshBuiltin(c *follow.Command, s state) {
	name := c.Words[0].Text
	if w.mayBe(zsh) && isZshBuiltin(name) && !w.sameBuiltinInZsh(c, s) {
		w.Unknown("in zsh, this use of " + name + " may run a command or change what later words mean")
	}
}

func (w *walker) sameBuiltinInZsh(c *follow.Command, s state) bool {
	switch args := c.Words[1:]; c.Words[0].Text {
	case ".", ":", "alias", "bg", "builtin", "dirs", "disown", "echo", "eval", "false", "fg", "getopts", "jobs", "kill",
		"log", "popd", "pushd", "pwd", "rehash", "set", "source", "times", "trap", "true", "type", "ulimit", "umask",
		"unalias", "wait", "whence", "where", "which":
		return true
	case "cd", "chdir":
		return !hasFlag(args, "e")
	case "exit", "return", "break", "continue", "shift":
		return w.allNumbers(args)
	case "test", "[":
		return w.sameTestInZsh(args)
	case "printf":
		return w.samePrintfInZsh(withoutEndOfOptions(args))
	case "print":
		return len(args) == 0 || onlyFlags(args, "rnl") && !strings.HasPrefix(args[0].Text, Hole)
	case "read":
		return sameReadInZsh(args)
	case "hash", "history":
		return len(args) == 0 || len(args) == 1 && (args[0].Text == "-r" || plainName(args[0]))
	case "unset":
		return onlyFlags(args, "fv") && !slices.ContainsFunc(args, steersZsh)
	case "export", "local", "declare", "typeset", "readonly":
		return onlyFlags(args, "aAglprux") && !slices.ContainsFunc(args, steersZsh)
	case "command": // it finds only programs
		return !startsAny(c, followsBuiltin) && !startsAny(c, isModifier) || startsAny(c, isAlsoProgram)
	case "exec": // it finds functions and builtins too
		return !startsAny(c, func(name string) bool { return isZshBuiltin(name) || s.has(name+"()") })
	}
	return false
}

// startsAny reports whether a command starts another whose name is of some kind.
func startsAny(c *follow.Command, ofKind func(name string) bool) bool {
	for _, run := range c.Use.Runs {
		if len(run.Words) > 0 && ofKind(run.Words[0].Text) {
			return true
		}
	}
	return false
}

func isModifier(name string) bool    { return name == "builtin" || name == "command" || name == "exec" }
func isAlsoProgram(name string) bool { return name == "printf" || name == "test" || name == "true" }

func plainName(arg Word) bool { return effects.Known(arg.Text) && !strings.ContainsAny(arg.Text, "-=") }

// onlyFlags reports whether every argument that is written as an option is a cluster of some letters.
func onlyFlags(args []Word, letters string) bool {
	return !slices.ContainsFunc(args, func(arg Word) bool {
		return strings.IndexAny(arg.Text, "-+") == 0 && strings.Trim(arg.Text[1:], letters+"-") != ""
	})
}

// steersZsh reports whether an operand of unset or declare names a variable that zsh gives a meaning, or a parameter.
func steersZsh(arg Word) bool {
	name, _, _ := strings.Cut(arg.Text, "=")
	name, _, _ = strings.Cut(name, "[")
	return classifyZshVariable(name) == zshSteering || name != "" && allDigits(name)
}

// allNumbers reports whether arguments are numbers, in which zsh finds nothing to run when it evaluates them.
func (w *walker) allNumbers(args []Word) bool {
	for i := range args {
		if strings.Trim(args[i].Text, "0123456789+-. ") != "" && !w.process.numericArguments[&args[i]] {
			return false
		}
	}
	return true
}

// sameTestInZsh rules out test -t with an operand that is no number.
func (w *walker) sameTestInZsh(args []Word) bool {
	for i := 1; i < len(args); i++ {
		operator, operand := args[i-1], args[i:i+1]
		if operator.Text == "-t" && operand[0].Text != "]" && !w.allNumbers(operand) {
			return false
		}
		// An unknown word may be -t, and a name in its operand may hold anything.
		unary := i == 1 || slices.Contains([]string{"!", "(", "-a", "-o"}, args[i-2].Text)
		if unary && mayBeFlag(operator) && !isTestOperator(operand[0].Text) && !w.allNumbers(operand) {
			return false
		}
	}
	return true
}

func isTestOperator(text string) bool {
	return slices.Contains([]string{
		"]", ")", "=", "==", "!=", "<", ">", "-a", "-o", "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-nt", "-ot", "-ef",
	}, text)
}

// samePrintfInZsh reports whether each argument is a number, or is printed as text.
func (w *walker) samePrintfInZsh(args []Word) bool {
	if len(args) > 1 && args[0].Text == "-v" && !args[1].Split {
		args = withoutEndOfOptions(args[2:])
	}
	if len(args) == 0 {
		return true
	}
	format, values := args[0], args[1:]
	takesText, understood := printfConversions(format.Text)
	switch {
	case format.Split:
		return false
	case understood && !slices.Contains(takesText, false):
		return true
	case !understood || slices.ContainsFunc(values, func(value Word) bool { return value.Split }):
		return w.allNumbers(values)
	}
	for i := range values {
		if !takesText[i%len(takesText)] && !w.allNumbers(values[i:i+1]) {
			return false
		}
	}
	return true
}

// printfConversions says of each argument that a format takes whether it takes it as text.
func printfConversions(format string) (takesText []bool, understood bool) {
	mayHidePercent := wordlist.ContainsAny(format, `\u`, `\U`, `\%`) // \u0025 is a %
	if !effects.Known(format) || mayHidePercent || strings.HasPrefix(format, "-") {
		return nil, false
	}
	for {
		_, rest, found := strings.Cut(format, "%")
		if !found {
			return takesText, true
		}
		format = strings.TrimLeft(rest, "0123456789-+ #'.*")
		for range strings.Count(rest[:len(rest)-len(format)], "*") {
			takesText = append(takesText, false)
		}
		if strings.IndexAny(format, "%sbqcdiouxXeEfgG") != 0 {
			return nil, false
		}
		if format[0] != '%' {
			takesText = append(takesText, strings.IndexAny(format, "sbqc") == 0)
		}
		format = format[1:]
	}
}

// sameReadInZsh reports whether read has only the options that zsh shares, and then names.
func sameReadInZsh(args []Word) bool {
	for len(args) > 0 && strings.HasPrefix(args[0].Text, "-") {
		option := strings.TrimLeft(args[0].Text[1:], "rs")
		args = args[1:]
		if option == "" {
			continue
		}
		if len(args) == 0 || !sameReadOption(option, args[0]) {
			return false
		}
		args = args[1:]
	}
	return !slices.ContainsFunc(args, func(arg Word) bool { return !syntax.ValidName(arg.Text) })
}

func sameReadOption(letter string, value Word) bool {
	if letter == "t" || letter == "u" {
		return value.Text != "" && allDigits(value.Text)
	}
	return letter == "d" && !value.Split
}

// defaultNullCommand is the value that zsh gives its variable NULLCMD.
const defaultNullCommand = "cat"

// nullCommand follows redirects that have no command. zsh gives them to the program in NULLCMD.
func (w *walker) nullCommand(redirects []*syntax.Redirect, s state) outcome {
	return w.redirected(redirects, s, func(s state) outcome {
		if !w.is(zsh) {
			return succeeds(s)
		}
		return w.command(follow.NewCommand([]Word{{Text: defaultNullCommand}}, s.dir()), s, anyCommand)
	})
}
