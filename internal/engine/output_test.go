package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/mask"
	"permhook/internal/scene"
	"permhook/rules"
)

const (
	secretValue = "q7Rk2mXw9ZpL4vTn8BcY3dHs"
	secretToken = "ghp_" + "u4JqA81xTzp0LwR6mVb3NcK9sYe2HdG5fXo7"
)

func sceneWithSecrets(t *testing.T) *scene.Scene {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [{"preset": "secrets"}]}`)
	return s
}

// toolCall returns a call of one of Claude Code's tools, given the names and values of its arguments.
func toolCall(s *scene.Scene, tool string, arguments ...string) *hook.Call {
	input := map[string]string{}
	for i := 0; i < len(arguments); i += 2 {
		input[arguments[i]] = arguments[i+1]
	}
	encoded, err := json.Marshal(input)
	s.Check(err)
	payload := `{"tool_name":"` + tool + `","tool_input":` + string(encoded) + `}`
	call, err := hook.Parse([]byte(payload), hook.Options{Dir: s.Project, Home: s.Home})
	s.Check(err)
	return &call
}

func isMaskedAfter(s *scene.Scene, call *hook.Call, output string) bool {
	masked, _ := engine.Load(s.Options, s.Project, s.Project).OutputMasker(call, nil).Mask(output)
	return !strings.Contains(masked, output)
}

func TestOutputIsMaskedOnlyUnderSecrets(t *testing.T) {
	s := scene.New(t)
	if engine.Load(s.Options, s.Project, s.Project).OutputMasker(toolCall(s, "Bash", "command", "ls"), nil) != nil {
		t.Error("got a masker with no config")
	}
}

func TestOutputSources(t *testing.T) {
	const assignment = "API_KEY=" + secretValue + "\n"
	for _, c := range []struct {
		file, text, command string
		masked              bool
	}{
		{".env", "\ufeffexport API_KEY=\"" + secretValue + "\"\r\n", "./run", true},
		{".env.test", "# " + assignment, "./run", true},
		{"server/prod.env", assignment, "./run", true},
		{"apps/web/.env.local", assignment, "./run", true},
		{"tools/a/b/.env", assignment, "./run", true},
		{"x/y/z/.env", assignment, "cd x/y/z && ./run", true},
		{"x/y/z/.env", assignment, "node x/y/z/main.js", true},
		{"~/other/vars", assignment, "source ~/other/vars; ./run", true},
		{"settings.yml", "db:\n  password: " + secretValue + "\n", "./run settings.yml", true},
		{".npmrc", "//host/:_authToken=" + secretValue + "\n", "cat .npmrc", true},
		{".mcp.json", `{"env": {"API_KEY": "` + secretValue + `"}}`, "jq . .mcp.json", true},

		{".env.example", assignment, "cat .env.example", false},
		{"node_modules/a/.env", assignment, "./run", false},
		{"testdata/a.json", `{"password": "` + secretValue + `"}`, "cat testdata/a.json", false},
		{"a.py", `password = "` + secretValue + `"`, "cat a.py", false},
	} {
		s := sceneWithSecrets(t)
		s.Write("package.json", `{"workspaces": ["tools/**"]}`)
		s.Write(c.file, c.text)
		if got := isMaskedAfter(s, toolCall(s, "Bash", "command", c.command), secretValue); got != c.masked {
			t.Errorf("%s after %s: masked is %t", c.file, c.command, got)
		}
	}
}

func TestOutputSourcesOfAPowerShellLine(t *testing.T) {
	for _, line := range []string{`sl x\y\z; ./run`, `node (Join-Path x/y/z main.js)`, `gc x\y\z\.env`} {
		s := sceneWithSecrets(t)
		s.Write("x/y/z/.env", "API_KEY="+secretValue+"\n")
		if !isMaskedAfter(s, toolCall(s, "PowerShell", "command", line), secretValue) {
			t.Errorf("after %s the value is shown", line)
		}
	}
}

func TestOutputKeepsWhatATemplateHolds(t *testing.T) {
	s := sceneWithSecrets(t)
	s.Write(".env", "API_KEY="+secretValue)
	s.Write(".env.example", "API_KEY="+secretValue)
	if isMaskedAfter(s, toolCall(s, "Bash", "command", "./run"), secretValue) {
		t.Error("the value is masked")
	}
}

func TestOutputShapes(t *testing.T) {
	s := sceneWithSecrets(t)
	s.Write("src/a.js", "")
	for _, c := range []struct {
		tool, key string
		masked    bool
		arguments []string
	}{
		{"Read", "file_path", false, []string{"src/a.js", "tests/.tokens", ".github/workflows/ci.yml"}},
		{"Read", "file_path", true, []string{".npmrc", "app.log", ".git/config", s.Home + "/notes.txt", "a.pem"}},
		{"Grep", "pattern", false, []string{"ghp_"}},
		{"WebFetch", "url", true, []string{"https://localhost/"}},
		{"mcp__vault__get", "name", true, []string{"a"}},
		{"Bash", "command", false, []string{
			"cat src/a.js", "cd src && sed -n 1,9p a.js | head -n 5", "rg -n ghp_", "grep -rn ghp_ src 2>/dev/null",
			"git diff", "git show HEAD:src/a.js",
			"nl -ba src/a.js", "echo ---; pwd", "ls", "ls -la src", "git log -p | head", "find . -name a | wc -l",
			"cat src/*.js || true",
		}},
		{"Bash", "command", true, []string{
			"./run", "node src/a.js", "cat src/a.js; env", "git remote -v", "echo $X", "ps aux | grep a", "printenv X",
			"docker inspect a", "cat src/a.js ~/notes.txt", "npm test", "jq -n env", "echo $X | cat", "set", "export -p",
			`cat src/a.js <<< "$X"`, "git config -l", "timeout 5 ./run",
		}},
		{"PowerShell", "command", false, []string{`gc src\a.js | select -First 5`, "git diff", "sls ghp_ src/a.js"}},
		{"PowerShell", "command", true, []string{
			"./run", "echo $env:x", "gc src/a.js; $env:X", "gci Env:", "[Environment]::GetEnvironmentVariable('x')",
			`gc ~\notes.txt`, "irm https://localhost/", "trap { }; gc src/a.js", "Get-Clipboard", "(Get-Process).CommandLine",
		}},
	} {
		for _, argument := range c.arguments {
			if got := isMaskedAfter(s, toolCall(s, c.tool, c.key, argument), secretToken); got != c.masked {
				t.Errorf("%s %s: masked is %t", c.tool, argument, got)
			}
		}
	}
}

func TestOutputMasksAreNotWritten(t *testing.T) {
	s := sceneWithSecrets(t)
	live, other, token := mask.For("API_KEY"), mask.For("OTHER_KEY"), mask.For("token")
	s.Write(".env", "API_KEY="+secretValue)
	s.Write("has.js", live)
	s.Write("a_test.go", secretToken)
	write := func(file, text string) *hook.Call { return toolCall(s, "Write", "file_path", file, "content", text) }
	shell := func(line string) *hook.Call { return toolCall(s, "Bash", "command", line) }
	powerShell := func(line string) *hook.Call { return toolCall(s, "PowerShell", "command", line) }
	patch := "*** Begin Patch\n*** Add File: b.js\n+" + live + "\n*** End Patch"
	for denied, calls := range map[bool][]*hook.Call{
		true: {
			write("a.js", live), write("a.js", other), write("has.js", other), write("README.md", live),
			write("a_test.go", token), toolCall(s, "Edit", "file_path", "a.js", "old_string", "a", "new_string", live),
			toolCall(s, "apply_patch", "command", patch), shell("apply_patch <<'E'\n" + patch + "\nE"),
			toolCall(s, "mcp__files__write_file", "path", s.Project+"/a.js", "content", live),
			shell("echo 'API_KEY=" + live + "' >> .env"), shell("cat > a.js <<'E'\n" + live + "\nE"),
			shell("echo '" + live + "' | tee $OUT"), shell("sed -i 's/a/" + live + "/' a.js"),
			shell(`python3 -c 'open("a.js", "w").write("` + live + `")'`),
			powerShell("Set-Content a.js '" + live + "'"), powerShell("'" + live + "' > a.js"),
			powerShell("Set-Content a.js ((gc has.js) -replace 'a', '" + live + "')"),
		},
		false: {
			write("has.js", live+"\n"), write("docs/a.md", other), write("b_test.go", token), write("a.js", mask.Start),
			toolCall(s, "Edit", "file_path", "a.js", "old_string", live, "new_string", "a"),
			shell("grep -F '" + live + "' a.js 2>/dev/null"), shell("git commit -m '" + live + "'"),
			shell("grep -rF '" + live + "' . > found.txt"),
			powerShell("Remove-Item a.js; echo '" + live + "'"),
			shell("mkdir b; rm a.js; echo '" + live + "'"),
		},
	} {
		for _, call := range calls {
			d := engine.Load(s.Options, s.Project, s.Project).Judge(call)
			if got := d.Effect == rules.Deny && strings.Contains(d.Reason(), "real value"); got != denied {
				t.Errorf("%s: got %s. %s", call.Arguments, d.Effect, d.Reason())
			}
		}
	}
}
