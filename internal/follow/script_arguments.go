package follow

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// noteUnseenPaths keeps a runner from being allowed if an argument that it adds to a script may name a file to write.
func noteUnseenPaths(runner *Command, script []*Command, args []effects.Word) {
	if len(args) > 0 && slices.ContainsFunc(script, func(tool *Command) bool { return getsUnseenPath(tool, args) }) {
		runner.Unread = cmp.Or(runner.Unread, "a script's tool is given a path in an option that is not known")
	}
}

// getsUnseenPath reports whether a script's arguments give its tool a path in an option that the table lacks. The tool
// may write there. A separate word counts only if it leaves the directory, since most such words name a test.
func getsUnseenPath(tool *Command, args []effects.Word) bool {
	if len(tool.Use.Scripts)+len(tool.Use.Runs) > 0 {
		return false // what it starts is asked in turn
	}
	for i, arg := range args {
		name, value, attached := strings.Cut(arg.Text, "=")
		isUnlisted := func(o effects.Option) bool { return !o.Known && slices.Contains(o.Names, name) }
		isPath := attached && strings.ContainsAny(value, "/.~"+effects.Hole) ||
			!attached && i+1 < len(args) && wordlist.HasPrefix(args[i+1].Text, "/ ~ ../")
		if isPath && slices.ContainsFunc(tool.Use.Options, isUnlisted) {
			return true
		}
	}
	return false
}
