package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"permhook/internal/config"
	"permhook/rules"
)

// A scenario is a config, a call and a history. Every call is written to the journal.
type scenario struct {
	name  string
	rules int
	// lines repeats the usual four-command line. If content is set, the call is a Write of that many bytes instead.
	lines, content int
	// arguments, if set, makes it a call of an MCP tool with that many paths, each under a name of its own.
	arguments int
	// journal is how many calls the journal already holds.
	journal int
	presets bool
	// starter has permhook init write the config.
	starter bool
	// command, if set, replaces the usual line. The project has that many files.
	command string
	files   int
	// tool, if set, runs the line in place of Bash.
	tool string
	// committed, if set, makes the project a repository of that many files.
	committed int
	// asks is set if the call is asked about. Any other is allowed.
	asks bool
	// output, if set, makes it the event after the call, with that many bytes of output. If leaks is set, they hold a
	// secret. The project has env files, and that many packages.
	output, packages int
	leaks            bool
}

var scenarios = []scenario{
	{name: "100 rules", rules: 100, lines: 1},
	{name: "1,000 rules", rules: 1000, lines: 1},
	{name: "10,000 rules", rules: 10_000, lines: 1},
	{name: "100 rules and every preset", rules: 100, lines: 1, presets: true},
	{name: "the starter", starter: true, command: "git status --short && cat go.mod | grep -v '^ok' | tail -n %d"},
	{
		name: "the starter, PowerShell", starter: true, tool: "PowerShell",
		command: "git status --short; Get-Content go.mod | Select-String -NotMatch '^ok' | Select-Object -Last %d",
	},
	{name: "the starter, grep -rn in 200,000 files", starter: true, command: "grep -rn x%d .", files: 200_000},
	{name: "every preset, a package script", rules: 6, presets: true, command: "npm test | tail -n %d"},
	{name: "every preset, rm FILE", rules: 6, presets: true, command: "rm notes.txt # %d", committed: 100},
	{
		name: "git reset --hard in 50,000 files", starter: true, command: "git reset --hard # %d",
		committed: 50_000, asks: true,
	},
	{name: "40 commands", rules: 100, lines: 10},
	{name: "400 commands", rules: 100, lines: 100},
	{name: "Write of 10 kB", rules: 100, content: 10_000},
	{name: "Write of 100 kB", rules: 100, content: 100_000},
	{name: "Write of 1 MB", rules: 100, content: 1_000_000},
	{name: "MCP call with 1,000 arguments", rules: 100, presets: true, arguments: 1000},
	{name: "MCP call with 10,000 arguments", rules: 100, presets: true, arguments: 10_000},
	{name: "MCP call with 100,000 arguments", rules: 100, presets: true, arguments: 100_000},
	{name: "10,000 calls in the journal", rules: 100, lines: 1, journal: 10_000},
	{name: "after a call, 10 kB", starter: true, command: runScript, output: 10_000},
	{name: "after a call, 10 kB with a secret", starter: true, command: runScript, output: 10_000, leaks: true},
	{name: "after a call, 100 kB", starter: true, command: runScript, output: 100_000},
	{name: "after a call, 1 MB", starter: true, command: runScript, output: 1_000_000},
	{name: "after a call, 10 kB, 200,000 files", starter: true, command: runScript, output: 10_000, files: 200_000},
	{name: "after a call, 10 kB, 50 packages", starter: true, command: runScript, output: 10_000, packages: 50},
}

// config puts the rules that decide first, so that every check skips all the others. Of those, 70% are for
// the shell and 30% for paths, and a fifth restrict.
func (s scenario) config() string {
	var out strings.Builder
	out.WriteString("{\n  // The last match wins.\n  \"permissions\": [\n")
	rule := func(action, resource, effect string) {
		fmt.Fprintf(&out, "    { \"action\": %q, \"resource\": %q, \"effect\": %q },\n", action, resource, effect)
	}
	rule(rules.Shell, "*", "ask")
	for _, pattern := range []string{"git status *", "go test *", "grep *", "tail *"} {
		rule(rules.Shell, pattern, "allow")
	}
	rule(rules.Edit, "src/*", "allow")
	if s.arguments > 0 {
		rule("files_read", "*", "allow")
	}
	for i := 6; i < s.rules; i++ {
		effect := [...]string{"deny", "allow", "allow", "allow", "allow"}[i%5]
		switch i % 10 {
		case 0, 1:
			rule(rules.Edit, fmt.Sprintf("gen%d/*", i), effect)
		case 2:
			rule(rules.Read, fmt.Sprintf("*.ext%d", i), effect)
		default:
			program := [...]string{"git", "npm run", "make", "docker", "go", "cargo", "kubectl"}[i%7]
			rule(rules.Shell, fmt.Sprintf("%s task%d *", program, i), effect)
		}
	}
	if s.presets {
		for _, name := range config.PresetNames() {
			fmt.Fprintf(&out, "    { \"preset\": %q },\n", name)
		}
	}
	return out.String() + "  ],\n}\n"
}

