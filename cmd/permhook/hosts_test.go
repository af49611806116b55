package main_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"
	"path"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"

	"github.com/tidwall/gjson"
)

const hostsConfig = `{
	"permissions": [
		{"action": "edit", "resource": "./*", "effect": "deny"},
		{"action": "edit", "resource": "docs/*", "effect": "allow"},
		{"action": "edit", "resource": "go.mod", "effect": "ask"},
		{"action": "read", "resource": "keys/*", "effect": "deny"},
		{"action": "shell", "resource": ["git status *", "cat *", "sudo *"], "effect": "allow"},
		{"action": "shell", "resource": "git push *", "effect": "deny"},
		{"action": "shell", "resource": "make deploy *", "effect": "ask"},
		{"action": "webfetch", "resource": "https://docs.test/*", "effect": "allow"},
		{"action": "webfetch", "resource": "https://*.ads.test/*", "effect": "deny"},
		{"action": "subagent", "resource": "reviewer", "effect": "deny"},
		{"action": "skill", "resource": "release", "effect": "ask"},
		{"action": "my-db_query", "resource": "*", "effect": "allow"},
		{"action": "my-db_drop*", "resource": "*", "effect": "deny"},
	],
	"policies": [
		{"action": "permission", "resource": "shell:sudo *", "effect": "deny"},
		{"action": "mcp.use", "resource": "my-mail", "effect": "deny"},
	],
}`

// hostsCalls have the same outcome in every host. An MCP tool is written SERVER/TOOL.
var hostsCalls = []struct{ kind, value, want string }{
	{"shell", "git status --short", "allow"},
	{"shell", "make", "pass"},
	{"shell", "git status && make deploy", "ask"},
	{"shell", "make && bash -c 'git -C . push'", "deny"},
	{"shell", "sudo git status", "deny"},
	{"shell", "cat keys/a", "deny"},
	{"shell", "cat docs/a > src/a", "deny"},
	{"shell", "echo 'unclosed", "ask"},
	{"edit", "docs/a", "allow"},
	{"edit", "go.mod", "ask"},
	{"edit", "src/a", "deny"},
	{"edit", "docs/../src/a", "deny"},
	{"edit", "docs/link/a", "deny"},
	{"edit", "../outside", "ask"},
	{"read", "src/a", "pass"},
	{"read", ".env", "ask"},
	{"read", "keys/a", "deny"},
	{"grep", "src", "pass"},
	{"grep", "keys", "deny"},
	{"fetch", "https://docs.test/a", "allow"},
	{"fetch", "https://b.ads.test/a", "deny"},
	{"subagent", "helper", "pass"},
	{"subagent", "reviewer", "deny"},
	{"skill", "release", "ask"},
	{"mcp", "my-db/query", "allow"},
	{"mcp", "my-db/drop_all", "deny"},
	{"mcp", "my-db/list", "pass"},
	{"mcp", "my-mail/send", "deny"},
}

// An adapter says how one host writes calls and reads answers.
type adapter struct {
	name string
	// payload has the places DIR, TOOL and INPUT.
	payload string
	// tools gives a tool's name and input by kind. VALUE, SERVER and NAME are places. A host lacks some tools.
	tools map[string]string
	// decision is where the host finds the verdict in an answer.
	decision string
}

const (
	snakeCase     = `"session_id":"s","cwd":"DIR","tool_name":"TOOL","tool_input":INPUT`
	timedEvent    = `{"hook_event_name":"PreToolUse","timestamp":"2026-01-01T00:00:00Z",`
	droidEvent    = `{"hook_event_name":"PreToolUse","transcript_path":"/h/.factory/sessions/p/s.jsonl",`
	nestedVerdict = "hookSpecificOutput.permissionDecision"
	commandInput  = ` {"command":"VALUE"}`
	patchOfValue  = `"*** Begin Patch\n*** Add File: VALUE\n+x\n*** End Patch"`
)

