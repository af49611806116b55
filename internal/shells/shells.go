// Package shells joins the front ends for Bash, PowerShell and cmd, so that each can hand a script to another.
package shells

import (
	"permhook/internal/bash"
	"permhook/internal/cmdshell"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell"
)

// Options describes the shell that would run a line.
type Options = bash.Options

// A Host describes what starts the shell.
type Host = bash.Host

// Walk follows a line. For any Unix dialect, the host says which shell reads it. The error names the limit that the
// line is past.
func Walk(text string, dialect effects.Dialect, o Options) (*effects.Line, error) {
	o.FrontEnds = follow.FrontEnds{NewShell: o.NewShell, PowerShell: powershell.Read, Cmd: cmdshell.Read}
	if dialect.IsUnix() {
		return bash.Walk(text, o)
	}
	return follow.Line(text, o.Options, func(w *follow.Walk) { w.ReadForeign(text, dialect, w.HostEnvironment()) })
}
