package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
)

// A dirStack holds the directories that pushd has saved, the newest first.
type dirStack struct {
	dirs    []string
	unknown bool
}

func (d dirStack) equal(o dirStack) bool {
	return d.unknown == o.unknown && slices.Equal(d.dirs, o.dirs)
}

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
func (w *walker) changeDir(c *follow.Command, s state) outcome {
	w.changes++
	after := s
	var m move
	if name := c.Words[0].Text; name == "pushd" || name == "popd" {
		m = move{target: moveStack(c, &after), prints: true}
	} else {
		m = readCd(c.Words[1:], s)
	}
	m.target = w.HostPath(c.Dir, m.target)
	after.put("OLDPWD", value{text: w.variable("PWD", &s).text})
	after.remove("PWD")
	after = after.in(w.destinations(c.Dir, m, s)...)
	after.edit().inTempDir = w.EntersTempDir(c.Dir, m.target)
	w.countDirs(after.dirs)

	failed := s
	if succeedsForSure := w.ChangeDir(c, m.target, after.dirs); succeedsForSure || s.options&exitsOnError != 0 {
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
func moveStack(c *follow.Command, s *state) string {
	saved := s.pushed
	target, stack := Hole, dirStack{unknown: true}
	if c.Words[0].Text == "pushd" {
		target = targetOf(withoutEndOfOptions(c.Words[1:]), *s)
		if !saved.unknown && effects.Known(target) && len(saved.dirs) < maxDirs {
			stack = dirStack{dirs: append([]string{c.Dir}, saved.dirs...)}
		}
	} else if len(c.Words) == 1 && len(saved.dirs) > 0 {
		target, stack = saved.dirs[0], dirStack{dirs: saved.dirs[1:]}
	}
	s.edit().pushed = stack
	return target
}

// countDirs notes the limit on possible working directories, once the line has named enough to meet it.
func (w *walker) countDirs(dirs []string) {
	w.entered = withDirs(w.entered, dirs...)
	if len(w.entered) >= maxDirs {
		w.PastLimit("it is past the limit of 8 possible working directories")
	}
}

// destinations returns where a move may go.
func (w *walker) destinations(dir string, m move, s state) []string {
	if !effects.KnownPath(dir, m.target) || len(dir)+len(m.target) > follow.MaxPath {
		return []string{Hole}
	}
	return withDirs(w.Destinations(dir, m.target, m.physical), w.onCdPath(dir, m.target, s)...)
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
		if other := path.Join(disk.Absolute(dir, base), target); base != "" && !w.Remote && w.Disk.LeadsToDir(other) {
			dirs = append(dirs, other)
		}
	}
	return dirs
}
