package main_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"

	"github.com/tidwall/gjson"
)

var agreementSeeds = flag.Int("agreement-seeds", 8, "how many configs TestCommandsAgreeWithTheHook generates")

// ruleMatchers are rules without their effects.
var ruleMatchers = []string{
	`"action": "*", "resource": "*"`, `"action": "shell", "resource": "*"`, `"action": "edit", "resource": "*"`,
	`"action": "shell", "resource": "git *"`, `"action": "shell", "resource": ["git push *", "make *"]`,
	`"action": "shell", "resource": ["cat *", "ls *", "env *", "bash *"]`, `"action": "shell", "resource": "rm -r *"`,
	`"action": "shell", "risk": "git.*"`, `"action": "shell", "risk": "files.delete"`,
	`"action": "shell", "resource": "make *", "when": {"dir": "docs"}`,
	`"action": "edit", "resource": "docs/*"`, `"action": "edit", "glob": "src/**"`,
	`"action": "read", "resource": "keys/*"`, `"action": "read", "resource": "*.env"`,
	`"action": "external_directory", "resource": "~/*"`, `"action": "webfetch", "resource": "https://*.example.com/*"`,
	`"action": "subagent", "resource": "reviewer"`, `"action": "skill", "resource": "rel*"`,
	`"action": "my-db_*", "resource": "*"`, `"action": "my-mail_send", "resource": "*"`,
}

var presetsToTry = []string{"read-only", "dev", "git-local", "temp", "outside-read", "dangerous", "secrets"}

var policiesToTry = []string{
	`{"action": "permission", "resource": "shell:sudo *", "effect": "deny"}`,
	`{"action": "permission", "resource": "edit:go.mod", "effect": "deny"}`,
	`{"action": "mcp.use", "resource": "my-mail", "effect": "deny"}`,
	`{"action": "skill.use", "resource": "release", "effect": "deny"}`,
}

var commandsToTry = []string{
	"ls docs", "git status", "git push origin topic", "git -C src reset --hard", "make test", "go vet ./...",
	"cat keys/a", "cat .env", "cat ../outside", "echo x > docs/a", "cp docs/a docs/link/b", "rm -r src", "cd docs",
	"sudo make", "echo $UNKNOWN", "cat $UNKNOWN", "curl https://a.example.com/x", "npx tsc",
}

// linesToTry have a place for each of two commands.
var linesToTry = []string{
	"%[1]s", "%[2]s", "%s && %s", "%s | %s", "echo $(%s); %s", "timeout 5 %s; %s", "env bash <<E\n%s\nE\n%s",
	"cat > docs/b <<'E'\n%s\nE\n%s", "%s; %s 'unclosed",
}

var pathsToTry = []string{"docs/a", "src/a", "go.mod", ".env", "keys/a", "docs/link/a", "docs/../keys/a", "../outside"}

// A generatedCall is a call of one of the kinds that adapters know.
type generatedCall struct {
	kind, value string
	adapter     adapter
}

// typed returns the call as check and test take it.
func (c generatedCall) typed() (action, resource string) {
	switch c.kind {
	case "fetch":
		return "webfetch", c.value
	case "mcp":
		return strings.Replace(c.value, "/", "_", 1), "*"
	}
	return c.kind, c.value
}

type generator struct{ *rand.Rand }

func (g generator) pick(list ...string) string { return list[g.IntN(len(list))] }

// config returns the members of a config.
func (g generator) config() string {
	var list []string
	for range 3 + g.IntN(8) {
		if g.IntN(4) == 0 {
			list = append(list, `{"preset": "`+g.pick(presetsToTry...)+`"}`)
			continue
		}
		effect := g.pick("allow", "allow", "pass", "ask", "deny")
		list = append(list, fmt.Sprintf(`{%s, "effect": %q}`, g.pick(ruleMatchers...), effect))
	}
	return fmt.Sprintf(`"permissions": [%s], "policies": [%s], "fallback": %q`,
		strings.Join(list, ",\n"), g.pick(policiesToTry...), g.pick("pass", "pass", "ask", "deny"))
}

