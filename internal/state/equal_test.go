package state

import (
	"strings"
	"testing"
	"time"
)

func TestLimitedApprovalIsReadByItsFields(t *testing.T) {
	limits := &Limits{Risks: []string{"git.push"}, Dir: "/a"}
	a := Approval{Time: time.Now(), Project: "/p", Grant: Grant{Action: "shell", Resource: "x *", Limits: limits}}
	a.ID = a.newID()
	line := a.line()
	const fields = `"risks":["git.push"],"dir":"/a"`
	for text, want := range map[string]bool{
		line: true,
		strings.Replace(line, fields, `"dir": "\/a", "risks": [ "git.push" ]`, 1): true,
		"{" + line[len(`{"v":1,`):len(line)-2] + `,"v":1}`:                        true,
		strings.Replace(line, fields, fields+`,"newer":"x"`, 1):                   false,
		strings.Replace(line, fields, fields+`,"dir":"/b"`, 1):                    false,
		strings.Replace(line, fields, `"risks":["git.push"]`, 1):                  false,
	} {
		if got := isReadWhole(text, limitedApprovals); got != want {
			t.Errorf("%s: read is %v, want %v", text, got, want)
		}
	}
}
