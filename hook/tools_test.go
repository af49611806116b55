package hook_test

import (
	"strings"
	"testing"

	"permhook/internal/need"
)

// tools holds what the recorded payloads do not show. P stands for the project's directory.
var tools = []struct{ payload, want string }{
	{`{"action":"write","resource":["a","b"]}`, `edit "a"; edit "b"`},
	{`{"action":"question"}`, `question "*"`},
	{`{"tool_name":"write_file","tool_input":{"file_path":"a"}}`, `edit "a"`},

	{claude("Bash", `{"command":"a\u0026\ud83d\ude00\ud83d\u003bb"}`), `shell "a&😀�;b"`},
	{claude("Monitor", `{"command":"ls","ws":{"url":"wss://a.test"}}`), `webfetch "wss://a.test"; shell "ls"`},
	{claude("Skill", `{"skill":" /deploy"}`), `skill "deploy"`},
	{claude("Read", `{"file_path":"~//a"}`), `read "~/a"`},
	{claude("Glob", `{"pattern":"/etc/*.conf"}`), `glob "/etc/*.conf"; read "/etc/" implied`},
	{claude("Glob", `{"pattern":"../*","path":"."}`), `glob "../*"; read "./../" implied`},
	{
		claude("Glob", `{"pattern":"{/etc,a}/*"}`),
		`glob "{/etc,a}/*"; read "P" implied; read "/" implied; read "" implied unknown`,
	},
	{claude("Grep", `{"pattern":"x","path":"link/../a"}`), `grep "x"; read "link/../a" implied; read "P/a" implied`},
	{claude("LSP", `{"filePath":".env"}`), `lsp "*"; read ".env" implied`},
	{claude("Artifact", `{"file_paths":["a","b"]}`), `artifact "*"; read "a" implied; read "b" implied`},
	{claude("Artifact", `{"out_dir":"src","asset_id":"0f"}`), `artifact "*"; edit "src/0f" implied`},
	{claude("Projects", `{"path":"a","local_path":".env"}`), `projects "*"; read ".env" implied`},
	{claude("Novel", `{"command":"ls"}`), `novel "*"; shell "ls" implied`},
	{claude("mcp__a.b__c", `{}`), `a_b_c "*"`},
	{claude("mcp__apply__patch", `{}`), `mcp_apply_patch "*"`},

	{codex("collaborationsend_message", `{}`), `send_message "*"`},
	{codex("image_genimagegen", `{"referenced_image_paths":["a"]}`), `image_genimagegen "*"; read "a" implied`},
	{codex("view_image", `{"path":"~/a"}`), `read "~/a"; read "./~/a"`},
	{
		codex("apply_patch", `{"command":"*** Update File: a\r\n*** Move to: b\r\n`+
			`  *** Delete File: c\r\n*** Update File: a"}`),
		`edit "a"; edit "b"; edit "c"`,
	},
	{codex("apply_patch", `{"command":"*** Add File:  a \n+*** Add File: text"}`), `edit "a"; edit " a"; edit " a "`},

	{
		gemini("write_file", `{"file_path":"@%252eenv"}`),
		`edit "@%252eenv"; edit "P/%252eenv"; edit "P/@%2eenv"; edit "P/@.env"; edit "P/%2eenv"; edit "P/.env"`,
	},
	{gemini("read_file", `{"file_path":"100%.txt"}`), `read "100%.txt"`},
	{gemini("replace", `{"file_path":"/a","old_string":"x"}`), `edit "/a"`},
	{gemini("replace", `{"file_path":"new","old_string":""}`), `edit "new"`},
	{gemini("read_many_files", `{"include":["a","**/*.pem"]}`), `read "a"; read "**/*.pem"; read ".pem" implied unknown`},
	{
		gemini("web_fetch", `{"prompt":"see (http://a.test/x) and\nhttp://b.test."}`),
		`webfetch "http://a.test/x"; webfetch "http://b.test"; webfetch "http://b.test."`,
	},

	{copilot("bash", quote(`{"command":"ls"}`)), `shell "ls"`},
	{copilot("powershell", `{"command":"ls"}`), `shell "ls" powershell`},
	{copilot("str_replace_editor", `{"command":"view","path":"a"}`), `read "a"`},
	{copilot("str_replace_editor", `{"command":"create","path":"a"}`), `edit "a"`},
	{copilot("edit", `{"path":"src/a","patch":"*** Add File: docs/a"}`), `edit "docs/a"; edit "src/a" implied`},
	{copilot("glob", `{"pattern":"*","paths":["a","/b"]}`), `glob "*"; read "a" implied; read "/b" implied`},

	{openCode2("shell", `{"command":"ls","workdir":"~/x"}`), `shell "ls"; external_directory "/home/dev/x" implied`},
	{openCode1("bash", `{"command":"ls","workdir":"~/x"}`), `shell "ls"; external_directory "P/~/x" implied`},
	{openCode2("subagent", `{"agent":"Explore"}`), `subagent "explore"`},
	{openCode1("lsp", `{"filePath":"a"}`), `lsp "*"; read "a" implied`},
	{openCode1("todowrite", `{}`), `todowrite "*" quiet`},

	{cursor("Shell", `{"command":"ls","working_directory":"/x"}`), `shell "ls"; external_directory "/x" implied`},
	{cursor("Write", `{"file_path":"a"}`), `edit "a"`},
	{cursor("Delete", `{"target_file":"a"}`), `edit "a"`},
	{cursor("Grep", `{"pattern":"x"}`), `grep "x"; read "P" implied`},
	{cursor("MCP:read", `{}`), `mcp_read "*"`},
	{cursorEvent("beforeShellExecution", `"command":"ls","cwd":""`), `shell "ls"`},
	{cursorEvent("beforeMCPExecution", `"tool_name":"query","tool_input":"{}","command":"npx server"`), `query "*"`},
	{cursorEvent("beforeReadFile", `"file_path":"/a","content":"x"`), `read "/a"`},
	{cursorEvent("subagentStart", `"subagent_type":"explore"`), `subagent "explore"`},
	{cursorEvent("afterFileEdit", `"file_path":"/a"`), ``},
}

func TestTools(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	for _, c := range tools {
		if got := strings.ReplaceAll(requests(parse(t, c.payload)), project, "P"); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.payload, got, c.want)
		}
	}
}
