package session

import (
	"testing"

	"permhook/internal/scene"
)

func TestAOneTimeApprovalOfGitHoldsOnOneBranch(t *testing.T) {
	for _, config := range []string{`{"permission": {"bash": "ask"}}`, `{"permissions": [{"preset": "dangerous"}]}`} {
		for _, line := range []string{"git push", "git push origin HEAD", "git reset --hard HEAD~1"} {
			for _, path := range []string{"/usr/bin:/bin", "/none"} {
				s := scene.New(t)
				s.Env["PATH"] = path
				s.Write("~/.config/permhook/config.jsonc", config)
				decideOn := func(branch string) string {
					s.SwitchTo(branch)
					return serve(s, shellCall(line)).Decision
				}
				decideOn("topic")
				approve(s, false)
				if got := decideOn("other") + " " + decideOn("topic"); got != "ask allow" {
					t.Errorf("%s with %s and the PATH %s: another branch and this one got %s", line, config, path, got)
				}
			}
		}
	}
}
