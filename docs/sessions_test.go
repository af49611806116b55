//go:build unix

package docs_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/scene"
)

// shownID stands in the manual for the id of the latest ask.
const shownID = "0123abcd"

// playSessions runs a page's terminal sessions, and compares the output. The first ask has the given id.
func playSessions(t *testing.T, s *scene.Scene, page, id string) {
	t.Helper()
	playSteps(t, s, stepsOf(t, page), id)
}

// stepsOf returns each command line of a page's terminal sessions, followed by its output.
func stepsOf(t *testing.T, page string) []string {
	t.Helper()
	steps := strings.Split("\n"+strings.Join(blocks(read(t, page), "console"), ""), "\n$ ")[1:]
	if len(steps) == 0 {
		t.Fatal("found no session")
	}
	return steps
}

func playSteps(t *testing.T, s *scene.Scene, steps []string, id string) {
	t.Helper()
	for _, step := range steps {
		line, shown, _ := strings.Cut(step, "\n")
		out := shell(s, strings.ReplaceAll(line, shownID, id))
		match := outputPattern(strings.ReplaceAll(shown, "/home/me", s.Home)).FindStringSubmatch(out)
		if match == nil {
			t.Fatalf("%s printed:\n%s\nwant:\n%s", line, out, shown)
		}
		if len(match) > 1 {
			id = match[1]
		}
	}
}

// outputPattern matches the output that a page shows. Ids and times may differ, and "…" stands for any text.
func outputPattern(shown string) *regexp.Regexp {
	wanted := regexp.QuoteMeta(strings.TrimSpace(shown))
	wanted = strings.NewReplacer("…", ".*", shownID, "([0-9a-f]{8})").Replace(wanted)
	const id, date, age = `\b[0-9a-f]{8}\b`, `\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?`, `(?:just now|\d+ \w+ ago)`
	for _, varying := range []string{id, date, age} {
		wanted = regexp.MustCompile(varying).ReplaceAllLiteralString(wanted, varying)
	}
	return regexp.MustCompile("(?s)^" + wanted + `\s*$`)
}

// callHook has a host ask the hook about a shell command, and returns the answer.
func callHook(s *scene.Scene, host, line string) string {
	const payload = `{"hook_event_name":"PreToolUse","session_id":"s","cwd":%q,` +
		`"tool_name":"Bash","tool_input":{"command":%q}}`
	return shell(s, "echo "+quote(fmt.Sprintf(payload, s.Project, line))+" | permhook --host "+host)
}

const askConfig = `{
  "permissions": [
    { "action": "shell", "resource": "*", "effect": "ask" },
    { "action": "shell", "resource": "git status *", "effect": "allow" },
  ],
}`

func TestGuide(t *testing.T) {
	s := newProject(t)
	shell(s, "permhook init")
	playSessions(t, s, "guide.md", shownID)
}

func TestApprovalsPage(t *testing.T) {
	s := newProject(t)
	s.Write("~/.config/permhook/config.jsonc", askConfig)
	answer := callHook(s, "codex", "git push origin topic")
	playSessions(t, s, "approvals.md", regexp.MustCompile(`\b[0-9a-f]{8}\b`).FindString(answer))
}

func TestJournalPage(t *testing.T) {
	const allowMake = `{ "action": "shell", "resource": "make *", "effect": "allow" },`
	s := newProject(t)
	s.Write("~/.config/permhook/config.jsonc", askConfig)
	s.Write("new.jsonc", strings.Replace(askConfig, "  ],", allowMake+"\n  ],", 1))
	for _, line := range []string{"make test", "git status", "make test", "git push origin topic"} {
		callHook(s, "claude", line)
	}
	playSessions(t, s, "journal.md", shownID)
}

func TestWorkbenchPage(t *testing.T) {
	s := newProject(t)
	s.Write(".permhook.jsonc", blocks(read(t, "workbench.md"), "jsonc")[0])
	shell(s, "permhook init && permhook trust")
	playSessions(t, s, "workbench.md", shownID)
}

func TestImportPage(t *testing.T) {
	s := newProject(t)
	s.Write("~/.claude/settings.json", `{"permissions": {"deny": ["Bash(terraform destroy:*)"]}}`)
	playSessions(t, s, "import.md", shownID)
}

// discard is what an agent runs in the sessions about undo.
const discard = "git checkout ."

// beforeDiscard makes a project with two changed files, in which the hook has just been asked about [discard].
func beforeDiscard(t *testing.T) *scene.Scene {
	need.Program(t, "git")
	s := newProject(t)
	shell(s, "permhook init && git init -q && touch api.go notes.txt && git add api.go notes.txt")
	s.Write("api.go", "package api\n")
	s.Write("notes.txt", "To do\n")
	callHook(s, "claude", discard)
	return s
}

func TestUndoPage(t *testing.T) {
	s := beforeDiscard(t)
	shell(s, discard)
	playSessions(t, s, "undo.md", shownID)
}

func TestReadmeSession(t *testing.T) {
	s, steps := beforeDiscard(t), stepsOf(t, "../README.md")
	playSteps(t, s, steps[:1], shownID)
	shell(s, discard)
	playSteps(t, s, steps[1:], shownID)
}