var adapters = []adapter{
	{"claude", `{"hook_event_name":"PreToolUse","prompt_id":"p",` + snakeCase + `}`, map[string]string{
		"shell": "Bash" + commandInput, "edit": `Write {"file_path":"DIR/VALUE"}`, "read": `Read {"file_path":"DIR/VALUE"}`,
		"grep": `Grep {"pattern":"x","path":"VALUE"}`, "fetch": `WebFetch {"url":"VALUE"}`,
		"subagent": `Agent {"subagent_type":"VALUE"}`, "skill": `Skill {"skill":"VALUE"}`, "mcp": `mcp__SERVER__NAME {}`,
	}, nestedVerdict},
	{"codex", `{"hook_event_name":"PreToolUse","turn_id":"t",` + snakeCase + `}`, map[string]string{
		"shell": "Bash" + commandInput, "edit": `apply_patch {"command":` + patchOfValue + `}`,
		"read": `view_image {"path":"VALUE"}`, "subagent": `collaborationspawn_agent {"agent_type":"VALUE"}`,
		"mcp": `mcp__SERVER__NAME {}`,
	}, nestedVerdict},
	{"gemini", `{"hook_event_name":"BeforeTool",` + snakeCase + `}`, map[string]string{
		"shell": "run_shell_command" + commandInput, "edit": `write_file {"file_path":"VALUE"}`,
		"read": `read_file {"file_path":"VALUE"}`,
		"grep": `grep_search {"pattern":"x","dir_path":"VALUE"}`, "fetch": `web_fetch {"prompt":"Sum up VALUE for me"}`,
		"subagent": `invoke_agent {"agent_name":"VALUE"}`, "skill": `activate_skill {"name":"VALUE"}`,
		"mcp": `mcp_SERVER_NAME {},"mcp_context":{"server_name":"SERVER","tool_name":"NAME"}`,
	}, "decision"},
	{"copilot", `{"sessionId":"s","cwd":"DIR","toolName":"TOOL","toolArgs":INPUT}`, map[string]string{
		"shell": "bash" + commandInput, "edit": `apply_patch ` + patchOfValue, "read": `view {"path":"VALUE"}`,
		"grep": `rg {"pattern":"x","paths":["VALUE"]}`, "fetch": `web_fetch {"url":"VALUE"}`,
		"subagent": `task {"agent_type":"VALUE"}`, "skill": `skill {"skill":"VALUE"}`, "mcp": `SERVER-NAME {}`,
	}, "permissionDecision"},
	{"copilot-as-claude", timedEvent + snakeCase + `}`, map[string]string{
		"shell": "Bash" + commandInput, "edit": `Write {"path":"VALUE"}`, "read": `Read {"path":"VALUE"}`,
		"grep": `Grep {"pattern":"x","paths":"VALUE"}`, "fetch": `WebFetch {"url":"VALUE"}`,
		"subagent": `Agent {"agent_type":"VALUE"}`, "skill": `skill {"skill":"VALUE"}`, "mcp": `SERVER-NAME {}`,
	}, "permissionDecision"},
	{"opencode1", `{"directory":"DIR","input":{"tool":"TOOL","sessionID":"s"},"output":{"args":INPUT}}`, map[string]string{
		"shell": "bash" + commandInput, "edit": `write {"filePath":"VALUE"}`, "read": `read {"filePath":"VALUE"}`,
		"grep": `grep {"pattern":"x","path":"VALUE"}`, "fetch": `webfetch {"url":"VALUE"}`,
		"subagent": `task {"subagent_type":"VALUE"}`, "skill": `skill {"name":"VALUE"}`, "mcp": `SERVER_NAME {}`,
	}, "decision"},
	{"opencode2", `{"directory":"DIR","sessionID":"s","tool":"TOOL","input":INPUT}`, map[string]string{
		"shell": "shell" + commandInput, "edit": `patch {"patchText":` + patchOfValue + `}`, "read": `read {"path":"VALUE"}`,
		"grep": `grep {"pattern":"x","path":"VALUE"}`, "fetch": `webfetch {"url":"VALUE"}`,
		"subagent": `subagent {"agent":"VALUE"}`, "skill": `skill {"id":"VALUE"}`, "mcp": `SERVER_NAME {}`,
	}, "decision"},
	{"kilo", `{"host":"kilo","directory":"DIR","input":{"tool":"TOOL"},"output":{"args":INPUT}}`, map[string]string{
		"shell": `background_process {"action":"start","command":"VALUE"}`,
		"edit":  `write {"filePath":"VALUE"}`, "read": `read {"filePath":"VALUE"}`,
		"grep": `grep {"pattern":"x","path":"VALUE"}`, "fetch": `webfetch {"url":"VALUE"}`,
		"subagent": `task {"subagent_type":"VALUE"}`, "skill": `skill {"name":"VALUE"}`, "mcp": `SERVER_NAME {}`,
	}, "decision"},
	{"pi", `{"host":"pi","directory":"DIR","hasUI":true,"event":{"toolName":"TOOL","input":INPUT}}`, map[string]string{
		"shell": "bash" + commandInput, "edit": `write {"path":"VALUE"}`, "read": `read {"path":"VALUE"}`,
		"grep": `grep {"pattern":"x","path":"VALUE"}`, "mcp": `mcp__SERVER__NAME {}`,
	}, "decision"},
	{"qwen", timedEvent + `"prompt_id":"p","tool_call_id":"c",` + snakeCase + `}`, map[string]string{
		"shell": "run_shell_command" + commandInput, "edit": `write_file {"file_path":"DIR/VALUE"}`,
		"read": `read_file {"file_path":"DIR/VALUE"}`,
		"grep": `grep_search {"pattern":"x","path":"VALUE"}`, "fetch": `web_fetch {"url":"VALUE"}`,
		"subagent": `agent {"subagent_type":"VALUE"}`, "skill": `skill {"skill":"VALUE"}`, "mcp": `mcp__SERVER__NAME {}`,
	}, nestedVerdict},
	{"droid", droidEvent + snakeCase + `}`, map[string]string{
		"shell": "Execute" + commandInput, "edit": `ApplyPatch {"input":` + patchOfValue + `}`,
		"read": `Read {"file_path":"DIR/VALUE"}`,
		"grep": `Grep {"pattern":"x","path":"VALUE"}`, "fetch": `FetchUrl {"url":"VALUE"}`,
		"subagent": `Task {"subagent_type":"VALUE"}`, "skill": `Skill {"skill":"VALUE"}`, "mcp": `SERVER___NAME {}`,
	}, nestedVerdict},
	{"kimi", `{"hook_event_name":"PreToolUse","client_type":"kimi_code_cli",` + snakeCase + `}`, map[string]string{
		"shell": "Bash" + commandInput, "edit": `Write {"path":"VALUE"}`, "read": `Read {"path":"VALUE"}`,
		"grep": `Grep {"pattern":"x","path":"VALUE"}`, "fetch": `FetchURL {"url":"VALUE"}`,
		"subagent": `Agent {"subagent_type":"VALUE"}`, "skill": `Skill {"skill":"VALUE"}`, "mcp": `mcp__SERVER__NAME {}`,
	}, nestedVerdict},
	{"cursor", `{"hook_event_name":"preToolUse","workspace_roots":["DIR"],` + snakeCase + `}`, map[string]string{
		"shell": "Shell" + commandInput, "edit": `Write {"file_path":"VALUE"}`, "read": `Read {"file_path":"VALUE"}`,
		"grep": `Grep {"pattern":"x","path":"VALUE"}`, "subagent": `Task {"subagent_type":"VALUE"}`,
	}, "permission"},
}

