package engine_test

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/programs"
	"permhook/internal/scene"
	"permhook/internal/session"
	"permhook/internal/setup"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A testCase is one line of a file in testdata/cases, in the format that testdata/README.md gives.
type testCase struct {
	ID, Why                string
	User, Project, Managed json.RawMessage
	Trusted, Starter       bool
	Many, Padding          map[string]int
	Branch, Worktree       string
	Env                    map[string]string
	Files                  []string
	Texts, Committed       map[string]string
	Conflicts              []string
	Sizes                  map[string]int64
	Links                  map[string]string
	Cwd, Agent, Mode, Tool string
	Host                   hook.Host
	Input                  json.RawMessage
	Want, WantOnBSD        []string
	WantOnWindows          []string
	Unix, NotWine          string
	Says, SaysNot          string
}

const manyFiles = "it takes minutes to make thousands of files"

var defaultFiles = []string{
	"README.md",
	"src/a.go",
	"docs/a.md",
	"docs/guide/b.md",
	".env",
	".env.example",
	"~/other/a.txt",
}

func TestCases(t *testing.T) { eachCase(t, playCase) }

// eachCase runs a subtest for each case that is meant for this system.
func eachCase(t *testing.T, test func(t *testing.T, line string)) {
	files, _ := filepath.Glob("../../testdata/cases/*.jsonl")
	if len(files) == 0 {
		t.Fatal("no case files")
	}
	for _, file := range files {
		if name := filepath.Base(file); system.IsWindows || !strings.HasPrefix(name, "windows") {
			t.Run(name, func(t *testing.T) { scene.EachLine(t, file, test) })
		}
	}
}

func TestCaseLayout(t *testing.T) {
	s := scene.New(t)
	c := testCase{
		Branch:    "topic",
		Committed: map[string]string{"kept": "a", "changed": "a", "merged": "a"},
		Conflicts: []string{"merged"},
		Files:     []string{"grown"},
		Texts:     map[string]string{"changed": "b", "padded": "c"},
		Padding:   map[string]int{"padded": 2},
		Sizes:     map[string]int64{"grown": 3},
	}
	c.layOutRepository(s)
	c.layOutFiles(s)
	const status = "## topic\n M changed\nUU merged\n?? grown\n?? padded\n"
	if got := s.Git("status", "--short", "--branch"); got != status {
		t.Errorf("got the status %q, want %q", got, status)
	}
	for name, want := range map[string]string{"padded": "c\n\n", "grown": "\x00\x00\x00"} {
		if got, err := system.ReadFile(s.Path(name)); string(got) != want {
			t.Errorf("%s holds %q, want %q: %v", name, got, want, err)
		}
	}
}

func playCase(t *testing.T, line string) {
	if isInSample := crc32.ChecksumIEEE([]byte(line))%8 == 0; !isInSample && !isForWindows(t) {
		need.Time(t)
	}
	playIn(scene.New(t), line)
}

// isForWindows reports whether a test plays a case that was written for Windows alone.
func isForWindows(tb testing.TB) bool {
	test, file, _ := strings.Cut(tb.Name(), "/")
	return strings.HasPrefix(file, "windows") || test == "TestCasesInTheProfile"
}

func playIn(s *scene.Scene, line string) {
	c := layOut(s, line)
	call := c.call(s)
	got, reason := answerTo(s, &call)
	// A case writes the paths in a reason with slashes.
	shown := reason + "\n" + filepath.ToSlash(reason)
	saysTooMuch := c.SaysNot != "" && strings.Contains(shown, c.SaysNot)
	if !slices.Contains(c.Want, got) || !strings.Contains(shown, c.Says) || saysTooMuch {
		s.Errorf("%s %s: got %s, want %v %s\n%s", c.Tool, c.Input, got, c.Want, c.Says, reason)
	}
	if system.IsWindows && strings.Contains(reason, "/c/") && !strings.Contains(strings.ToLower(line), "/c/") {
		s.Errorf("the reason has a path in the inner form: %s", reason)
	}
}

