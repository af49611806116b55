package names

import (
	"slices"
	"strings"

	"permhook/internal/wordlist"
)

// These lists are in lower case, since a file system may ignore case.
const (
	// packageCaches are below a home directory. Each is named so as to leave out its tool's settings and credentials.
	packageCaches = `go/pkg/mod .cargo/registry .cargo/git/checkouts .rustup/toolchains .m2/repository
		.gradle/caches/modules-2 .ivy2/cache .nuget/packages .bun/install/cache .pub-cache/hosted .hex/packages
		.gem/ruby .local/share/gem/ruby .rbenv/versions .pyenv/versions .nvm/versions .asdf/installs
		.local/share/mise/installs .local/share/uv/python .cache/uv/archive-v0`
	// hiddenByHost are the folders in a home directory that hold programs' state without a dot in their names.
	hiddenByHost = "library appdata snap"
)

// IsOpenToReading reports whether a clean absolute path is in a package cache, or else is neither hidden nor the
// system's private state. With whole, it must not have a home directory or such state below it either.
func IsOpenToReading(name, home string, whole bool) bool {
	name, home = strings.ToLower(onItsDrive(name)), strings.ToLower(onItsDrive(home))
	holds := func(dir string) bool { return name == "/" || isAtOrBelow(name, dir) }
	if whole && (holds(home) || slices.ContainsFunc(strings.Fields(systemState+" "+homeParents), holds)) {
		return false
	}
	rest, inHome := belowHome(name, home)
	switch first, _, _ := strings.Cut(rest, "/"); {
	case isInAny(packageCaches, rest), isInPackages(name):
		return true
	case inHome && (whole && rest == "" || wordlist.Among(first, hiddenByHost)):
		return false
	case !inHome && isInAny(systemState, name):
		return false
	}
	return !strings.Contains("/"+rest, "/.") && !strings.Contains("/"+rest+"/", "/appdata/")
}

// belowHome returns the part of a path below the user's home directory or another user's, or else all of it.
func belowHome(name, home string) (rest string, inHome bool) {
	if len(home) > 1 && isAtOrBelow(home, name) {
		return strings.TrimPrefix(name[len(home):], "/"), true
	}
	for parent := range strings.FieldsSeq(homeParents) {
		if below, found := strings.CutPrefix(name, parent+"/"); found {
			_, rest, _ = strings.Cut(below, "/")
			return rest, true
		}
	}
	return name, false
}

// isInPackages reports whether a path is among the installed packages of some project or interpreter.
func isInPackages(name string) bool {
	return strings.Contains(name+"/", "/node_modules/") || strings.Contains(name+"/", "/site-packages/")
}

func isInAny(dirs, name string) bool {
	return slices.ContainsFunc(strings.Fields(dirs), func(dir string) bool { return isAtOrBelow(dir, name) })
}

func isAtOrBelow(dir, name string) bool { return strings.HasPrefix(name+"/", dir+"/") }
