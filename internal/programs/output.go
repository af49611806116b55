package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// Output returns what a command prints when it runs in a directory, as far as its words alone say.
func (t *Table) Output(name string, args []effects.Word, dir string) (string, Certainty) {
	if output := t.Lookup(name).Extra().Output; output != nil {
		return output(args, dir)
	}
	return "", NotKnown
}

// setsUpShell reports whether a command is a tool's usual way to print code for eval.
func (c *Command) setsUpShell() bool {
	args := effects.Texts(c.Args)
	if len(args) == 2 && wordlist.Among(args[0], "completion completions") && wordlist.Among(args[1], "bash zsh") {
		return true
	}
	starts := c.Path[0].Extra().SetsUpShell
	mayRunCommand := len(c.Runs) > 0 || slices.Contains(args, "--") // whose output is then what is printed
	if starts == "" || mayRunCommand {
		return false
	}
	line := strings.Join(args, " ") + " "
	return slices.ContainsFunc(strings.Split(starts, ","), func(start string) bool {
		return start == "*" || strings.HasPrefix(line, strings.TrimSpace(start)+" ")
	})
}
