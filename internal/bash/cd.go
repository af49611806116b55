package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

// dirStack is the variable in which the walker keeps what pushd has saved.
const dirStack = "pushd stack"

// A move is one use of cd, pushd or popd.
type move struct {
	// target is where it goes, or a Hole.
	target string
	// physical is set if it follows links before it takes ".." off the path.
	physical bool
	// prints is set if it prints where it went, and so may fail after it has gone there.
	prints bool
}

// changeDir follows cd, pushd and popd.
func (w *walker) changeDir(c *command, s state) outcome {
	w.changes++
	after := s
	var m move
	if name := c.Words[0].Text; name == "pushd" || name == "popd" {
		m = move{target: moveStack(c, &after), prints: true}
	} else {
		m = readCd(c.Words[1:], s)
	}
	after.put("OLDPWD", value{text: w.variable("PWD", &s).text})
	after.remove("PWD")
	after = after.in(w.destinations(c.Dir, m, s)...)
	w.markTempDir(c, m, &after)
	w.countDirs(after.dirs)

	succeedsForSure := w.staysDir(c.Dir, m.target)
	for _, dir := range after.dirs {
		w.touch(&effects.File{Dir: c.Dir, Path: dir, Access: effects.List, By: &c.Command})
		succeedsForSure = succeedsForSure && w.staysDir("/", dir)
	}
	failed := s
	if succeedsForSure {
		failed = failed.unreached()
	}
	if m.prints {
		failed = failed.or(after)
	}
	return outcome{after, failed}
}

// readCd reads the arguments of cd.
func readCd(args []Word, s state) move {
	var m move
	for len(args) > 0 && slices.Contains([]string{"-L", "-P", "-e"}, args[0].Text) {
		if args[0].Text != "-e" {
			m.physical = args[0].Text == "-P"
		}
		args = args[1:]
	}
	args = withoutEndOfOptions(args)
	if len(args) == 0 {
		m.target = s.get("HOME").text
	} else {
		m.target, m.prints = targetOf(args, s), args[0].Text == "-"
	}
	return m
}

// targetOf returns the directory that the operands of cd or pushd name, or a Hole.
func targetOf(operands []Word, s state) string {
	switch {
	case len(operands) != 1 || operands[0].Split:
		return Hole
	case operands[0].Text == "-":
		return s.get("OLDPWD").text
	case strings.IndexAny(operands[0].Text, "-+") == 0: // an option, or a place on the stack
		return Hole
	}
	return operands[0].Text
}

// moveStack follows what pushd or popd does to the saved directories, and returns where it goes.
func moveStack(c *command, s *state) string {
	saved := s.get(dirStack).items // nil if they are not known
	if !s.has(dirStack) {
		saved = []string{}
	}
	target, stack := Hole, unknownValue
	if c.Words[0].Text == "pushd" {
		target = targetOf(withoutEndOfOptions(c.Words[1:]), *s)
		if saved != nil && known(target) && len(saved) < maxDirs {
			stack = value{items: append([]string{c.Dir}, saved...)}
		}
	} else if len(c.Words) == 1 && len(saved) > 0 {
		target, stack = saved[0], value{items: saved[1:]}
	}
	s.put(dirStack, stack)
	return target
}

// markTempDir notes whether a move ends in a directory that mktemp made.
func (w *walker) markTempDir(c *command, m move, after *state) {
	// A bare Hole from known words is somewhere that the line has been before, as for popd and cd -.
	goesBack := !known(m.target) && w.holes == 0
	if !goesBack && w.isFromMktemp(c.Dir, m.target) {
		after.put(tempDirMark, value{text: "yes"})
	} else {
		after.remove(tempDirMark)
	}
}

// countDirs notes the limit on possible working directories, once the line has named enough to meet it.
func (w *walker) countDirs(dirs []string) {
	w.entered = withDirs(w.entered, dirs...)
	if len(w.entered) >= maxDirs {
		w.pastLimit("it is past the limit of 8 possible working directories")
	}
}

// destinations returns where cd may go. It takes ".." off the path as it is written, but follows links first with
// -P, or if that leads nowhere.
func (w *walker) destinations(dir string, m move, s state) []string {
	if !knownPath(dir, m.target) || len(dir)+len(m.target) > maxPath {
		return []string{Hole}
	}
	dirs := []string{path.Clean(absolute(dir, m.target))}
	if m.physical {
		dirs[0] = w.physical(dir, m.target)
	} else if strings.Contains(m.target, "..") {
		logical, _ := w.resolve("/", dirs[0])
		if other := w.physical(dir, m.target); other != logical {
			dirs = withDirs(dirs, other)
		}
	}
	return withDirs(dirs, w.onCdPath(dir, m.target, s)...)
}

// onCdPath returns the directories to which CDPATH may lead a target.
func (w *walker) onCdPath(dir, target string, s state) []string {
	first, _, _ := strings.Cut(target, "/")
	if first == "." || first == ".." || path.IsAbs(target) {
		return nil
	}
	if s.has("CDPATH") {
		return []string{Hole}
	}
	var dirs []string
	for base := range strings.SplitSeq(w.Getenv("CDPATH"), ":") {
		if other := path.Join(absolute(dir, base), target); base != "" && w.isDir("/", other) {
			dirs = append(dirs, other)
		}
	}
	return dirs
}
