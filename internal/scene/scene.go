// Package scene builds a scratch home and project for tests.
package scene

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A Scene is a scratch home with a git repository in it. Its paths have the inner form that package system describes.
type Scene struct {
	testing.TB
	Home, Project string
	// Env is the environment of the hook.
	Env     map[string]string
	Options engine.Options
}

// New makes a scene, which goes when the test ends.
func New(tb testing.TB) *Scene {
	top := testdisk.Dir(tb)
	return NewAt(tb, top+"/home", top)
}

// NewAt makes a scene in a given home, which the caller removes. System-wide files go below top.
func NewAt(tb testing.TB, home, top string) *Scene {
	s := &Scene{TB: tb, Home: home, Project: home + "/project"}
	s.Env = map[string]string{
		system.HomeVariable: system.Native(s.Home), "PATH": "/usr/bin:/bin", "CLAUDE_PROJECT_DIR": system.Native(s.Project),
	}
	machine := places.Machine{Home: s.Home, System: top, Getenv: func(name string) string { return s.Env[name] }}
	s.Options = engine.Options{Machine: machine, Store: state.Open(machine)}
	s.Check(system.MkdirAll(s.Project+"/.git", 0o700))
	return s
}

// Check ends the test on an error.
func (s *Scene) Check(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

// Fill puts the scene's directories in place of {home} and {project}.
func (s *Scene) Fill(text string) string {
	return strings.NewReplacer("{home}", s.Home, "{project}", s.Project).Replace(text)
}

// Path returns where a name is: in the project, unless it is absolute or starts with "~/". Its directory is made.
func (s *Scene) Path(name string) string {
	name = system.Inner(name)
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = path.Join(s.Home, rest)
	} else if !path.IsAbs(name) {
		name = path.Join(s.Project, name)
	}
	s.Check(system.MkdirAll(path.Dir(name), 0o700))
	return name
}

// Write makes a file at the [Scene.Path] of a name.
func (s *Scene) Write(name, text string) {
	s.Check(system.WriteFile(s.Path(name), []byte(text), 0o600))
}

// Config writes a config that is given as an object, or as a string that holds the file's exact text.
func (s *Scene) Config(name string, content json.RawMessage) {
	text := string(content)
	if strings.HasPrefix(text, `"`) {
		s.Check(json.Unmarshal(content, &text))
	}
	if content != nil {
		s.Write(name, text)
	}
}

// SwitchTo sets the project's branch.
func (s *Scene) SwitchTo(branch string) { s.Write(".git/HEAD", "ref: refs/heads/"+branch+"\n") }

// AddWorktree gives the project a worktree on the branch "side", at a path from the home.
func (s *Scene) AddWorktree(fromHome string) {
	listed, top := s.Project+"/.git/worktrees/w", path.Join(s.Home, fromHome)
	s.Write(listed+"/gitdir", top+"/.git\n")
	s.Write(listed+"/commondir", "../..\n")
	s.Write(listed+"/HEAD", "ref: refs/heads/side\n")
	s.Write(top+"/.git", "gitdir: "+listed+"\n")
}

// Trust trusts the project's files as they are now.
func (s *Scene) Trust() {
	for _, file := range engine.Load(s.Options, s.Project, s.Project).Config.Files {
		s.Check(s.Options.Store.Trust(file.Path, file.Hash()))
	}
}

// Judge decides requests that are made in the project.
func (s *Scene) Judge(requests ...hook.Request) *engine.Decision {
	call := &hook.Call{
		Host:     hook.Claude,
		StartDir: s.Project,
		Dir:      s.Project,
		Agent:    "build",
		Provider: "anthropic",
		Requests: requests,
	}
	return engine.Load(s.Options, s.Project, s.Project).Judge(call)
}

// EachLine runs a subtest for each line of a JSON Lines file, named by its id.
func EachLine(t *testing.T, file string, test func(t *testing.T, line string)) {
	data, err := system.ReadFile(file)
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
