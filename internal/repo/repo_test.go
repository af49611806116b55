package repo

import (
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/git"
	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// makeFiles writes files into a new directory, and returns its real path.
func makeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	top := testdisk.Dir(t)
	for name, text := range files {
		name = path.Join(top, name)
		if err := system.MkdirAll(path.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := system.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return top
}

func TestBranch(t *testing.T) {
	id := strings.Repeat("a", 40) + "\n"
	top := makeFiles(t, map[string]string{
		"a/.git/HEAD":                          "ref: refs/heads/feat/x\r\n",
		"a/.git/worktrees/w/HEAD":              "ref: refs/heads/side\n",
		"a/w/.git":                             "gitdir: ../.git/worktrees/w\n",
		"detached/.git/HEAD":                   id,
		"rebasing/.git/HEAD":                   id,
		"rebasing/.git/rebase-merge/head-name": "refs/heads/main\n",
		"reftable/.git/HEAD":                   "ref: refs/heads/.invalid\n",
		"broken/.git":                          "gitdir: nowhere\n",
	})
	for name, want := range map[string]string{
		"a": "feat/x", "a/new/file": "feat/x", "a/w/src": "side", "detached": "", "rebasing": "main",
		"reftable": "?", "broken": "?",
	} {
		got, known := Find(new(disk.View), top+"/"+name).Branch()
		if !known {
			got = "?"
		}
		if got != want {
			t.Errorf("%s is on %q, want %q", name, got, want)
		}
	}
}

func TestRefsOfWorktree(t *testing.T) {
	top := makeFiles(t, map[string]string{
		".git/refs/heads/loose":      "a\n",
		".git/packed-refs":           "a refs/heads/packed\na refs/remotes/origin/theirs\n",
		".git/refs/remotes/up/HEAD":  "ref: refs/remotes/up/trunk\n",
		".git/worktrees/w/commondir": "../..\n",
		"w/.git":                     "gitdir: ../.git/worktrees/w\n",
	})
	r := Find(new(disk.View), top+"/w")
	for name, want := range map[string]bool{"loose": true, "packed": true, "pack": false, "theirs": false} {
		if r.HasBranch(name) != want || r.LacksBranch(name) == want {
			t.Errorf("having the branch %s should be %v", name, want)
		}
	}
	if !r.HasRemoteBranch("theirs") || r.HasRemoteBranch("loose") {
		t.Error("the remote's branches are wrong")
	}
	if got, _ := r.DefaultBranches(nil); !slices.Equal(got, []string{"trunk"}) {
		t.Errorf("the default branches are %q", got)
	}
}

func TestSettings(t *testing.T) {
	env := map[string]string{"PATH": path.Dir(need.Program(t, "git")), "GIT_CONFIG_NOSYSTEM": "1"}
	top := makeFiles(t, map[string]string{
		".gitconfig": "\uFEFF[Push]\r\n\tDefault = upstream # why\r\n[include]\r\npath = ~/more\r\n" +
			"[includeIf \"gitdir:/nowhere/\"]\npath = ~/unused\n",
		"more":          "[push] default = \"ma\"\\\ntching\n; [push]\n",
		"unused":        "[push] default = nothing\n",
		"a/.git/config": "[remote \"A.b\"]\n\tmirror\n\tpush = \"a;b\"\n[branch.Old]\nmerge=x\n",
		"b/.git/config": "[include]\npath = config",
	})
	runner := &git.Runner{Home: top, Getenv: func(name string) string { return env[name] }}
	settings := ReadSettings(runner, Find(new(disk.View), top+"/a"))
	for _, c := range []struct{ section, subsection, name, want string }{
		{"push", "", "default", "upstream matching"},
		{"remote", "A.b", "mirror", "true"},
		{"remote", "*", "push", "a;b"},
		{"remote", "a.b", "push", ""},
		{"branch", "old", "merge", "x"},
	} {
		if got := strings.Join(settings.Values(c.section, c.subsection, c.name), " "); got != c.want {
			t.Errorf("%v: got %q (%v)", c, got, settings.Err)
		}
	}
	if ReadSettings(runner, Find(new(disk.View), top+"/b")).Err == nil {
		t.Error("a file that includes itself gave no error")
	}
}
