package shell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/shell/programs"
)

// dirStack is the variable in which the walker keeps what pushd has saved.
const dirStack = "pushd stack"

// changeDir follows cd, pushd and popd.
func (w *walker) changeDir(c *Command, s state) outcome {
	name, args := c.Words[0].Text, c.Words[1:]
	for name == "cd" && len(args) > 0 && slices.Contains([]string{"-L", "-P", "-e", "--"}, args[0].Text) {
		args = args[1:]
	}
	stack := s.get(dirStack)
	if !s.has(dirStack) {
		stack = value{items: []string{}}
	}
	target, after := Hole, s
	switch {
	case name == "popd":
		if after.put(dirStack, unknownValue); len(args) == 0 && len(stack.items) > 0 {
			target = stack.items[0]
			after.put(dirStack, value{items: stack.items[1:]})
		}
	case len(args) == 0 && name == "cd":
		target = w.variable("HOME", &s).text
	case len(args) == 0:
	case args[0].Text == "-":
		target = s.get("OLDPWD").text
	case strings.IndexAny(args[0].Text, "-+") != 0 && !args[0].Split:
		target = args[0].Text
	}
	if name == "pushd" {
		if after.put(dirStack, unknownValue); stack.items != nil && known(target) && len(stack.items) < maxDirs {
			after.put(dirStack, value{items: append([]string{c.Dir}, stack.items...)})
		}
	}
	after.put("OLDPWD", value{text: w.variable("PWD", &s).text})
	after.remove("PWD")
	after.dirs = w.destinations(c.Dir, target, &s)
	sure := len(args) <= 1
	for _, dir := range after.dirs {
		w.touch(&File{Dir: c.Dir, Path: dir, Access: programs.List, By: c})
		sure = sure && known(dir) && isDir("/", dir) && !w.disturbed("/", dir)
	}
	if sure && isDir(c.Dir, target) {
		return outcome{after, s.unreached()}
	}
	return outcome{after, s}
}

// destinations returns where cd may go. It takes ".." off the path as it is written, but may also be set to
// follow links first.
func (w *walker) destinations(dir, target string, s *state) []string {
	if f := (File{Dir: dir, Path: target}); !f.Known() {
		return []string{Hole}
	}
	dirs := []string{path.Clean(absolute(dir, target))}
	first, _, _ := strings.Cut(target, "/")
	if strings.Contains(target, "..") {
		logical, _ := w.Resolver.Resolve("/", dirs[0])
		if physical, err := w.Resolver.Resolve(dir, target); err == nil && physical != logical {
			dirs = append(dirs, physical)
		}
	}
	if first == "" || first == "." || first == ".." {
		return dirs
	}
	if s.has("CDPATH") {
		return append(dirs, Hole)
	}
	for base := range strings.SplitSeq(w.Getenv("CDPATH"), ":") {
		if other := path.Join(absolute(dir, base), target); base != "" && isDir("/", other) {
			dirs = union(dirs, []string{other})
		}
	}
	return dirs
}
