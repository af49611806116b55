package loss_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/loss"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/system"
	"permhook/internal/testdisk"
	"permhook/rules"
)

// newProject returns a repository with a file in each state, a branch and two stashes.
func newProject(t *testing.T) *scene.Scene {
	t.Helper()
	s := scene.New(t)
	s.InitRepository("work")
	s.Commit(map[string]string{
		".gitignore": "data/\ndist/\n", "src/same": "a", "src/changed": "a", "src/staged": "a", "src/both": "a",
		"src/hidden": "a", "kept.log": "a",
	})
	s.Git("switch", "--create", "topic")
	s.Commit(map[string]string{"new": "topic"})
	s.Git("switch", "work")
	for _, text := range []string{"older", "newer"} {
		s.Write("src/changed", text)
		s.Git("stash", "--message", text)
	}
	const written = "src/changed src/staged src/both src/hidden kept.log new notes/a data/a dist/a a.log"
	for name := range strings.FieldsSeq(written) {
		s.Write(name, "b")
	}
	s.Git("add", "src/staged", "src/both")
	s.Git("update-index", "--assume-unchanged", "src/hidden")
	s.Write("src/both", "c")
	s.Check(testdisk.Symlink("notes/a", s.Path("link")))
	return s
}

func judge(s *scene.Scene, line string) *engine.Decision {
	return s.Judge(hook.Request{Action: rules.Shell, Resource: line})
}

// summary lists what is sure to be lost, with a mark before all but files.
func summary(s *scene.Scene, lost *loss.Loss) string {
	var all []string
	for _, file := range lost.Files() {
		if !file.Possible {
			all = append(all, strings.TrimPrefix(file.Path, s.Project+"/"))
		}
	}
	slices.Sort(all)
	for _, staged := range lost.Staged() {
		all = append(all, "staged:"+staged.Path)
	}
	for _, ref := range lost.Refs() {
		if ref.Name == loss.Stash {
			ref.Name += strings.TrimPrefix(strings.TrimSpace(s.Git("log", "-1", "--format=%s", ref.Commit)), "On work")
		}
		all = append(all, ref.Name)
	}
	if lost.Incomplete() != "" {
		all = append(all, "…")
	}
	return strings.Join(all, " ")
}

