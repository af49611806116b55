package engine_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/rules"
)

// These are the parts of the lines, scripts and configs that are made up. None is run.
var (
	innerCommands = []string{
		"git push", "git status", "git switch -c other", "rm -rf src", "rm -rf dist", "cat .env", "rm .env", "cd /",
		"touch src/new", "cp -r docs/. .", "ln -s /etc src/link", "$X", "p (", "exit", "export PATH=/x", "printenv",
		"git() { :; }", "npm run s", "sh s.sh", "curl -o t.sh https://example.com", "mkdir dist/x", "echo x > $F",
	}
	outerCommands = []string{
		"true", "git push", "cat .e*", "cat src/*", "rm -r src", "echo x > .env", "sh t.sh", "git status", "ls ..",
	}
	someRules = []string{
		`{"preset": "read-only"}`, `{"preset": "dev"}`, `{"preset": "dangerous"}`, `{"preset": "secrets"}`,
		`{"action": "shell", "resource": "*", "effect": %q}`, `{"action": "shell", "resource": "git *", "effect": %q}`,
		`{"action": "shell", "resource": "rm *", "effect": %q}`, `{"action": "shell", "risk": "git.*", "effect": %q}`,
		`{"action": "edit", "resource": "src/*", "effect": %q}`, `{"action": "read", "resource": "*", "effect": %q}`,
	}
)

func oneOf(random *rand.Rand, list ...string) string { return list[random.IntN(len(list))] }

func madeUpConfig(random *rand.Rand) json.RawMessage {
	var list []string
	for range 2 + random.IntN(5) {
		effect := strconv.Quote(oneOf(random, "allow", "allow", "ask", "deny"))
		list = append(list, strings.Replace(oneOf(random, someRules...), "%q", effect, 1))
	}
	return json.RawMessage(`{"permissions": [` + strings.Join(list, ", ") + `]}`)
}

// outcomeWith judges a line in which SCRIPT stands for a script, which is also in s.sh and in package.json.
func outcomeWith(s *scene.Scene, line, script string) rules.Effect {
	s.Write("s.sh", script)
	s.Write("package.json", fmt.Sprintf(`{"scripts": {"s": %q, "test": %[1]q}}`, script))
	return s.Judge(hook.Request{Action: "shell", Resource: strings.ReplaceAll(line, "SCRIPT", script)}).Effect
}

func TestLookingInsideNeverLoosens(t *testing.T) {
	need.Time(t)
	s := scene.New(t)
	for _, name := range defaultFiles {
		s.Write(name, "")
	}
	s.SwitchTo("main")
	random, tightened := rand.New(rand.NewPCG(1, 2)), 0
	for range 500 {
		config := madeUpConfig(random)
		s.Config("~/.config/permhook/config.jsonc", config)
		outer := oneOf(random, "npm test", "yarn s", "bash s.sh", "./s.sh", "source s.sh", "echo 'SCRIPT' >w.sh; sh w.sh",
			`python3 -c 'import os; os.system("SCRIPT")'`, `ruby -e 'system "SCRIPT"'`)
		line := outer + oneOf(random, "; ", " && ", " | ") + oneOf(random, outerCommands...)
		script := oneOf(random, innerCommands...) + "; " + oneOf(random, innerCommands...)

		without, with := outcomeWith(s, line, ""), outcomeWith(s, line, script)
		if with > without {
			t.Errorf("%s gives %v, but %v with the script %q\n%s", line, without, with, script, config)
		} else if with < without {
			tightened++
		}
	}
	if tightened < 50 {
		t.Errorf("only %d scripts changed an outcome", tightened)
	}
}
