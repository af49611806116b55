// Package hostline reads what a host gives to the shell that permhook stands in for: whether it is a tool call, which
// line the model wrote, and which call of the hook it belongs to.
package hostline

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/shellquote"
)

// InClaudeScript returns the model's line in a script that Claude Code gives to its shell prefix, and whether the
// script is a tool call. Hooks and MCP servers come the same way, and have to run unconfined.
//
// The host documents none of this, so a script is a tool call unless every sign says otherwise. A tool call's script
// has the form `source SNAPSHOT … && eval 'LINE' && pwd -P >| FILE`, and only the others get CLAUDE_PROJECT_DIR.
// The line is empty if it cannot be found.
func InClaudeScript(script string, getenv func(string) string) (line string, isToolCall bool) {
	looksLikeOne := strings.Contains(script, "pwd -P >") || strings.Contains(script, "/shell-snapshots/")
	if !looksLikeOne && getenv("CLAUDE_PROJECT_DIR") != "" {
		return "", false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return "", true
	}
	for node := range syntax.Preorder(file) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) == 2 && call.Args[0].Lit() == "eval" {
			// The last one counts, as the host's set-up comes first.
			line = shellquote.Unquote(script[call.Args[1].Pos().Offset():call.Args[1].End().Offset()])
		}
	}
	return line, true
}

// Shell returns the shell that a host would have started: the first that the variables name, if it is Bash or zsh.
func Shell(getenv func(string) string, variables ...string) string {
	for _, variable := range variables {
		if shell := getenv(variable); slices.Contains([]string{"bash", "zsh"}, path.Base(shell)) {
			return shell
		}
	}
	return "bash"
}
