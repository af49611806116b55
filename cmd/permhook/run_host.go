package main

import (
	"cmp"
	"os"
	"strings"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/confine/hostline"
	"permhook/internal/confine/policy"
	"permhook/internal/engine"
	"permhook/internal/setup"
	"permhook/internal/system"
	"permhook/rules"
)

// hostShell acts as a host's shell, or as the supervisor, if that is what the arguments ask for.
func hostShell(args []string) (code int, ok bool) {
	switch {
	case len(args) == 1 && isClaudeScript(args[0]):
		return claudePrefix(args[0]), true
	case len(args) == 2 && args[0] == confine.ShellFlag:
		return runInShell(hook.OpenCode, hostline.Shell(os.Getenv, "SHELL"), args[1], args[1]), true
	case len(args) == 0 && isOpenCodeTerminal():
		shell := cmp.Or(os.Getenv("SHELL"), "/bin/sh")
		return become(shell, shell, "-l"), true
	case len(args) > 0 && args[0] == confine.SupervisorFlag:
		return supervise(args[1:]), true
	}
	return 0, false
}

// isClaudeScript reports whether Claude Code has started permhook as its shell prefix, which can take no flag. The
// commands that it runs have the variable too, and may themselves be `permhook log`.
func isClaudeScript(arg string) bool {
	if os.Getenv(confine.PrefixVariable) != os.Args[0] || strings.HasPrefix(arg, "-") {
		return false
	}
	_, isCommand := findCommand(arg)
	return !isCommand && arg != "help"
}

func claudePrefix(script string) int {
	line, isToolCall := hostline.InClaudeScript(script, os.Getenv)
	if isToolCall {
		return runInShell(hook.Claude, hostline.Shell(os.Getenv, "CLAUDE_CODE_SHELL", "SHELL"), script, line)
	}
	return become("/bin/sh", "sh", "-c", script)
}

// isOpenCodeTerminal reports whether OpenCode has started permhook as the shell of a terminal for a person.
func isOpenCodeTerminal() bool {
	return os.Getenv("OPENCODE_TERMINAL") != "" && isTerminal(os.Stdin) && system.LeadsSession()
}

// become replaces this process with a program that is not confined. It returns only if that fails.
func become(path string, argv ...string) int {
	return notRun(&confine.StartError{Program: path, Err: system.Become(path, argv)})
}

func runInShell(host hook.Host, shell, script, line string) int {
	run := confinedRun{callFlags: callFlags{host: string(host)}, command: []string{shell, "-c", script}, line: line}
	return run.start()
}

// expectConfined is the hook's part, when it was installed with confinement. For a shell call it leaves the note
// that the line's supervisor reads. It says why the line will not be held to this project's rules, or returns "".
func expectConfined(o engine.Options, call *hook.Call) string {
	if !setup.CanConfine(call.Host) { // other hosts run the hooks that they find in Claude Code's settings
		return ""
	}
	for _, request := range call.Requests {
		if request.Action != rules.Shell {
			continue
		}
		if request.Shell == hook.PowerShell {
			return "The command would run unconfined, since the host starts PowerShell directly. Use the Bash tool"
		}
		if why := setup.Unconfined(o.Machine, call); why != "" {
			return why
		}
		asks := policy.PathAsks(engine.Load(o, call.StartDir, call.Dir), call)
		if err := hostline.NotesOf(o.Machine).Leave(call, request.Resource, asks); err != nil {
			return "the project could not be recorded, so the command may be confined by another project's rules: " + err.Error()
		}
	}
	return ""
}
