package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// capped starts the hook. On Unix it has at most 512 MiB of memory and 4 s of processor time.
func capped(t *testing.T, config string) *exec.Cmd {
	home := testdisk.Dir(t)
	name := home + "/config.jsonc"
	var err error
	if config == "a named pipe" {
		err = need.NamedPipe(t, name)
	} else {
		err = system.WriteFile(name, []byte(config), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("sh", "-c", `ulimit -d 524288 2>/dev/null; ulimit -t 4; exec permhook --config "$0"`, name)
	if system.IsWindows {
		cmd = exec.Command("permhook", "--config", system.Native(name))
	}
	cmd.Dir, cmd.Env = system.Native(home), []string{testdisk.HomeSetting(home), "PATH=" + os.Getenv("PATH")}
	return cmd
}

func toolCall(tool, input string) string {
	return `{"hook_event_name":"PreToolUse","tool_name":"` + tool + `","tool_input":` + input + `}`
}

func shellCall(line string) string { return toolCall("Bash", fmt.Sprintf(`{"command":%q}`, line)) }

func TestLimits(t *testing.T) {
	const rules = `{"permission": {"*": "allow", "bash": {"git push *": "deny"}}}`
	const allowed, pushDenied = `"allow"`, `is denied. Rule deny shell`
	write := func(size int) string {
		return toolCall("Write", `{"file_path":"a.txt","content":"`+strings.Repeat(`line\n`, size/6)+`"}`)
	}
	nested := func(open, closing string, depth int) string {
		return shellCall(strings.Repeat(open, depth) + "ls" + strings.Repeat(closing, depth))
	}
	manyBraces := `{"permissions":[{"action":"edit","effect":"deny","glob":"` + strings.Repeat("{a,b}", 30) + `"}]}`
	elifs := "if a; then b; " + strings.Repeat("elif a; then b; ", 3000)
	for _, test := range []struct{ name, config, payload, want string }{
		{"payload", "", write(65 << 20), "64 MiB"},
		{"config size", "{}" + strings.Repeat(" ", 4<<20), shellCall("ls"), "4 MiB"},
		{"config kind", "a named pipe", shellCall("ls"), "regular file"},
		{"command", "", shellCall("echo " + strings.Repeat("a", 1<<20)), "1 MiB"},
		{"glob", manyBraces, write(6), "256"},
		{"substitutions", "", nested("echo $(", ")", 65), "64 levels"},
		{"groups", "", nested("{ ", "; }", 65), "64 levels"},
		{"evals", "", nested("eval ", "", 65), "64 levels"},
		{"wrappers", "", nested("nice ", "", 65), "64 levels"},
		{"parentheses", "", nested("( ", " )", 200_000), "64 levels"},

		{"a large write", "", write(20 << 20), allowed},
		{"a large heredoc", "", shellCall("cat > a <<'E'\n" + strings.Repeat("line\n", 200_000) + "E"), allowed},
		{"nesting at the limit", "", nested("echo $(", ")", 64), allowed},
		{"a long chain", "", shellCall(strings.Repeat("ls a && ", 3000) + "ls"), allowed},
		{"a deny after a long chain", "", shellCall(strings.Repeat("ls a && ", 3000) + "git push"), pushDenied},
		{"a deny after a long pipeline", "", shellCall(strings.Repeat("cat | ", 3000) + "git push"), pushDenied},
		{"a deny after many elifs", "", shellCall(elifs + "else git push; fi"), pushDenied},
		{"a deny after many braces", "", shellCall("echo " + strings.Repeat("{a,b}", 40) + "; git push"), pushDenied},
	} {
		t.Run(test.name, func(t *testing.T) {
			cmd := capped(t, cmp.Or(test.config, rules))
			cmd.Stdin = strings.NewReader(test.payload)
			out, _ := cmd.CombinedOutput()
			wantExit := exitDeny
			if test.want == allowed {
				wantExit = 0
			}
			if !strings.Contains(string(out), test.want) || cmd.ProcessState.ExitCode() != wantExit {
				t.Errorf("%s, want %s and exit %d: %.400s", cmd.ProcessState, test.want, wantExit, out)
			}
		})
	}
}

// A host may keep its end of the pipe open, whether or not it has written the whole payload.
func TestOpenInput(t *testing.T) {
	for want, payload := range map[string]string{`"allow"`: shellCall("ls"), "limit of 5 s": `{"tool_name":`} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			cmd := capped(t, `{"fallback": "allow"}`)
			stdin, err := cmd.StdinPipe()
			if err == nil {
				_, err = io.WriteString(stdin, payload)
			}
			if err != nil {
				t.Fatal(err)
			}
			if out, err := cmd.CombinedOutput(); !strings.Contains(string(out), want) || (err == nil) != (want == `"allow"`) {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
}
