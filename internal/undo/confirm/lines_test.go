//go:build unix

package confirm

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"permhook/internal/shellquote"
)

// These are the forms of commands. FILE and DIR stand for paths that exist in the world, and OWN for a file in the
// same checkout. In inline code, STRING is a file's path as a literal.
const (
	removals = `rm FILE; rm -f FILE FILE FILE; rm -rf DIR; rm -r DIR/; rm -f DIR/*; rm -rf DIR/*; rm -f DIR/*.go
		unlink FILE; rm -f ./*.md ./*.txt; find DIR -type f -delete; find DIR -name '*.go' -delete; shred -u FILE
		find DIR -name '*.md' -exec rm {} +; find DIR -type f -print0 | xargs -0 rm -f; (cd DIR && rm -f ./*)
		rm -rf to-dir/; rm -f to-dir/*; rm -rf module; timeout 5 rm FILE; env A=1 rm -- FILE; f=FILE && rm "$f"
		find src -name '*.go' -print0 | xargs -0 sed -i 1d; rm -f $(find data -name '*.csv')
		rm -rf {src,drafts}; sh -c 'rm -f "$1"' sh FILE; echo data/set.csv | xargs rm; rm -f $(ls data/*.csv)`
	overwrites = `echo new > FILE; : > FILE; > FILE; echo new >| FILE; ls &> FILE; ls missing 2> FILE; echo new >> FILE
		echo new | tee FILE FILE; sort FILE > FILE; sort -r -o FILE FILE; truncate -s 2 FILE; cp FILE FILE; cp FILE DIR
		cp -r DIR/. DIR; cp -a DIR DIR; mv FILE FILE; mv FILE DIR; mv DIR/* DIR; ln -sf missing FILE; ln -f FILE FILE
		install -m 600 FILE FILE; dd if=FILE of=FILE; sed -i s/text/new/ FILE; sed -i -e 1d FILE FILE; echo x > to-file
		find DIR -type f -exec sed -i 1d {} +; tar -cf FILE src; tar -C DIR -cf - . | tar -C DIR -xf -
		mv FILE moved && rm moved; mv DIR moved && rm -rf moved; mv FILE moved && echo new > moved
		sed 1d FILE > next && mv next FILE; cp --remove-destination FILE FILE; uniq FILE FILE`
	discards = `git reset --hard; git reset --hard topic; git checkout -- .; git checkout -- OWN; git checkout HEAD -- .
		git checkout -f; git checkout -f topic; git checkout topic -- .; git restore .; git restore OWN; git reset
		git restore --staged --worktree .; git restore --source=topic src; git switch --discard-changes topic
		git clean -f; git clean -fd; git clean -fdx; git clean -fdX; git clean -ffdx; git clean -fd src; git rm -f OWN
		git rm -rf src; git mv -f OWN OWN; git checkout-index -af; git read-tree --reset -u HEAD; git restore '*.go'
		git show HEAD:./src/base.go > src/base.go; git diff | git apply -R; git archive HEAD src | tar -x
		git stash drop; git stash clear; git stash drop 'stash@{1}'; git branch -D topic; git -C src checkout -- .
		git reset && git clean -fd; git rm -rf --cached src && git clean -fd; git add -A && git reset --hard
		git stash -u && git stash drop; git reset --hard --recurse-submodules; git -C module reset --hard
		git submodule foreach git reset --hard; git submodule update --force; git submodule deinit -f module
		git worktree remove --force ~/worktree; git restore --staged .; git -C src clean -fdx; git checkout -- :/src`
	inlineCode = `python3 -c 'import os,sys\nos.remove(STRING)'; python3 -c 'open(STRING, "w").write("new")'
		python3 -c 'import shutil\nshutil.rmtree("drafts")'; python3 -c 'import shutil\nshutil.copy(STRING, STRING)'
		python3 -c 'import glob,os\nfor f in glob.glob("src/*.go"): os.remove(f)'
		perl -e 'unlink "data/set.csv"'; perl -pi -e s/text/new/ FILE`
)

var (
	formSeparator = regexp.MustCompile(`; |\n\s*`)
	placeholder   = regexp.MustCompile(`FILE|OWN|DIR|STRING`)
)

// newLine returns a line that runs in a checkout, with one or two commands.
func (w *world) newLine(dir string) string {
	switch w.IntN(8) {
	case 0:
		return w.newCommand(dir) + w.pick(" && ", "; ", "\n") + w.newCommand(dir)
	case 1:
		other := w.pick(w.checkouts...)
		return "cd " + w.spell(dir, other) + " && " + w.newCommand(other)
	case 2:
		return "for f in " + w.fill(dir, "FILE FILE") + `; do ` + w.pick(`rm "$f"`, `echo > "$f"`) + "; done"
	}
	return w.newCommand(dir)
}

func (w *world) newCommand(dir string) string {
	forms := w.pick(removals, removals, overwrites, overwrites, discards, discards, discards, inlineCode)
	form := w.pick(formSeparator.Split(forms, -1)...)
	if program, _, _ := strings.Cut(form, " "); forms == inlineCode {
		if _, err := exec.LookPath(program); err != nil {
			return w.newCommand(dir)
		}
	}
	return w.fill(dir, strings.ReplaceAll(form, `\n`, "\n"))
}

func (w *world) fill(dir, form string) string {
	return placeholder.ReplaceAllStringFunc(form, func(kind string) string {
		name := w.pickPath(dir, kind)
		if kind == "STRING" {
			return strings.ReplaceAll(strconv.Quote(name), "'", `'\''`)
		}
		return w.spell(dir, name)
	})
}

// pickPath returns the absolute path for a placeholder. It is mostly in the checkout, and never one of git's own.
func (w *world) pickPath(dir, kind string) string {
	if kind != "OWN" && w.IntN(8) == 0 {
		dir = w.pick(w.Home+"/notes", w.pick(w.checkouts...))
	}
	var paths []string
	for _, name := range w.start.paths() {
		if strings.HasPrefix(name, dir+"/") && !strings.Contains(name, "/.git") &&
			w.start[name].mode.IsDir() == (kind == "DIR") {
			paths = append(paths, name)
		}
	}
	return w.pick(paths...)
}

// spell gives a path as a word: from a directory, from the home or from the root.
func (w *world) spell(dir, name string) string {
	switch w.IntN(8) {
	case 0:
		return shellquote.Join(name)
	case 1:
		return "~/" + shellquote.Join(strings.TrimPrefix(name, w.Home+"/"))
	}
	relative, err := filepath.Rel(dir, name)
	w.Check(err)
	if strings.HasPrefix(relative, "-") {
		relative = "./" + relative
	}
	return shellquote.Join(relative)
}