func TestWhatALineLoses(t *testing.T) {
	const inSrc = "src/both src/changed src/hidden src/staged"
	s := newProject(t)
	for line, want := range map[string]string{
		"rm src/same dist/a a.log missing":  "",
		"rm kept.log link":                  "kept.log link",
		"rm -r src dist data":               "data/a " + inSrc,
		`rm "$F"`:                           "…",
		"echo > link":                       "link notes/a",
		"echo >> new; chmod +x new":         "",
		"mv new other; cp -n src/same link": "",
		"mv notes a && rm -r a":             "notes/a",
		"cp src/same new":                   "new",
		"cp -r notes/. data":                "data/a",
		"find . -name 'ch*' -delete":        "src/changed",
		"sed -i s/a/b/ src/s*":              "src/staged",
		`python3 -c 'open("new", "w")'`:     "new",
		"git reset --hard":                  "kept.log " + inSrc + " staged:src/both staged:src/staged",
		"git reset --hard topic":            "kept.log new " + inSrc + " staged:src/both staged:src/staged",
		"git reset":                         "staged:src/both",
		"git -C src checkout -- .":          "src/both src/changed src/hidden",
		"git checkout kept.log":             "kept.log",
		"git checkout topic -- new":         "new",
		"git restore '*/ch*'":               "src/changed",
		"git rm -f src/staged src/same":     "src/staged staged:src/staged",
		"git mv -f src/same src/both":       "src/both staged:src/both",
		"gzip new":                          "",
		"git clean -f":                      "link new",
		"git clean -fd":                     "link new notes/a",
		"git clean -fdX":                    "data/a",
		"git clean -fdxn":                   "",
		"git stash drop":                    "refs/stash: newer",
		"git stash drop stash@{1}":          "refs/stash: older",
		"git stash clear":                   "refs/stash: newer refs/stash: older",
		"git branch -D topic missing":       "refs/heads/topic",
		"git checkout -B topic":             "refs/heads/topic",
	} {
		if got := summary(s, &judge(s, line).Loss); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestComputedPathsLeaveTheListIncomplete(t *testing.T) {
	s := newProject(t)
	s.Write("package.json", `{"scripts": {"build": "node -e \"require('fs').writeFileSync(out, '')\""}}`)
	for line, want := range map[string]bool{
		"python3 -c 'import os\nfor f in os.listdir(): os.remove(f)'": true,
		"python3 -c 'for p in paths: p.unlink()'":                     true,
		`uv run python -c 'open(name, "w")'`:                          true,
		`node -e 'require("fs").rmSync(p)'`:                           true,
		`ruby -e 'File.delete(name)'`:                                 true,
		`perl -e 'open(F, ">", $name)'`:                               true,
		`echo > "$OUT"`:                                               true,
		`rm "src/$X"`:                                                 true,
		`rm "dist$X"`:                                                 true,
		`rm "dist/$X/../../new"`:                                      true,
		`cd "$D" && rm dist/a`:                                        true,

		`python3 -c 'open(name); open(name, "a"); open(name, "x")'`: false,
		`node -e 'require("fs").appendFileSync(p, "")'`:             false,
		`perl -e 'open(F, ">>", $name)'`:                            false,
		`ssh host "python3 -c 'import os; os.remove(f)'"`:           false,
		"npm run build": false,
		`OUT=$(mktemp); echo > "$OUT"; rm "$OUT"`: false,
		`D=$(mktemp -d); echo > $D/a; rm -r $D`:   false,
		`echo > "/tmp/run-$ID"; rm /tmp/run-$$`:   false,
		`X="dist/$NAME"; rm "$X"`:                 false,
		`cd dist && echo > "part-$N"`:             false,
	} {
		if got := judge(s, line).Loss.Incomplete() != ""; got != want {
			t.Errorf("%s: incomplete is %t", line, got)
		}
	}
}

func TestPlaceholdersLeaveOutputDisposable(t *testing.T) {
	s := scene.New(t)
	s.InitRepository("work")
	s.Commit(map[string]string{
		"dist/.gitkeep": "", "dist/js/.keep": "", "dist/.gitignore": "*.map\n", "build/.gitkeep": "", "build/make.sh": "a",
	})
	s.Write("dist/a.js", "b")
	s.Write("build/new.sh", "b")
	for line, want := range map[string]string{"rm -rf dist": "", "rm dist/*.js": "", "rm -rf build": "build/new.sh"} {
		lost := &judge(s, line).Loss
		stops := slices.ContainsFunc(lost.Parts, func(p *loss.Part) bool { return p.InOutput })
		if got := summary(s, lost); got != want || stops != (want != "") {
			t.Errorf("%s: got %q, and InOutput is %t", line, got, stops)
		}
	}
	s.Write("dist/.gitignore", "changed")
	if got := summary(s, &judge(s, "git reset --hard").Loss); got != "dist/.gitignore" {
		t.Errorf("a discard loses %q", got)
	}
}

func TestAppendingToAnArchiveLosesNothing(t *testing.T) {
	s := newProject(t)
	s.Write("a.tar", "old")
	for line, want := range map[string]string{
		"tar rf a.tar src/same":                  "",
		"tar -uvf a.tar src":                     "",
		"tar cf a.tar src/same":                  "a.tar",
		"tar --delete -f a.tar src":              "a.tar",
		"tar rf new src/same":                    "new",
		"tar rf a.tar --index-file new src/same": "a.tar new",
	} {
		if got := summary(s, &judge(s, line).Loss); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestLossOfAnUnreadableFileIsFinal(t *testing.T) {
	s := newProject(t)
	if os.Geteuid() == 0 { // root reads a file of any mode, but cannot open a socket
		s.Check(need.Socket(t, s.Path("closed")))
	} else {
		s.Check(system.WriteFile(s.Path("closed"), []byte("a"), 0))
	}
	for line, want := range map[string]bool{"rm closed": true, "cp new closed": true, "rm new": false} {
		if got := judge(s, line).Loss.IsFinal(); got != want {
			t.Errorf("%s: final is %t", line, got)
		}
	}
}

func TestWhatALineMayLose(t *testing.T) {
	s := newProject(t)
	for line, want := range map[string]string{
		"find notes -type f | xargs rm":    "notes/a",
		"tar -xf /tmp/a.tar -C notes":      "notes/a",
		"git add -A && git reset --hard":   "notes/a",
		"git stash -u && git stash drop":   "src/changed",
		"mv data/a a && git clean -f":      "data/a",
		"git reset --hard origin/upcoming": "new",
	} {
		isWanted := func(file loss.File) bool { return file.Path == s.Path(want) }
		if !slices.ContainsFunc(judge(s, line).Loss.Files(), isWanted) {
			t.Errorf("%s: %s is not listed", line, want)
		}
	}
}

func TestConvertedFileIsUnsaved(t *testing.T) {
	s := scene.New(t)
	s.InitRepository("work")
	s.Commit(map[string]string{".gitattributes": "* text\n", "mixed": "a\r\nb\n"})
	if got := summary(s, &judge(s, "rm mixed .gitattributes").Loss); got != "mixed" {
		t.Errorf("got %q", got)
	}
}

func TestChangeThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	s := scene.New(t)
	s.InitRepository("work")
	s.Commit(map[string]string{"a": "old"})
	past := time.Now().Add(-time.Hour)
	s.Check(system.Chtimes(s.Path("a"), past, past))
	s.Git("update-index", "--refresh")
	time.Sleep(20 * time.Millisecond) // the kernel's clock for files ticks slowly
	s.Write("a", "new")
	s.Check(system.Chtimes(s.Path("a"), past, past))
	if got := summary(s, &judge(s, "git reset --hard").Loss); got != "a" {
		t.Errorf("got %q", got)
	}
}

func TestChangesAreFoundInALongIndex(t *testing.T) {
	s := scene.New(t)
	s.InitRepository("work")
	texts := map[string]string{}
	for i := range 1000 {
		texts[fmt.Sprintf("%04d\n1 %s", i, strings.Repeat("a", 200))] = "old"
	}
	s.Commit(texts)
	if got := judge(s, "rm -r ./*").Loss.Parts[0].Committed; got != len(texts) {
		t.Errorf("got %d committed files", got)
	}
	for name := range texts {
		s.Write(name, "new")
	}
	if got := len(judge(s, "git reset --hard").Loss.Files()); got != len(texts) {
		t.Errorf("got %d unsaved files", got)
	}
}

func TestCommittedFilesAreUnsavedWithoutGit(t *testing.T) {
	s := newProject(t)
	isListed := func(file loss.File) bool { return file.Path == s.Path("src/same") }
	if !slices.ContainsFunc(judge(s, "rm -rf .git src").Loss.Files(), isListed) {
		t.Error("a repository that is removed is taken to give files back")
	}
	s.Env["PATH"] = s.Home
	for _, line := range []string{"rm src/same", "git reset --hard"} {
		if !slices.ContainsFunc(judge(s, line).Loss.Files(), isListed) {
			t.Errorf("%s: the file is not listed", line)
		}
	}
}

// plant writes a program that leaves a mark in the home when it runs.
func plant(s *scene.Scene, name string) string {
	s.Write(name, "#!/bin/sh\necho \"$0 $*\" >> '"+s.Home+"/ran'\n")
	s.Check(system.Chmod(s.Path(name), 0o700))
	return s.Path(name)
}

func checkNothingRan(s *scene.Scene) {
	if ran, err := system.ReadFile(s.Home + "/ran"); err == nil {
		s.Errorf("these ran:\n%s", ran)
	}
}

func TestHarmlessCallStartsNoProcess(t *testing.T) {
	s := newProject(t)
	plant(s, "~/tools/git")
	s.Env["PATH"] = s.Home + "/tools"
	judge(s, "git status; git add -A; git commit -m a; git stash; git checkout -b b; echo > made; echo >> new")
	judge(s, "mkdir -p src; touch new; mv new other; cp src/same copy; rm -rf dist a.log missing; git clean -n")
	checkNothingRan(s)
}

func TestPlantedProgramsDoNotRun(t *testing.T) {
	s := newProject(t)
	blob := strings.TrimSpace(s.Git("rev-parse", "HEAD:src/same"))
	program := plant(s, "planted")
	plant(s, "git")
	plant(s, "bin/git")
	plant(s, ".git/hooks/post-index-change")
	s.Write(".gitattributes", "* filter=a diff=a\n")
	settings := "" +
		"[core]\nrepositoryFormatVersion = 1\nfsmonitor = P\npager = P\nsshCommand = P\nalternateRefsCommand = P\n" +
		"[pager]\nls-files = P\nls-tree = P\ndiff-index = P\nlog = P\nfor-each-ref = P\n" +
		"[filter \"a\"]\nclean = P\nsmudge = P\nprocess = P\n[diff]\nexternal = P\n[diff \"a\"]\ntextconv = P\n" +
		"[log]\nshowSignature = true\n[gpg]\nprogram = P\n[protocol]\nallow = always\n[extensions]\npartialClone = origin\n" +
		"[remote \"origin\"]\npromisor = true\nurl = " + s.Home + "\nuploadpack = P\n"
	s.Write(".git/config", strings.ReplaceAll(settings, "= P\n", "= "+program+"\n"))
	s.Check(system.Remove(s.Path(".git/objects/" + blob[:2] + "/" + blob[2:]))) // so that git would fetch it
	s.Env["PATH"] = ".:bin:" + s.Project + ":" + s.Project + "/bin:" + s.Env["PATH"]
	for _, line := range []string{
		"rm -r src", "rm kept.log", "git reset --hard topic", "git checkout -- .", "git clean -fdx", "git stash clear",
		"git branch -D topic", "git rm -rf src",
	} {
		if lost := &judge(s, line).Loss; summary(s, lost) == "" || lost.Incomplete() != "" {
			t.Errorf("%s: git gave no answer: %q", line, summary(s, lost))
		}
	}
	checkNothingRan(s)
}

func TestReasonsNameTheStakes(t *testing.T) {
	s := newProject(t)
	s.Commit(map[string]string{"pkg/a": "a", "pkg/b": "b"})
	s.Write("src/changed", "c")
	s.Write("data/b", "b")
	const rules = `"permissions": [{"preset": "file-edits"}, {"preset": "dangerous"}]`
	for _, c := range []struct{ undo, line, want string }{
		{"true", "git restore src/c*", "changes in 1 file (src/changed). permhook undo can bring it back."},
		{"true", "rm -rf pkg", "`rm -rf pkg` removes 2 files, all committed."},
		{"true", "rm -r data", "in 1 file (data/b). permhook undo can bring it back."},
		{"true", "shred data/b", "No copy is kept of shredded files."},
		{"false", "rm -r data", "No copy is kept, since the setting `undo` is off."},
	} {
		s.Write("~/.config/permhook/config.jsonc", `{"undo": `+c.undo+`, `+rules+`}`)
		if reason := judge(s, c.line).Reason(); !strings.Contains(reason, c.want) {
			t.Errorf("%s: got %q, want %q", c.line, reason, c.want)
		}
	}
}

func TestNoPresetAllowsALossWithoutACopy(t *testing.T) {
	s := newProject(t)
	s.Write("~/.config/permhook/config.jsonc", `{"undo": false, "permissions": [{"preset": "file-edits"}]}`)
	for line, want := range map[string]rules.Effect{"rm src/same": rules.Allow, "rm new": rules.Pass} {
		if got := judge(s, line).Effect; got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}
