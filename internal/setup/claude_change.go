package setup

import (
	"os"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/setup/document"
)

// claudeHookVariables switch hooks off, decide what is run as the hook, or move the rules that it reads.
var claudeHookVariables = [...]string{
	"CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE", confine.PrefixVariable, "CLAUDE_CODE_SHELL",
	"CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR", "HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME",
	"USERPROFILE", "APPDATA", "LOCALAPPDATA", "ProgramData", "ProgramFiles",
	"BASH_ENV", "SHELLOPTS", "LD_PRELOAD", "LD_AUDIT", "LD_LIBRARY_PATH", "DYLD_INSERT_LIBRARIES",
}

// SwitchedOff says how Claude Code's settings, as they now are on disk, would switch off or alter the hook that is
// running: s.Binary, with the arguments args. It returns "" if they would not. The session was started in s.Dir.
//
// Every file counts, and not only the one that has changed, since a refused change stays on disk.
func (s *Site) SwitchedOff(changed string, args []string) string {
	user, project, managed := s.claudeSettings()
	if !slices.Contains(slices.Concat(user, project, managed), changed) {
		project = append(project, changed)
	}
	in := s.newInspection(&claude)
	in.findClaudeHooks(user, project, managed)
	isIntact := func(h *registered) bool { return in.isIntact(h, args) }
	if !slices.ContainsFunc(in.hooks, isIntact) {
		if off, path := in.setting(slices.Concat(user, project), "disableAllHooks"); off.Is(true) {
			return `"disableAllHooks" in ` + s.native(path) + " would switch permhook off"
		}
		if slices.Contains(args, KeepFlag) || s.wasInstalledIn(user[0], project[0]) {
			return "the change to " + s.native(changed) + " would remove or alter permhook's hook"
		}
	}
	state := []string{s.Machine.Home + "/.claude.json", s.Machine.HostDir(hook.Claude) + "/.claude.json"}
	return in.changedVariable(slices.Concat(state, user, project, managed))
}

func (s *Site) wasInstalledIn(userFile, projectFile string) bool {
	return exists(s.receiptPath(userFile, User)) || exists(s.receiptPath(projectFile, Project))
}

// changedVariable names a variable that bears on the hook, and that the settings give another value than it now has.
func (in *inspection) changedVariable(paths []string) string {
	for _, name := range claudeHookVariables {
		value, path := in.variable(paths, name)
		if !value.Exists() || value.Text() == in.Machine.Getenv(name) {
			continue
		}
		staysOff := in.Machine.Getenv(name) == "" && slices.Contains([]string{"0", "false"}, value.Text())
		if !staysOff {
			return name + ` under "env" in ` + in.native(path) + " could switch permhook off"
		}
	}
	return ""
}

// variable is [inspection.setting] for a name under "env". Windows ignores the case of such a name.
func (in *inspection) variable(paths []string, name string) (value document.Node, path string) {
	for _, candidate := range paths {
		for _, member := range in.file(candidate).Get("env").Members() {
			if member.Key == name || in.Windows && strings.EqualFold(member.Key, name) {
				value, path = member.Value, candidate
			}
		}
	}
	return value, path
}

// isIntact reports whether a registration starts the running hook, as it was started, for all of its events.
func (in *inspection) isIntact(h *registered, args []string) bool {
	startsThis := func(e *entry) bool { return in.startsThis(e, args) }
	if len(h.off) > 0 || !startsThis(h.entry) {
		return false
	}
	file := hookFile{&claudeHook, in.program(in.host.Name, h.scope)}
	for _, c := range claudeHook.companions {
		isExpected := !c.optional && (!c.isAfterCall() || slices.Contains(args, KeepAfterFlag))
		if isExpected && !slices.ContainsFunc(file.entries(in.file(h.path), c.event), startsThis) {
			return false
		}
	}
	return true
}

// startsThis reports whether an entry starts this binary for every call, by the rules that args select, and heeds it.
func (in *inspection) startsThis(e *entry, args []string) bool {
	if !e.seesEveryTool() || !e.command.isPlain() || !isOrdinaryHook(e.node) {
		return false
	}
	words := slices.Clone(e.command.words)
	for i, word := range words {
		if rest, ok := strings.CutPrefix(word, "~/"); ok {
			word = "$HOME/" + rest
		}
		words[i] = os.Expand(word, in.Machine.Getenv)
	}
	binary, err := in.locate(e.command.words[0])
	if binary == "" || err != nil {
		binary = words[0]
	}
	return sameFile(binary, in.Binary) && slices.Equal(ruleFlags(words[1:]), ruleFlags(args))
}

// isOrdinaryHook reports whether a hook is a command, with no key such as "if" or "async" that limits it.
func isOrdinaryHook(node document.Node) bool {
	for _, member := range node.Members() {
		if !slices.Contains([]string{"type", "command", "args", "timeout", "onFailure", "statusMessage"}, member.Key) {
			return false
		}
	}
	return node.Get("type").Text() == "command" && !isTooShort(node.Get("timeout"), "10")
}

// ruleFlags returns a hook's arguments without those that cannot turn a deny into something else.
func ruleFlags(args []string) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(args[i], "=")
		switch name {
		case KeepFlag, KeepAfterFlag, AfterFlag, WaitFlag:
		case "--host", "--ask":
			if !hasValue {
				i++
			}
		default:
			kept = append(kept, args[i])
		}
	}
	return kept
}
