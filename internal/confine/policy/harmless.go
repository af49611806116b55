package policy

import (
	"path"
	"strings"

	"permhook/internal/confine"
	"permhook/internal/wordlist"
)

const (
	// optionalCaches are the directories that a program does without if it cannot write them.
	optionalCaches = "__pycache__|.pytest_cache|pytest-cache-files-*"
	// shimOwners are the version managers that rewrite their shims whenever a shell starts.
	shimOwners = ".pyenv .rbenv .nodenv .goenv .jenv .plenv .asdf mise"
)

// IsHarmless reports whether a program goes on as well without an access, so that refusing it is not worth a word.
func IsHarmless(access confine.Access) bool {
	if !access.Edit {
		return false
	}
	for name := access.Path; len(name) > 1; name = path.Dir(name) {
		base := path.Base(name)
		isShims := base == "shims" && wordlist.Among(path.Base(path.Dir(name)), shimOwners)
		if isShims || access.IsNew && wordlist.Matches(base, optionalCaches) {
			return true
		}
	}
	return access.IsNew && strings.HasSuffix(access.Path, ".pyc")
}
