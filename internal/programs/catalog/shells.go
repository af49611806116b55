package catalog

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// shell reads a shell's arguments, where options may start with "+" and -o takes the next word even in a cluster.
func shell(c *command) {
	args := readShellOptions(c, c.Args)
	for i, word := range args {
		c.Operands = append(c.Operands, effects.Operand{Word: word, MayBeOption: i == 0 && word.MayBeOption()})
	}
	scriptKnown := len(args) == 0 || args[0].Known() || args[0].Found != nil
	if len(c.Given) == 1 && c.Has("-n --version --help") && scriptKnown {
		checkSyntax(c, args)
		return
	}
	for _, g := range c.Given {
		applyShellOption(c, g)
	}
	runShell(c, args)
}

// readShellOptions reads the options, and returns the words after them.
func readShellOptions(c *command, args []effects.Word) []effects.Word {
	for len(args) > 0 && args[0].Known() && wordlist.HasPrefix(args[0].Text, "- +") {
		text := args[0].Text
		args = args[1:]
		if text == "-" || text == "--" {
			break
		}
		for _, name := range splitCluster(text) {
			g := given{OptionSpec: programs.OptionSpec{Names: name}}
			if wordlist.Among(name, "-o +o -O +O --rcfile --init-file --emulate") && len(args) > 0 {
				g.Value, g.Valued, args = args[0], true, args[1:]
			}
			c.Record(g, true)
		}
	}
	return args
}

// splitCluster turns "+eu" into "+e" and "+u".
func splitCluster(text string) []string {
	if strings.HasPrefix(text, "--") {
		return []string{text}
	}
	var names []string
	for _, letter := range text[1:] {
		names = append(names, text[:1]+string(letter))
	}
	return names
}

// applyShellOption allows only the options that leave a script's meaning alone.
func applyShellOption(c *command, g given) {
	switch {
	case g.Value.Split:
		runUnknownScript(c)
	case g.Is("--rcfile --init-file"):
		c.Run(effects.Run{ScriptFile: &g.Value, Dialect: dialectOf(c.Name)})
		c.WithdrawPresets()
	case g.Is("-o +o") && wordlist.Among(g.Value.Text, "pipefail errexit nounset xtrace verbose noclobber"):
	case !g.Is("-c -e -u -x -v -l +e +u +x --login --norc --noprofile"):
		c.WithdrawPresets()
	}
}

func runUnknownScript(c *command) {
	c.RunUnknown("a script behind options of " + c.Name + " that are not known")
}

// checkSyntax covers sh -n FILE and bash --version, which run nothing.
func checkSyntax(c *command, args []effects.Word) {
	if len(args) > 0 {
		c.Apply(args[0], tag.Read)
	}
	if c.Wrapper && c.Name != "zsh" {
		c.Offer(effects.ReadOnly)
	}
}

// runShell records what a shell runs, given the words after its options.
func runShell(c *command, args []effects.Word) {
	inline := c.Has("-c +c --command")
	if wordlist.Among(c.Name, "fish csh tcsh") {
		c.RunUnknown("a script in the language of " + c.Name)
	}
	if len(args) > 0 && mayHideShellOptions(args[0], inline) {
		runUnknownScript(c)
	}
	r := effects.Run{Dialect: dialectOf(c.Name)}
	switch {
	case inline && len(args) == 0:
		c.RunUnknown("a shell with no script") // xargs and the like may add one
		return
	case inline:
		r.Script, r.Params = &args[0], args[1:]
	case c.Has("-s") || len(args) == 0:
		r.Stdin, r.Params = true, programs.Prepend(c.Name, args)
	default:
		r.ScriptFile, r.Params = &args[0], args
		allowCheckScript(c, args)
		for _, word := range args[1:] {
			c.Apply(word, tag.May)
		}
	}
	c.Wrapper = c.Wrapper && inline
	c.Run(r)
}

// dialectOf returns the dialect of a Unix shell.
func dialectOf(shell string) effects.Dialect {
	switch shell {
	case "bash", "rbash":
		return effects.Bash
	case "zsh":
		return effects.Zsh
	}
	return effects.Dash
}

// mayHideShellOptions reports whether the word that stands for the script may be further options. After -c, one
// unknown word is an unknown script either way.
func mayHideShellOptions(word effects.Word, inline bool) bool {
	if word.Known() || inline && !word.Split {
		return false
	}
	return word.MayBeOption() || programs.IsOption(word)
}

// InterpreterOfFile is [InterpreterOf] for a script whose file's name may say what runs it.
func InterpreterOfFile(name, script string) string {
	switch {
	case IsPowerShellScript(name):
		return "pwsh"
	case programs.IsBatchFile(name):
		return "cmd"
	}
	return InterpreterOf(script)
}

// InterpreterOf returns the program that a script's first line names. A script that names none is run by the shell.
func InterpreterOf(script string) string {
	line, _, _ := strings.Cut(script, "\n")
	line, named := strings.CutPrefix(line, "#!")
	if !named {
		return "bash"
	}
	for word := range strings.FieldsSeq(line) {
		belongsToEnv := path.Base(word) == "env" || word[0] == '-' || strings.Contains(word, "=")
		if !belongsToEnv {
			return path.Base(word)
		}
	}
	return "bash"
}