func (g generator) call(a adapter) generatedCall {
	line := fmt.Sprintf(g.pick(linesToTry...), g.pick(commandsToTry...), g.pick(commandsToTry...))
	values := map[string][]string{
		"shell": {line}, "edit": pathsToTry, "read": pathsToTry, "fetch": {"https://a.example.com/x", "https://b.test/"},
		"subagent": {"reviewer", "helper"}, "skill": {"release", "notes"}, "mcp": {"my-db/query", "my-mail/send"},
	}
	for {
		kind := g.pick("shell", "shell", "shell", "shell", "edit", "read", "fetch", "subagent", "skill", "mcp")
		if a.tools[kind] != "" {
			return generatedCall{kind, g.pick(values[kind]...), a}
		}
	}
}

// calls returns two different calls for each adapter, so that none is a loop.
func (g generator) calls() []generatedCall {
	var calls []generatedCall
	for _, a := range adapters {
		first, second := g.call(a), g.call(a)
		for second.value == first.value {
			second = g.call(a)
		}
		calls = append(calls, first, second)
	}
	return calls
}

// An agreement is one generated config, in a home of its own.
type agreement struct {
	*testing.T
	home, project string
}

// TestCommandsAgreeWithTheHook shows that check, test and replay give each call the hook's own outcome.
func TestCommandsAgreeWithTheHook(t *testing.T) {
	need.Time(t)
	for seed := range *agreementSeeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			g, a := generator{rand.New(rand.NewPCG(uint64(seed), 0))}, agreement{T: t}
			a.home, a.project = hostsHome(t)
			config := g.config()
			t.Log(config)
			a.writeConfig(config)
			var tests []string
			for _, call := range g.calls() {
				action, resource := call.typed()
				tests = append(tests,
					fmt.Sprintf(`{"action": %q, "resource": %q, "expect": %q}`, action, resource, a.compareCheck(call)))
			}
			a.writeConfig(config + `, "tests": [` + strings.Join(tests, ",\n") + "]")
			if out := a.run("", "test"); out != fmt.Sprintf("%d passed, 0 failed\n", len(tests)) {
				t.Errorf("test disagrees with the hook:\n%s", out)
			}
			if out := a.run("", "replay"); out != fmt.Sprintf("Replayed %d calls: 0 loosened, 0 tightened.\n", len(tests)) {
				t.Errorf("replay disagrees with the hook:\n%s", out)
			}
		})
	}
}

// compareCheck gives a call to the hook, and to check both as a payload and as words. It returns the outcome.
func (a agreement) compareCheck(call generatedCall) string {
	quoted, err := json.Marshal(call.value)
	if err != nil {
		a.Fatal(err)
	}
	payload := call.adapter.write(a.project, call.kind, string(quoted[1:len(quoted)-1]))
	byHook := call.adapter.outcome(a.T, a.home, a.project, payload)
	byPayload := gjson.Get(a.run(payload, "check", "--json"), "decision").Str
	action, resource := call.typed()
	byWords := gjson.Get(a.run("", "check", "--json", "--", action, resource), "decision").Str
	hasNoAllow := call.adapter.name == "codex" || call.adapter.name == "kimi"
	if hasNoAllow && byHook == "pass" && byPayload == "allow" {
		byHook = "allow"
	}
	if outcomes := []string{byHook, byPayload, byWords}; len(slices.Compact(slices.Clone(outcomes))) > 1 {
		a.Errorf("the hook, check of the payload and check of words give %v for\n%s", outcomes, payload)
	}
	return byHook
}

func (a agreement) writeConfig(members string) {
	if err := system.WriteFile(a.home+"/.config/permhook/config.jsonc", []byte("{"+members+"}"), 0o600); err != nil {
		a.Fatal(err)
	}
}

// run returns what a command prints. Its exit code only repeats that.
func (a agreement) run(input string, args ...string) string {
	cmd := exec.CommandContext(a.Context(), "permhook", args...)
	cmd.Dir, cmd.Stdin = system.Native(a.project), strings.NewReader(input)
	cmd.Env = []string{testdisk.HomeSetting(a.home), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
	out, _ := cmd.CombinedOutput()
	return string(out)
}