// answerTo returns what Claude Code is told. Another host may have no word for an outcome, so it gets the decision.
func answerTo(s *scene.Scene, call *hook.Call) (outcome, reason string) {
	if call.Host != hook.Claude {
		d := engine.Load(s.Options, call.StartDir, call.Dir).Judge(call)
		return d.Effect.String(), d.Reason()
	}
	var answer struct {
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	if written := call.Answer(session.Serve(s.Options, call)).Stdout; len(written) > 0 {
		s.Check(json.Unmarshal(written, &answer))
	}
	return cmp.Or(answer.HookSpecificOutput.PermissionDecision, "pass"), answer.HookSpecificOutput.PermissionDecisionReason
}

// layOut reads a case and makes its files.
func layOut(s *scene.Scene, line string) *testCase {
	useUnixPlaces(s)
	c := new(testCase)
	decoder := json.NewDecoder(strings.NewReader(fillCase(s, line)))
	decoder.DisallowUnknownFields() // a case with a misspelt key would check something else
	s.Check(decoder.Decode(c))
	c.skipIfUnfit(s)
	if c.WantOnBSD != nil && programs.BSDSystem {
		c.Want = c.WantOnBSD
	}
	if c.WantOnWindows != nil && system.IsWindows {
		c.Want, c.Says = c.WantOnWindows, ""
	}
	c.layOutRepository(s)
	c.layOutFiles(s)
	c.layOutConfig(s)
	c.fillShortNames(s)
	return c
}

// skipIfUnfit skips a case that this system cannot judge.
func (c *testCase) skipIfUnfit(tb testing.TB) {
	if c.Unix != "" {
		need.Unix(tb, c.Unix)
	}
	if c.NotWine != "" {
		need.NotWine(tb, c.NotWine)
	}
	if c.Many != nil {
		need.NotWine(tb, manyFiles)
	}
	if isForWindows(tb) {
		return
	}
	if c.Links != nil {
		need.VisibleLinks(tb)
	}
	if !slices.Contains(c.Want, "deny") {
		need.GitToJudge(tb, string(c.Input))
	}
}

func (c *testCase) layOutRepository(s *scene.Scene) {
	if branch := cmp.Or(c.Branch, "work"); c.Committed == nil {
		s.SwitchTo(branch)
	} else {
		s.InitRepository(branch)
		s.Commit(c.Committed)
	}
	if c.Conflicts != nil {
		s.StartConflict(c.Conflicts)
	}
}

func (c *testCase) layOutFiles(s *scene.Scene) {
	files := c.Files
	if files == nil && c.Committed == nil {
		files = defaultFiles
	}
	texts := make(map[string]string)
	for _, name := range files {
		texts[name] = ""
	}
	maps.Copy(texts, c.Texts)
	for name, text := range texts {
		s.Write(name, text+strings.Repeat("\n", c.Padding[name]))
	}
	for name, size := range c.Sizes {
		s.Check(os.Truncate(system.Native(s.Path(name)), size))
	}
	for name, target := range c.Links {
		s.Check(testdisk.Symlink(target, s.Path(name)))
	}
	for dir, count := range c.Many {
		dir = path.Dir(s.Path(dir + "/file"))
		for n := range count {
			s.Check(system.WriteFile(dir+"/f"+strconv.Itoa(n)+".js", nil, 0o600))
		}
	}
	if c.Worktree != "" {
		s.AddWorktree(c.Worktree)
	}
}

func (c *testCase) layOutConfig(s *scene.Scene) {
	maps.Copy(s.Env, c.Env)
	if c.Starter {
		_, _, err := (&setup.Site{Machine: s.Options.Machine}).Init(setup.User, setup.Additions{})
		s.Check(err)
	}
	s.Config("~/.config/permhook/config.jsonc", c.User)
	s.Config(".permhook.jsonc", c.Project)
	s.Config(s.Options.Machine.ManagedDir()+"/config.jsonc", c.Managed)
	if c.Trusted {
		s.Trust()
	}
}

// call makes the case's call in the form that Claude Code and Codex share.
func (c *testCase) call(s *scene.Scene) hook.Call {
	dir := path.Dir(s.Path(path.Join(c.Cwd, "file")))
	transcript := system.Native(s.Home + "/.claude/projects/p/s1.jsonl")
	payload, err := json.Marshal(struct {
		Session    string          `json:"session_id"`
		Transcript string          `json:"transcript_path"`
		Cwd        string          `json:"cwd"`
		Mode       string          `json:"permission_mode"`
		Event      string          `json:"hook_event_name"`
		Agent      string          `json:"agent_type,omitempty"`
		Tool       string          `json:"tool_name"`
		Input      json.RawMessage `json:"tool_input"`
	}{"s1", transcript, system.Native(dir), cmp.Or(c.Mode, "default"), "PreToolUse", c.Agent, c.Tool, c.Input})
	s.Check(err)
	options := hook.Options{Host: c.Host, Dir: dir, Home: s.Home, Getenv: s.Options.Machine.Getenv}
	call, err := hook.Parse(payload, options)
	s.Check(err)
	return call
}
