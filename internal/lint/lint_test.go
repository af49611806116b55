package lint_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/lint"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/state"
	"permhook/internal/system"
)

// configOf writes a config with one entry per line from line 2 on.
func configOf(list ...string) string {
	var entries []string
	for _, rule := range list {
		entries = append(entries, entryOf(rule))
	}
	return "{\"permissions\": [\n" + strings.Join(entries, ",\n") + "\n]}"
}

// entryOf writes "EFFECT ACTION PATTERN", "preset NAME" or "include FILE" as JSON. A pattern may start with "glob:" or
// "risk:", and further keys may follow " + ".
func entryOf(rule string) string {
	rule, more, hasMore := strings.Cut(rule, " + ")
	if hasMore {
		more = ", " + more
	}
	parts := strings.SplitN(rule, " ", 3)
	if len(parts) == 2 {
		return fmt.Sprintf(`{%q: %q%s}`, parts[0], parts[1], more)
	}
	key, text := "resource", parts[2]
	if prefix, rest, _ := strings.Cut(text, ":"); prefix == "glob" || prefix == "risk" {
		key, text = prefix, rest
	}
	return fmt.Sprintf(`{"effect": %q, "action": %q, %q: %q%s}`, parts[0], parts[1], key, text, more)
}

func parse(path string, layer config.Layer, text string) *config.File {
	return config.Parse(path, []byte(text), layer, func(string) string { return "" })
}

// expect checks that there is one finding and that it holds want, or that there is none if want is empty.
func expect(t *testing.T, about string, found []lint.Finding, want string) {
	t.Helper()
	ok := len(found) == 0
	if want != "" {
		ok = len(found) == 1 && strings.Contains(found[0].String(), want)
	}
	if !ok {
		t.Errorf("%s:\n got %v\nwant %q", about, found, want)
	}
}

