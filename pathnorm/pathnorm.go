// Package pathnorm turns a path as someone wrote it into the file that the kernel would open.
//
// Start with [Resolver.Resolve], which follows symlinks, dangling ones too, and takes "link/.." to the parent of
// the link's target. [Expand] puts in the home directory, [Root] finds the project, and [Within] says whether a
// path is inside a directory.
//
// To decide a tool call as the hook does, use Load and Judge in package permhook, at the top of the module.
//
// Paths have forward slashes. On Windows a native path is accepted too, and results have the form /c/Users/dev for
// C:\Users\dev, and /unc/host/share for \\host\share. Hard links and bind mounts are not seen, and nothing stops a
// file from changing after it has been resolved.
//
// The exported API stays compatible in every later release.
package pathnorm

import (
	"path"
	"strings"

	"permhook/internal/system"
)

// Expand replaces a leading "~", "$HOME" or "${HOME}" element with home. Nothing else changes:
//
//	Expand("~/a/../b", "/home/u") // "/home/u/a/../b"
func Expand(name, home string) string {
	first, _, _ := strings.Cut(name, "/")
	if system.IsWindows {
		first, _, _ = strings.Cut(first, `\`)
	}
	if first == "~" || first == "$HOME" || first == "${HOME}" {
		return home + name[len(first):]
	}
	return name
}

// Within returns name relative to dir, if it is dir itself (".") or lies below it. Both must be clean and absolute.
// On Windows, case does not count.
func Within(dir, name string) (rel string, ok bool) {
	dir, name = innerPath(dir), innerPath(name)
	rest, ok := strings.CutPrefix(name, dir)
	if system.IsWindows && !ok && len(name) >= len(dir) {
		rest, ok = name[len(dir):], strings.EqualFold(name[:len(dir)], dir)
	}
	switch {
	case !ok:
		return "", false
	case rest == "":
		return ".", true
	case dir == "/":
		return rest, true
	case rest[0] == '/':
		return rest[1:], true
	}
	return "", false
}

// Root returns the project root for a start directory: the nearest directory at or above it that holds ".git",
// else the nearest for which marked is true, else start itself. The home directory, "/" and a drive's root
// count only as start. Both paths must be real, and marked may be nil.
func Root(start, home string, marked func(dir string) bool) string {
	start, home = innerPath(start), innerPath(home)
	for _, isRoot := range []func(string) bool{hasGit, marked} {
		for dir := start; isRoot != nil; dir = path.Dir(dir) {
			top := system.IsRoot(dir)
			if (dir == start || dir != home && !top) && isRoot(dir) {
				return dir
			}
			if top {
				break
			}
		}
	}
	return start
}

func hasGit(dir string) bool {
	_, err := system.Lstat(dir + "/.git")
	return err == nil
}

// IsDevice reports whether a resolved path is a stream or a source of bytes rather than a file, as /dev/null and
// /dev/stdout are.
func IsDevice(name string) bool {
	switch name {
	case "/dev/null", "/dev/zero", "/dev/tty", "/dev/random", "/dev/urandom", "/dev/stdin", "/dev/stdout", "/dev/stderr":
		return true
	}
	dir, number := path.Split(name)
	return (dir == "/dev/fd/" || dir == "/proc/self/fd/") && number != "" && strings.Trim(number, "0123456789") == ""
}

// IgnoresCase reports whether the file system that holds a resolved path takes its names in any case. The path
// need not exist: the nearest part of it that does, and has a letter in its name, is tried.
func IgnoresCase(name string) bool {
	if system.IsWindows {
		return true
	}
	for ; name != path.Dir(name); name = path.Dir(name) {
		dir, base := path.Split(name)
		other := strings.ToUpper(base)
		if other == base {
			other = strings.ToLower(base)
		}
		if info, err := system.Lstat(name); err == nil && other != base {
			otherInfo, err := system.Lstat(dir + other)
			return err == nil && system.SameFile(info, otherInfo)
		}
	}
	return false
}
