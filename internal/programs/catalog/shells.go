package catalog

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// shell reads a shell's arguments, where options may start with "+" and -o takes the next word even in a cluster.
func shell(c *command) {
	args := c.readShellOptions(c.args)
	for i, word := range args {
		c.Operands = append(c.Operands, effects.Operand{Word: word, MayBeOption: i == 0 && word.MayBeOption()})
	}
	scriptKnown := len(args) == 0 || args[0].Known() && !args[0].MayBeOption()
	if len(c.given) == 1 && c.has("-n --version --help") && scriptKnown {
		c.checkSyntax(args)
		return
	}
	c.runShell(args)
}

// readShellOptions reads the options, and returns the words after them.
func (c *command) readShellOptions(args []effects.Word) []effects.Word {
	for len(args) > 0 && args[0].Known() && wordlist.HasPrefix(args[0].Text, "- +") {
		text := args[0].Text
		args = args[1:]
		if text == "-" || text == "--" {
			break
		}
		for _, name := range splitCluster(text) {
			g := given{optionSpec: optionSpec{names: name}}
			if wordlist.Among(name, "-o +o -O +O --rcfile --init-file --emulate") && len(args) > 0 {
				g.value, g.valued, args = args[0], true, args[1:]
			}
			c.record(g, true)
			c.applyShellOption(g)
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

// applyShellOption vouches only for the options that leave a script's meaning alone.
func (c *command) applyShellOption(g given) {
	switch {
	case g.value.Split:
		c.runUnknownScript()
	case g.is("--rcfile --init-file"):
		c.run(effects.Run{ScriptFile: &g.value})
		c.veto()
	case g.is("-o +o") && wordlist.Among(g.value.Text, "pipefail errexit nounset xtrace verbose noclobber"):
	case !g.is("-c -e -u -x -v -l +e +u +x --login --norc --noprofile"):
		c.veto()
	}
}

func (c *command) runUnknownScript() {
	c.runUnknown("a script behind options of " + c.name + " that are not known")
}

// checkSyntax covers sh -n FILE and bash --version, which run nothing.
func (c *command) checkSyntax(args []effects.Word) {
	if len(args) > 0 {
		c.apply(args[0], tagRead)
	}
	if c.Wrapper && c.name != "zsh" {
		c.preset, c.vetoed = effects.ReadOnly, false
	}
}

// runShell records what a shell runs, given the words after its options.
func (c *command) runShell(args []effects.Word) {
	inline := c.has("-c +c --command")
	if wordlist.Among(c.name, "fish csh tcsh") {
		c.runUnknown("a script in the language of " + c.name)
	}
	if len(args) > 0 && mayHideShellOptions(args[0], inline) {
		c.runUnknownScript()
	}
	r := effects.Run{POSIX: !wordlist.Among(c.name, "bash rbash zsh")}
	switch {
	case inline && len(args) == 0:
		c.runUnknown("a shell with no script") // xargs and the like may add one
		return
	case inline:
		r.Script, r.Params = &args[0], args[1:]
	case c.has("-s") || len(args) == 0:
		r.Stdin, r.Params = true, prepend(c.name, args)
	default:
		r.ScriptFile, r.Params = &args[0], args
		c.allowCheckScript(args)
		for _, word := range args[1:] {
			c.apply(word, tagMay)
		}
	}
	c.Wrapper = c.Wrapper && inline
	c.run(r)
}

// mayHideShellOptions reports whether the word that stands for the script may be further options. After -c, one
// unknown word is an unknown script either way.
func mayHideShellOptions(word effects.Word, inline bool) bool {
	if word.Known() || inline && !word.Split {
		return false
	}
	return word.MayBeOption() || isOption(word)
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