func TestOrder(t *testing.T) {
	need.Unix(t, "its rules and findings have Unix paths")
	for _, test := range []struct{ first, second, want string }{
		{"allow shell git status *", "ask shell *", `c:2:1: allow shell "git status *" can never win: the later ask ` +
			`shell "*" on line 3 overrides it; the last match wins, so move it after line 3 [never-wins]`},
		{"deny shell git push *", "allow shell git *", `"git *" on line 3 overrides it, except for other spellings`},
		{"deny shell git push *", "ask shell git *", "it; the last match wins, so move it after line 3 [deny-undone]"},
		{"deny shell git push", "allow bash git push *", "[deny-undone]"},
		{"deny shell rm *", "allow shell rm *", "remove one of the two"},
		{"deny shell Remove-Item *", "allow shell del *", "[deny-undone]"},
		{"deny shell Stop-Process *", "allow shell stop-process *", "[deny-undone]"},
		{"allow shell echo *", "allow shell Write-Output *", ""}, // only the first holds in Bash
		{"allow shell ls", "allow shell ls *", "[redundant]"},
		{"deny shell git push *", "deny shell g*", ""}, // the first also sees flags in any order
		{"allow shell git *", "deny shell git push *", ""},
		{"deny shell git push*", "allow shell git push *", ""},
		{"allow shell git *", "deny shell git **", ""},              // only the first covers "git"
		{"deny shell curl * | sh", "allow shell curl *", ""},        // it still denies the sh
		{"allow shell sudo apt update *", "allow shell sudo *", ""}, // only the first allows apt itself
		{"deny github_delete_* *", "allow github_* *", "[deny-undone]"},
		{"deny github_* *", "allow github_get_* *", ""},

		// A bare star does not reach quiet checks.
		{"deny shell cd *", "allow shell *", ""},
		{"deny shell bash -c *", "allow * *", ""},
		{"deny shell cd /etc", "allow shell cd *", "[deny-undone]"},
		{"deny shell unset *", "allow shell *", ""},
		{"deny shell pushd /etc*", "allow shell *", ""},
		{"deny shell declare -x *", "allow shell *", ""},
		{"deny shell /usr/bin/env *", "allow shell *", ""},
		{"deny shell timeout *", "allow shell *", ""},
		{"deny shell env", "allow shell *", "[deny-undone]"},
		{"deny shell sudo*", "allow shell *", "overrides it; "},
		{"deny todowrite *", "allow * *", ""},
		{"deny wait_agent *", "allow * *", ""},
		{"deny todo* *", "allow * *", ""},
		{"deny github_* *", "allow * *", "[deny-undone]"},
		{"deny edit ~/.claude/plans/*", "allow edit *", ""},
		{"allow read docs/*", "deny * *", "except for files that a command or a search reads"},

		// Nor does it reach what is only implied, so the narrower rule is not redundant.
		{"deny edit docs/*", "deny edit *", ""},
		{"deny shell git push *", "deny shell *", ""},
		{"deny webfetch https://example.com/*", "deny webfetch *", ""},

		// A later rule with a condition does not always match.
		{"deny shell git push *", `allow shell * + "when": {"branch": "topic"}`, ""},
		{"deny github_* *", `allow github_* * + "args": {"owner": "acme"}`, ""},
		{"deny shell ls -R", `preset read-only + "when": {"mode": "plan"}`, ""},
		{"preset dangerous", `allow shell * + "when": {"dir": "scratch/*"}`, ""},
		{"deny shell git push *", `allow shell * + "unless": "main"`, `key "unless": an allow or a pass that has it asks`},
		{`deny shell git push * + "when": {"branch": "main"}`, "allow shell git *", "[deny-undone]"},

		// Risks.
		{"deny shell risk:git.discard", "allow shell risk:git.*", "except for commands with a further risk"},
		{"deny shell risk:publish", "allow shell *", "[deny-undone]"},
		{"ask shell risk:git.discard", "ask shell risk:git.*", "[redundant]"},
		{"ask shell risk:git.push*", "allow shell risk:git.push", ""},
		{"deny shell risk:git.discard", "allow shell git *", ""},

		// Paths have anchors.
		{"deny read *.env", "allow read *", "[deny-undone]"},
		{"deny edit docs/private/*", "allow edit ./docs/*", "[deny-undone]"},
		{"deny edit docs", "allow edit docs/*", "[deny-undone]"},
		{"deny edit src/*", "allow edit ./*", "[deny-undone]"},
		{"deny edit ~/.ssh/*", "allow edit $HOME/*", "[deny-undone]"},
		{"allow edit docs/*.md", "deny edit *.md", "[never-wins]"},
		{"allow edit /etc/a.md", "deny edit *.md", "[never-wins]"},
		{"allow edit a.md", "deny edit **/a.md", "[never-wins]"},
		{"allow edit glob:docs/*.{md,mdx}", "deny edit docs/*", "[never-wins]"},
		{"allow edit docs/*", "deny edit glob:docs/**", "[never-wins]"},
		{"allow edit docs/*", "deny edit glob:docs/*", ""},
		{"deny edit *.md", "allow edit ./*", ""},
		{"deny edit ../other/*", "allow edit ./*", ""},
		{"deny edit ~/.ssh/*", "allow edit ./*", ""},
		{"deny edit /srv/app/*", "allow edit */app/*", ""}, // in the project /srv/app, the star sees no "/app/"
		{"deny edit app/*", "allow edit */app/*", ""},

		// A star in a URL's host stays there.
		{"deny webfetch https://a.example.com/x", "allow webfetch https://*.example.com/*", "[deny-undone]"},
		{"deny webfetch https://example.org/a.example.com/x", "allow webfetch https://*.example.com/*", ""},

		// A later preset.
		{"deny shell ls -R", "preset read-only", `the later preset "read-only" on line 3 overrides it`},
		{"deny shell cat *", "preset read-only", "[deny-undone]"},
		{"ask shell git diff*", "preset read-only", "[never-wins]"},
		{"deny shell git *", "preset read-only", ""},
		{"deny shell find *", "preset read-only", ""},
		{"deny shell *", "preset read-only", ""},
		{"deny shell git push *", "preset read-only", ""},
		{"deny edit /tmp/keep/*", "preset temp", "[deny-undone]"},
		{"allow shell git push *", "preset dangerous", `is overridden by the later preset "dangerous" on line 3`},
		{"allow shell terraform destroy", "preset dangerous", "can never win"},
		{"allow shell risk:git.push", "preset dangerous", "can never win"},
		{"allow edit ~/.zshrc", "preset dangerous", "can never win"},
		{"allow shell git *", "preset dangerous", ""},
		{"allow shell git push --dry-run *", "preset dangerous", ""},
		{"allow shell risk:git.skip-hooks", "preset dangerous", ""},
		{"deny shell git push *", "preset dangerous", ""},
		{"deny shell risk:publish", "preset dangerous", ""},
		{"ask shell risk:publish", "preset dangerous", ""},
		{"ask shell git push *", `preset dangerous + "effect": "deny"`, "[never-wins]"},
		{"allow read .env", "preset secrets", "can never win"},
		{"allow read ~/.aws/*", "preset secrets", "except for the files that the preset does not protect"},
		{"allow shell printenv", "preset secrets", "can never win"},
		{"allow read .env.example", "preset secrets", ""},
		{"allow read testdata/.env", "preset secrets", ""},
		{"deny read .env", `preset secrets + "effect": "ask"`, ""},

		// An earlier preset.
		{`preset dangerous + "effect": "deny"`, "ask shell *", "[deny-undone]"},
		{`preset dangerous + "effect": "deny"`, "preset dangerous", ""},
		{"preset dangerous", "allow shell risk:*", `the preset "dangerous" is undone in part`},
		{"preset dangerous", "allow shell risk:git.push*", ""},
		{"preset secrets", "allow read *secret*", ""},
		{"preset read-only", "ask shell *", `the preset "read-only" is undone entirely`},
		{"preset secrets", "allow read *", `the preset "secrets" is undone in part`},
		{"preset dangerous", "allow shell git push *", ""},
	} {
		text := configOf(test.first, test.second)
		expect(t, text, lint.File(parse("c", config.User, text)), test.want)
	}
}

