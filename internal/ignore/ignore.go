// Package ignore says which files a search such as ripgrep's skips, by the .gitignore, .ignore and .rgignore files.
// Git cannot be asked, since it knows neither of the last two, nor that an exception brings back a hidden file.
package ignore

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/disk"
	"permhook/internal/repo"
)

// A Matcher answers for one search. It reads each file of patterns once.
type Matcher struct {
	Disk *disk.View
	// Hidden is set if the search takes in hidden files.
	Hidden bool
	// UsersFile is the path of the user's patterns for every repository. It may be empty.
	UsersFile string
	// Incomplete is set once an answer rests on a file of patterns that could not be read whole.
	Incomplete bool

	patterns map[string][]pattern
}

// A pattern is one line of a file. Its glob is for the path from that file's directory.
type pattern struct {
	glob                  string
	isException, onlyDirs bool
}

// Skips reports whether a search of a real directory leaves out a path below it, or a directory on the way there.
func (m *Matcher) Skips(dir, rel string) bool {
	names := strings.Split(rel, "/")
	for i, name := range names {
		dir = path.Join(dir, name)
		match := m.decidingPattern(dir, i < len(names)-1 || m.Disk.IsDir(dir))
		if match == nil && !m.Hidden && strings.HasPrefix(name, ".") || match != nil && !match.isException {
			return true
		}
	}
	return false
}

// decidingPattern returns the pattern that counts for a path, or nil. The kind of file ranks before its nearness.
func (m *Matcher) decidingPattern(name string, isDir bool) *pattern {
	for _, file := range [...]string{".rgignore", ".ignore"} {
		if match := m.nearest(file, "/", name, isDir); match != nil {
			return match
		}
	}
	found := repo.Find(m.Disk, path.Dir(name))
	if found == nil || found.Top == "" {
		return nil
	}
	match := m.nearest(".gitignore", found.Top, name, isDir)
	if match == nil {
		match = m.lastMatch(found.GitDir+"/info/exclude", found.Top, name, isDir)
	}
	if match == nil && m.UsersFile != "" {
		match = m.lastMatch(m.UsersFile, found.Top, name, isDir)
	}
	return match
}

// nearest tries the file of a name in each directory above a path, up to top.
func (m *Matcher) nearest(file, top, name string, isDir bool) *pattern {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if match := m.lastMatch(path.Join(dir, file), dir, name, isDir); match != nil || len(dir) <= len(top) {
			return match
		}
	}
}

// lastMatch returns the last pattern of a file that matches a path, or nil. The patterns start from dir.
func (m *Matcher) lastMatch(file, dir, name string, isDir bool) *pattern {
	patterns, isRead := m.patterns[file]
	if !isRead {
		if m.patterns == nil {
			m.patterns = map[string][]pattern{}
		}
		text, whole := m.Disk.ReadPart(file)
		if !whole {
			text, m.Incomplete = text[:strings.LastIndex(text, "\n")+1], true
		}
		patterns = parse(text)
		m.patterns[file] = patterns
	}
	rel := strings.TrimPrefix(strings.TrimPrefix(name, dir), "/")
	for i, p := range slices.Backward(patterns) {
		if (isDir || !p.onlyDirs) && doublestar.MatchUnvalidated(p.glob, rel) {
			return &patterns[i]
		}
	}
	return nil
}

// parse keeps a byte order mark, as ripgrep before version 15 does: the first line then ignores nothing.
func parse(text string) []pattern {
	var patterns []pattern
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\r\n")
		if line == "" || line[0] == '#' {
			continue
		}
		var p pattern
		line, p.isException = strings.CutPrefix(line, "!")
		line, p.onlyDirs = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		if strings.HasSuffix(line, "/**") { // it matches what is in the directory, and not the directory
			line += "/*"
		}
		if p.glob = strings.TrimPrefix(line, "/"); doublestar.ValidatePattern(p.glob) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}