func TestSameOutcomeInEveryHost(t *testing.T) {
	need.Time(t)
	for _, a := range adapters {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			a.checkCalls(t)
		})
	}
}

func (a adapter) checkCalls(t *testing.T) {
	home, project := hostsHome(t)
	for _, c := range hostsCalls {
		if a.tools[c.kind] == "" {
			continue
		}
		want := c.want
		if want == "allow" && (a.name == "codex" || a.name == "kimi") { // which have no allow
			want = "pass"
		}
		payload := a.write(project, c.kind, c.value)
		if got := a.outcome(t, home, project, payload); got != want {
			t.Errorf("%s %s: got %s, want %s\n%s", c.kind, c.value, got, want, payload)
		}
	}
}

func TestUnknownToolsCommandOnlyTightens(t *testing.T) {
	need.Time(t)
	home, project := hostsHome(t)
	for _, a := range adapters {
		for command, want := range map[string]string{
			`"make && git push"`: "deny", `["sh","-c","git push"]`: "deny", `"cat keys/a"`: "deny",
			`"make deploy"`: "ask", `"git status"`: "pass", `7`: "pass",
		} {
			a.tools = map[string]string{"other": `terminal {"command":` + command + `}`}
			if got := a.outcome(t, home, project, a.write(project, "other", "")); got != want {
				t.Errorf("%s, %s: got %s, want %s", a.name, command, got, want)
			}
		}
	}
}

// hostsHome makes a home directory with the config and a project.
func hostsHome(t *testing.T) (home, project string) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	home = testdisk.Dir(t)
	project = home + "/project"
	for _, dir := range []string{"../.config/permhook", ".git", "docs", "keys", "src"} {
		must(system.MkdirAll(path.Join(project, dir), 0o700))
	}
	must(testdisk.Symlink("../src", project+"/docs/link"))
	must(system.WriteFile(home+"/.config/permhook/config.jsonc", []byte(hostsConfig), 0o600))
	return home, project
}

func (a adapter) write(dir, kind, value string) string {
	tool, input, _ := strings.Cut(a.tools[kind], " ")
	server, name, _ := strings.Cut(value, "/")
	if a.name == "codex" {
		server = strings.ReplaceAll(server, "-", "_")
	}
	payload := strings.NewReplacer("TOOL", tool, "INPUT", input).Replace(a.payload)
	dir = strings.ReplaceAll(system.Native(dir), `\`, `\\`)
	return strings.NewReplacer("DIR", dir, "VALUE", value, "SERVER", server, "NAME", name).Replace(payload)
}

// outcome runs the hook. A deny that a person can approve is a held ask.
func (a adapter) outcome(t *testing.T, home, project, payload string) string {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "permhook")
	cmd.Dir, cmd.Env = system.Native(project), []string{testdisk.HomeSetting(home)}
	cmd.Stdin, cmd.Stderr = strings.NewReader(payload), &stderr
	stdout, err := cmd.Output()
	verdict := cmp.Or(gjson.GetBytes(stdout, a.decision).Str, "pass")
	wantExit := 0
	if verdict == "deny" {
		wantExit = 2
	}
	switch {
	case cmd.ProcessState.ExitCode() != wantExit || len(stdout) > 0 && !json.Valid(stdout):
		return fmt.Sprintf("%s (%v: %s)", stdout, err, &stderr)
	case verdict == "deny" && strings.Contains(stderr.String(), "permhook approve"):
		return "ask"
	}
	return verdict
}