func TestOneRule(t *testing.T) {
	need.Unix(t, "its rules and findings have Unix paths")
	for rule, want := range map[string]string{
		"deny shel rm *":                   `did you mean "shell"? [misspelt]`,
		"deny PowerShell *":                `did you mean "shell"?`,
		"deny shell PowerShell(del *)":     "Claude Code's form",
		"deny shell & ./deploy.ps1 *":      `write "./deploy.ps1 *"`,
		"allow shell Get-Content *":        "",
		"allow shell Invoke-Expression *":  "[runs-anything]",
		"allow shell iex *":                "[runs-anything]",
		"deny raed *":                      `did you mean "read"?`,
		"deny web-fetch *":                 `did you mean "webfetch"?`,
		"deny external_directroy *":        `did you mean "external_directory"?`,
		"deny MultiEdit *":                 `did you mean "edit"?`,
		"deny mcp__github *":               `did you mean "github_*"?`,
		"deny mcp__github__delete_repo *":  `did you mean "github_delete_repo"?`,
		"deny Bash(rm) *":                  `did you mean "shell"?`,
		"allow list *":                     "",
		"allow lsp *":                      "",
		"allow db_search *":                "",
		"allow taskget *":                  "",
		"allow shell git status:*":         `write "git status *" [cannot-match]`,
		"deny shell curl:*":                `write "curl *"`,
		"allow shell npm run test:*":       `write "npm run test *", and keep this rule beside it`,
		"allow shell curl localhost:*":     "",
		"allow shell scp a host:*":         "",
		"deny shell :(){ :|:& };:*":        `without ";"`,
		"deny shell Bash(rm *)":            "permhook import",
		"deny read .env ":                  `write ".env"`,
		"deny shell ^rm .*":                "not a regular expression",
		"allow shell cd a && make":         `without "&&"`,
		"allow shell cat * | head":         `without "|"`,
		"allow shell echo * > out":         `without ">"`,
		"deny shell curl * | sh":           "",
		"deny shell perl -e *; unlink*":    "",
		"allow shell curl x?a=1&b=2":       "",
		`allow shell grep "a && b" *`:      "",
		"deny grep secrets/*":              `use the action "read"`,
		"deny grep *.env":                  `use the action "read"`,
		"deny grep *password*":             "",
		"deny glob *.env":                  "",
		"deny edit *.{js,ts}":              `name the key "glob"`,
		`deny edit keys\*`:                 `write "keys/*"`,
		"deny webfetch example.com":        "",
		"deny edit glob:*.{js,ts}":         "",
		"deny edit ${HOME}/a":              "",
		"deny webfetch domain:example.com": `write "https://example.com/*"`,
		"deny webfetch *example.com*":      "",
		"deny github_push main":            `always "*"`,
		"allow shell python *":             "as in `python ANYTHING`",
		"allow shell python3.12 -c *":      "[runs-anything]",
		"allow shell .venv/bin/python *":   "[runs-anything]",
		"allow shell npx *":                "[runs-anything]",
		"allow shell uv *":                 "as in `uv run ANYTHING`",
		"allow shell ksh *":                "[runs-anything]",
		"allow shell * --version":          "allows any program",
		"allow shell bash -c *":            "", // the script's commands need rules of their own
		"allow shell node -e *":            "[runs-anything]",
		"allow shell npx -y *":             "[runs-anything]",
		"allow shell python -m *":          "[runs-anything]",
		"allow shell py*":                  "[runs-anything]",
		"allow shell bash -n *":            "",
		"allow shell node --version*":      "",
		"allow shell python -*":            "as in `python -c ANYTHING`",
		"allow shell gh *":                 "",
		"allow shell ps*":                  "",
		"allow shell python -m pytest *":   "",
		"allow shell npx tsc *":            "",
		"allow shell python --version":     "",
		"allow shell scripts/*":            "",
		"allow shell sudo *":               "", // the inner command needs a rule of its own
		"allow shell *":                    "",
		"ask shell python *":               "",
	} {
		expect(t, rule, lint.File(parse("c", config.User, configOf(rule))), want)
	}
}

