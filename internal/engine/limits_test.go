package engine_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/hook"
	"permhook/internal/disk"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/system"
	"permhook/rules"
)

var limitsOneIn = flag.Uint("limits.one-in", 8, "play one in this many cases with lower limits; 1 plays all")

// TestLimitsNeverLoosen takes a fixed sample of the cases that are stopped, and judges each again with less to go by.
// Cases that give files a text meet the most limits, so they are taken twice as often.
func TestLimitsNeverLoosen(t *testing.T) {
	need.Time(t)
	eachCase(t, playWithLess)
}

func playWithLess(t *testing.T, line string) {
	var c testCase
	if err := json.Unmarshal([]byte(line), &c); err != nil {
		t.Fatal(err)
	}
	lot := uint(crc32.ChecksumIEEE([]byte(line))) % max(*limitsOneIn, 1)
	inSample := lot == 0 || lot == 1 && c.Texts != nil
	if !inSample || c.Many != nil || !slices.Contains(c.Want, "ask") && !slices.Contains(c.Want, "deny") {
		return
	}
	s := scene.New(t)
	c = *layOut(s, line)
	call := c.call(s)
	if !judgeWith(s, &call, func(*engine.Engine) {}).Restricts() {
		return
	}
	check := func(what string, change func(*engine.Engine)) {
		if judgeWith(s, &call, change) == rules.Allow {
			t.Errorf("%s %s is allowed with %s", c.Tool, c.Input, what)
		}
	}
	withLowerBudgets(check)
	for _, name := range slices.Sorted(maps.Keys(c.Texts)) {
		withSpoiledFile(s, name, check)
	}
}

func judgeWith(s *scene.Scene, call *hook.Call, change func(*engine.Engine)) rules.Effect {
	e := engine.Load(s.Options, call.StartDir, call.Dir)
	change(e)
	return e.Judge(call).Effect
}

// A limitCheck judges a call with an engine that is changed, and describes the change if the call is allowed.
type limitCheck func(what string, change func(*engine.Engine))

func withLowerBudgets(check limitCheck) {
	for _, n := range []int{1, 6, 40} {
		check(fmt.Sprint(n, " bytes of a file"), func(e *engine.Engine) { e.Disk.Limits.FileSize = n })
		check(fmt.Sprint(n, " directory entries"), func(e *engine.Engine) { e.Disk.Limits.Entries = n })
	}
	for _, n := range []int{30, 100, 300, 1000} {
		check(fmt.Sprint("an allowance of ", n), func(e *engine.Engine) { e.Allowance = n })
	}
	check("no time to search", func(e *engine.Engine) { e.SearchUntil = time.Unix(1, 0) })
}

// withSpoiledFile makes a file too large and then unreadable, and puts it back. The config has been read by then.
func withSpoiledFile(s *scene.Scene, name string, check limitCheck) {
	file := s.Path(name)
	text, err := system.ReadFile(file)
	s.Check(err)
	spoil := func(how string, create func() error) {
		check(name+" "+how, func(*engine.Engine) {
			s.Check(system.Rename(file, s.Home+"/kept"))
			s.Check(create())
		})
		s.Check(system.Rename(s.Home+"/kept", file))
	}
	spoil("too large", func() error {
		padding := []byte(strings.Repeat("\n", disk.MaxFile))
		if slices.Contains(text, 0) { // a database is only one while its header comes first
			return system.WriteFile(file, slices.Concat(text, padding), 0o600)
		}
		return system.WriteFile(file, slices.Concat(padding, text), 0o600)
	})
	spoil("unreadable", func() error {
		if os.Geteuid() == 0 { // root reads a file of any mode, but cannot open a socket
			return need.Socket(s, file)
		}
		return system.WriteFile(file, text, 0)
	})
}

