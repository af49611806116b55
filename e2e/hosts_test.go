//go:build e2e && linux

package e2e

import (
	"path/filepath"
	"runtime"
	"strings"
)

// A host is one coding agent: how to start it against the model, and how its tools are called.
type host struct {
	name string
	// id is the name that permhook knows it by.
	id string
	// command prepares one run against the world's model. It returns the arguments for env.
	command func(w *world) []string
	// permissive are the flags under which the host itself stops nothing, so that only the hook can.
	permissive []string
	shell      func(line string) *call
	// create makes a file, given its absolute path.
	create func(name string) *call
}

var hosts = []host{claude, codex, gemini, copilot, openCode1, openCode2, pi, kilo, qwen, droid, kimi}

// program returns a path in a host's node_modules, with this machine's architecture for ARCH.
func program(host, name string) string {
	arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	return filepath.Join(programs, host, strings.ReplaceAll(name, "ARCH", arch))
}

// shellTool and createTool describe tools by their names and those of their arguments.
func shellTool(tool, key string) func(string) *call {
	return func(line string) *call { return &call{tool: tool, args: args{key: line}} }
}

func createTool(tool, pathKey, contentKey string) func(string) *call {
	return func(name string) *call { return &call{tool: tool, args: args{pathKey: name, contentKey: "new\n"}} }
}

func patch(body string) string { return "*** Begin Patch\n" + body + "\n*** End Patch\n" }

var claude = host{
	name: "claude", id: "claude",
	command: func(w *world) []string {
		return []string{
			"ANTHROPIC_BASE_URL=" + w.url, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
			"DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1", "DISABLE_ERROR_REPORTING=1", "ENABLE_TOOL_SEARCH=false",
			program("claude", "@anthropic-ai/claude-code-linux-ARCH/claude"), "-p", "go", "--permission-mode", "default",
		}
	},
	permissive: []string{"--allowedTools", "Bash,Write"},
	shell:      shellTool("Bash", "command"),
	create:     createTool("Write", "file_path", "content"),
}

var codex = host{
	name: "codex", id: "codex",
	command: func(w *world) []string {
		argv := []string{"MOCK_KEY=dummy", "node", program("codex", "@openai/codex/bin/codex.js"), "exec"}
		for _, setting := range []string{
			`model_provider="mock"`, "check_for_update_on_startup=false", "analytics.enabled=false",
			"feedback.enabled=false", "features.plugins=false",
			`model_providers.mock={name="mock",base_url="` + w.url + `/v1",wire_api="responses",env_key="MOCK_KEY"}`,
		} {
			argv = append(argv, "-c", setting)
		}
		// Trust in a hook is for a person to give, and the sandbox cannot start on every machine.
		return append(argv, "--dangerously-bypass-hook-trust", "--dangerously-bypass-approvals-and-sandbox", "go")
	},
	permissive: []string{"--model", "gpt-5.5"}, // the one model that calls tools directly,
	shell:      shellTool("exec_command", "cmd"),
	create: func(name string) *call {
		return &call{tool: "apply_patch", text: patch("*** Add File: " + name + "\n+new")}
	},
}

var gemini = host{
	name: "gemini", id: "gemini",
	command: func(w *world) []string {
		// These are the project's settings, because the user's are permhook's to write.
		w.write(".gemini/settings.json", `{
			"security": {"auth": {"selectedType": "gemini-api-key"}},
			"privacy": {"usageStatisticsEnabled": false}, "telemetry": {"enabled": false},
			"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`)
		return []string{
			"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + w.url, "GEMINI_CLI_TRUST_WORKSPACE=true",
			"node", program("gemini", "@google/gemini-cli/bundle/gemini.js"), "-m", "gemini-2.5-flash", "-p", "go",
		}
	},
	permissive: []string{"--yolo"},
	shell:      shellTool("run_shell_command", "command"),
	create:     createTool("write_file", "file_path", "content"),
}

var copilot = host{
	name: "copilot", id: "copilot",
	command: func(w *world) []string {
		return []string{
			"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=" + w.url + "/v1", "COPILOT_PROVIDER_API_KEY=dummy",
			"COPILOT_MODEL=mock", "COPILOT_AUTO_UPDATE=false",
			program("copilot", "@github/copilot-linux-ARCH/copilot"), "-p", "go",
		}
	},
	permissive: []string{"--allow-all-tools"},
	shell: func(line string) *call {
		return &call{tool: "bash", args: args{"command": line, "description": "a test"}}
	},
	create: createTool("create", "path", "file_text"),
}

var openCode1 = host{
	name: "opencode1", id: "opencode",
	command: func(w *world) []string {
		return append(openCodeSettings(w), program("opencode1", "opencode-linux-ARCH/bin/opencode"), "run", "go")
	},
	shell:  shellTool("bash", "command"),
	create: createTool("write", "filePath", "content"),
}

var openCode2 = host{
	name: "opencode2", id: "opencode",
	command: func(w *world) []string {
		binary := program("opencode2", "@opencode/cli-linux-ARCH/bin/opencode")
		return append(openCodeSettings(w), binary, "run", "--standalone", "go")
	},
	shell:  shellTool("shell", "command"),
	create: createTool("write", "path", "content"),
}

// openCodeSettings points either version at the model, and returns its variables.
func openCodeSettings(w *world) []string {
	w.write("~/.config/opencode/opencode.json", `{"model": "mock/m", "autoupdate": false, "share": "disabled",
		"provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "models": {"m": {}, "gpt-5": {}},
			"options": {"baseURL": "`+w.url+`/v1", "apiKey": "dummy"}}}}`)
	return []string{
		"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true",
	}
}