func TestRuleThatMissesItsAim(t *testing.T) {
	for _, test := range []struct{ rule, want string }{
		{"deny read ~/.ssh", `it matches the directory, and nothing in it; write "~/.ssh/*"`},
		{"deny edit glob:**/{.git,node_modules}", `write "**/{.git,node_modules}/**"`},
		{"deny edit .", `write "./*"`},
		{"deny read ~/.ssh/", ""},
		{"deny edit Makefile", ""},
		{"deny external_directory /srv", "none below it"},
		{"allow external_directory ~/notes", `write "~/notes/*"`},
		{"deny webfetch https://example.com", `write "https://example.com/*"`},
		{"deny read $PROJECT/keys/*", `"$PROJECT" is not expanded`},
		{"deny read ~admin/.ssh/*", `"~admin" is not expanded`},
		{"deny read /home/${USER}/a", `"${USER}" is not expanded`},
		{"deny read {env:HOME}/a", "is not expanded"},
		{"deny read */../a", "resolved"},
		{"deny read $PWD/keys/*", ""},
		{"deny edit app/routes/$id.tsx", ""},
		{"deny read glob:{~/.ssh,/etc}/**", ""},
		{"allow read glob:{~/notes,/etc}/**", "write a list of globs"},
		{"deny shell git {push,reset} *", `name the key "glob"`},
		{"deny shell awk {print,$1}", ""},
		{"deny shell rm –rf *", ""},
		{"allow shell risk:git.push-force", `add "git.push" to the list`},
		{"deny shell risk:git.push-force", ""},
		{"allow shell risk:git.push*", ""},
		{`deny shell make * + "when": {"dir": "$INFRA/*"}`, `in when.dir, "$INFRA" is not expanded`},
		{`deny shell make * + "when": {"dir": "$PWD/infra/*", "env": {"A": "!{a,b}"}}`, ""},
		{`deny shell make * + "when": {"branch": "{main,master}"}`, "write a list"},
		{`deny shell make * + "when": {"branch": "!main"}`, "does not negate"},
		{`deny shell make * + "when": {"branch": "refs/heads/main"}`, `write "main"`},
		{`deny shell make * + "when": {"env": {"$STAGE": "prod"}}`, "no variable has that name"},
		{`deny shell make * + "when": {"host": "cloud*"}`, "matches no host"},
		{`deny github_* * + "args": {"files[0].path": "*.env"}`, "no wildcard or index"},
		{`deny github_* * + "args": {"tool_input": {"owner": "a"}}`, `write "owner"`},
		{`deny github_* * + "args": {"files.path": "*.env"}`, ""},
		{`deny shell make * + "unless": "main"`, `unknown key "unless"; `},
	} {
		expect(t, test.rule, lint.File(parse("c", config.User, configOf(test.rule))), test.want)
	}
}