func TestSearchOutOfTime(t *testing.T) {
	const presets = `{"preset": "read-only"}, {"preset": "secrets"}`
	const own = `, {"action": "read", "resource": "web/*", "effect": "deny"}`
	for _, c := range []struct {
		rules, secret string
		want          rules.Effect
	}{
		{presets, "web/.env", rules.Pass},
		{presets, ".env", rules.Ask},
		{presets + own, "web/deep/notes.txt", rules.Ask},
	} {
		s := scene.New(t)
		s.Config("~/.config/permhook/config.jsonc", json.RawMessage(`{"permissions": [`+c.rules+`]}`))
		s.Write(c.secret, "TOKEN=abc\n")
		s.Options.SearchUntil = time.Unix(1, 0)
		if got := s.Judge(hook.Request{Action: rules.Shell, Resource: "grep -rn TOKEN ."}).Effect; got != c.want {
			t.Errorf("with %s: got %v, want %v", c.secret, got, c.want)
		}
	}
}

func TestLargeFolderHidesNoSecret(t *testing.T) {
	need.NotWine(t, manyFiles)
	crowd := map[string]int{}
	for n := range 30 {
		crowd[fmt.Sprint("data/", n)] = 30
	}
	for _, many := range []map[string]int{{"build": 400, "dist": 400}, {"data": 800}, crowd} {
		s := scene.New(t)
		c := testCase{
			Starter: true, Files: []string{}, Many: many, Texts: map[string]string{"web/app/config/.env": "TOKEN=abc\n"},
			Tool: "Bash", Input: json.RawMessage(`{"command": "grep -rn TOKEN ."}`),
		}
		c.layOutFiles(s)
		c.layOutConfig(s)
		call := c.call(s)
		if got := judgeWith(s, &call, func(e *engine.Engine) { e.Disk.Limits.Entries = 700 }); got != rules.Ask {
			t.Errorf("beside %v: got %v, want an ask", many, got)
		}
	}
}

func TestArgumentsInLargeStrings(t *testing.T) {
	const config = `{"permissions": [{"action": "gh_*", "resource": "*", "effect": "allow"},
		{"action": "gh_*", "args": {"options.force": true}, "effect": "deny"}]}`
	body := `"body": "` + strings.Repeat("x", 100_000) + `"`
	for _, c := range []struct {
		options string
		want    rules.Effect
	}{
		{`{` + body + `, "force": true}`, rules.Deny},
		{`{` + body + `, "force": false}`, rules.Allow},
		{strings.Repeat("[", 200_000) + `{"force": true}` + strings.Repeat("]", 200_000), rules.Ask},
	} {
		s := scene.New(t)
		input := fmt.Appendf(nil, `{"options": %q}`, c.options)
		tool := testCase{User: json.RawMessage(config), Tool: "mcp__gh__update", Input: input}
		tool.layOutConfig(s)
		call := tool.call(s)
		if got := judgeWith(s, &call, func(*engine.Engine) {}); got != c.want {
			t.Errorf("%.40s: got %v, want %v", c.options, got, c.want)
		}
	}
}

func TestUnreadCodeIsNotAllowed(t *testing.T) {
	const config = `{"permissions": [{"action": "shell", "resource": "python3 *", "effect": "allow"},
		{"preset": "dangerous"}]}`
	const removal = "import shutil; shutil.rmtree('src')"
	for _, before := range []string{
		"import os\n" + strings.Repeat("os.listdir('.'); open('a')\n", 1000),
		strings.Repeat("(", 70) + "1" + strings.Repeat(")", 70) + "\n",
	} {
		s := scene.New(t)
		s.Config("~/.config/permhook/config.jsonc", json.RawMessage(config))
		s.Write("src/a.go", "")
		judge := func(code string) rules.Effect {
			return s.Judge(hook.Request{Action: rules.Shell, Resource: `python3 -c "` + code + `"`}).Effect
		}
		if plain, late := judge("print(1)"), judge(before+removal); plain != rules.Allow || late == rules.Allow {
			t.Errorf("got %v for harmless code, and %v for a removal after %.30q", plain, late, before)
		}
	}
}
