package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// An exemption is a set of kinds of ask and deny that do not bind a program at some path.
type exemption uint8

const (
	// secretRules are those of the base and the presets that keep secrets.
	secretRules exemption = 1 << iota
	// kindRules are those of the presets that stand for kinds of file. They are lifted only where they cannot match.
	kindRules
	// builtInRules are all those of the base and the presets.
	builtInRules
	// catchAllAsks and catchAllDenies name no path. "Edit nothing but docs/" does not mean that gcc may not use /tmp.
	catchAllAsks
	catchAllDenies
	// boundaryAsks ask only because a path is outside the project.
	boundaryAsks
	// projectPatterns are the user's own patterns that start from the project or from anywhere, and do not name .git.
	projectPatterns

	// programsOwn is for a place that belongs to programs, where only a rule that names the path holds.
	programsOwn = catchAllAsks | catchAllDenies | boundaryAsks
)

// exemptionFor says which rules do not bind an access.
func (c *Confined) exemptionFor(access ProgramAccess) exemption {
	name, places := access.Path, &c.places
	var exempt exemption
	if places.writtenLogins.hold(name) || !access.Edit && places.readLogins.hold(name) {
		exempt = builtInRules | catchAllAsks | boundaryAsks
	}
	// A test may read the key that it has generated.
	if c.made[name] || c.wasAskedBy(askerOfSecrets, access) {
		exempt |= secretRules
	}
	if c.isLeftToGit(access) {
		return exempt | builtInRules | programsOwn | projectPatterns
	}
	if places.project.hold(name) {
		return exempt | c.forEnvFile(access)
	}
	return exempt | c.outsideExemption(access)
}

func (c *Confined) outsideExemption(access ProgramAccess) exemption {
	name, places := access.Path, &c.places
	switch {
	case access.IsDevice: // or a file in /proc/PID, where the kernel shows only the command's own secrets
		return programsOwn | secretRules
	case !access.Edit && (c.isIn(places.software, name) || catalog.IsPartOfToolchain(name)):
		return programsOwn | builtInRules
	case places.caches.hold(name):
		return programsOwn | c.forEnvFile(access) | inScratch(access)
	case c.isIn(places.temp, name):
		return programsOwn | inScratch(access)
	case !access.Edit && c.isIn(places.system, name):
		return programsOwn
	case !access.Edit:
		return catchAllAsks | boundaryAsks
	case access.IsDir && places.caches.lieBelow(name) && access.IsNew: // as ~/go, on first use
		return programsOwn
	}
	return 0
}

// forEnvFile lets programs use env files, which they are meant to load. A link of such a name opens no other secret.
func (c *Confined) forEnvFile(access ProgramAccess) exemption {
	spellings := access.Path + " " + access.Written
	if !strings.Contains(spellings, ".env") && !strings.Contains(spellings, ".dev.vars") {
		return 0
	}
	kinds := protectedKinds(config.SecretByName)
	for i := range kinds {
		if !kinds[i].IsEnvFiles() && c.engine.kindOf(kinds[i:i+1], c.engine.placeAt(access.Path)) != nil {
			return 0
		}
	}
	return secretRules
}

// inScratch lets tests and package managers make repositories and key files of their own.
func inScratch(access ProgramAccess) exemption {
	switch {
	case strings.Contains(access.Path, "/.git/"):
		return builtInRules
	case access.IsNew:
		return secretRules
	}
	return 0
}

// isIn reports whether a path is in one of some places. A home directory that lies in /tmp or /usr is no part of it.
func (c *Confined) isIn(places placeList, name string) bool {
	home := c.engine.Config.Home
	return slices.ContainsFunc(places, func(place string) bool {
		inThatHome := isAtOrBelow(place, home) && isAtOrBelow(home, name)
		return isAtOrBelow(place, name) && !inThatHome
	})
}

// liftFrom returns a set without the rules that x lifts.
func (x exemption) liftFrom(set rules.Set) rules.Set {
	set.Rules, set.Managed = x.liftFromAll(set.Rules), x.liftFromAll(set.Managed)
	set.Policies = x.liftFromAll(set.Policies)
	set.Untrusted = slices.Clone(set.Untrusted)
	for i := range set.Untrusted {
		file := &set.Untrusted[i]
		file.Rules, file.Policies = x.liftFromAll(file.Rules), x.liftFromList(file.Policies)
	}
	return set
}

func (x exemption) liftFromAll(lists [][]rules.Rule) [][]rules.Rule {
	kept := make([][]rules.Rule, len(lists))
	for i, list := range lists {
		kept[i] = x.liftFromList(list)
	}
	return kept
}

// liftFromList also drops the rules for other actions, so that thousands of accesses do not each pass over them.
func (x exemption) liftFromList(list []rules.Rule) []rules.Rule {
	var kept []rules.Rule
	for i := range list {
		if rule := &list[i]; isOnFiles(rule) && x&exemptionsOf(rule) == 0 {
			kept = append(kept, *rule)
		}
	}
	return kept
}

func isOnFiles(rule *rules.Rule) bool {
	return slices.ContainsFunc([]string{"read", "edit", "external_directory"}, func(action string) bool {
		return rules.Match(rule.Action, action)
	})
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
	add(secretRules, keepsSecrets(rule))
	add(kindRules, config.FileKindsOf(rule) != nil)
	add(builtInRules, rule.NeedsCause() && !isCatchAll(rule))
	add(catchAllAsks, isCatchAll(rule) && rule.Effect == rules.Ask)
	add(catchAllDenies, isCatchAll(rule) && rule.Effect == rules.Deny)
	add(boundaryAsks, rule.Action == "external_directory" && rule.Effect == rules.Ask)
	add(projectPatterns, isProjectPattern(rule.Resource) && !namesGitDir(rule.Resource))
	return kinds
}

func keepsSecrets(rule *rules.Rule) bool {
	if rule.Kind() == rules.Base {
		return strings.Contains(rule.Resource, ".env")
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