func TestDirectoryOnDisk(t *testing.T) {
	s := scene.New(t)
	s.Write("secrets/key", "")
	s.Write("notes", "")
	for text, want := range map[string]string{
		configOf("deny read secrets"):                         `write "secrets/*"`,
		configOf("ask edit **/secrets"):                       `write "**/secrets/*"`,
		configOf("deny read secrets", "deny read secrets/?*"): `write "secrets/*"`,
		configOf("deny read /secrets/*"):                      `write "secrets/*"`,
		configOf("deny read /elsewhere/*"):                    "",
		configOf("deny read notes"):                           "",
		configOf("allow read secrets"):                        "",
	} {
		c := config.Config{Root: s.Project, Home: s.Home, Files: []*config.File{parse("c", config.User, text)}}
		expect(t, text, lint.Config(&c), want)
	}
	text := configOf("deny read glob:secrets/**", "deny read secrets")
	c := config.Config{Root: s.Project, Home: s.Home, Files: []*config.File{parse("c", config.User, text)}}
	expect(t, text, lint.Config(&c), "")
}

func TestIncludedFile(t *testing.T) {
	need.Unix(t, "its rules and findings have Unix paths")
	s := scene.New(t)
	s.Write("team.jsonc", configOf("allow shell ls *", "deny shell git push *"))
	own := s.Path("own.jsonc")
	found := lint.File(parse(own, config.User, configOf("include team.jsonc", "allow shell git *")))
	expect(t, "a deny in it", found, s.Path("team.jsonc")+`:3:1: deny shell "git push *" is undone`)
	expect(t, "the fix", found, "move it after line 3 of "+own)
	expect(t, "twice", lint.File(parse(own, config.User, configOf("include team.jsonc", "include team.jsonc"))), "")
}

// TestOurOwnConfigsAreClean lints the starters, the examples and the recipes.
func TestOurOwnConfigsAreClean(t *testing.T) {
	s := scene.New(t)
	read := func(name string) string {
		data, err := system.ReadFile(name)
		s.Check(err)
		return string(data)
	}
	examples, _ := filepath.Glob("../../examples/*.jsonc")
	starters, _ := filepath.Glob("../setup/starter-*.jsonc")
	var texts []string
	for _, name := range slices.Concat(examples, starters) {
		texts = append(texts, read(name))
	}
	recipes := strings.Split(read("../../docs/recipes.md"), "```jsonc\n")[1:]
	for _, recipe := range recipes {
		text, _, _ := strings.Cut(recipe, "```")
		texts = append(texts, text)
	}
	if len(examples) == 0 || len(starters) == 0 || len(recipes) == 0 {
		t.Fatal("found no configs")
	}
	for _, text := range texts {
		found := lint.File(parse(s.Path("c"), config.User, text))
		// The files that a recipe includes are not beside it here.
		found = slices.DeleteFunc(found, func(f lint.Finding) bool { return strings.HasPrefix(f.Message, "cannot include") })
		expect(t, text, found, "")
	}
}

func TestLists(t *testing.T) {
	policy := func(effect, resource string) string { return entryOf(effect + " permission " + resource) }
	undone := `{"policies": [` + policy("deny", "shell:cd *") + "," + policy("allow", "shell:*") + "]}"
	for _, test := range []struct{ text, want string }{
		{configOf("allow shell npm run test *", "allow shell npm run test:*"), ""},
		{configOf("allow shell python *", "deny shell *"), "[never-wins]"},
		{`{"permission": {"bash": {"ls *": "allow", "*": "ask"}}}`, "c:1:26: "},
		{`{"agent": {"a": {"permission": {"bash": {"ls *": "allow", "*": "ask"}}}}}`, "[never-wins]"},
		{`{"permission": {"bash": {"ls *": "allow"}}, "agent": {"a": {"permission": "deny"}}}`, ""},
		{`{"$schema": "https://opencode.ai/config.json", "permission": {"write": "deny", "edit": "deny"}}`, ""},
		{`{"permisions": []}`, `did you mean "permissions"? [invalid]`},
		{undone, "[deny-undone]"},
		{`{"agents": {"a": ` + undone + "}}", "[deny-undone]"},
		{`{"policies": [` + policy("allow", "shell:python *") + "]}", ""},
		{`{"policies": [` + entryOf("deny provider.use openai") + "," + policy("allow", "*") + "]}", ""},
	} {
		expect(t, test.text, lint.File(parse("c", config.User, test.text)), test.want)
	}
}

