package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// SkipsGitHooks reports whether a variable with this value switches off some of a repository's hooks.
func SkipsGitHooks(name, value string) bool {
	switch {
	case wordlist.Among(name, "HUSKY LEFTHOOK"):
		return wordlist.Among(value, "0 false")
	case wordlist.Among(name, `SKIP PREK_SKIP HUSKY_SKIP_HOOKS LEFTHOOK_EXCLUDE OVERCOMMIT_DISABLE SKIP_SIMPLE_GIT_HOOKS
		HK_SKIP_HOOK HK_SKIP_STEPS`):
		return value != "" && value != "0"
	case strings.HasPrefix(name, "GIT_CONFIG_"):
		return strings.Contains(strings.ToLower(value), hooksPath)
	}
	return false
}

// git returns the facts for package follow, and creates them if there are none.
func gitOf(c *command) *effects.Git {
	if c.Git == nil {
		c.Git = new(effects.Git)
	}
	return c.Git
}
