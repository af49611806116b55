//go:build unix

package docs_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/risk"
	"permhook/internal/scene"
)

// newProject makes the project in which the manual's examples run: ~/project, on the branch "work".
func newProject(t *testing.T) *scene.Scene {
	s := scene.New(t)
	s.SwitchTo("work")
	s.Write(".env", "API_KEY=fake\n")
	s.Write("package.json", `{"scripts": {"ship": "npm run build && git push"}}`)
	s.Write("ci.sh", "git push\n")
	for _, name := range []string{".env.example", "docs/guide.md", "infra/prod/main.tf", "~/reference/lib/api.go"} {
		s.Write(name, "")
	}
	return s
}

// shell runs a line in a project, with permhook on the path, and returns all that it prints.
func shell(s *scene.Scene, line string) string {
	out, _ := command(s.Project, line, "HOME="+s.Home, "PATH="+binDir+":/usr/bin:/bin").CombinedOutput()
	return string(out)
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

var (
	// configBlock finds a config, and where the text before it says to save it, if it does.
	configBlock = regexp.MustCompile("(?s)(?:Save as `([^`]*)`[^\n]*\n\n)?```jsonc\n(.*?)```")
	// callRow finds a row of a table of calls: the action, the resource, the outcome, and any flags for check.
	callRow = regexp.MustCompile("(?m)^\\| `([^`]*)` \\| `([^`]*)` \\| (allow|pass|ask|deny) \\|(?: `(--[^`]*)`)?")
)

// TestTablesOfCalls checks each table of calls under the configs that stand above it in its section.
func TestTablesOfCalls(t *testing.T) {
	tables := 0
	for _, name := range pages() {
		for i, section := range strings.Split(read(t, name), "\n## ") {
			if strings.Contains(section, "| Action | Resource | Outcome |") {
				tables++
				t.Run(fmt.Sprint(name, "/", i), func(t *testing.T) { playSection(t, section) })
			}
		}
	}
	if tables < len(pages())/2 {
		t.Errorf("found only %d tables", tables)
	}
}

func playSection(t *testing.T, section string) {
	t.Parallel()
	s, flags, rows := newProject(t), "", 0
	configs := configBlock.FindAllStringSubmatchIndex(section, -1)
	for i, at := range configs {
		path := "~/.config/permhook/config.jsonc"
		if at[2] >= 0 {
			path = section[at[2]:at[3]]
		}
		if strings.HasPrefix(path, "/etc/") {
			path = s.Options.Machine.System + path
			flags = "--policy " + quote(path)
		}
		s.Write(path, section[at[4]:at[5]])
		s.Trust()
		end := len(section)
		if i+1 < len(configs) {
			end = configs[i+1][0]
		}
		rows += checkRows(s, flags, section[at[1]:end])
	}
	if rows == 0 {
		t.Error("the table has no config above it, or no row that can be read")
	}
}

func checkRows(s *scene.Scene, flags, text string) int {
	rows := callRow.FindAllStringSubmatch(text, -1)
	for _, row := range rows {
		resource := strings.ReplaceAll(row[2], `\|`, "|")
		line := fmt.Sprintf("permhook check %s %s %s %s", flags, row[4], row[1], quote(resource))
		if out := shell(s, line); !strings.HasPrefix(out, row[3]+"\n") {
			s.Errorf("%s: want %s, got:\n%s", line, row[3], out)
		}
	}
	return len(rows)
}

// TestReadmeClaims checks what the README's first lines say of the starter.
func TestReadmeClaims(t *testing.T) {
	s := newProject(t)
	shell(s, "permhook init")
	for line, want := range map[string]string{
		"psql -c 'drop table users'": "ask", "terraform destroy": "ask",
		"cat .env": "deny", "cat ~/.ssh/id_ed25519": "deny",
		"git log -5 && grep -rn useAuth .": "allow",
	} {
		if out := shell(s, "permhook check shell "+quote(line)); !strings.HasPrefix(out, want+"\n") {
			t.Errorf("%s: want %s, got:\n%s", line, want, out)
		}
	}
}

func TestEveryPresetAndRiskHasARow(t *testing.T) {
	page := read(t, "presets.md")
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z.-]+)` \\| [^`]").FindAllStringSubmatch(page, -1) {
		listed = append(listed, row[1])
	}
	known := slices.Concat(config.PresetNames(), risk.All.Names())
	for _, name := range known {
		if !strings.Contains(page, "\n| `"+name+"` |") {
			t.Errorf("presets.md has no row for %s", name)
		}
	}
	for _, name := range listed {
		if !slices.Contains(known, name) {
			t.Errorf("presets.md lists %s, which is no preset or risk", name)
		}
	}
}

// TestOvernightRecipe has a host make a call that would ask, with the hook as the recipe registers it.
func TestOvernightRecipe(t *testing.T) {
	_, recipe, _ := strings.Cut(read(t, "recipes.md"), "## An overnight run")
	s := newProject(t)
	s.Write("~/.config/permhook/config.jsonc", blocks(recipe, "jsonc")[0])
	hook := strings.TrimSpace(blocks(recipe, "sh")[0])
	const call = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push origin main"}}`
	out := shell(s, "echo "+quote(call)+" | "+hook)
	if !strings.Contains(out, `"permissionDecision":"deny"`) || !strings.Contains(out, "another way") {
		t.Errorf("%s answers:\n%s", hook, out)
	}
}
