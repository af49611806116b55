package state

import (
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func fullEntry() *Entry {
	return &Entry{
		Time: time.Now().UTC().Truncate(time.Millisecond), Host: "codex", Session: "s", Project: "/p", Agent: "build",
		Mode: "default", Tool: "Bash", Decision: "ask", Held: true, Unattended: true,
		Rule: `ask shell "*"`, Source: "/c:1", ByRules: "pass", ID: "0123abcd",
		Version: "1.2.3", RulesHash: "0123456789abcdef", Observed: true,
		Checks: []Check{
			{"shell", "a\n\x1b\"é", "ask", "/c:1", []string{"git.push", "publish"}}, {"read", "/p/a", "pass", "", nil},
		},
		MoreChecks: 3,
		Requests: []Request{
			{"shell", `echo '{"v":1}' && b`, "powershell", true, true, true, true,
				&Search{"a|b", true, []string{"*.go"}, true, true}},
		},
		StartDir: "/p/s", Dir: "/p/d", OwnDirs: []OwnDir{{"/o"}}, Instructions: []string{"/r"},
		Provider: "openai", Server: "srv", ServerAliases: []string{"srv-a", "srv-b"},
		Arguments: `{"v":1}`, ArgumentNames: []string{"v"},
		Abridged: true, Cut: true, Masked: true, Conditional: true,
		Event: "output", Secrets: []string{"API_KEY", "TOKEN"}, Withheld: "masking failed",
	}
}

func readAll(s *Store) []*Entry {
	j := s.Journal()
	defer j.Close()
	return j.ReadOn()
}

// tools reads on in the journal, and returns the entries' tools.
func tools(j *Journal) string {
	var names []string
	for _, e := range j.ReadOn() {
		names = append(names, e.Tool)
	}
	return strings.Join(names, " ")
}

// padJournal brings the journal to a size with one line that holds no record.
func padJournal(t testing.TB, s *Store, size int) {
	t.Helper()
	must(t, system.MkdirAll(s.dir, 0o700))
	appendText(t, s.journalPath(), strings.Repeat(" ", size-len(readOrEmpty(s.journalPath()))-1)+"\n")
}

func TestEntryKeepsEveryField(t *testing.T) {
	s, want := newStore(t), fullEntry()
	for field, value := range reflect.ValueOf(*want).Fields() {
		if value.IsZero() {
			t.Errorf("fullEntry leaves %s empty", field.Name)
		}
	}
	must(t, s.Log(want))
	if got := readAll(s); len(got) != 1 || !reflect.DeepEqual(got[0], want) {
		t.Errorf("read %+v, want %+v", got, want)
	}
}

func TestDamagedLineCostsOnlyItself(t *testing.T) {
	s := newStore(t)
	must(t, s.Log(&Entry{Tool: "first"}))
	for _, damage := range []string{
		"\x00\x00\n", `{"v":1,"tool":7}` + "\n", `{"v":2,"tool":"x"}` + "\n", `{"v":1,"tool":"cu`,
	} {
		appendText(t, s.journalPath(), damage)
		must(t, s.Log(&Entry{Tool: "next"}))
	}
	j := s.Journal()
	defer j.Close()
	if got := tools(j); got != "first next next next next" || j.Skipped != 3 || j.Err != nil {
		t.Errorf("read %q, skipped %d, error %v", got, j.Skipped, j.Err)
	}
}

func TestJournalAsAnEditorSavesIt(t *testing.T) {
	s := newStore(t)
	padJournal(t, s, 10)
	appendText(t, s.journalPath(), "\uFEFF"+`{"v":1,"tool":"first"}`+"\r\n\r\n")
	appendText(t, s.journalPath(), `{"v":1,"tool":"a"}`+"\r"+`{"v":1,"tool":"b"}`+"\r"+`{"v":1,"tool":"last"}`)
	j := s.Journal()
	defer j.Close()
	if got := tools(j); got != "first a b last" || j.Skipped != 0 {
		t.Errorf("read %q, skipped %d", got, j.Skipped)
	}
}

func TestParallelWritersLoseNothingAcrossARotation(t *testing.T) {
	home := testdisk.Dir(t)
	s := openIn(home)
	padJournal(t, s, journalSize-20000)
	inParallel(home, func(i int, s *Store) {
		for n := range 10 {
			if err := s.Log(&Entry{Tool: strconv.Itoa(10*i + n)}); err != nil {
				t.Error(err)
			}
		}
	})
	seen := map[string]bool{}
	for _, e := range readAll(s) {
		seen[e.Tool] = true
	}
	if _, err := system.Stat(s.olderJournalPath()); len(seen) != 640 || err != nil {
		t.Errorf("%d entries, want 640; older journal: %v", len(seen), err)
	}
}

func TestJournalIsFollowedAndBounded(t *testing.T) {
	s := newStore(t)
	j := s.Journal()
	defer j.Close()
	for _, round := range []string{"a", "b", "c"} {
		padJournal(t, s, journalSize)
		if got := tools(j); got != "" {
			t.Errorf("read %q again", got)
		}
		must(t, s.Log(&Entry{Tool: round + "1"}))
		appendText(t, s.journalPath(), `{"v":1,"tool":`)
		got := tools(j)
		appendText(t, s.journalPath(), `"`+round+`2"}`+"\n")
		got += " " + tools(j)
		if got != round+"1 "+round+"2" {
			t.Errorf("followed %q", got)
		}
	}
	fresh := s.Journal()
	defer fresh.Close()
	if got := tools(fresh); got != "b2 c1 c2" {
		t.Errorf("two files hold %q", got)
	}
}
