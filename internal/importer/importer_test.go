package importer_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/importer"
	"permhook/internal/lint"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/system"
	"permhook/rules"
)

// write makes a file in a scene, and returns its path. In the name and the text, {top} is the machine's "/".
func write(s *scene.Scene, name, text string) string {
	path := s.Path(fill(s, name))
	s.Write(path, fill(s, text))
	return path
}

func fill(s *scene.Scene, text string) string {
	return s.Fill(strings.ReplaceAll(text, "{top}", s.Options.Machine.System))
}

// lists makes a file of Claude Code's or Cursor's from lines such as "deny Read(.env)".
func lists(lines string) string {
	byName := map[string][]string{}
	for line := range strings.Lines(lines) {
		list, rule, _ := strings.Cut(strings.TrimSpace(line), " ")
		byName[list] = append(byName[list], rule)
	}
	text, _ := json.Marshal(byName)
	return `{"permissions": ` + string(text) + "}"
}

// policies makes a file of Gemini CLI's from lines such as `deny 10 toolName = "glob" ;; modes = ["plan"]`.
func policies(lines string) string {
	var text strings.Builder
	for line := range strings.Lines(lines) {
		parts := strings.SplitN(strings.TrimSpace(line), " ", 3)
		keys := strings.ReplaceAll(parts[2], " ;; ", "\n")
		if strings.HasPrefix(keys, "command") {
			keys += "\ntoolName = 'run_shell_command'"
		}
		fmt.Fprintf(&text, "[[rule]]\ndecision = %q\npriority = %s\n%s\n", parts[0], parts[1], keys)
	}
	return text.String()
}

// A format says where a test puts its rules, and how their file is made.
type format struct {
	name, path string
	text       func(lines string) string
}

var (
	claude = format{"claude", ".claude/settings.json", lists}
	cursor = format{"cursor", ".cursor/cli.json", lists}
	codex  = format{"codex", ".codex/rules/a.rules", func(lines string) string { return lines }}
	gemini = format{"gemini", "~/.gemini/policies/a.toml", policies}
)

func (f format) write(s *scene.Scene, lines string) string { return write(s, f.path, f.text(lines)) }

// expect imports files, and checks the answers that lines such as "deny read a/.env" give. A line may end in
// " @args JSON" and then in " @mode MODE".
func expect(s *scene.Scene, lines string, paths ...string) *importer.Result {
	s.Helper()
	need.GitToJudge(s, lines)
	result, err := importer.Import(s.Options.Machine, paths)
	s.Check(err)
	e := load(s, result)
	for _, finding := range lint.File(e.Config.Files[0]) {
		if finding.Kind != lint.RunsAnything { // that is the host's rule's own fault
			s.Errorf("lint finds %v", finding)
		}
	}
	for line := range strings.Lines(fill(s, lines)) {
		want, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if got := e.Judge(callOf(s, rest)).Effect.String(); got != want {
			s.Errorf("%s: got %s, want %s", rest, got, want)
		}
	}
	if s.Failed() {
		s.Logf("%s%v", result.Config, result.Notes)
	}
	return result
}

// load returns an engine that has no rules but those of an import.
func load(s *scene.Scene, result *importer.Result) *engine.Engine {
	options := s.Options
	options.Files = []string{s.Path("~/imported.json")}
	s.Write(options.Files[0], result.Config.String())
	return engine.Load(options, s.Project, s.Project)
}

func callOf(s *scene.Scene, text string) *hook.Call {
	call := &hook.Call{Agent: "build", StartDir: s.Project, Dir: s.Project}
	text, call.Mode, _ = strings.Cut(text, " @mode ")
	text, call.Arguments, _ = strings.Cut(text, " @args ")
	action, resource, _ := strings.Cut(text, " ")
	call.Requests = []hook.Request{{Action: action, Resource: cmp.Or(resource, "*")}}
	if server, _, isMCP := strings.Cut(action, "_"); isMCP {
		call.Server = server
	}
	if action == "shell" {
		arguments, _ := json.Marshal(map[string]string{"command": resource})
		call.Arguments = string(arguments)
	}
	return call
}

