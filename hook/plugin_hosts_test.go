package hook_test

import (
	"fmt"
	"slices"
	"testing"

	"permhook/hook"
	"permhook/internal/need"
)

func kilo(tool, input string) string { return with(`"host":"kilo"`, openCode1(tool, input)) }

func pi(tool, input string) string {
	return fmt.Sprintf(`{"host":"pi","event":{"toolName":%q,"input":%s}}`, tool, input)
}

func TestToolsOfKiloAndPi(t *testing.T) {
	for _, c := range []struct{ payload, want string }{
		{kilo("background_process", `{"action":"monitor","command":"ls"}`), `shell "ls"`},
		{kilo("background_process", `{"action":"stop","id":"a"}`), `background_process "*"`},
		{kilo("notebook_read", `{"path":"a"}`), `read "a"`},
		{kilo("notebook_edit", `{"path":"a"}`), `edit "a"`},
		{kilo("send_file", `{"path":"a"}`), `send_file "*"; read "a" implied`},
		{kilo("generate_image", `{"path":"a","image":"b"}`), `generate_image "*"; edit "a" implied; read "b" implied`},
		{kilo("browser_open", `{"url":"http://localhost/"}`), `webfetch "http://localhost/"`},
		{kilo("task", `{"subagent_type":"explore","command":"/review"}`), `subagent "explore"`},
		{pi("powershell", ls), `shell "ls" powershell`},
		{pi("read", `{"path":"a\u00a0b"}`), `read "a\u00a0b"; read "` + project + `/a b" implied`},
		{pi("edit", `{"path":"it's"}`), `edit "it's"; edit "` + project + `/it’s" implied`},
	} {
		if call := parse(t, c.payload); requests(call) != c.want || call.IsMCP() {
			t.Errorf("%s\n got %s, server %q\nwant %s", c.payload, requests(call), call.Server, c.want)
		}
	}
}

func TestPiMayReadOnlyItsOwnSavedOutput(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	for file, want := range map[string]bool{
		"/tmp/pi-bash-1f.log": true, "/tmp/other.log": false, "/tmp/pi-bash-/../../etc/a.log": false,
	} {
		call := parse(t, pi("read", `{"path":"`+file+`"}`))
		if got := slices.Contains(call.Instructions, file); got != want || call.Host != hook.Pi {
			t.Errorf("%s in %s: got %t, want %t", file, call.Host, got, want)
		}
	}
}
