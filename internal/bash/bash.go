// Package bash turns a command line into the commands that it can run and the files that they touch.
//
// [Walk] follows the line as Bash would, but down every branch, and keeps what can be known of variables and the
// working directory. It runs nothing and sees no rule. What cannot be known is a [Hole] in a word or a path, or a
// command with Unknown set. What is known of each program is in package programs.
package bash

import (
	"permhook/internal/disk"
	"permhook/internal/effects"
)

// Hole stands for text that cannot be known.
const Hole = effects.Hole

// A Word is one argument after expansion.
type Word = effects.Word

// anyWords stands for any number of unknown arguments.
var anyWords = Word{Text: Hole, Split: true}

// Options describes the shell that would run a line.
type Options struct {
	// Dir is its working directory and Home the user's. Both are absolute.
	Dir, Home string
	// Getenv reads its environment, as far as that is known.
	Getenv func(name string) string
	// Wrappers and SafeEnv add to the harmless wrappers and to the wildcards for harmless variables' names.
	Wrappers, SafeEnv []string
	Disk              *disk.View
	// Root is the project's directory. If it is empty, the repository that holds Dir is the project.
	Root string
	// OpensScripts reports whether a shell script on disk is worth opening. If it is nil, none is.
	OpensScripts func() bool
	Host
}

// Walk follows a line. Its error names the limit that the line is past.
func Walk(text string, o Options) (*effects.Line, error) {
	if len(text) > maxLine {
		return nil, ErrTooLong
	}
	w := &walker{Options: o, scope: new(scope), allowance: baseWork + workPerByte*len(text)}
	start := state{facts: &facts{dirs: []string{o.Dir}}}
	start.put("HOME", value{text: o.Home, exported: true})
	w.hostShell(text, start, o.Host)
	w.followPostponed()
	w.reopenDescriptors()
	w.followNewLinks()
	if w.err != nil {
		return nil, w.err
	}
	return &w.line, nil
}
