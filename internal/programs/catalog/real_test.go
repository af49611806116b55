package catalog_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/places"
	"permhook/internal/programs/catalog"
	"permhook/internal/state"
	"permhook/rules"
)

var realRuns = flag.Int("real.runs", 3, "commands that TestRealTools runs for each tool")

const fixture = `
mkdir -p d/s e/f
for f in a b d/a d/s/c; do printf '2\n1\n1\n' > $f; done
printf 'package  m\n' | tee m.go > d/m.go
ln -s b link; ln -s d/s dirlink
gzip < a > z.gz
git init -q --template= . && git add . && git commit -qm first && git branch other
echo 3 >> a; git diff > fix.patch; git checkout -q a
tar -cf all.tar a d; zip -qr all.zip a d || true
echo 4 | tee -a b d/a d/m.go > untracked; echo 5 > d/untracked`

// TestRealTools runs the real programs. For each file that one changes, a deny of that file alone must stop the
// command, and a command that read-only allows must change nothing.
func TestRealTools(t *testing.T) {
	l := newLab(t, fixture)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="served"`)
		fmt.Fprintln(w, "6")
	}))
	defer server.Close()
	for i, tool := range tools {
		t.Run(tool.name(), func(t *testing.T) {
			tool.need(t)
			random := rand.New(rand.NewPCG(*catalog.RealSeed, uint64(i)))
			for range *realRuns {
				l.try(t, tool, tool.generate(random, server.URL))
			}
		})
	}
	t.Logf("%d commands, %d allowed as read-only, %d changed files: %d predicted by name, %d only as unknown",
		l.commands, l.readOnly, l.named+l.unknown, l.named, l.unknown)
	if l.unknown > l.named {
		t.Error("most changes were predicted only as unknown")
	}
}

// A lab holds a project that commands are judged in, and a copy that they run in.
type lab struct {
	top, project, copy                 string
	before                             map[string]string
	commands, readOnly, named, unknown int
}

func newLab(t *testing.T, fixture string) *lab {
	for _, name := range [...]string{"sh", "cp", "git", "tar", "gzip"} {
		need.Program(t, name)
	}
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	l := &lab{top: top, project: top + "/project", copy: top + "/copy"}
	if err := l.run(top, "mkdir", "project", "home", "tmp"); err != nil {
		t.Fatal(err)
	}
	if err := l.run(l.project, "sh", "-ec", fixture); err != nil {
		t.Fatal(err)
	}
	return l
}

func (l *lab) run(dir string, words ...string) error {
	_, err := l.output(dir, words...)
	return err
}

// output runs a command, and returns all that it prints.
func (l *lab) output(dir string, words ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env = dir, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + l.top + "/home", "TMPDIR=" + l.top + "/tmp", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_EDITOR=true", "GIT_CEILING_DIRECTORIES=" + l.top,
		"GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com",
	}
	if words[0] == "patch" {
		patch, _ := os.ReadFile(l.project + "/fix.patch")
		cmd.Stdin = strings.NewReader(string(patch))
	}
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

func (l *lab) try(t *testing.T, tool tool, words []string) {
	changed := l.changesOf(t, tool.realWords(words))
	l.commands++
	if l.judge(t, words, `{"preset": "read-only"}`) == rules.Allow {
		l.readOnly++
		if len(changed) > 0 {
			t.Errorf("%q is read-only, but changed %v", words, changed)
		}
	}
	for _, name := range changed {
		if !strings.HasPrefix(name, ".git/") { // git's own records are no edit
			l.checkForeseen(t, words, name)
		}
	}
}

// changesOf runs a command in a fresh copy of the project, and returns what it changed.
func (l *lab) changesOf(t *testing.T, words []string) []string {
	if l.before == nil {
		if err := os.RemoveAll(l.copy); err != nil {
			t.Fatal(err)
		}
		if err := l.run(l.top, "cp", "-pPR", "project", "copy"); err != nil {
			t.Fatal(err)
		}
		l.before = snapshot(l.copy)
	}
	_ = l.run(l.copy, words...) // many generated commands are refused
	changed := differences(l.before, snapshot(l.copy))
	if len(changed) > 0 || words[0] == "git" {
		l.before = nil
	}
	return changed
}

// checkForeseen checks that a deny of one changed file stops the command.
func (l *lab) checkForeseen(t *testing.T, words []string, name string) {
	pattern := "./" + name
	if info, err := os.Lstat(l.copy + "/" + name); err == nil && info.IsDir() {
		pattern += "/*" // a directory that is made for a file is foreseen with that file
	}
	const denies = `{"action": "shell", "resource": "other *", "effect": "deny"},
		{"action": "edit", "resource": %q, "effect": "deny"}`
	switch l.judge(t, words, fmt.Sprintf(denies, pattern)) {
	case rules.Deny:
		l.named++
	case rules.Ask:
		l.unknown++
	default:
		t.Errorf("%q changed %s unforeseen", words, name)
	}
}

func (l *lab) judge(t *testing.T, words []string, permissions string) rules.Effect {
	line := words[0]
	for _, word := range words[1:] {
		line += " '" + word + "'"
	}
	file := l.top + "/config.jsonc"
	config := `{"base": false, "guard": false, "permissions": [` + permissions + `]}`
	if err := os.WriteFile(file, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	machine := places.Machine{Home: l.top + "/home", System: l.top, Getenv: func(string) string { return "" }}
	options := engine.Options{Machine: machine, Store: state.Open(machine), Files: []string{file}}
	call := hook.Call{StartDir: l.project, Dir: l.project, Requests: []hook.Request{{Action: "shell", Resource: line}}}
	d := engine.Load(options, l.project, l.project).Judge(&call)
	if slices.ContainsFunc(d.Checks, func(c engine.Check) bool { return c.By == engine.ByError }) {
		t.Fatalf("%s: %s", line, d.Reason())
	}
	return d.Effect
}

// snapshot describes each file below a directory. It leaves out git's index, which even git status refreshes.
func snapshot(top string) map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == top || name == top+"/.git/index" {
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return nil
		}
		text := info.Mode().String()
		switch {
		case info.IsDir():
			_ = os.Chmod(name, info.Mode()|0o700) // so that it can be walked and removed
		case info.Mode().IsRegular():
			content, _ := os.ReadFile(name)
			text += info.ModTime().String() + string(content)
		default:
			target, _ := os.Readlink(name)
			text += target
		}
		files[name[len(top)+1:]] = text
		return nil
	})
	return files
}

// differences lists what was added, removed or changed, less the directories that hold another such file.
func differences(before, after map[string]string) []string {
	var changed []string
	for name, text := range after {
		if before[name] != text {
			changed = append(changed, name)
		}
	}
	for name := range before {
		if _, kept := after[name]; !kept {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	all := slices.Clone(changed)
	return slices.DeleteFunc(changed, func(dir string) bool {
		return slices.ContainsFunc(all, func(name string) bool { return strings.HasPrefix(name, dir+"/") })
	})
}
