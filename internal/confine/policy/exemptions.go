package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/confine"
	"permhook/rules"
)

// An exemption is a set of kinds of ask and deny that do not bind a program at some path.
type exemption uint8

const (
	// secretRules are the rules of the base and the presets that protect secrets.
	secretRules exemption = 1 << iota
	// kindRules are the presets' rules on kinds of file. They are lifted only where they cannot match, to save time.
	kindRules
	// builtInRules are all the rules of the base and the presets.
	builtInRules
	// catchAllAsks and catchAllDenies name no path. "Edit nothing but docs/" does not mean that gcc may not use /tmp.
	catchAllAsks
	catchAllDenies
	// boundaryAsks ask only because a path is outside the project.
	boundaryAsks
	// projectPatterns are the user's patterns that start from the project or from anywhere, and do not name .git.
	projectPatterns

	// programsOwn is for a place that belongs to programs, where only a rule that names the path holds.
	programsOwn = catchAllAsks | catchAllDenies | boundaryAsks
)

// exemptionFor says which rules do not bind an access.
func (p *Policy) exemptionFor(access confine.Access) exemption {
	name, places := access.Path, &p.places
	var exempt exemption
	if places.writtenLogins.hold(name) || !access.Edit && places.readLogins.hold(name) {
		exempt = builtInRules | catchAllAsks | boundaryAsks
	}
	// A test may read the key that it has generated.
	if p.isOwn(access) || p.wasAskedBy(askerOfSecrets, access) {
		exempt |= secretRules
	}
	if p.isLeftToGit(access) {
		return exempt | builtInRules | programsOwn | projectPatterns
	}
	if places.project.hold(name) {
		return exempt | p.forEnvFile(access)
	}
	return exempt | p.outsideExemption(access) | p.forFilledTree(access)
}

func (p *Policy) outsideExemption(access confine.Access) exemption {
	name, places := access.Path, &p.places
	switch {
	case access.Kind == confine.Device: // or a file in /proc/PID, where the kernel shows only the command's own secrets
		return programsOwn | secretRules
	case !access.Edit && (p.isIn(places.software, name) || path.Base(name) == toolchainEnvFile):
		return programsOwn | builtInRules
	case !access.Edit && places.mounted.hold(name):
		return programsOwn | secretRules
	case places.isCache(name):
		return programsOwn | p.forEnvFile(access) | inScratch(access)
	case p.isIn(places.temp, name):
		return programsOwn | inScratch(access)
	case !access.Edit && p.isIn(places.system, name):
		return programsOwn
	case !access.Edit:
		return catchAllAsks | boundaryAsks
	case access.Kind == confine.Directory && access.IsNew && places.caches.lieBelow(name): // ~/go, on first use
		return programsOwn
	}
	return 0
}

// forEnvFile lets programs use env files, which they are meant to load. It lifts the rules on secrets wherever the
// path is no other kind of secret, so a link that is named .env opens no key.
func (p *Policy) forEnvFile(access confine.Access) exemption {
	if !p.mayBeProtected(access) {
		return 0
	}
	kinds := config.SecretFiles()
	for i := range kinds {
		if !kinds[i].IsEnvFiles() && p.engine.IsOfKind(&kinds[i], access.Path, access.Written) {
			return 0
		}
	}
	return secretRules
}

// inScratch lets tests and package managers create repositories and key files of their own.
func inScratch(access confine.Access) exemption {
	switch {
	case strings.Contains(access.Path, "/.git/"):
		return builtInRules
	case access.IsNew:
		return secretRules
	}
	return 0
}

// isIn reports whether a path is in one of some places, apart from the home directory.
func (p *Policy) isIn(places placeList, name string) bool {
	return places.holdApartFrom(p.engine.Config.Home, name)
}

// exemptionsOf returns each exemption that lifts a rule.
func exemptionsOf(rule *rules.Rule) exemption {
	if !rule.Effect.Restricts() {
		return 0
	}
	var kinds exemption
	add := func(kind exemption, applies bool) {
		if applies {
			kinds |= kind
		}
	}
	add(secretRules, protectsSecrets(rule))
	add(kindRules, config.FileKindsOf(rule) != nil)
	add(builtInRules, rule.NeedsCause() && !isCatchAll(rule))
	add(catchAllAsks, isCatchAll(rule) && rule.Effect == rules.Ask)
	add(catchAllDenies, isCatchAll(rule) && rule.Effect == rules.Deny)
	add(boundaryAsks, rule.Action == rules.ExternalDirectory && rule.Effect == rules.Ask)
	add(projectPatterns, isProjectPattern(rule.Resource) && !namesGitDir(rule.Resource))
	return kinds
}

// protectsSecrets reports whether an ask or a deny is built in, and is there to protect secrets. The base restricts
// reading particular files for no other reason.
func protectsSecrets(rule *rules.Rule) bool {
	if rule.Kind() == rules.Base {
		return rule.Action == rules.Read && !isCatchAll(rule)
	}
	return config.FileKindsOf(rule) != nil && rule.Resource != config.RunsLater
}

func isCatchAll(rule *rules.Rule) bool {
	return rule.Resource == "*" || rule.Resource == "**" || rule.Resource == "**/*"
}

func isProjectPattern(pattern string) bool {
	first, _, _ := strings.Cut(pattern, "/")
	return !path.IsAbs(pattern) && !slices.Contains([]string{"~", "$HOME", "${HOME}"}, first)
}

// namesGitDir is true of ".git/*", "*.git/HEAD" and "{.git,.hg}/**", and not of ".github/*" or ".gitignore".
func namesGitDir(pattern string) bool {
	words := strings.FieldsFunc(pattern, func(r rune) bool { return strings.ContainsRune("/*{,}", r) })
	return slices.Contains(words, ".git")
}
