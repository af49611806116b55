package setup

import (
	"fmt"
	"strings"

	"permhook/hook"
	"permhook/internal/setup/document"
	"permhook/internal/winpath"
)

// This file says how each host starts a hook on Windows. It is chosen by [Site.Windows], so any system can test it.

// ExitZeroFlag makes the hook give a deny as JSON with exit code 0. Some hosts lose the code 2 on its way through
// PowerShell, and then ignore the JSON too.
const ExitZeroFlag = "--exit-zero"

// A windowsHook is how a host is told to start the hook on Windows.
type windowsHook struct {
	form  form
	flags []string
	// fields are added to each entry.
	fields []field
}

// windowsHookOf returns false for a host of which it is not known how it starts a hook there.
func windowsHookOf(host string) (w windowsHook, known bool) {
	switch hook.Host(host) {
	case hook.Claude, hook.OpenCode, hook.Kilo, hook.Pi:
		return windowsHook{form: argumentList}, true
	case hook.Copilot:
		return windowsHook{form: argumentList, flags: []string{ExitZeroFlag}}, true
	case hook.Codex, hook.Gemini:
		return windowsHook{form: powerShellLine, flags: []string{ExitZeroFlag}}, true
	case hook.Qwen:
		// Its default shell depends on the terminal. The one named here loads profiles, whose output would spoil JSON.
		return windowsHook{form: powerShellLine, fields: []field{{"shell", `"powershell"`}}}, true
	case hook.Kimi:
		return windowsHook{form: cmdLine}, true
	default:
		return windowsHook{form: powerShellLine}, false
	}
}

// onWindows returns p as its host starts it on Windows.
func (p program) onWindows() *program {
	w, _ := windowsHookOf(p.host)
	p.form, p.fields = w.form, w.fields
	if w.form == powerShellLine {
		p.ending = powerShellEnding
	}
	return p.withFlags(w.flags)
}

// Unsupported says why the hook cannot be registered with a host on this system, or returns nil.
func (s *Site) Unsupported(host *Host) error {
	switch w, known := windowsHookOf(host.Name); {
	case !s.Windows:
		return nil
	case !known:
		return fmt.Errorf("%s is not supported on Windows: it is not known how it starts a hook there, "+
			"and a wrong line would let calls run unchecked", host.Title)
	case w.form == cmdLine && strings.ContainsAny(s.Binary, "%$`"):
		return fmt.Errorf("%s starts its hooks through cmd, for which %s cannot be quoted; install permhook elsewhere",
			host.Title, s.native(s.Binary))
	}
	return nil
}

// native returns a path as it is written in a host's file.
func (s *Site) native(path string) string {
	if s.Windows {
		return winpath.Native(path)
	}
	return path
}

// inner is the reverse of native.
func (s *Site) inner(path string) string {
	if s.Windows {
		return winpath.Inner(path)
	}
	return path
}

// commandKey returns the key under which an entry has its command. Some hosts have a key for each system. The other
// system's comes last, so that an entry with no other is still recognised.
func (p *program) commandKey(entry document.Node) string {
	keys := []string{"bash", "exec", "command", "powershell"}
	if p.isForWindows() {
		keys = []string{"exec", "powershell", "commandWindows", "command", "bash"}
	}
	for _, key := range keys {
		if entry.Get(key).Text() != "" {
			return key
		}
	}
	return "command"
}

// otherSystem names the system that a registration was written for, or returns "" if it suits this one.
// Such a registration comes with shared dotfiles, or with a repository.
func (in *inspection) otherSystem(h *registered) string {
	word, key := h.command.words[0], ""
	if h.entry != nil {
		key = in.program(in.host.Name, h.scope).commandKey(h.entry.node)
	}
	if in.Windows {
		isPosixLine := !h.command.isPowerShell && !h.isArgumentList()
		if _, inHome := cutHome(word); key == "bash" || strings.HasPrefix(word, "/") || inHome && isPosixLine {
			return "Linux or macOS"
		}
		return ""
	}
	isMissingExe := strings.HasSuffix(word, ".exe") && !exists(in.withHome(word))
	if key == "powershell" || h.command.isPowerShell || isMissingExe {
		return "Windows"
	}
	return ""
}

// suitsThisSystem reports a registration that was written for another system, and returns false for one.
func (in *inspection) suitsThisSystem(h *registered) bool {
	other := in.otherSystem(h)
	if other == "" {
		return true
	}
	fix := in.run("install", h.scope) + ", and do not share this file between systems"
	if err := in.Unsupported(in.host); err != nil {
		fix = in.run("uninstall", h.scope) + "; " + err.Error()
	}
	in.add(Fault, fix, "the hook in %s was written for %s: here the host may block every call, or check none",
		in.native(h.path), other)
	return false
}

// checkOwner notes a managed file that a user may change. On Windows any user can create one in ProgramData.
func (in *inspection) checkOwner(h *registered) {
	if in.Windows && h.scope == Managed && in.Machine.System == "" && othersMayWrite(h.path) {
		in.add(Note, restrictAdvice(h.path), "%s can be changed by someone who is not an administrator", in.native(h.path))
	}
}
