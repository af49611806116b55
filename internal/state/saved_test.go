package state

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/internal/system"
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
	appendText(t, s.path(plainApprovals, KeyOf("/p")), `{"v":1,"action":"shell","resource":"*`)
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

func limitedGrant() Grant {
	return Grant{Action: "shell", Resource: "rm -r \"é<\"", Exact: true, Limits: &Limits{
		Risks: []string{"files.delete"}, Dir: "/p/d", Repository: "/q", Inside: "npm run clean",
		Shell: "powershell", Condition: "mode is a",
		Files:   []Fingerprint{{"package.json", "1"}},
		Targets: []Fingerprint{{Name: "database", Key: "k"}}, Change: "remove",
		Arguments: []Fingerprint{{"owner", "2"}},
	}}
}

func TestLimitsAreKept(t *testing.T) {
	s, want := newStore(t), limitedGrant()
	for field, value := range reflect.ValueOf(*want.Limits).Fields() {
		if value.IsZero() {
			t.Errorf("limitedGrant leaves %s empty", field.Name)
		}
	}
	noRisk := Grant{Action: "shell", Resource: "git push *", Limits: &Limits{}}
	_, err := s.Save("/p", []Grant{want, noRisk, want})
	must(t, err)
	if got := grantsOf(s.Saved("/p")); !reflect.DeepEqual(got, []Grant{want, noRisk}) {
		t.Errorf("saved %+v", got)
	}
}

func TestApprovalsEnd(t *testing.T) {
	s := newStore(t)
	grants := []Grant{{Action: "edit", Resource: "/p/docs/*"}}
	save := func(duration Duration) {
		_, err := s.SaveFor("/p", grants, duration)
		must(t, err)
	}
	expect := func(when string, want int) {
		if got := len(s.Saved("/p")); got != want {
			t.Errorf("%s: %d approvals, want %d", when, got, want)
		}
	}
	save(Duration{SessionKey: KeyOf("s"), Session: "s"})
	save(Duration{Until: s.now().Add(time.Minute)})
	save(Duration{Until: s.now().Add(time.Hour)})
	expect("once renewed", 2)
	advance(s, -time.Hour)
	expect("with the clock set back", 1)
	advance(s, time.Hour+59*time.Minute)
	expect("just before the end", 2)
	advance(s, time.Minute)
	expect("at the end", 1)
	advance(s, sessionLife)
	expect("long after the session", 0)
	s.prune()
	if left := s.files(limitedApprovals); left != nil {
		t.Errorf("pruning left %v", left)
	}
}

func TestDamagedLimitGrantsNothing(t *testing.T) {
	s := newStore(t)
	duration := Duration{Until: s.now().Add(time.Hour), SessionKey: KeyOf("s"), Session: "s"}
	saved, err := s.SaveFor("/p", []Grant{limitedGrant()}, duration)
	must(t, err)
	sound := readOrEmpty(saved[0].File)
	for _, damage := range [][2]string{
		{`"until":"`, `"until":"x`}, {`"until"`, `"Until"`}, {`"session_key"`, `"session"`}, {`"limits"`, `"limit"`},
		{`"dir":"/p/d"`, `"dir":7`}, {`"dir"`, `"branch":"main","dir"`}, {`"dir":"/p/d",`, ""},
		{`"files.delete"`, `"*"`}, {`"limits":{`, `"limits":{},"x":{`},
	} {
		must(t, system.WriteFile(saved[0].File, []byte(strings.Replace(sound, damage[0], damage[1], 1)), 0o600))
		if got := s.Saved("/p"); got != nil {
			t.Errorf("with %s: %+v", damage[1], got)
		}
		if got := s.UnreadApprovals(); !slices.Equal(got, []string{saved[0].File + ":1"}) {
			t.Errorf("with %s, the unread lines are %v", damage[1], got)
		}
	}
	must(t, system.WriteFile(saved[0].File, []byte("\uFEFF"+strings.ReplaceAll(sound, "\n", "\r\n")), 0o600))
	if got := s.Saved("/p"); !reflect.DeepEqual(got, saved) {
		t.Errorf("with a BOM and CRLF: %+v", got)
	}
}

func TestLimitsSurviveAnAsk(t *testing.T) {
	s := newStore(t)
	want := limitedGrant()
	must(t, s.Raise(&Ask{Entry: Entry{Time: s.now()}, Subject: subject("s", "c"), Always: []Grant{want}}))
	asks := s.Pending()
	if len(asks) != 1 || len(asks[0].Always) != 1 || !asks[0].Always[0].Equal(want) || asks[0].OnceOnly != "" {
		t.Errorf("pending: %+v", asks)
	}
}

func TestApprovalsWithLimitsOrAnEndAreStoredApart(t *testing.T) {
	s := newStore(t)
	_, err := s.SaveFor("/p", []Grant{limitedGrant()}, Duration{})
	must(t, err)
	for _, duration := range []Duration{{SessionKey: KeyOf("s"), Session: "s"}, {Until: s.now().Add(time.Hour)}} {
		_, err = s.SaveFor("/p", []Grant{{Action: "edit", Resource: "/p/*"}}, duration)
		must(t, err)
	}
	if unchecked := s.files(plainApprovals); unchecked != nil {
		t.Errorf("they are stored in %v, where no id is checked", unchecked)
	}
}
