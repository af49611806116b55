//go:build linux && (amd64 || arm64)

package confine_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// A generator makes rules, trees and operations. In what it makes, topMark stands for a world's top directory.
type generator struct {
	*rand.Rand
	// model is the world whose files the operations are mostly aimed at.
	model *world
}

const topMark = "{top}"

// areas are where operations take place: the project, another directory in the home, and a temporary one.
func areas() []string { return []string{"/home/project", "/home/other", "/tmp/area"} }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) name() string {
	return pick(g, "a", "b", "docs", "src", "gen", "x.lock", "y.secret", "z.txt", "é f", "a (deleted)")
}

func (g generator) pattern() string {
	return pick(g, "./*", "docs/*", "src/*", "*.lock", "*.secret", "**/gen/*", "a", "b/", "src/*.txt", "*/a/*", "docs/a",
		"~/other/*", "~/other/docs/*", topMark+"/tmp/area/src/*", "é*", "docs/b/*")
}

func (g generator) config() string {
	rules := []string{`{"preset": "temp"}`}
	if g.oneIn(2) {
		rules = append(rules, `{"action": "external_directory", "resource": "~/other/*", "effect": "allow"}`)
	}
	for range 1 + g.IntN(6) {
		key, pattern := "resource", g.pattern()
		if g.oneIn(6) {
			key, pattern = "glob", pick(g, "**/*.{lock,txt}", "{a,b}/**", "docs/*", "src/**/gen")
		}
		rules = append(rules, fmt.Sprintf(`{"action": %q, %q: %q, "effect": %q}`,
			pick(g, "edit", "edit", "read"), key, pattern, pick(g, "deny", "deny", "ask", "allow", "allow")))
	}
	policy := ""
	if g.oneIn(4) {
		policy = fmt.Sprintf(`{"action": "permission", "resource": "%s:%s", "effect": "deny"}`,
			pick(g, "edit", "read"), pick(g, "*.lock", "*/gen/*", "*.txt"))
	}
	return `{"permissions": [` + strings.Join(rules, ",\n") + `], "policies": [` + policy + `]}`
}

// plant makes one random file, directory or link in each of some worlds. It does nothing where the place is taken.
func (g generator) plant(worlds ...*world) {
	name, kind, target := g.existing(true)+"/"+g.name(), g.IntN(5), g.linkTarget()
	for _, w := range worlds {
		switch path := w.fill(name); {
		case w.exists(path):
		case kind < 2:
			w.mkdir(path)
		case kind < 4:
			w.write(path, "text of "+name)
		default:
			w.check(os.Symlink(w.fill(target), path))
		}
	}
}

func (w *world) fill(text string) string { return strings.ReplaceAll(text, topMark, w.top) }

// existing returns the real path of something in the model, by a random walk down from an area.
func (g generator) existing(onlyDirs bool) string {
	path := topMark + pick(g, append(areas(), areas()[0], areas()[0], areas()[0])...)
	for depth := 0; depth < 4 && (depth == 0 && !onlyDirs || !g.oneIn(3)); depth++ {
		entries, _ := os.ReadDir(g.model.fill(path))
		if len(entries) == 0 {
			break
		}
		next := pick[fs.DirEntry](g, entries...)
		if next.Name() == ".git" || onlyDirs && !next.IsDir() {
			break
		}
		path += "/" + next.Name()
		if !next.IsDir() {
			break
		}
	}
	return path
}

func (g generator) linkTarget() string {
	return pick(g, g.name(), "../"+g.name(), g.name()+"/"+g.name(), g.existing(false), g.existing(true))
}

// operand returns a directory, which is empty for the working one, and a path from there in one of many spellings.
func (g generator) operand(isNew, mayHaveDir bool) (dir, path string) {
	path = g.existing(isNew)
	switch {
	case g.oneIn(40):
		path = topMark + "/home/project/opencode.json" // which the guard covers
	case g.oneIn(8):
		path = g.existing(false) + "/" + g.name() // through a link, if that is one
	case isNew:
		path += "/" + g.name()
	}
	from := topMark + areas()[0]
	if mayHaveDir && g.oneIn(2) {
		dir = g.existing(true)
		from = dir
	}
	if !g.oneIn(4) {
		path, _ = filepath.Rel(from, path)
	}
	if g.oneIn(10) {
		path = strings.Replace(path, "/", pick(g, "//", "/./", "/"+g.name()+"/../"), 1)
	}
	if g.oneIn(25) {
		path += "/"
	}
	return dir, path
}

func (g generator) operation() operation {
	op := operation{Text: fmt.Sprint(g.IntN(1000)), Number: pick(g, 0o777, 0o755, 0o700, 0o764)}
	op.Call = pick(g, "open", "open", "open", "open", "openat2", "creat", "mkdir", "mkdir", "mknod", "unlink", "unlink",
		"rmdir", "symlink", "link", "rename", "rename", "rename", "truncate", "chmod", "chown", "utimes", "setxattr",
		"removexattr", "fchmod", "futimens", "fsetxattr", "umask")
	isNew := false
	switch op.Call {
	case "open", "openat2":
		op.Flags = g.openFlags()
		isNew = op.Flags&unix.O_CREAT != 0 && g.oneIn(2)
	case "creat":
		op.Flags, isNew = unix.O_CREAT|unix.O_WRONLY|unix.O_TRUNC, g.oneIn(2)
	case "mkdir", "mknod":
		isNew = true
	case "symlink":
		op.Text, isNew = g.linkTarget(), true
	case "link":
		op.Flags = pick(g, 0, unix.AT_SYMLINK_FOLLOW)
		op.Dir2, op.Path2 = g.operand(true, true)
	case "rename":
		op.Flags = pick(g, 0, 0, unix.RENAME_NOREPLACE, unix.RENAME_EXCHANGE)
		op.Dir2, op.Path2 = g.operand(op.Flags != unix.RENAME_EXCHANGE && !g.oneIn(4), true)
	case "truncate":
		op.Number = g.IntN(8)
	case "chmod", "chown":
		op.Flags = pick(g, 0, 0, unix.AT_SYMLINK_NOFOLLOW)
	case "utimes", "futimens":
		op.Flags, op.Number = pick(g, 0, 0, unix.AT_SYMLINK_NOFOLLOW), g.IntN(latestSetTime)
	case "umask":
		op.Number = pick(g, 0, 0o022, 0o077)
	}
	op.UnderSignals, op.TableFull = g.oneIn(10) || op.Call == "umask" && g.oneIn(2), g.oneIn(15)
	takesDir := op.Call != "truncate" && op.Call != "setxattr" && op.Call != "removexattr"
	op.Dir, op.Path = g.operand(isNew, takesDir)
	return op
}

// latestSetTime is after every time that an operation sets, and long before now.
const latestSetTime = 1_000_000

func (g generator) openFlags() int {
	flags := pick(g, unix.O_RDONLY, unix.O_RDONLY, unix.O_WRONLY, unix.O_RDWR)
	for _, flag := range []int{unix.O_CREAT, unix.O_CREAT, unix.O_EXCL, unix.O_TRUNC, unix.O_APPEND, unix.O_NOFOLLOW} {
		if g.oneIn(5) {
			flags |= flag
		}
	}
	if flags&unix.O_CREAT == 0 && g.oneIn(20) {
		flags |= unix.O_DIRECTORY
	}
	return flags
}