func (s scenario) payload(home string, round int) []byte {
	tool := cmp.Or(s.tool, "Bash")
	input := fmt.Sprintf(`{"command":%q,"description":"Run the tests"}`, s.line(round))
	if s.content > 0 {
		content := strings.Repeat("\tfmt.Println(\"ten\")\n", s.content/20)
		tool, input = "Write", fmt.Sprintf(`{"file_path":"%s/project/src/f%d.go","content":%q}`, home, round, content)
	}
	if s.arguments > 0 {
		paths := make([]string, s.arguments)
		for i := range paths {
			paths[i] = fmt.Sprintf(`"path%d":"%s/project/src/f%[1]d.go"`, i, home)
		}
		tool, input = "mcp__files__read", fmt.Sprintf(`{"round":%d,%s}`, round, strings.Join(paths, ","))
	}
	event, response := "PreToolUse", ""
	if s.output > 0 {
		event, response = "PostToolUse", s.response()
	}
	const format = `{"session_id":"s","prompt_id":"p","tool_use_id":"t%d",` +
		`"transcript_path":"%s/.claude/projects/p/s.jsonl","cwd":"%[2]s/project","permission_mode":"default",` +
		`"hook_event_name":%q,"tool_name":%q,"tool_input":%s%s}`
	return fmt.Appendf(nil, format, round, home, event, tool, input, response)
}

func (s scenario) line(round int) string {
	if s.command != "" {
		return fmt.Sprintf(s.command, round+3)
	}
	const usual = "git status --short && go test ./pkg%d/... 2>&1 | grep -v '^ok%d' | tail -n %d"
	lines := make([]string, s.lines)
	for i := range lines {
		lines[i] = fmt.Sprintf(usual, i, i, round+1)
	}
	return strings.Join(lines, "; ")
}

func (s scenario) writeConfig(home, binary string) error {
	if !s.starter {
		return os.WriteFile(home+"/.config/permhook/config.jsonc", []byte(s.config()), 0o600)
	}
	cmd := exec.Command(binary, "init")
	cmd.Dir, cmd.Env = home, []string{"HOME=" + home}
	return cmd.Run()
}

// plant fills a project: a .env and a package.json at the top, one file in fifty among the sources, and the rest in
// node_modules.
func plant(project string, files int) error {
	const perDirectory = 20
	const scripts = `{"scripts": {"pretest": "npm run lint", "test": "vitest run", "lint": "eslint src && tsc --noEmit"}}`
	err := cmp.Or(
		os.WriteFile(project+"/.env", []byte("KEY=value\n"), 0o600),
		os.WriteFile(project+"/package.json", []byte(scripts), 0o600),
	)
	for n := 0; n < files/perDirectory && err == nil; n++ {
		dir := fmt.Sprintf("%s/node_modules/p%d/d%d", project, n/10, n)
		if n%50 == 0 {
			dir = fmt.Sprintf("%s/src/d%d", project, n)
		}
		err = os.MkdirAll(dir, 0o700)
		for i := range perDirectory { // a link is quicker to make than a file
			err = cmp.Or(err, linkOrCreate(dir, i))
		}
	}
	return err
}

func linkOrCreate(dir string, number int) error {
	if number == 0 {
		return os.WriteFile(dir+"/f0.js", nil, 0o600)
	}
	return os.Link(dir+"/f0.js", fmt.Sprintf("%s/f%d.js", dir, number))
}

func (s scenario) prepare(home, binary string) (*subject, error) {
	prepared := &subject{name: s.name, binary: binary, home: home, want: `"allow"`}
	if s.asks {
		prepared.want = `"ask"`
	} else if s.output > 0 {
		prepared.want, prepared.args = "", []string{"--host", "claude", "--after"}
	}
	prepared.payload = func(round int) []byte { return s.payload(home, round) }
	if err := cmp.Or(
		os.MkdirAll(home+"/project/.git", 0o700),
		os.MkdirAll(home+"/.config/permhook", 0o700),
		s.writeConfig(home, binary),
		plant(home+"/project", s.files),
		s.commit(home),
		prepared.time(-2), // makes the state directory
	); err != nil {
		return nil, err
	}
	prepared.times, prepared.cpuTimes = nil, nil
	if s.output > 0 {
		return prepared, s.prepareOutput(prepared)
	}
	journal := home + "/.local/state/permhook/journal.jsonl"
	entry, err := os.ReadFile(journal)
	if err != nil {
		return nil, fmt.Errorf("the journal must be on: %w", err)
	}
	return prepared, os.WriteFile(journal, bytes.Repeat(entry, s.journal), 0o600)
}
