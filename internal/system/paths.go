package system

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// InnerAll returns the [Inner] form of each path.
func InnerAll(paths []string) []string { return converted(paths, Inner) }

// NativeAll returns the [Native] form of each path.
func NativeAll(paths []string) []string { return converted(paths, Native) }

func converted(paths []string, convert func(string) string) []string {
	paths = slices.Clone(paths)
	for i, name := range paths {
		paths[i] = convert(name)
	}
	return paths
}

// CheckLocal returns an error if one of some paths must not be touched. Use it before giving them to a child process.
func CheckLocal(paths ...string) error {
	for _, name := range paths {
		if _, err := local("open", name); errors.Is(err, ErrNotLocal) {
			return err
		}
	}
	return nil
}

// Abs is [filepath.Abs], for a path that a person has typed.
func Abs(name string) (string, error) { return abs(name) }

// EvalSymlinks is [filepath.EvalSymlinks]. On Windows it also follows junctions, and gives the long names in their
// true case.
func EvalSymlinks(name string) (string, error) {
	name, err := local("stat", name)
	if err != nil {
		return "", err
	}
	return evalSymlinks(name)
}

// Rel is [filepath.Rel].
func Rel(base, name string) (string, error) {
	rel, err := filepath.Rel(base, name)
	return filepath.ToSlash(rel), err
}

// SplitList returns the paths in the value of a variable such as PATH.
func SplitList(value string) []string { return InnerAll(filepath.SplitList(value)) }

// Getwd is [os.Getwd].
func Getwd() (string, error) {
	dir, err := os.Getwd()
	return Inner(dir), err
}

// Executable is [os.Executable].
func Executable() (string, error) {
	name, err := os.Executable()
	return Inner(name), err
}

// TempDir is [os.TempDir].
func TempDir() string { return Inner(os.TempDir()) }

// LookPath is [exec.LookPath].
func LookPath(program string) (string, error) {
	program, err := local("exec", program)
	if err != nil {
		return "", err
	}
	found, err := exec.LookPath(program)
	return Inner(found), err
}

// FirstEntries returns up to count of a directory's entries, sorted by name. A count of zero means all of them. With
// any other count, the error for an empty directory is io.EOF.
func FirstEntries(dir string, count int) ([]fs.DirEntry, error) {
	dir, err := local("open", dir)
	if err != nil {
		return nil, err
	}
	entries, err := readDir(dir, count)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
