package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/engine"
)

// Needs is the [engine.NeedFinder]. It leaves out the places that any program may change.
func Needs(e *engine.Engine, line *effects.Line) []effects.File {
	var files []effects.File
	for i, c := range line.Commands {
		if c.Reach != effects.InLine && c.Reach != effects.Inside {
			continue
		}
		for _, need := range c.Use.Needs {
			files = append(files, needFinder{e, c, line.Commands[:i]}.files(need)...)
		}
	}
	return slices.DeleteFunc(files, func(f effects.File) bool { return placeFinder{e}.isOpenToPrograms(f.Path) })
}

// isOpenToPrograms reports whether a path is in the project, a temporary directory or a cache.
func (f placeFinder) isOpenToPrograms(name string) bool {
	resolved, _ := f.Disk.Resolve("/", name)
	if f.Paths().Holds(resolved) {
		return true
	}
	places := f.findAll(nil)
	return places.isCache(resolved) || places.temp.holdApartFrom(f.Config.Home, resolved)
}

// A needFinder finds the places that one command needs.
type needFinder struct {
	*engine.Engine
	command *effects.Command
	// earlier holds the commands that precede it in the line.
	earlier []*effects.Command
}

func (f needFinder) files(need effects.Need) []effects.File {
	written, root := f.firstRoot(need.Roots)
	if !path.IsAbs(root) || !effects.Known(root) {
		return nil
	}
	var files []effects.File
	for below := range strings.FieldsSeq(need.Below) {
		isTree := strings.HasSuffix(below, "/")
		files = append(files, effects.File{
			Dir: "/", Path: path.Join(root, below), Below: isTree, Access: effects.Edit,
			OwnSettings: !isTree && f.isUsual(written), Reach: f.command.Reach, By: f.command,
		})
	}
	return files
}

// firstRoot returns the first of some roots that is set, as it is written and as a path.
func (f needFinder) firstRoot(roots []string) (written, name string) {
	for _, root := range roots {
		root, mustExist := strings.CutPrefix(root, "?")
		if name := f.expand(root); name != "" && (!mustExist || f.Disk.Exists(name)) {
			return root, name
		}
	}
	return "", ""
}

// isUsual reports whether the line has no say in where a root is.
func (f needFinder) isUsual(root string) bool {
	start, _, _ := strings.Cut(root, "/")
	variable, isVariable := strings.CutPrefix(start, "$")
	return start == "~" || isVariable && f.getenv(variable) == f.Machine.Getenv(variable)
}

// expand returns the path that a root stands for, or "" if it is not set. See [effects.Need] for the forms.
func (f needFinder) expand(root string) string {
	start, rest, _ := strings.Cut(root, "/")
	switch root[0] {
	case '/':
		return root
	case '.':
		dir, _ := f.command.WorkDir(&f.Disk)
		if !effects.Known(dir + rest) {
			return effects.Hole
		}
		return path.Join(dir, rest)
	case '~':
		start = f.Config.Home
	case '$':
		start = f.getenv(start[1:])
	case '{':
		start, rest, _ = strings.Cut(root[1:], "}")
		start = f.lookUp(start)
	}
	if start == "" {
		return ""
	}
	return path.Join(start, rest)
}

// lookUp returns the path that the text between a root's braces stands for, or "".
func (f needFinder) lookUp(text string) string {
	if file, key, isSetting := strings.Cut(text, ":"); isSetting {
		return f.setting(f.expand(file), key)
	}
	if text == "venv" {
		return f.virtualEnv()
	}
	return f.prefixOf(text)
}

// virtualEnv returns the virtual environment that holds the program, or else the last that the line activates, or "".
func (f needFinder) virtualEnv() string {
	for c := f.command; c != nil; c = c.Parent {
		if dir := f.virtualEnvOf(c, 0); dir != "" {
			return dir
		}
	}
	for _, c := range slices.Backward(f.earlier) {
		if dir := f.virtualEnvOf(c, 1); dir != "" && path.Base(c.Words[1].Text) == "activate" {
			return dir
		}
	}
	return ""
}

// virtualEnvOf returns the virtual environment in whose bin directory a word of a command lies, or "".
func (f needFinder) virtualEnvOf(c *effects.Command, word int) string {
	if word >= len(c.Words) || !strings.Contains(c.Words[word].Text, "/") {
		return ""
	}
	dir := path.Dir(path.Dir(disk.Absolute(c.Dir, c.Words[word].Text)))
	if !effects.Known(dir) || !f.Disk.Exists(dir+"/pyvenv.cfg") {
		return ""
	}
	return dir
}

// getenv returns a variable as the line sets it, or else as permhook has it.
func (f needFinder) getenv(name string) string {
	if i := effects.IndexOfAssignment(f.command.Env, name); i >= 0 {
		return f.command.Env[i].Value
	}
	if f.command.Getenv != nil {
		if value := f.command.Getenv(name); effects.Known(value) {
			return value
		}
	}
	return f.Machine.Getenv(name)
}

// setting returns the path that a key has in a file of KEY=VALUE lines, or "".
func (f needFinder) setting(file, key string) (value string) {
	text, _ := f.Disk.ReadFile(file)
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if name, rest, _ := strings.Cut(line, "="); strings.TrimSpace(name) == key {
			value = strings.Trim(strings.TrimSpace(rest), `"'`)
		}
	}
	if first, rest, _ := strings.Cut(value, "/"); first == "~" || first == "${HOME}" {
		return path.Join(f.Config.Home, rest)
	}
	return value
}

// prefixOf returns the directory above the one in which a program on PATH is installed, or "".
func (f needFinder) prefixOf(program string) string {
	for dir := range strings.SplitSeq(f.getenv("PATH"), ":") {
		if name, err := f.Disk.Resolve(dir, program); path.IsAbs(dir) && err == nil && f.Disk.Exists(name) {
			return path.Dir(path.Dir(name))
		}
	}
	return ""
}

// filledTrees returns the directories that a line's programs are foreseen to fill.
func filledTrees(e *engine.Engine, line *effects.Line) []PathAsk {
	var trees []PathAsk
	for _, f := range Needs(e, line) {
		name, err := e.Disk.Resolve("/", f.Path)
		if err != nil || !f.Below {
			continue
		}
		tree := PathAsk{Path: name, Edit: true, Tree: true, Asker: askerOfPackages}
		entries, err := e.Disk.List(name, new(disk.Budget))
		if !e.Disk.Exists(name) || err == nil && len(entries) == 0 {
			tree.Asker = askerOfNewTree
		}
		trees = append(trees, tree)
	}
	return trees
}
