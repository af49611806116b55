package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/lint"
	"permhook/internal/state"
)

// configOf writes a config with one rule a line from line 2 on. A rule is "EFFECT ACTION PATTERN" or "preset NAME",
// and a pattern after "glob:" is a glob.
func configOf(list ...string) string {
	var entries []string
	for _, rule := range list {
		parts := strings.SplitN(rule, " ", 3)
		if parts[0] == "preset" {
			entries = append(entries, fmt.Sprintf(`{"preset": %q}`, parts[1]))
		} else if glob, ok := strings.CutPrefix(parts[2], "glob:"); ok {
			entries = append(entries, fmt.Sprintf(`{"effect": %q, "action": %q, "glob": %q}`, parts[0], parts[1], glob))
		} else {
			entries = append(entries, fmt.Sprintf(`{"effect": %q, "action": %q, "resource": %q}`, parts[0], parts[1], parts[2]))
		}
	}
	return "{\"permissions\": [\n" + strings.Join(entries, ",\n") + "\n]}"
}

func parse(path string, layer config.Layer, text string) *config.File {
	return config.Parse(path, []byte(text), layer, func(string) string { return "" })
}

// expect checks that there is one finding and that it holds want, or that there is none if want is empty.
func expect(t *testing.T, about string, found []lint.Finding, want string) {
	t.Helper()
	if want == "" && len(found) > 0 || want != "" && (len(found) != 1 || !strings.Contains(found[0].String(), want)) {
		t.Errorf("%s:\n got %v\nwant %q", about, found, want)
	}
}

func TestOrder(t *testing.T) {
	for _, test := range []struct{ first, second, want string }{
		{"allow shell git status *", "ask shell *", `c:2:1: allow shell "git status *" can never win: the later ask shell "*" on line 3 overrides it; the last match wins, so move it after line 3 [never-wins]`},
		{"deny shell git push *", "allow shell git *", `is undone: the later allow shell "git *" on line 3 overrides it, except for other spellings`},
		{"deny shell git push *", "ask shell git *", "overrides it; the last match wins, so move it after line 3 [deny-undone]"},
		{"deny shell git push", "allow bash git push *", "[deny-undone]"},
		{"deny shell rm *", "allow shell rm *", "remove one of the two"},
		{"allow shell ls", "allow shell ls *", "[redundant]"},
		{"deny shell git push *", "deny shell g*", ""}, // the first also sees flags in any order
		{"allow shell git *", "deny shell git push *", ""},
		{"deny shell git push*", "allow shell git push *", ""},
		{"allow shell git *", "deny shell git **", ""},              // only the first covers "git"
		{"deny shell curl * | sh", "allow shell curl *", ""},        // it still denies the sh
		{"allow shell sudo apt update *", "allow shell sudo *", ""}, // only the first vouches for apt
		{"deny github_delete_* *", "allow github_* *", "[deny-undone]"},
		{"deny github_* *", "allow github_get_* *", ""},

		// A bare star does not reach quiet checks.
		{"deny shell cd *", "allow shell *", ""},
		{"deny shell bash -c *", "allow * *", ""},
		{"deny shell cd /etc", "allow shell cd *", "[deny-undone]"},
		{"deny todowrite *", "allow * *", ""},
		{"deny edit ~/.claude/plans/*", "allow edit *", ""},
		{"allow read docs/*", "deny * *", "except for files that a command or a search reads"},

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

		// A preset matches less than its patterns say.
		{"deny shell ls -R", "preset read-only", ""},
		{"preset read-only", "ask shell *", `the preset "read-only" is undone entirely`},
		{"preset secrets", "allow read *", `the preset "secrets" is undone in part`},
		{"preset dangerous", "allow shell git push *", ""},
	} {
		text := configOf(test.first, test.second)
		expect(t, text, lint.File(parse("c", config.User, text)), test.want)
	}
}

func TestOneRule(t *testing.T) {
	for rule, want := range map[string]string{
		"deny shel rm *":                   `did you mean "shell"? [misspelt]`,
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

func TestLists(t *testing.T) {
	for text, want := range map[string]string{
		configOf("allow shell npm run test *", "allow shell npm run test:*"):                              "",
		configOf("allow shell python *", "deny shell *"):                                                  "[never-wins]",
		`{"permission": {"bash": {"ls *": "allow", "*": "ask"}}}`:                                         "c:1:26: ",
		`{"agent": {"a": {"permission": {"bash": {"ls *": "allow", "*": "ask"}}}}}`:                       "[never-wins]",
		`{"permission": {"bash": {"ls *": "allow"}}, "agent": {"a": {"permission": "deny"}}}`:             "",
		`{"$schema": "https://opencode.ai/config.json", "permission": {"write": "deny", "edit": "deny"}}`: "",
		`{"permisions": []}`: `did you mean "permissions"? [invalid]`,
		`{"policies": [{"action": "permission", "resource": "shell:cd *", "effect": "deny"},
			{"action": "permission", "resource": "shell:*", "effect": "allow"}]}`: "[deny-undone]",
		`{"policies": [{"action": "permission", "resource": "shell:python *", "effect": "allow"}]}`: "",
		`{"policies": [{"action": "provider.use", "resource": "openai", "effect": "deny"}]}`:        "",
	} {
		expect(t, text, lint.File(parse("c", config.User, text)), want)
	}
}

func TestLiftable(t *testing.T) {
	policy := `{"policies": [{"action": "permission", "resource": "shell:sudo *", "effect": "deny"}], `
	for _, test := range []struct{ user, project, want string }{
		{configOf("deny shell sudo *"), "", `a trusted project's rules can lift deny shell "sudo *"; if it must always hold, put { "action": "permission", "resource": "shell:sudo *"`},
		{configOf("deny shell sudo *", "deny read ~/.ssh/*"), "", "and 1 more like it"},
		{configOf("deny shell sudo *", "allow shell sudo apt update"), "", ""},
		{policy + configOf("deny shell sudo *")[1:], configOf("allow shell *"), ""},
		{configOf("deny edit ./*", "allow edit docs/*"), "", ""},
		{configOf("deny shell npm publish *"), "", ""},
		{configOf("deny shell git push *"), configOf("allow shell git *"), `would be lifted, once that file is trusted, by allow shell "git *" at /p/.permhook.jsonc:2`},
		{configOf("deny shell git push *"), configOf("allow shell git push origin topic"), "[liftable]"},
		{configOf("deny shell git push *"), configOf("allow shell git *", "deny shell git push *"), ""},
		{"", configOf("deny shell sudo *"), ""},
	} {
		c := config.Config{Root: "/p", Files: []*config.File{parse("u", config.User, test.user), parse("/p/.permhook.jsonc", config.Project, test.project)}}
		expect(t, test.user+test.project, lint.Config(&c), test.want)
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
