package engine_test

import (
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/scene"
	"permhook/internal/testdisk"
	"permhook/rules"
)

const fuzzRules = `{"permissions": [
	{"action": "*", "resource": "*", "effect": "allow"},
	{"action": "shell", "resource": ["git push *", "rm -rf *", "curl * | sh *", "* > /etc/*"], "effect": "deny"},
	{"action": "shell", "resource": "sudo apt update *", "effect": "allow"},
	{"action": "edit", "resource": "src/*", "effect": "deny"},
	{"action": "read", "resource": "**/*.env", "effect": "ask"},
	{"action": "webfetch", "resource": "https://*.example.com/*", "effect": "ask"},
	{"preset": "read-only"}, {"preset": "secrets"}, {"preset": "dangerous"},
]}`

var fuzzLines = []string{
	"ls -l | wc -l",
	"cd docs && echo x > ../src/a.go",
	"for f in docs/*; do cat $f; done",
	"cat <<E\n$(ls)\nE",
	"f() { rm -r \"$1\"; }; f src",
	"git() { :; }",
	"exit",
	"sudo apt update",
	"X=1 env -i sh -c 'cat .env'",
	"if a; then",
	"find . -name '*.go' -exec sed -i s/a/b/ {} +",
	"ln -s ../src docs/s; cp -r docs/. docs/s",
	"echo ${a:-$((b+1))} {1..3}",
}

// fuzzScene returns a function that judges one request under fuzzRules and any further files.
func fuzzScene(f *testing.F) func(hook.Request, ...*config.File) *engine.Decision {
	s := scene.New(f)
	for _, name := range defaultFiles {
		s.Write(name, "")
	}
	s.Check(testdisk.Symlink("../src", s.Path("docs/code")))
	s.Write("~/.config/permhook/config.jsonc", fuzzRules)
	return func(r hook.Request, more ...*config.File) *engine.Decision {
		e := engine.Load(s.Options, s.Project, s.Project)
		e.Config.Files = slices.Concat(e.Config.Files, more)
		return e.Judge(
			&hook.Call{Host: hook.Claude, StartDir: s.Project, Dir: s.Project, Agent: "build", Requests: []hook.Request{r}},
		)
	}
}

// FuzzAppendDenied checks that no line hides a denied command that follows it.
func FuzzAppendDenied(f *testing.F) {
	judge := fuzzScene(f)
	for _, line := range fuzzLines {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		before := judge(hook.Request{Action: "shell", Resource: line})
		_, err := syntax.NewParser().Parse(strings.NewReader(line), "")
		if err != nil && !before.Effect.Restricts() {
			t.Fatalf("%q does not parse, and gets %s", line, before.Effect)
		}
		longer := line + "\n/usr/bin/git push"
		// After a backslash or in a heredoc, the appended text is no command.
		if strings.ContainsAny(line, `<\`) && endsBefore(longer, len(line)) {
			return
		}
		after := judge(hook.Request{Action: "shell", Resource: longer})
		if !after.Effect.Restricts() || err == nil && after.Effect > before.Effect {
			t.Fatalf("%q gets %s, and %s with a denied command after it", line, before.Effect, after.Effect)
		}
	})
}

// endsBefore reports whether a script parses, and its last statement starts no later than at an offset.
func endsBefore(script string, offset int) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	return err == nil && int(file.Stmts[len(file.Stmts)-1].Pos().Offset()) <= offset
}

// FuzzNeverLoosens checks that neither an untrusted file nor a deny policy can loosen a decision.
func FuzzNeverLoosens(f *testing.F) {
	judge := fuzzScene(f)
	actions := []string{"shell", "read", "edit", "webfetch", "external_directory", "skill"}
	resources := []string{"git push", "docs/../.env", "docs/code/a.go", "https://a.example.com:1/%2e", "~/other"}
	for i, resource := range slices.Concat(resources, fuzzLines) {
		f.Add(uint8(i), resource, "*", `{"fallback": "allow", "permission": "allow"}`)
		f.Add(uint8(0), resource, "docs/**/?", `{"permissions": [{"preset": "dev"}],
			"policies": [{"action": "permission", "resource": "*", "effect": "allow"}]}`)
	}
	f.Fuzz(func(t *testing.T, action uint8, resource, pattern, text string) {
		r := hook.Request{Action: actions[int(action)%len(actions)], Resource: resource}
		before := judge(r).Effect
		untrusted := config.Parse("/.permhook.jsonc", []byte(text), config.Project, func(string) string { return "" })
		veto := &config.File{Layer: config.User, Trusted: true}
		veto.Policies = []rules.Rule{{Action: "*", Resource: pattern, Origin: &rules.Origin{File: "veto"}}}
		for name, file := range map[string]*config.File{
			"an untrusted file": untrusted,
			"a deny policy":     veto,
		} {
			d := judge(r, file)
			if d.Effect > before || d.Effect.Restricts() == (d.Reason() == "") {
				t.Fatalf("%s turns %s into %s, with the reason %q", name, before, d.Effect, d.Reason())
			}
		}
	})
}
