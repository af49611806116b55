package names

import (
	"path"
	"strings"

	"permhook/internal/wordlist"
)

// Places holds the real paths of the directories that say whether a path is disposable. Any may be empty.
type Places struct {
	Project, Home string
	// TempDir is the directory that TMPDIR names.
	TempDir string
}

// IsDisposable reports whether a clean absolute path is named like something that nobody would miss: what is in a
// temporary directory, build output, installed packages, a cache, a log or a leftover. For a directory, the answer
// holds for all that is in it.
//
// Only the names below the nearest of the places count, so a project in /tmp or in ~/build is not disposable.
func (p Places) IsDisposable(name string, isDir bool) bool {
	if p.holdsWork(name) || !path.IsAbs(name) {
		return false
	}
	if !isDir && isDisposableFile(path.Base(name)) {
		return true
	}
	dir := name
	if !isDir {
		dir = path.Dir(name)
	}
	// Outside the project, ~/build/shop may be anything.
	commonWordCounts := false
	for ; dir != "/"; dir = path.Dir(dir) {
		switch base := path.Base(dir); {
		case dir == p.Home:
			return false
		case dir == p.TempDir, IsTempDir(dir):
			return dir != name
		case dir == p.Project:
			return commonWordCounts
		case isCommonWord(base):
			commonWordCounts = true
		case IsBuildOutput(base):
			return !p.holdsWork(dir)
		}
	}
	return false
}

// holdsWork reports whether a path is the project, the home directory, or a directory above one of them.
func (p Places) holdsWork(name string) bool {
	return strings.HasPrefix(p.Project+"/", name+"/") || strings.HasPrefix(p.Home+"/", name+"/")
}

// isCommonWord reports whether a name for build output is also a word that people give to their own files.
func isCommonWord(name string) bool {
	return wordlist.Among(name, "dist build target out obj coverage vendor test-results")
}

func isDisposableFile(name string) bool {
	isModel := path.Ext(name) == ".obj" // as often a 3D model as an object file
	return IsLeftover(name) || IsBuildOutput(name) && !isCommonWord(name) && !isModel
}

// IsLeftover reports whether a file's name says that it is a log, or that a tool left it behind. The name may be a
// pattern such as *.orig.
func IsLeftover(name string) bool {
	unrotated := strings.TrimRight(strings.TrimSuffix(name, ".gz"), "0123456789.") // as in app.log.2.gz
	return path.Ext(unrotated) == ".log" || wordlist.Among(name, "nohup.out Thumbs.db") ||
		wordlist.Among(path.Ext(name), ".orig .rej .tmp .temp .swp .swo .pid")
}

// IsLikelyScratch reports whether a path within a project is named like a backup, or lies in a folder for temporary
// files or logs. Unlike a disposable file, such a file is now and then the only copy of something.
func IsLikelyScratch(fromProject string) bool {
	for dir := range strings.SplitSeq(path.Dir(fromProject), "/") {
		if wordlist.Among(dir, "tmp temp .tmp logs") {
			return true
		}
	}
	return strings.HasSuffix(fromProject, "~") || path.Ext(fromProject) == ".bak"
}