// Each case is a host's rules, then "--", then the answers that the imported config must give.
func TestMeaning(t *testing.T) {
	for _, f := range []format{claude, cursor, codex, gemini} {
		text, err := os.ReadFile("testdata/" + f.name + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		for block := range strings.SplitSeq(string(text), "\n\n") {
			name, body, _ := strings.Cut(block, "\n")
			lines, answers, found := strings.Cut(body, "--\n")
			if !found {
				t.Fatalf("%s: no answers", name)
			}
			t.Run(f.name+"/"+strings.TrimPrefix(name, "# "), func(t *testing.T) {
				s := scene.New(t)
				expect(s, answers, f.write(s, lines))
			})
		}
	}
}

// expectNotes checks that each set of rules gets one note that a wildcard matches, or none if that is empty.
func expectNotes(t *testing.T, f format, cases map[string]string) {
	for lines, want := range cases {
		s := scene.New(t)
		result, err := importer.Import(s.Options.Machine, []string{f.write(s, lines)})
		s.Check(err)
		if len(result.Notes) != min(len(want), 1) || want != "" && !rules.Match("*: "+want, result.Notes[0].String()) {
			t.Errorf("%s:\n got %v\nwant %s", lines, result.Notes, want)
		}
	}
}

func TestNotesOnOtherFormats(t *testing.T) {
	expectNotes(t, cursor, map[string]string{
		"allow Shell(git status)":               "changed: *git:status*",
		"allow Shell(*sh)":                      "skipped: *name each program",
		"allow Mcp(*:*)":                        "skipped: *",
		"allow Mcp(a:*)\ndeny Mcp(a-b:x)":       "skipped: Mcp(a:*): *the server a-b*",
		"allow Edit(a)":                         "dead: *",
		"allow Shell(rm:-r)\ndeny Shell(rm)":    "dead: Shell(rm:-r): the deny Shell(rm) *",
		"allow Shell(ls)\ndeny Write(**/*.key)": "",
	})
	expectNotes(t, codex, map[string]string{
		`prefix_rule(["bash", "-lc", "make all"])`:        "skipped: prefix_rule(bash -lc make all): *",
		`network_rule("example.com", "https", "allow")`:   "skipped: *sandbox*",
		`network_rule("example.com", "https", "deny")`:    "changed: *curl*",
		`host_executable(name = "git", paths = ["/a"])`:   "skipped: host_executable(git): *",
		`prefix_rule(["ls"], justification = "it lists")`: "",
	})
	expectNotes(t, gemini, map[string]string{
		`allow 1 toolName = "write_file"`:                      "skipped: write_file: *allow replace too",
		`allow 1 toolName = "glob" ;; interactive = true`:      "skipped: *interactive*",
		`allow 1 toolName = "glob" ;; argPattern = "a"`:        "skipped: *no key argPattern*",
		`allow 1 commandRegex = '^ls'`:                         "skipped: *",
		`allow 1 commandRegex = 'ls (?!-R)'`:                   "dead: *RE2*",
		`allow 1 toolName = "shell"`:                           "dead: *write run_shell_command",
		`deny 1 commandRegex = 'kill \d+'`:                     "changed: *matches more*",
		`deny 1 toolName = "replace"`:                          "changed: *write_file too*",
		`deny 1 toolName = ["replace", "write_file"]`:          "",
		`deny 1 commandRegex = 'git\s+(push|pull)( --force)?'`: "",
	})
}

func TestFormatsAreToldApart(t *testing.T) {
	for name, text := range map[string]string{
		"any.json":                  lists("deny Shell(rm)"),
		"~/.cursor/cli-config.json": lists("deny Shell(rm)\nallow Bash(a)\nallow Bash(b)"),
		"cli.json":                  lists("deny Bash(rm *)"),
		"codex.txt":                 "# mine\nprefix_rule (['rm'], 'forbidden')",
		"gemini.txt":                policies(`deny 1 commandPrefix = "rm"`),
		"config.toml":               `rule = [{commandPrefix = "rm", decision = "deny", priority = 1}]`,
	} {
		s := scene.New(t)
		expect(s, "deny shell rm a", write(s, name, text))
	}
	s := scene.New(t)
	expect(s, "deny edit a", write(s, "cli.json", lists("deny Write(a)")))
}

func TestRefusedFiles(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"f", `[]`, ":1:1: the settings are not a JSON object"},
		{"f", `{"permissions": []}`, `:1:17: "permissions" is a list, as in permhook's own format`},
		{"f", `{"policies": []}`, "permhook's own format"},
		{"f", `{"permission": "ask"}`, "OpenCode's key"},
		{"opencode.jsonc", `{"model": "a"}`, "OpenCode's config"},
		{"f", `{"permissions": {"deny": "Bash"}}`, `:1:26: "deny" is not a list`},
		{"f", `{"permissions": {"deny": [["Bash"]]}}`, `:1:27: an entry of "deny" is not text`},
		{"settings.json", `{"tools": {"exclude": ["glob"]}}`, "Gemini CLI's settings.json"},
		{".gemini/settings.json", `{"hooks": {}}`, "Gemini CLI's settings.json"},
		{"config.toml", `approval_policy = "never"`, "Codex's config.toml"},
		{"permissions.json", `{"terminalAllowlist": ["git"]}`, "Cursor's editor"},
		{"package.json", `{"name": "a"}`, "no format that import knows"},
		{"Cargo.toml", "[package]", "no format that import knows"},
		{"rules.yaml", "deny:\n  - rm", "no format that import knows"},

		{"a.rules", "for a in ['rm']:\n  prefix_rule([a])", `:1:1: unexpected "for"`},
		{"a.rules", "prefix_rule(['ls']) if False else None", `:1:21: unexpected "if"`},
		{"a.rules", "prefix_rule([a for a in b])", `:1:14: unexpected "a"`},
		{"a.rules", "prefix_rule(['ls'], 'deny')", `unknown decision "deny"`},
		{"a.rules", "prefix_rule(['ls'], decison = 'forbidden')", `takes no "decison"`},
		{"a.rules", "prefix_rule(pattern\u00a0= ['ls'])", `:1:20: unexpected character '\u00a0'`},
		{"a.rules", "prefix_rule('ls')", "no pattern"},
		{"a.rules", "prefix_rule(['ls', []])", "other than words"},
		{"a.rules", "prefix_rule(['ls'], match = ['cat'])", `the example "cat" is wrong`},
		{"a.rules", "prefix_rule(['ls\\", "does not end"},
		{"a.rules", "prefix_rule(['ls']", "ends too soon"},
		{"a.rules", "a = " + strings.Repeat("[", 100), "nest"},
		{"a.rules", "a = ['x']\n" + strings.Repeat("a = [a, a]\n", 40), "limit"},
		{"a.rules", "a = ['x', 'y']\nprefix_rule([" + strings.Repeat("a,", 40) + "])", "limit"},

		{"a.toml", "[[rule]]\ntoolName = 'glob'\ndecision = 'deny'", ":1:1: the rule has no priority"},
		{"a.toml", "\n" + policies(`ask 1 toolName = "glob"`), `:2:1: unknown decision "ask"`},
		{"a.toml", policies(`deny 1 toolName = "glob" ;; modes = ["fast"]`), `unknown mode "fast"`},
		{"a.toml", policies(`allow 1 commandRegex = ["ls"]`), "not a string"},
		{"a.toml", "[rule]\ntoolName = 'glob'", "not a list of tables"},
		{"a.toml", "[[rule]]\ntoolName = ", "line 2"},
	} {
		s := scene.New(t)
		_, err := importer.Import(s.Options.Machine, []string{write(s, c.name, c.text)})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestSavedForms(t *testing.T) {
	for f, lines := range map[*format]string{
		&cursor: "deny Shell(rm)",
		&codex:  "# a comment\nprefix_rule(\n\t['rm'],\n\t'forbidden',\n)\n",
		&gemini: `deny 1 commandPrefix = "rm"`,
	} {
		for _, lineEnd := range []string{"\r\n", "\r"} {
			s := scene.New(t)
			expect(s, "deny shell rm a", write(s, f.path, "\ufeff"+strings.ReplaceAll(f.text(lines), "\n", lineEnd)))
		}
	}
}

func TestStrictestHostWins(t *testing.T) {
	s := scene.New(t)
	expect(s, "deny shell git push\ndeny shell git reset\ndeny shell git gc\nask shell git tag\nallow shell git log",
		claude.write(s, "allow Bash(git *)\nask Bash(git push *)\ndeny Bash(git reset *)"),
		cursor.write(s, "deny Shell(git:gc)"),
		codex.write(s, `prefix_rule(["git", "tag"], "prompt")`),
		gemini.write(s, "allow 1 commandPrefix = 'git'\ndeny 2 commandPrefix = 'git push'"),
	)
}

func TestAdministratorsFilesComeFirst(t *testing.T) {
	s := scene.New(t)
	machine := s.Options.Machine
	write(s, machine.HostManagedDir(hook.Gemini)+"/policies/a.toml", policies("deny 1 commandPrefix = 'curl'"))
	write(s, machine.HostManagedDir(hook.Codex)+"/rules/a.rules", `prefix_rule(["wget"], "forbidden")`)
	gemini.write(s, "allow 999 commandPrefix = ['curl', 'wget', 'ls']")
	cursor.write(s, "deny Shell(ls)")
	paths := importer.Usual(machine, importer.Search{Root: s.Project, Dir: s.Project, User: true})
	result := expect(s, "deny shell curl a\ndeny shell wget a\nallow shell ls", paths...)
	if len(result.Config.Policies) != 2 {
		t.Errorf("the denies are not policies:\n%s", result.Config)
	}
}

func BenchmarkImportPathGlobs(b *testing.B) {
	for _, count := range []int{250, 500, 1000, 2000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var lines strings.Builder
			for i := range count {
				fmt.Fprintf(&lines, "deny Read(./secret%d/**)\n", i)
			}
			s := scene.New(b)
			paths := []string{claude.write(s, lines.String())}
			for b.Loop() {
				_, err := importer.Import(s.Options.Machine, paths)
				s.Check(err)
			}
		})
	}
}

// Whatever a file holds, it is refused or gives a config that is JSON.
func FuzzImport(f *testing.F) {
	f.Add("a.rules", `a = ["b\x41", r'c']; prefix_rule([a] + ["d"], "prompt", match = ["bA d"])`)
	f.Add("a.toml", policies(`deny 1 toolName = "*" ;; argsPattern = '"a":"(?i)b\b.*c$'`))
	f.Add("a.toml", policies(`allow 1 commandRegex = 'a(?!b)' ;; modes = ["plan"]`))
	f.Add("cli.json", lists("allow Shell(a b:*)\ndeny Read(../[a)\nallow Write(/)\ndeny Mcp(:)\ndeny WebFetch(/)"))
	s := scene.New(f)
	f.Fuzz(func(t *testing.T, name, text string) {
		path := s.Project + "/a" + filepath.Ext(name)
		if system.WriteFile(path, []byte(text), 0o600) != nil {
			return
		}
		result, err := importer.Import(s.Options.Machine, []string{path})
		if err == nil && !json.Valid([]byte(result.Config.String())) {
			t.Errorf("the config is not JSON:\n%s", result.Config)
		}
	})
}
