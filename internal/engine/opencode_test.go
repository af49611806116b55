package engine_test

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/rules"
)

// TestOpenCode replays decisions recorded from OpenCode 2.2.5. Each agrees, pass counting as its allow, or names
// the difference in docs/opencode.md that explains why not.
func TestOpenCode(t *testing.T) {
	manual, err := os.ReadFile("../../docs/opencode.md")
	if err != nil {
		t.Fatal(err)
	}
	scene.EachLine(t, "../../testdata/opencode.jsonl", func(t *testing.T, line string) {
		s := scene.New(t)
		var c struct {
			Global, Project             json.RawMessage
			Agent, Action               string
			Resources                   []string
			OpenCode, Permhook, Because string
		}
		s.Check(json.Unmarshal([]byte(s.Fill(line)), &c))
		if c.Because == "Backslashes" {
			need.Unix(t, "a backslash is a separator")
		}
		s.Write("~/.config/permhook/config.jsonc", `{"opencode": "all"}`)
		s.Config("~/.config/opencode/opencode.json", c.Global)
		s.Config("opencode.json", c.Project)
		s.Trust()
		call := &hook.Call{
			Host:     hook.OpenCode,
			StartDir: s.Project,
			Dir:      s.Project,
			Agent:    rules.Agent(cmp.Or(c.Agent, "build")),
			Provider: "mock",
		}
		action := rules.Action(c.Action)
		for _, resource := range c.Resources {
			call.Requests = append(call.Requests, hook.Request{Action: action, Resource: resource})
		}
		d := engine.Load(s.Options, s.Project, s.Project).Judge(call)
		got := outcomeOf(d, action)
		if want := cmp.Or(c.Permhook, c.OpenCode); got.String() != want {
			t.Errorf("got %s, want %s: %s\n%s", got, want, line, d.Reason())
		}
		differs := c.Permhook != "" && c.Permhook != c.OpenCode
		explained := strings.Contains(string(manual), "\n| "+c.Because+" |")
		if differs != (c.Because != "") || differs && !explained {
			t.Errorf("the difference %q is not a real one that the manual lists", c.Because)
		}
	})
}

// outcomeOf gives the decision on one action without the checks that it implies, as OpenCode records it.
func outcomeOf(d *engine.Decision, action string) rules.Effect {
	outcome := rules.Allow
	for _, check := range d.Checks {
		recorded := check.Action == action || !check.Implied || check.Policy
		if recorded && check.Effect.Restricts() {
			outcome = min(outcome, check.Effect)
		}
	}
	return outcome
}
