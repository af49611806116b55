package state

import (
	"slices"
	"testing"
)

func grantsOf(approvals []Approval) []Grant {
	var grants []Grant
	for _, a := range approvals {
		grants = append(grants, a.Grant)
	}
	return grants
}

func TestSaveAndRevoke(t *testing.T) {
	s := newStore(t)
	push := Grant{Action: "shell", Resource: "git push *"}
	remove := Grant{Action: "shell", Resource: "rm \"a\n\" *.o {\"v\":", Exact: true}
	_, err := s.Save("/p", []Grant{push})
	must(t, err)
	appendText(t, s.savedPath("/p"), `{"v":1,"action":"shell","resource":"*`)
	saved, err := s.Save("/p", []Grant{push, remove})
	must(t, err)

	if got := grantsOf(s.Saved("/p")); !slices.Equal(got, []Grant{push, remove}) {
		t.Fatalf("saved %v", got)
	}
	if saved[0].Line != 1 || saved[1].Line != 3 {
		t.Errorf("lines %d and %d, want 1 and 3", saved[0].Line, saved[1].Line)
	}
	if got := s.Saved("/q"); got != nil {
		t.Errorf("another project has %v", got)
	}
	must(t, s.Revoke(saved[0]))
	if got := grantsOf(s.AllSaved()); !slices.Equal(got, []Grant{remove}) {
		t.Errorf("after revoking: %v", got)
	}
}
