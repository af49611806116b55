package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/names"
)

// A PathAsk is an ask that a command line raises about a path that it names.
type PathAsk struct {
	// Path is real and absolute. Tree is set if what is below it is meant too.
	Path       string
	Edit, Tree bool
	// Asker identifies the rule that asks.
	Asker string
}

// askerOfSecrets stands for all the rules that protect secrets. A line that hands a key to a program only gets an ask,
// but the program's own read of the key would be denied by another rule.
const askerOfSecrets = "secrets"

// These two stand for no rule. They mark a directory that the catalog foresees the line filling.
const (
	// askerOfNewTree marks one that is empty or missing, so that all in it will be the line's own work.
	askerOfNewTree = "new tree"
	// askerOfPackages marks one that is in use, where only installed packages are.
	askerOfPackages = "packages"
)

func askerOf(check *engine.Check) string {
	if check.Rule != nil && protectsSecrets(check.Rule) {
		return askerOfSecrets
	}
	return check.Action + " " + check.Source() + " " + check.Decider()
}

// PathAsks returns the asks that a call's command line raises about the paths that it names or [Needs]. It sets
// the engine to judge confined lines.
func PathAsks(e *engine.Engine, call *hook.Call) []PathAsk {
	e.Needs = Needs
	asks := filledTrees(e, e.Follow(call))
	for _, ask := range e.FileAsks(call) {
		isNew := !e.Disk.Exists(ask.Path) // a new directory is there to be filled
		asks = append(asks, PathAsk{
			Path: ask.Path, Edit: ask.File.Access == effects.Edit, Tree: ask.File.Tree != nil || ask.File.Below || isNew,
			Asker: askerOf(&ask.Check),
		})
	}
	return slices.Compact(asks)
}

// wasAskedBy reports whether approving the line answered an asker's question about an access.
func (p *Policy) wasAskedBy(asker string, access confine.Access) bool {
	return slices.ContainsFunc(p.answered, func(ask PathAsk) bool {
		// Approving an edit also approves a read, except of a secret.
		sameUse := ask.Edit == access.Edit || ask.Edit && asker != askerOfSecrets
		return ask.Asker == asker && sameUse && p.isPartOf(ask, access)
	})
}

// forFilledTree lifts the built-in rules in a directory that the line was foreseen to fill, since a clone or a package
// has files of any name. It opens none of git's hooks, and no directory such as ~/.config, which many tools share.
func (p *Policy) forFilledTree(access confine.Access) exemption {
	for _, tree := range p.answered {
		below, isInside := strings.CutPrefix(access.Path+"/", tree.Path+"/")
		isNew := tree.Asker == askerOfNewTree && !p.places.caches.lieBelow(tree.Path)
		isPackage := (tree.Asker == askerOfPackages || tree.Asker == askerOfNewTree) &&
			slices.ContainsFunc(strings.Split(path.Base(tree.Path)+"/"+below, "/"), names.IsInstalledPackages)
		if isInside && (isNew || isPackage) && !mayBeGitHook(access) {
			return builtInRules
		}
	}
	return 0
}

func mayBeGitHook(access confine.Access) bool {
	isHarmless := access.Kind == confine.Directory || strings.HasSuffix(access.Path, ".sample")
	return strings.Contains(access.Path+"/", "/.git/hooks/") && !isHarmless
}

// isPartOf reports whether an access belongs to the work on a path that was asked about. It does if it is to the path
// or its tree, creates a directory on the way there, or is to a draft that will replace the path.
func (p *Policy) isPartOf(ask PathAsk, access confine.Access) bool {
	name := access.Path
	switch {
	case name == ask.Path, ask.Tree && isAtOrBelow(ask.Path, name):
		return true
	case !ask.Edit:
		return false
	case access.Kind == confine.Directory:
		return access.IsNew && isAtOrBelow(name, ask.Path)
	}
	isBeside := path.Dir(name) == path.Dir(ask.Path)
	return isBeside && isDraft(path.Base(name), path.Base(ask.Path)) && (access.IsNew || p.isOwn(access))
}

// isDraft reports whether a name is one under which programs write the new text of a file, before they replace the
// file. Most extend the file's own name, and the others use one of two random forms: sedXXXXXX and XXXXXXXX.
func isDraft(name, file string) bool {
	if strings.HasPrefix(strings.TrimPrefix(name, "."), strings.TrimPrefix(file, ".")) {
		return true
	}
	isRandom := func(form string) bool {
		return len(name) == len(form) && strings.HasPrefix(name, strings.TrimRight(form, "X"))
	}
	return !strings.ContainsAny(name, "._-") && (isRandom("sedXXXXXX") || isRandom("XXXXXXXX"))
}
