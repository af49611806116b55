package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// A Host describes what starts the shell, as far as that decides which shell it is.
type Host struct {
	// ClaudeCode is set for Claude Code, which has its own way of choosing.
	ClaudeCode bool
	// MacOS has a line read as it would be there, on any system.
	MacOS bool
}

// The dialects that this package reads.
const (
	bash = effects.Bash
	dash = effects.Dash
	zsh  = effects.Zsh
)

// A shellKind says which shells, besides a current Bash, may be the one that reads a script.
type shellKind struct {
	other effects.Dialect
	// oldBash is set if it may be Bash 3.2, which is the bash and the sh of macOS.
	oldBash bool
}

// A process is one pass over all that one shell reads.
type process struct {
	shellKind
	macOS bool
	// dialect is the one being followed.
	dialect effects.Dialect
	// differs is set once Bash and the other dialect would part ways.
	differs bool
	// trap is the last that was set.
	trap *trap
	// watched is set if a trap may run between the commands of another.
	watched bool
	// evals counts the calls of eval that are being followed.
	evals   int
	numbers zshNumbers
	// numericArguments holds the arguments that are numbers, though unknown ones.
	numericArguments map[*Word]bool
}

// hostShell follows a line in each shell that the host may give it to.
func (w *walker) hostShell(text string, s state, host Host) {
	host.MacOS = host.MacOS || programs.BSDSystem
	w.readScript(text, s, process{shellKind: host.shell(w.Getenv), macOS: host.MacOS})
}

// shell returns the shells that a host may start. Some hosts start the user's shell, which is zsh by default on macOS,
// and others the bash on PATH.
func (h Host) shell(getenv func(string) string) shellKind {
	if h.ClaudeCode {
		return h.claudeCodeShell(getenv)
	}
	switch name := path.Base(getenv("SHELL")); {
	case strings.Contains(name, "bash"):
		return shellKind{oldBash: h.MacOS}
	case strings.Contains(name, "zsh"), h.MacOS:
		return shellKind{other: zsh, oldBash: h.MacOS}
	case name == "sh", name == "dash":
		return shellKind{other: dash}
	}
	return shellKind{}
}

// claudeCodeShell returns the first Bash or zsh that Claude Code's two variables name. For a user of another shell,
// such as fish, it may be either.
func (h Host) claudeCodeShell(getenv func(string) string) shellKind {
	for _, shell := range [...]string{getenv("CLAUDE_CODE_SHELL"), getenv("SHELL")} {
		switch name := path.Base(shell); {
		case strings.Contains(name, "zsh"):
			return shellKind{other: zsh}
		case strings.Contains(name, "bash"):
			return shellKind{oldBash: h.MacOS && !installedByUser(shell)}
		}
	}
	if h.MacOS || getenv("SHELL") != "" {
		return shellKind{other: zsh, oldBash: h.MacOS}
	}
	return shellKind{}
}

// installedByUser reports whether a shell is where Homebrew or MacPorts puts a current one.
func installedByUser(shell string) bool {
	return slices.Contains([]string{"/opt/homebrew/bin", "/opt/local/bin", "/usr/local/bin"}, path.Dir(shell))
}

// newShell follows the script of a shell that the line starts.
func (w *walker) newShell(text string, s state, other effects.Dialect) {
	macOS := w.process.macOS && !w.Remote
	s = w.startScript(text, s)
	w.readScript(text, s, process{shellKind: shellKind{other: other, oldBash: macOS && other != zsh}, macOS: macOS})
}

// readScript follows a shell's script as Bash would read it, and again in the other dialect if that matters.
func (w *walker) readScript(text string, s state, start process) {
	defer w.restore(w.enter())
	first, second := start, start
	w.process = &first
	w.script(text, s)
	if first.differs && first.other != bash && w.MayRepeat() {
		second.dialect = second.other
		w.process, w.exit = &second, new(exit)
		w.script(text, s)
	}
}

// is reports whether a dialect is being followed. Ask only where the answer matters, since asking costs a pass.
func (w *walker) is(d effects.Dialect) bool {
	w.process.differs = w.process.differs || w.mayBe(d)
	return w.process.dialect == d
}

// mayBe reports whether the shell may have a dialect other than Bash's, whichever is being followed.
func (w *walker) mayBe(d effects.Dialect) bool { return w.process.other == d }

// mayParseOtherwise reports whether text may hold syntax that dash takes for something else.
func mayParseOtherwise(text string) bool {
	if strings.Contains(text, "{") && wordlist.ContainsAny(text, ",", "..") {
		return true
	}
	return wordlist.ContainsAny(text, "&>", "$'", `$"`, "[[", "((", "$[", "+=", "]=", "}>", "}<",
		"function", "time", "coproc", "let", "declare", "typeset")
}

// lacksBuiltin reports whether the shell takes the name of another shell's builtin for a program.
func (w *walker) lacksBuiltin(name string) bool {
	switch name {
	case "pushd", "popd", "dirs", "declare", "typeset", "builtin":
		return w.is(dash)
	case "shopt", "mapfile", "readarray":
		return w.is(dash) || w.is(zsh)
	case "chdir":
		return !w.is(dash) && !w.is(zsh)
	case "noglob", "nocorrect":
		return !w.is(zsh)
	}
	return false
}
