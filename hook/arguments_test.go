package hook_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/need"
	"permhook/rules"
)

func TestArgumentsAndMode(t *testing.T) {
	for _, payload := range []string{
		claude("Bash", ls), codex("Bash", ls), gemini("run_shell_command", ls), copilot("bash", ls),
		copilot("bash", quote(ls)), openCode1("bash", ls), openCode2("shell", ls), cursor("Shell", ls),
		cursorEvent("beforeShellExecution", `"command":"ls"`),
	} {
		call := parse(t, with(`"permission_mode":"acceptEdits"`, payload))
		if call.Arguments != ls || call.Mode != "acceptEdits" {
			t.Errorf("%s: got the arguments %s and the mode %q", payload, call.Arguments, call.Mode)
		}
	}
}

func TestNewTexts(t *testing.T) {
	patch := quote("*** Begin Patch\n*** Update File: a\n@@\n-old\n+one\n+two\n*** Delete File: b\n*** End Patch")
	for _, c := range []struct{ payload, want string }{
		{claude("Write", `{"file_path":"a","content":"x\ny"}`), "x\ny"},
		{claude("Edit", `{"file_path":"a","old_string":"old","new_string":"x"}`), "x"},
		{claude("MultiEdit", `{"file_path":"a","edits":[{"new_string":"x"},7,{"new_string":"y"}]}`), "x|y"},
		{claude("NotebookEdit", `{"notebook_path":"a","new_source":"x"}`), "x"},
		{codex("apply_patch", `{"command":`+patch+`}`), "one\ntwo\n|"},
		{gemini("replace", `{"file_path":"/a","old_string":"old","new_string":"x"}`), "x"},
		{copilot("create", `{"path":"a","file_text":"x"}`), "x"},
		{copilot("edit", `{"path":"a","old_str":"old","new_str":"x"}`), "x"},
		{copilot("apply_patch", patch), "one\ntwo\n|"},
		{openCode1("edit", `{"filePath":"a","oldString":"old","newString":"x"}`), "x"},
		{openCode2("patch", `{"patchText":`+patch+`}`), "one\ntwo\n|"},
		{cursor("Write", `{"path":"a","contents":"x"}`), "x"},
		{claude("Bash", `{"command":`+patch+`}`), ""},
		{`{"action":"edit","resource":"a"}`, ""},
	} {
		call := parse(t, c.payload)
		if got := strings.Join(call.NewTexts(), "|"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.payload, got, c.want)
		}
	}
}

func TestWhatSearchesReach(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	const none = "<nil>"
	for _, c := range []struct{ payload, want string }{
		{claude("Grep", `{"pattern":"x"}`), none},
		{claude("Grep", `{"pattern":"x","glob":"!*.md"}`), none},
		{claude("Grep", `{"pattern":"x","glob":".env","-i":true}`), "&{x true [.env] false false}"},
		{claude("Grep", `{"pattern":"x","glob":"a/**/*.{c,h},.env *.go"}`), "&{x false [.env *.go *.c *.h] false false}"},
		{claude("Grep", `{"pattern":"x","glob":"{a/.env,b}"}`), "&{x false [.env b] false false}"},
		{claude("Grep", `{"pattern":"x","glob":"*.go [/.]env"}`), "&{x false [] false false}"},
		{claude("Grep", `{"pattern":"x","glob":"{a,{b,c}}"}`), "&{x false [] false false}"},
		{claude("Grep", `{"pattern":"x","glob":"`+strings.Repeat("{a,b}", 40)+`"}`), "&{x false [] false false}"},
		{claude("Grep", `{"pattern":"a.b","glob":"*","multiline":true}`), "&{ false [*] false false}"},
		{claude("Grep", `{"pattern":"x","output_mode":"content","type":"go","-A":1}`), "&{x false [*.go] true true}"},
		{cursor("Grep", `{"pattern":"x"}`), "&{x false [] true false}"},
		{gemini("grep_search", `{"pattern":"x"}`), "&{x true [] true false}"},
		{gemini("grep_search", `{"pattern":"x","include_pattern":"**/.env"}`), "&{x true [.env] false false}"},
		{gemini("grep_search", `{"pattern":"a.b","no_ignore":true,"fixed_strings":true}`), `&{a\.b true [] false false}`},
		{gemini("read_many_files", `{"include":["a"],"useDefaultExcludes":false}`), "&{ false [] false false}"},
		{copilot("rg", `{"pattern":"x","glob":".env"}`), "&{x false [.env] false false}"},
		{openCode1("grep", `{"pattern":"x","include":".env"}`), "&{x false [.env] false false}"},
		{openCode2("grep", `{"pattern":"x","include":".env","caseSensitive":false}`), "&{x true [.env] false false}"},
		{cursor("Grep", `{"pattern":"x","glob":".env"}`), "&{x false [.env] false false}"},
	} {
		if got := fmt.Sprint(parse(t, c.payload).Requests[1].Search); got != c.want {
			t.Errorf("%s: got %s, want %s", c.payload, got, c.want)
		}
	}
}

