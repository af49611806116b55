// Package bash turns a command line into the commands that it can run and the files that they touch.
//
// [Walk] follows the line as Bash would, but down every branch, and keeps what can be known of variables and the
// working directory. It runs nothing and sees no rule. What cannot be known is a [Hole] in a word or a path, or a
// command with Unknown set. It hands each expanded command to package follow, which says what it does.
package bash

import (
	"permhook/internal/effects"
	"permhook/internal/follow"
)

// Hole stands for text that cannot be known.
const Hole = effects.Hole

// A Word is one argument after expansion.
type Word = effects.Word

// anyWords stands for any number of unknown arguments.
var anyWords = Word{Text: Hole, Split: true}

// Options describes the shell that would run a line.
type Options struct {
	follow.Options
	Host
}

// Walk follows a line. Its error names the limit that the line is past.
func Walk(text string, o Options) (*effects.Line, error) {
	return follow.Line(text, o.Options, func(walk *follow.Walk) {
		walk.OnWindows = false // Git Bash has the paths and the programs of Unix
		w := &walker{Walk: walk, scope: new(scope)}
		w.hostShell(text, stateIn(walk.HostEnvironment()), o.Host)
	})
}
