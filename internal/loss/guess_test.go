package loss_test

import (
	"slices"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/testdisk"
)

// newProjectWithOldEnv returns a repository whose branch old and whose stash track the .env that is now ignored.
func newProjectWithOldEnv(t *testing.T) *scene.Scene {
	t.Helper()
	s := scene.New(t)
	s.InitRepository("work")
	s.Commit(map[string]string{".gitignore": ".env\n.idea/\ndist/\n*.bin\n", "src/same": "a", "src/changed": "a"})
	s.Git("branch", "plain")
	s.Git("switch", "--create", "old")
	s.Write(".env", "old")
	s.Git("add", "--force", ".env")
	s.Git("commit", "--message", "env")
	s.Git("update-ref", "refs/remotes/origin/theirs", "HEAD")
	s.Git("switch", "work")
	s.Write(".env", "stashed")
	s.Git("add", "--force", ".env")
	s.Git("stash")
	for name := range strings.FieldsSeq(".env .idea/a dist/a notes src/changed") {
		s.Write(name, "mine")
	}
	s.Write("large.bin", strings.Repeat("a", 2<<20))
	return s
}

// checkKept checks which files are listed for each line, and whether the list is complete.
func checkKept(t *testing.T, s *scene.Scene, complete bool, wanted map[string]string) {
	t.Helper()
	for line, want := range wanted {
		lost := &judge(s, line).Loss
		var kept []string
		for _, file := range lost.Files() {
			kept = append(kept, strings.TrimPrefix(file.Path, s.Project+"/"))
		}
		slices.Sort(kept)
		if got := strings.Join(kept, " "); got != want || complete != (lost.Incomplete() == "") {
			t.Errorf("%s: keeps %q, want %q; incomplete: %q", line, got, want, lost.Incomplete())
		}
	}
}

func TestIgnoredFilesThatGitOverwritesAreKept(t *testing.T) {
	const smallIgnored = ".env .idea/a"
	checkKept(t, newProjectWithOldEnv(t), true, map[string]string{
		"git switch old":           ".env",
		"git switch -":             ".env",
		"git switch theirs":        ".env",
		"git checkout old":         ".env",
		"git checkout -b new old":  ".env",
		"git -C src merge old":     ".env",
		"git cherry-pick old":      ".env",
		"git stash pop":            ".env",
		"git stash apply 0":        ".env",
		"git stash branch rescued": ".env",

		"git pull":                        smallIgnored,
		"git rebase plain":                smallIgnored,
		"git cherry-pick plain..old":      smallIgnored,
		"git fetch && git merge plain":    smallIgnored,
		`git switch "$BRANCH"`:            smallIgnored,
		"gh pr checkout 7":                smallIgnored,
		"git fetch; git reset --hard @~0": smallIgnored + " src/changed",

		"git switch plain":    "",
		"git switch -c new":   "",
		"git merge plain":     "",
		"git stash pop 5":     "",
		"git stash":           "",
		"git reset old":       "",
		"ssh host 'git pull'": "",
	})
}

func TestUnsavedFilesAreKeptWhenAnUnknownPathIsRemoved(t *testing.T) {
	const smallUnsaved = ".env .idea/a notes src/changed"
	checkKept(t, newProjectWithOldEnv(t), false, map[string]string{
		`rm "$F"`:                           smallUnsaved,
		"rm $(ls)":                          smallUnsaved,
		`cd src && rm "$A" "$B"`:            smallUnsaved,
		`cd "$D" && rm a`:                   smallUnsaved,
		`for f in $(cat a); do rm $f; done`: smallUnsaved,
		`rm "src/$F"`:                       "src/changed",
		`shred -u "$F"`:                     "",
	})
}

func TestWhatIfLosesALinkToADirectory(t *testing.T) {
	s := newProjectWithOldEnv(t)
	s.Check(testdisk.Symlink("src", s.Path("link")))
	need.VisibleLinks(t)
	checkKept(t, s, true, map[string]string{
		"pwsh -c 'Remove-Item -WhatIf link'":      "link",
		"pwsh -c 'Remove-Item -WhatIf notes,src'": "",
	})
}
