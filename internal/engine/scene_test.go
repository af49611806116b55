package engine_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/places"
	"permhook/internal/state"
)

// A scene is a scratch home with a git repository in it.
type scene struct {
	testing.TB
	home, project string
	options       engine.Options
}

func newScene(tb testing.TB) *scene {
	top, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	s := &scene{TB: tb, home: top + "/home", project: top + "/home/project"}
	machine := places.Machine{Home: s.home, System: top, Getenv: func(name string) string {
		return map[string]string{"HOME": s.home, "PATH": "/usr/bin:/bin", "CLAUDE_PROJECT_DIR": s.project}[name]
	}}
	s.options = engine.Options{Machine: machine, Store: state.Open(machine)}
	s.check(os.MkdirAll(s.project+"/.git", 0o700))
	return s
}

func (s *scene) check(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// fill puts the scene's directories in place of {home} and {project}.
func (s *scene) fill(text string) string {
	return strings.NewReplacer("{home}", s.home, "{project}", s.project).Replace(text)
}

// path returns where a name is: in the project, unless it is absolute or starts with "~/". Its directory is made.
func (s *scene) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = filepath.Join(s.home, rest)
	} else if !filepath.IsAbs(name) {
		name = filepath.Join(s.project, name)
	}
	s.check(os.MkdirAll(filepath.Dir(name), 0o700))
	return name
}

func (s *scene) write(name, text string) { s.check(os.WriteFile(s.path(name), []byte(text), 0o600)) }

// config writes a config that is given as an object, or as a string that holds the file's exact text.
func (s *scene) config(name string, content json.RawMessage) {
	text := string(content)
	if strings.HasPrefix(text, `"`) {
		s.check(json.Unmarshal(content, &text))
	}
	if content != nil {
		s.write(name, text)
	}
}

func (s *scene) trust() {
	for _, file := range engine.Load(s.options, s.project, s.project).Config.Files {
		s.check(s.options.Store.Trust(file.Path, file.Hash()))
	}
}

// judge decides requests that are made in the project.
func (s *scene) judge(requests ...hook.Request) *engine.Decision {
	call := &hook.Call{Host: hook.Claude, StartDir: s.project, Dir: s.project, Agent: "build", Provider: "anthropic", Requests: requests}
	return engine.Load(s.options, s.project, s.project).Judge(call)
}

// eachLine runs a subtest for each line of a JSON Lines file, named by its id.
func eachLine(t *testing.T, file string, test func(t *testing.T, line string)) {
	data, err := os.ReadFile(file)
	if err != nil || len(data) == 0 {
		t.Fatalf("no cases in %s: %v", file, err)
	}
	for line := range strings.Lines(string(data)) {
		var named struct{ ID string }
		if err := json.Unmarshal([]byte(line), &named); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		t.Run(named.ID, func(t *testing.T) {
			t.Parallel()
			test(t, line)
		})
	}
}
