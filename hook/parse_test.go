package hook_test

import (
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/need"
)

var badPayloads = []struct{ payload, want string }{
	{"", "is empty"},
	{"ls", "not a JSON object"},
	{`{"action":"shell","resource":"ls",}`, "not valid JSON"},
	{`{"action":"shell","resource":"ls"} {}`, "not valid JSON"},
	{`{"action":"shell","resource":"a` + "\n" + `b"}`, "not valid JSON"},
	{`{}`, "names no call"},
	{`{"action":"shell"}`, `"resource" in the payload is missing`},
	{`{"action":"shell","resource":[]}`, `"resource" in the payload is empty`},
	{`{"action":"read","resource":""}`, "the path to read is empty"},
	{`{"action":"read","tool_name":"Read"}`, "has both"},
	{`{"tool_name":"Bash"}`, `"tool_input" in the payload is missing`},
	{`{"hook_event_name":7}`, `"hook_event_name" in the payload must be a string`},
	{`{"hook_event_name":"PreToolUse "}`, `"hook_event_name" in the payload has space around it`},
	{`{"action":" shell","resource":"ls"}`, `"action" in the payload has space around it`},
	{claude("Bash\n", ls), `"tool_name" in the payload has space around it`},
	{`{"hook_event_name":"PreToolUse"}`, `"tool_name" in the payload is missing`},

	{claude("", `{}`), `"tool_name" in the payload is empty`},
	{claude("Bash", `"ls"`), `"tool_input" in the payload must be an object`},
	{claude("Bash", `{"command":["rm","x"]}`), `"command" in tool_input must be a string`},
	{claude("Bash", `{"command":null}`), `"command" in tool_input is missing`},
	{claude("Bash", `{"Command":"ls"}`), `"command" in tool_input is missing`},
	{claude("Bash", `{"command":"ls\u0000; rm x"}`), "NUL"},
	{claude("Write", `{"file_path":""}`), `"file_path" in tool_input is empty`},
	{claude("Grep", `{"pattern":"x","path":[1]}`), `"path" in tool_input must be a string`},
	{with(`"cwd":7`, claude("Bash", `{"command":"ls"}`)), `"cwd" in the payload must be a string`},
	{with(`"cwd":"/a\u0000"`, claude("Bash", `{"command":"ls"}`)), "NUL"},

	{claude("Bash", `{"command":"ls","command":"rm x"}`), `duplicate key "command"`},
	{claude("Bash", `{"command":"ls","\u0063ommand":"rm x"}`), `duplicate key "command"`},
	{claude("mcp__a__b", `{"list":[{"k":1,"k":2}]}`), `duplicate key "k"`},
	{with(`"hook_event_name":"Stop"`, claude("Bash", `{"command":"ls"}`)), `duplicate key "hook_event_name"`},
	{copilot("bash", quote(`{"command":"ls","command":"rm x"}`)), `duplicate key "command"`},
	{copilot("bash", quote(`ls`)), "not a JSON object"},
	{copilot("view", `{"path":"a","file_path":"b"}`), `"file_path" in toolArgs contradicts "path"`},

	{codex("apply_patch", `{"command":"*** Begin Patch\n*** End Patch"}`), "names no file"},
	{codex("apply_patch", `{"command":"*** Add File: "}`), "unclear file name"},
	{codex("apply_patch", `{"command":"*** Add File: a\rb"}`), "unclear file name"},
	{codex("apply_patch", `{"command":"*** Add File: a\n+x\r*** Delete File: b"}`), "lone carriage return"},
	{gemini("web_fetch", `{"prompt":"the usual page"}`), "holds no URL"},
	{openCode1("bash", `null`), `"args" in output is missing`},
	{`{"sessionID":"s","action":"edit","resources":[]}`, `"resources" in the payload is empty`},
	{cursorEvent("beforeShellExecution", `"cwd":""`), `"command" in the payload is missing`},
}

func TestBadPayloads(t *testing.T) {
	for _, c := range badPayloads {
		call, err := hook.Parse([]byte(c.payload), options(hook.Claude))
		wantError(t, c.payload, err, c.want)
		if answer := call.Answer(hook.Decision{}); answer.Exit != 2 || len(call.Requests) > 0 {
			t.Errorf("%s: exit %d, with requests %s", c.payload, answer.Exit, requests(call))
		}
	}
}

func TestNesting(t *testing.T) {
	nested := func(depth int) string {
		return claude("mcp__a__b", `{"v":`+strings.Repeat("[", depth)+strings.Repeat("]", depth)+"}")
	}
	parse(t, nested(1000))
	_, err := hook.Parse([]byte(nested(1<<20)), options(""))
	wantError(t, "deep arrays", err, "limit of 10,000 levels")
}

