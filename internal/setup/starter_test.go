package setup

import (
	"strings"
	"testing"

	"permhook/internal/config"
)

func TestStartersAreValidWithTheirExamplesToo(t *testing.T) {
	validate := validator(t)
	for layer, starter := range map[config.Layer]string{config.User: userStarter, config.Project: projectStarter} {
		for _, text := range []string{starter, strings.ReplaceAll(starter, "// {", "{")} {
			if invalid, problems := validate(text), problemsIn(text, layer); invalid != nil || len(problems) > 0 {
				t.Errorf("%s starter: %v, %v", layer, invalid, problems)
			}
		}
	}
}

func TestInitPutsAdditionsInTheirPlaces(t *testing.T) {
	more := Additions{
		Rules:    []string{"// from a\nfile", `{ "action": "shell", "resource": "first", "effect": "allow" }`},
		Policies: []string{`{ "action": "mcp.use", "resource": "mail", "effect": "deny" }`},
		Tests:    []string{`{ "action": "shell", "resource": "tested", "expect": "pass" }`},
	}
	for _, scope := range []Scope{User, Project} {
		path, written, err := newSite(t).Init(scope, more)
		must(t, err)
		if problems := problemsIn(written, config.Layer(scope)); len(problems) > 0 || textOf(path) != written {
			t.Fatalf("%s: %v in\n%s", scope, problems, written)
		}
		root := parsed(t, written)
		var order []string
		for _, list := range []string{"permissions", "policies", "tests"} {
			for _, item := range root.Get(list).Elements() {
				order = append(order, item.Get("preset").Text()+item.Get("resource").Text())
			}
		}
		want := scope.pick(
			"read-only temp outside-read first dangerous secrets  mail tested", "first secrets mail .env tested", "")
		if got := strings.TrimSpace(strings.Join(order, " ")); got != want {
			t.Errorf("%s: got %s, want %s, in\n%s", scope, got, want, written)
		}
	}
	if _, _, err := newSite(t).Init(User, Additions{Rules: []string{"{"}}); err == nil {
		t.Error("a starter that is not JSON was written")
	}
}

func TestStarterLiftsNoImportedRuleOnPushes(t *testing.T) {
	for rule, passes := range map[string]bool{
		`{ "action": "shell", "resource": "git push *", "effect": "deny" }`:     false,
		`{ "action": "shell", "resource": ["rm *", "git *"], "effect": "ask" }`: false,
		`{ "action": "*", "resource": "*", "effect": "ask" }`:                   false,
		`{ "action": "shell", "resource": "rm *", "effect": "deny" }`:           true,
		`{ "action": "shell", "resource": "git status *", "effect": "allow" }`:  true,
		`{ "action": "read", "resource": "*.pem", "effect": "deny" }`:           true,
	} {
		text, err := Starter(User, Additions{Rules: []string{rule}})
		must(t, err)
		if got := strings.Contains(text, "\n    "+topicPushRule); got != passes {
			t.Errorf("after %s, the rule for pushes is on: %t, want %t", rule, got, passes)
		}
	}
}
