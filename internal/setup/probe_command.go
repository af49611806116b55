package setup

import (
	"cmp"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/system"
)

// isArgumentList reports whether the host starts the hook without a shell.
func (h *registered) isArgumentList() bool { return h.entry == nil || hasArgumentList(h.entry.node) }

// probeArgv returns the program and arguments by which the host starts a registered command, with a config added.
func (in *inspection) probeArgv(h *registered, binary, config string) []string {
	switch {
	case !in.Windows:
		return []string{"/bin/sh", "-c", in.probeLine(h, posixLine, binary, config)}
	case h.isArgumentList():
		return in.probeWords(h, cmp.Or(binary, h.command.words[0]), config)
	}
	shell, lineForm := in.windowsShell(h)
	return append(shell, in.probeLine(h, lineForm, binary, config))
}

// windowsShell returns the shell to which the host gives a registered line on Windows.
func (in *inspection) windowsShell(h *registered) (argv []string, lineForm form) {
	switch host := hook.Host(in.host.Name); {
	case host == hook.Qwen && h.entry.node.Get("shell").Text() == "powershell":
		return []string{"powershell", "-Command"}, powerShellLine
	case host == hook.Qwen, host == hook.Kimi:
		return []string{"cmd", "/d", "/s", "/c"}, cmdLine
	}
	shell := "pwsh"
	if _, err := system.LookPath(shell); err != nil {
		shell = "powershell"
	}
	return []string{shell, "-NoProfile", "-NonInteractive", "-Command"}, powerShellLine
}

// probeLine returns a registered line with a config added. A project's line is anybody's text, so only its arguments
// are kept, as plain words.
func (in *inspection) probeLine(h *registered, lineForm form, binary, config string) string {
	line, p := h.command, &program{path: binary, form: lineForm}
	if h.scope == Project {
		text := p.word()
		for _, word := range in.probeWords(h, binary, config)[1:] {
			text += " " + p.quote(word)
		}
		return text
	}
	start := line.text[:line.end]
	if in.belowRoot(h, line.words[0]) != line.words[0] {
		start = line.text[:line.start] + p.word()
	}
	return start + " --config " + p.quote(in.native(config)) + line.text[line.end:]
}

// probeWords returns a registered command's words with a config added, and the variables that hosts know expanded.
func (in *inspection) probeWords(h *registered, binary, config string) []string {
	words := slices.Concat([]string{in.native(binary), "--config", in.native(config)}, h.command.words[1:])
	home, dir := in.native(in.Machine.Home), in.native(in.Dir)
	variables := strings.NewReplacer("$HOME", home, "$CLAUDE_PROJECT_DIR", dir, "${CLAUDE_PROJECT_DIR}", dir)
	for i := 3; i < len(words); i++ {
		words[i] = variables.Replace(words[i])
	}
	return words
}