func TestShapeOverrulesTheFlag(t *testing.T) {
	const bare = `"tool_name":"Bash","tool_input":{"command":"ls"}}`
	for _, c := range []struct {
		payload    string
		flag, want hook.Host
	}{
		{claude("Bash", ls), hook.Codex, hook.Claude},
		{codex("Bash", ls), hook.Claude, hook.Codex},
		{gemini("run_shell_command", ls), hook.Claude, hook.Gemini},
		{copilot("bash", ls), hook.Claude, hook.Copilot},
		{`{"hook_event_name":"PreToolUse","timestamp":"1",` + bare, hook.Claude, hook.Copilot},
		{"\ufeff" + cursor("Shell", ls), hook.Claude, hook.Cursor},
		{openCode2("shell", ls), hook.Claude, hook.OpenCode},
		{`{"hook_event_name":"PreToolUse",` + bare, "", hook.Claude},
		{`{"hook_event_name":"pretooluse",` + bare, "", hook.Claude},
		{`{"hook_event_name":"PreToolUse",` + bare, hook.Codex, hook.Codex},
		{"{" + bare, hook.Codex, hook.Codex},
		{"{" + bare, "", ""},
		{`{"action":"Bash","resource":"ls"}`, "", ""},
	} {
		call, err := hook.Parse([]byte(c.payload), options(c.flag))
		if got := requests(call); err != nil || call.Host != c.want || !strings.HasPrefix(got, `shell "ls"`) {
			t.Errorf("%s with host %q: got %s on %q, %v; want host %q", c.payload, c.flag, got, call.Host, err, c.want)
		}
	}
}

func TestParseHost(t *testing.T) {
	if host, err := hook.ParseHost("codex"); host != hook.Codex || err != nil {
		t.Errorf("got %q, %v", host, err)
	}
	_, err := hook.ParseHost("vim")
	wantError(t, "vim", err, "the hosts are claude, codex")
}

func TestCopilotShapesAreOneCall(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	for _, tool := range []string{"bash", "apply_patch", "create", "grep", "task", "bash-in-subagent"} {
		camel := parse(t, string(readFile(t, recorded(t, "copilot/camel-"+tool)[0])))
		pascal := parse(t, string(readFile(t, recorded(t, "copilot/pascal-"+tool)[0])))
		identity := func(c hook.Call) [3]string { return [3]string{c.ID, c.Session, c.AgentID} }
		if camel.ID == "" || identity(camel) != identity(pascal) {
			t.Errorf("%s:\n%+v\n%+v", tool, camel, pascal)
		}
	}
}

func TestInputIgnoresLayoutAndCaption(t *testing.T) {
	const want = `{"command":"ls  -l","env":[1,{"a":2}]}`
	got := parse(t, claude("Bash", `{ "env": [ 1, {"a" : 2} ], "description": "look", "command": "ls  -l" }`)).Input
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAgent(t *testing.T) {
	for fields, want := range map[string]string{
		`"permission_mode":"default"`:                     "build",
		`"permission_mode":"plan"`:                        "plan",
		`"permission_mode":"plan","agent_type":"Explore"`: "explore",
		`"agent_type":"general-purpose"`:                  "general",
	} {
		if got := parse(t, with(fields, claude("Bash", `{"command":"ls"}`))).Agent; got != want {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
}

func TestProvider(t *testing.T) {
	for _, c := range []struct{ payload, variable, want string }{
		{claude("Bash", ls), "", "anthropic"},
		{claude("Bash", ls), "CLAUDE_CODE_USE_BEDROCK", "amazon-bedrock"},
		{claude("Bash", ls), "CLAUDE_CODE_USE_VERTEX", "google-vertex"},
		{codex("Bash", ls), "CLAUDE_CODE_USE_VERTEX", "openai"},
		{gemini("run_shell_command", ls), "", "google"},
		{gemini("run_shell_command", ls), "GOOGLE_GENAI_USE_VERTEXAI", "google-vertex"},
		{copilot("bash", ls), "", "github-copilot"},
		{with(`"provider":"ollama"`, openCode2("shell", ls)), "", "ollama"},
	} {
		o := options("")
		o.Getenv = func(name string) string { return map[string]string{c.variable: "1"}[name] }
		if call, err := hook.Parse([]byte(c.payload), o); err != nil || call.Provider != c.want {
			t.Errorf("%s with %s: got %s, %v; want %s", c.payload, c.variable, call.Provider, err, c.want)
		}
	}
}

func TestClaudeOwnDirs(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	owned := func(call hook.Call, name string) bool {
		return slices.ContainsFunc(call.OwnDirs, func(dir string) bool { return strings.HasPrefix(name, dir+"/") })
	}
	for _, name := range []string{"read-task-output", "read-tool-result", "write-memory", "write-plan-file"} {
		call := parse(t, string(readFile(t, recorded(t, "claude/pre-"+name)[0])))
		if !owned(call, call.Requests[0].Resource) || owned(call, "/home/dev/.claude/settings.json") {
			t.Errorf("%s: %s against %q", name, requests(call), call.OwnDirs)
		}
	}
	const climbs = `"session_id":"../../../..","transcript_path":"/home/dev/.claude/projects/p/s.jsonl"`
	if call := parse(t, with(climbs, claude("Bash", `{"command":"ls"}`))); owned(call, "/home/tool-results/x") {
		t.Errorf("a session id moved the directories: %q", call.OwnDirs)
	}
}
