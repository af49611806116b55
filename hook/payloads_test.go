package hook_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"permhook/hook"
)

// The functions named after hosts make the least payload that has the host's shape.

func claude(tool, input string) string { return envelope(`"prompt_id":"p"`, "PreToolUse", tool, input) }
func codex(tool, input string) string  { return envelope(`"turn_id":"t"`, "PreToolUse", tool, input) }
func gemini(tool, input string) string { return envelope(`"timestamp":"1"`, "BeforeTool", tool, input) }
func cursor(tool, input string) string { return envelope(cursorFields, "preToolUse", tool, input) }
func copilot(tool, input string) string {
	return fmt.Sprintf(`{"toolName":%q,"toolArgs":%s}`, tool, input)
}

func openCode1(tool, input string) string {
	return fmt.Sprintf(`{"input":{"tool":%q},"output":{"args":%s}}`, tool, input)
}

func openCode2(tool, input string) string {
	return fmt.Sprintf(`{"sessionID":"s","tool":%q,"input":%s}`, tool, input)
}

const cursorFields = `"cursor_version":"3","workspace_roots":["` + project + `"]`

// ls is the input of a shell tool.
const ls = `{"command":"ls"}`

func cursorEvent(event, fields string) string {
	return fmt.Sprintf(`{%s,"hook_event_name":%q,%s}`, cursorFields, event, fields)
}

func envelope(fields, event, tool, input string) string {
	return fmt.Sprintf(`{%s,"hook_event_name":%q,"tool_name":%q,"tool_input":%s}`, fields, event, tool, input)
}

// with adds fields at the top of a payload.
func with(fields, payload string) string { return "{" + fields + "," + payload[1:] }

func quote(s string) string {
	text, _ := json.Marshal(s) // a string cannot fail
	return string(text)
}

func parse(t *testing.T, payload string) hook.Call {
	t.Helper()
	call, err := hook.Parse([]byte(payload), options(""))
	if err != nil {
		t.Fatalf("%s: %v", payload, err)
	}
	return call
}

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.120q: got the error %v, want one with %q", input, err, want)
	}
}