func TestLiftable(t *testing.T) {
	need.Unix(t, "its rules and findings have Unix paths")
	policy := `{"policies": [{"action": "permission", "resource": "shell:sudo *", "effect": "deny"}], `
	noPush := configOf("deny shell git push *")
	for _, test := range []struct{ user, project, want string }{
		{configOf("deny shell sudo *"), "", `a trusted project's rules can override deny shell "sudo *"; if it must always ` +
			`hold, put { "action": "permission", "resource": "shell:sudo *"`},
		{configOf("deny shell sudo *", "deny read ~/.ssh/*"), "", "and 1 more like it"},
		{configOf("deny shell rm -rf *", "deny shell mkfs*", "deny shell git push -f *"), "", "and 2 more like it"},
		{configOf("deny shell risk:system.*"), "", `"risk": ["system.*"]`},
		{configOf("deny shell sudo *", "allow shell sudo apt update"), "", ""},
		{policy + configOf("deny shell sudo *")[1:], configOf("allow shell *"), ""},
		{configOf("deny edit ./*", "allow edit docs/*"), "", ""},
		{configOf("deny shell npm publish *"), "", ""},
		{noPush, configOf("allow shell git *"), `once that file is trusted, by allow shell "git *" at /p/.permhook.jsonc:2`},
		{noPush, configOf("allow shell git push origin topic"), "[liftable]"},
		{noPush, configOf("allow shell git *", "deny shell git push *"), ""},
		{configOf("deny shell risk:publish"), configOf("allow shell npm publish"), "[liftable]"},
		{configOf("deny shell go test *"), configOf("preset dev"), `by preset "dev"`},
		{"", configOf("deny shell sudo *"), ""},
	} {
		files := []*config.File{parse("u", config.User, test.user), parse("/p/.permhook.jsonc", config.Project, test.project)}
		expect(t, test.user+test.project, lint.Config(&config.Config{Root: "/p", Files: files}), test.want)
	}
}

func TestApprovals(t *testing.T) {
	wide := []state.Grant{
		{Action: "shell", Resource: "*"}, {Action: "shell", Resource: "git *"}, {Action: "shell", Resource: "node *"},
		{Action: "shell", Resource: "rm -rf *"}, {Action: "external_directory", Resource: "/home/u/*"},
		{Action: "edit", Resource: "/*"}, {Action: "webfetch", Resource: "https://*/*"},
	}
	narrow := []state.Grant{
		{Action: "shell", Resource: "git push *"}, {Action: "shell", Resource: "rm *", Exact: true},
		{Action: "external_directory", Resource: "/home/u/notes/*"}, {Action: "github_list", Resource: "*"},
		{Action: "webfetch", Resource: "http://localhost:3000/*"}, {Action: "webfetch", Resource: "https://example.com/*"},
	}
	for _, grant := range slices.Concat(wide, narrow) {
		want := ""
		if slices.Contains(wide, grant) {
			want = "; run `permhook approvals revoke k3` [wide-approval]"
		}
		expect(t, fmt.Sprint(grant), lint.Approvals([]state.Approval{{ID: "k3", Grant: grant}}, "/home/u"), want)
	}
}

// BenchmarkPathGlobs shows how the time grows with the number of rules.
func BenchmarkPathGlobs(b *testing.B) {
	shapes := map[string][]string{
		"braces":      {"deny edit glob:**/gen%d/*.{ts,js}"},
		"directories": {"deny read glob:./secret%d/**"},
		"mixed": {
			"deny edit glob:**/gen%d/*.{ts,js}", "deny edit glob:./secret%d/**", "allow edit *.x%d", "ask edit ~/a%d/*",
			"deny edit glob:./**/[kK][eE][yY]%d/**", "allow edit glob:src/*/m%d/**/*.go", "ask edit glob:**/*%d*",
		},
	}
	for name, list := range shapes {
		for _, count := range []int{250, 500, 1000, 2000} {
			var entries []string
			for i := range count {
				entries = append(entries, fmt.Sprintf(list[i%len(list)], i))
			}
			file := parse("c", config.User, configOf(append(entries, "preset secrets")...))
			b.Run(fmt.Sprintf("%s/%d", name, count), func(b *testing.B) {
				for b.Loop() {
					lint.File(file)
				}
			})
		}
	}
}