func TestEverySpellingOfAServer(t *testing.T) {
	named := func(server, tool string) string {
		return with(`"mcp_server":{"name":"`+server+`"}`, claude(tool, `{}`))
	}
	resource := func(uri string) string { return gemini("read_mcp_resource", `{"uri":"`+uri+`"}`) }
	for payload, want := range map[string][]string{
		named("claude.ai Gmail", "mcp__claude_ai_Gmail__send"): {"claude.ai Gmail", "claude_ai_Gmail"},
		named("a__b", "mcp__a__b__c"):                          {"a__b"},
		named("Mail", "mcp__0f3a__send"):                       {"Mail", "0f3a"},
		copilot("my-db-drop", `{}`):                            {"my", "my-db"},
		resource("db:file:///a"):                               {"db"},
		resource("file:///a"):                                  {"file", rules.Unknown},
		with(`"mcp_context":{"server_name":"my.db","tool_name":"drop"}`, gemini("read_file", `{}`)): {"my.db", "my_db"},
	} {
		call := parse(t, payload)
		if got := append([]string{call.Server}, call.ServerAliases...); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", payload, got, want)
		}
	}
}

// judgedPart gives what a decision by the rules depends on, less the arguments.
func judgedPart(c hook.Call) string {
	return fmt.Sprintf("%+v", []any{
		c.Host, c.Requests, c.StartDir, c.Dir, c.OwnDirs, c.Instructions, c.Agent, c.Provider, c.Server, c.ServerAliases,
	})
}

func TestParseActionGivesTheHostsCall(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	for _, c := range []struct{ payload, action, resource string }{
		{claude("Bash", ls), "bash", "ls"},
		{claude("TodoWrite", `{}`), "todowrite", "*"},
		{claude("Grep", `{"pattern":"x"}`), "grep", "x"},
		{claude("Glob", `{"pattern":"/etc/*"}`), "glob", "/etc/*"},
		{claude("mcp__db__drop", `{}`), "db_drop", "*"},
		{claude("mcp__my-db__drop", `{}`), "mcp__my-db__drop", "*"},
		{codex("multi_agent_v1wait_agent", `{}`), "wait_agent", "*"},
		{codex("send_input", `{}`), "send_input", "*"},
		{codex("view_image", `{"path":"~/a"}`), "read", "~/a"},
		{gemini("write_file", `{"file_path":"@a"}`), "edit", "@a"},
		{copilot("db-drop", `{}`), "db-drop", "*"},
		{openCode2("db_drop_all", `{}`), "db_drop_all", "*"},
		{openCode2("read", `{"path":"~/a"}`), "read", "~/a"},
	} {
		want := parse(t, c.payload)
		got, err := hook.ParseAction(c.action, []string{c.resource}, options(want.Host))
		if err != nil || judgedPart(got) != judgedPart(want) {
			t.Errorf("%s: %v\n got %s\nwant %s", c.action, err, judgedPart(got), judgedPart(want))
		}
	}
}

func TestParseActionGivesItsResourceAsAnArgument(t *testing.T) {
	for action, want := range map[string]string{
		"shell": `{"command":"a \"b\""}`, "edit": `{"file_path":"a \"b\""}`, "websearch": "",
	} {
		if call, err := hook.ParseAction(action, []string{`a "b"`}, options("")); err != nil || call.Arguments != want {
			t.Errorf("%s: got %q and %v, want %q", action, call.Arguments, err, want)
		}
	}
}

func TestParseActionWithNoHost(t *testing.T) {
	for action, want := range map[string]string{
		"write_todos": `write_todos "*" quiet on `, "list_directory": `list_directory "*" on `,
		"doom_loop": `doom_loop "*" on `, "my.db_drop": `my_db_drop "*" on my.db`,
	} {
		call, err := hook.ParseAction(action, nil, options(""))
		if got := requests(call) + " on " + call.Server; err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", action, got, err, want)
		}
	}
	_, err := hook.ParseAction("shell", nil, options(""))
	wantError(t, "shell", err, "shell needs a resource")
}

func TestInstructions(t *testing.T) {
	for payload, want := range map[string]string{
		claude("Bash", ls): ".claude/CLAUDE.md", codex("Bash", ls): ".codex/skills",
		gemini("run_shell_command", ls): ".gemini/GEMINI.md", copilot("bash", ls): ".copilot/skills",
		openCode2("shell", ls): ".config/opencode/AGENTS.md", cursor("Shell", ls): ".agents/skills",
	} {
		if call := parse(t, payload); !slices.Contains(call.Instructions, "/home/dev/"+want) {
			t.Errorf("%s: %q lacks %s", payload, call.Instructions, want)
		}
	}
}

func TestSkillLine(t *testing.T) {
	call := parse(t, envelope(`"prompt_id":"p"`, "PreSkillShellCommand", "Bash", ls))
	answer := call.Answer(hook.Decision{Effect: rules.Ask, Reason: "why"})
	const want = `"hookEventName":"PreSkillShellCommand","permissionDecision":"deny"`
	if requests(call) != `shell "ls"` || !bytes.Contains(answer.Stdout, []byte(want)) {
		t.Errorf("got %s, and the answer %s", requests(call), answer.Stdout)
	}
}

func TestChangedSettings(t *testing.T) {
	for source, want := range map[string]string{"user_settings": "/a/settings.json", "skills": ""} {
		call := parse(t, `{"hook_event_name":"ConfigChange","file_path":"/a/settings.json","source":"`+source+`"}`)
		if call.ChangedSettings != want || len(call.Requests) > 0 {
			t.Errorf("%s: got %q and %s", source, call.ChangedSettings, requests(call))
		}
	}
}
