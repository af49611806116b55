package undo

import (
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"permhook/internal/git"
	"permhook/internal/loss"
	"permhook/internal/need"
)

func newRepository(t *testing.T) (*world, git.Repository) {
	w := newWorld(t)
	w.write("a", "committed")
	w.run("init", "-q", "-b", "main")
	w.run("add", ".")
	w.run("commit", "-qm", "first")
	return w, git.Repository{Top: w.project, GitDir: w.path(".git")}
}

// run runs git as the user would.
func (w *world) run(args ...string) string {
	w.tb.Helper()
	cmd := exec.Command(need.Program(w.tb, "git"), append([]string{"-c", "user.name=t", "-c", "user.email=t"}, args...)...)
	cmd.Dir, cmd.Env = w.project, []string{"HOME=" + path.Dir(w.project), "PATH=" + os.Getenv("PATH")}
	output, err := cmd.CombinedOutput()
	if err != nil {
		w.tb.Fatalf("git %q: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (w *world) wantOutput(want string, args ...string) {
	w.tb.Helper()
	if got := w.run(args...); got != want {
		w.tb.Errorf("git %q prints %q, want %q", args, got, want)
	}
}

func (w *world) keepLoss(part loss.Part) *Copy {
	r := w.request()
	r.Git = RequestFor(&loss.Loss{Parts: []*loss.Part{&part}}).Git
	return w.keep(r)
}

func TestStagedContent(t *testing.T) {
	w, repo := newRepository(t)
	var part loss.Part
	names := []string{"a", "dir/*, \"odd\"\n"}
	for _, name := range names {
		w.write(name, "staged\r\n"+name+".")
		w.run("add", ".")
		blob := w.run("rev-parse", ":"+name)
		part.Staged = append(part.Staged, loss.Staged{Repo: repo, Path: name, Mode: "100755", Blob: blob})
	}
	c := w.keepLoss(part)
	w.run("reset", "--hard")
	w.run("gc", "-q", "--prune=now")
	w.write("a", "staged later")
	w.run("add", "a")
	replaced, err := w.Find(w.restore(c, 0).Replaced)
	check(t, err)
	for _, name := range names {
		w.wantOutput("staged\r\n"+name+".", "cat-file", "blob", ":"+name)
	}
	w.wantOutput("100755 "+part.Staged[0].Blob+" 0\ta", "ls-files", "-s", "a")
	w.wantText("a", "staged later")
	w.restore(replaced, 0)
	w.wantOutput("staged later", "cat-file", "blob", ":a")
}

func TestBranchesAndStashes(t *testing.T) {
	w, repo := newRepository(t)
	var refs []loss.Ref
	for _, message := range []string{"older", "newer"} {
		w.write("a", message)
		w.run("stash", "-m", message)
		stash := loss.Ref{Repo: repo, Name: loss.Stash, Commit: w.run("rev-parse", "stash")}
		refs = append([]loss.Ref{stash}, refs...)
	}
	first, other := w.run("rev-parse", "HEAD"), refs[0].Commit
	c := w.keepLoss(loss.Part{Refs: append(refs,
		loss.Ref{Repo: repo, Name: "refs/heads/topic", Commit: other},
		loss.Ref{Repo: repo, Name: "refs/heads/main", Commit: other},
	)})
	w.run("stash", "clear")
	w.restore(c, 0)
	if again := w.restore(c, 0); len(again.Restored) > 0 {
		t.Errorf("a second restore changed %+v", again.Restored)
	}
	w.wantOutput("stash@{0}: On main: newer\nstash@{1}: On main: older", "stash", "list")
	w.wantOutput(other+"\n"+first+"\n"+other, "rev-parse", "topic", "main", "main-undo-"+c.ID)
}
