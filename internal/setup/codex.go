package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/setup/document"
)

const codexTrustStep = "start `codex` and trust the hook when it asks, or type /hooks there"

// A change to the entries of codexHook makes every user trust them again, since Codex's trust in an entry ends when
// any part of it changes.
var codexHook = hookFormat{
	event: "PreToolUse", grouped: true, noComments: true, noBOM: true, waitTimeout: field{"timeout", "660"},
	fields: codexFields, companions: []companion{afterCall("PostToolUse", codexFields)},
}

var codexFields = []field{{"type", `"command"`}, {"command", ""}, {"timeout", "10"}, {"onFailure", `"block"`}}

var codex = Host{
	Name: "codex", Title: "Codex", program: "codex",
	targets: func(s *Site, scope Scope) []target {
		dir := scope.pick(s.Machine.HostDir(hook.Codex), s.Root+"/.codex", s.Machine.HostManagedDir(hook.Codex))
		targets := []target{{dir + "/hooks.json", hookFile{&codexHook, s.program("codex", scope)}}}
		if scope == Managed {
			targets = append(targets, target{dir + "/requirements.toml", codexPin{}})
		}
		return targets
	},
	advice: advice{
		user:    "Codex skips the hook silently until you trust it: " + codexTrustStep + ".",
		project: "Codex skips the hook silently until you trust both it and the project: " + codexTrustStep + ".",

		untilTrusted: true,
	},
	inspect: inspectCodex,
	probe: probe{
		`{"hook_event_name": "PreToolUse", "turn_id": "doctor", "cwd": DIR,
			"tool_name": "Bash", "tool_input": {"command": COMMAND}}`,
		[]string{"hookSpecificOutput", "permissionDecision"},
	},
	maskProbe: probe{
		`{"hook_event_name": "PostToolUse", "turn_id": "doctor", "cwd": DIR,
			"tool_name": "Bash", "tool_input": {"command": COMMAND}, "tool_response": OUTPUT}`,
		[]string{"reason"},
	},
}

func inspectCodex(in *inspection) {
	user, managed := in.Machine.HostDir(hook.Codex), in.Machine.HostManagedDir(hook.Codex)
	requirements, userConfig := managed+"/requirements.toml", in.file(user+"/config.toml")
	configs := []string{managed + "/config.toml", user + "/config.toml"}
	trusted := codexTrustsProject(userConfig, in.projectDirs())
	in.findHooks(&codexHook, User, user+"/hooks.json", user+"/config.toml")
	for _, dir := range in.projectDirs() {
		in.findHooks(&codexHook, Project, dir+"/.codex/hooks.json", dir+"/.codex/config.toml")
		if trusted {
			configs = append(configs, dir+"/.codex/config.toml")
		}
	}
	in.findHooks(&codexHook, Managed, managed+"/hooks.json", managed+"/config.toml", requirements)

	if on, path := in.setting(append(configs, requirements), "features", "hooks"); on.Is(false) {
		in.switchedOffBy("features.hooks = false", path, User, Project, Managed)
	}
	if in.file(requirements).Get("allow_managed_hooks_only").Is(true) {
		in.onlyManagedBy("allow_managed_hooks_only", requirements)
	}
	if !trusted {
		const fix = "start `codex` here and trust the folder"
		in.switchOff("Codex does not trust this project, and so skips its hooks", fix, Project)
	}
	for _, h := range in.hooks {
		if h.scope != Managed {
			checkCodexTrust(h, "pre_tool_use", userConfig)
			checkCodexTrust(h.after, "post_tool_use", userConfig)
		} else if !in.file(requirements).Get("features", "hooks").Exists() {
			const format = "%s does not pin features.hooks, so a project can switch the hook off"
			in.add(Note, in.run("install", Managed), format, in.native(requirements))
		}
	}
}

func codexTrustsProject(userConfig document.Node, dirs []string) bool {
	return slices.ContainsFunc(userConfig.Get("projects").Members(), func(project document.Member) bool {
		isThis := slices.ContainsFunc(dirs, func(dir string) bool { return sameFile(dir, project.Key) })
		return isThis && project.Value.Get("trust_level").Text() == "trusted"
	})
}

// codexHookState returns what the user has said of a hook. Codex files that under the hook's file and position.
func codexHookState(h *registered, event string, userConfig document.Node) document.Node {
	states := userConfig.Get("hooks", "state")
	position := fmt.Sprintf(":%s:%d:%d", event, h.entry.group, h.entry.index)
	if state := states.Get(h.path + position); state.Exists() {
		return state
	}
	for _, saved := range states.Members() {
		if path, ok := strings.CutSuffix(saved.Key, position); ok && sameFile(path, h.path) {
			return saved.Value
		}
	}
	return document.Node{}
}

// checkCodexTrust looks for the user's trust in a hook, which may be nil.
func checkCodexTrust(h *registered, event string, userConfig document.Node) {
	if h == nil {
		return
	}
	state := codexHookState(h, event, userConfig)
	switch hash := state.Get("trusted_hash"); {
	case state.Get("enabled").Is(false):
		h.switchOff("the hook is disabled in Codex", "start `codex`, type /hooks and enable it")
	case !hash.Exists():
		h.switchOff("the hook is not trusted, so Codex skips it silently", codexTrustStep)
	case hash.Text() != codexHash(h.entry, event):
		h.switchOff("the hook has changed since it was trusted, so Codex skips it silently", codexTrustStep)
	}
}

// codexHash is how Codex identifies a hook: the hash of its definition as compact JSON with sorted keys.
func codexHash(e *entry, event string) string {
	optional := func(key string, value document.Node) string {
		if !value.Exists() {
			return ""
		}
		return `,"` + key + `":` + document.Quote(value.Text())
	}
	hook := `{"async":` + cmp.Or(e.node.Get("async").Text(), "false") + optional("command", e.node.Get("command")) +
		optional("onFailure", e.node.Get("onFailure")) + optional("statusMessage", e.node.Get("statusMessage")) +
		`,"timeout":` + cmp.Or(e.node.Get("timeout").Text(), "600") + `,"type":"command"}`
	return "sha256:" + hashOf(`{"event_name":"`+event+`","hooks":[`+hook+"]"+optional("matcher", e.matcher)+"}")
}
