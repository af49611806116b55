package engine_test

import (
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/scene"
	"permhook/rules"
)

func TestLineForAnyShell(t *testing.T) {
	s := scene.New(t)
	s.Write("src/a.go", "")
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [
		{"action": "shell", "resource": "*", "effect": "deny"},
		{"preset": "read-only"}, {"preset": "dangerous"},
		{"action": "shell", "resource": "git push *", "effect": "deny"}]}`)
	for _, c := range []struct {
		line string
		want rules.Effect
		says string
	}{
		{`Get-Content src\a.go | Select-Object -First 3`, rules.Allow, ""},
		{`git status; git diff 2>$null`, rules.Allow, ""},
		{`$n = 3; Get-Content src\a.go -Head $n`, rules.Allow, ""}, // in Bash the assignment only fails
		{`echo 'a & git status & echo '`, rules.Allow, ""},
		{`echo 'a > src\a.go '`, rules.Pass, ""},
		{`echo 'a & calc & echo '`, rules.Ask, "to cmd"},
		{`echo 'a & git push & echo '`, rules.Deny, "to cmd"},
		{"echo \"`git push` \"", rules.Deny, "to Bash"},
		{`echo "a\"; git push; echo \"b"`, rules.Deny, ""},
	} {
		d := s.Judge(hook.Request{Action: rules.Shell, Resource: c.line, Shell: hook.AnyShell, Unparsed: true})
		if d.Effect != c.want || !strings.Contains(d.Reason(), c.says) {
			t.Errorf("%s: got %s, want %s %s\n%s", c.line, d.Effect, c.want, c.says, d.Reason())
		}
	}
}
