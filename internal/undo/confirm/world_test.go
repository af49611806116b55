//go:build unix

package confirm

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"strings"

	"permhook/internal/scene"
)

// A world is a scratch home. It holds a project with a submodule, a worktree of it, and a folder outside git. No link
// in it leads out of it.
type world struct {
	*scene.Scene
	*rand.Rand
	// checkouts holds the project, its worktree and its submodule.
	checkouts []string
	// committed is the disk when git had all of it, and start is the disk before each line.
	committed, start snapshot
	// inGit holds the staged blobs, stashes and branches that git has before each line.
	inGit []string
	texts int
}

func (w *world) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// dirNames holds the folders of each checkout. No name here or in newName is disposable.
var dirNames = []string{"src", "src/deep", "my docs", "données"}

func (w *world) newName(dir string) string {
	stem := w.pick("a", "b", "main", "two words", "-dash", "it's", "é", "star*", "[x]", "new\nline", ".hidden", `q"\`)
	return path.Join(dir, w.pick(append(dirNames, ".")...), stem+w.pick(".go", ".md", ".txt", ""))
}

// newText returns a text that no other file has. All have one size, so that a size does not give a change away.
func (w *world) newText(name string) string {
	w.texts++
	if path.Ext(name) == ".txt" { // which git converts
		return fmt.Sprintf("text\r\n%06d\r\n", w.texts)
	}
	return fmt.Sprintf("text\n%06d\n", w.texts)
}

func (w *world) write(name string) { w.Write(name, w.newText(name)) }

func (w *world) link(name, target string) {
	w.Check(os.RemoveAll(name))
	w.Check(os.Symlink(target, w.Path(name)))
}

func (w *world) git(dir string, args ...string) string {
	return w.Git(append([]string{"-C", dir, "--literal-pathspecs"}, args...)...)
}

// generate fills the home directory.
func (w *world) generate() {
	submodule, worktree := w.Project+"/module", w.Home+"/worktree"
	w.checkouts = []string{w.Project, worktree, submodule}
	w.Write("~/.gitconfig", "[user]\nname = dev\nemail = dev@example.com\n[maintenance]\nauto = false\n")
	w.Check(os.RemoveAll(w.Project + "/.git"))
	w.commitFiles(w.Project)
	w.commitFiles(submodule)
	w.Git("submodule", "add", "./module", "module")
	w.Git("submodule", "absorbgitdirs")
	w.Git("commit", "--message", "module")
	w.addOtherWork()
	w.Git("worktree", "add", worktree)
	w.committed = w.snapshot()

	for _, dir := range w.checkouts {
		w.change(dir)
	}
	w.write(w.Home + "/notes/plan.md")
	w.write(w.Home + "/notes/old/ideas.md")
}

func (w *world) commitFiles(dir string) {
	w.Write(dir+"/.gitignore", "data/\n*.local\n")
	w.Write(dir+"/.gitattributes", "*.txt text eol=crlf\n")
	w.git(dir, "init", "--template=", "--initial-branch=work")
	for _, folder := range dirNames {
		w.write(path.Join(dir, folder, "base.go"))
	}
	for range 6 {
		w.write(w.newName(dir))
	}
	w.link(dir+"/to-file", "src/base.go")
	w.link(dir+"/to-dir", "src/deep")
	w.git(dir, "add", "--all")
	w.git(dir, "commit", "--message", "first")
}

// addOtherWork adds a branch that is not merged, which tracks a file that is untracked here, and two stashes.
func (w *world) addOtherWork() {
	w.Git("switch", "--create", "topic")
	w.Commit(map[string]string{"src/base.go": "topic\n", "drafts/plan.md": "topic\n", "data/set.csv": "topic\n"})
	w.Git("switch", "work")
	for range 2 {
		w.write("src/base.go")
		w.Git("stash")
	}
}

// change leaves unsaved content of each kind in a checkout.
func (w *world) change(dir string) {
	for name := range strings.SplitSeq(w.git(dir, "ls-files", "-z"), "\x00") {
		if name = path.Join(dir, name); w.committed[name].mode.IsRegular() && !strings.Contains(name, "/.git") {
			w.changeTracked(dir, name)
		}
	}
	for _, name := range []string{"drafts/plan.md", "data/set.csv", "data/raw/only.csv", "src/my.local", "src/added.go"} {
		w.write(path.Join(dir, name))
	}
	w.git(dir, "add", "src/added.go")
	for range 3 {
		w.write(w.newName(dir))
	}
	w.Check(os.Chmod(dir+"/drafts/plan.md", 0o750))
	w.link(dir+"/drafts/link", w.pick("../src/added.go", "../data/set.csv", "missing"))
	if w.IntN(3) == 0 {
		w.link(dir+"/to-file", "data/set.csv")
	}
}

func (w *world) changeTracked(dir, name string) {
	switch w.IntN(8) {
	case 0, 1:
		w.write(name)
	case 2:
		w.write(name)
		w.git(dir, "add", name)
	case 3:
		w.write(name)
		w.git(dir, "add", name)
		w.write(name)
	case 4: // a change that git's conversion hides
		w.Write(name, strings.Replace(w.committed[name].data, "\r\n", "\n", 1))
	case 5: // a change that git is told to overlook
		if w.IntN(3) == 0 {
			w.git(dir, "update-index", "--assume-unchanged", name)
			w.write(name)
		}
	}
}
