package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/pattern"
	"permhook/internal/wordlist"
	"permhook/pathnorm"
	"permhook/rules"
)

// The presets secrets and dangerous protect kinds of file, and only from what could do harm.

// fitProtected compares the path with a preset's rule that stands for some kinds of file.
func (f *fileResource) fitProtected(rule *rules.Rule, kinds []config.FileKind) rules.Fit {
	if rule.Resource == config.SecretInSettings {
		return f.fitSettings(kinds)
	}
	if f.touch.Purpose == effects.Format && (f.touch.indirect || !effects.Known(f.Real)) {
		return rules.Miss // a formatter touches only its own kinds of file
	}
	kind := f.judge.rememberedKindOf(kinds, f.Place)
	switch {
	case kind == nil && effects.Known(f.Real):
		return rules.Miss
	case kind == nil:
		return rules.Perhaps
	case rule.Resource == config.RunsLater || rule.Resource == f.harmToSecret(kind):
		return rules.Hit
	}
	return rules.Miss
}

// rememberedKindOf is [Engine.kindOf] for the rules of a preset, which ask the same one after the other.
func (j *judge) rememberedKindOf(kinds []config.FileKind, p pattern.Place) *config.FileKind {
	last := &j.lastKind
	if last.kinds != &kinds[0] || last.real != p.Real || last.written != p.Written {
		*last = kindMemo{kinds: &kinds[0], real: p.Real, written: p.Written, kind: j.kindOf(kinds, p)}
	}
	return last.kind
}

// kindOf returns the kind, among some, that a place surely is of, or nil.
func (e *Engine) kindOf(kinds []config.FileKind, p pattern.Place) *config.FileKind {
	for i := range kinds {
		if kind := &kinds[i]; e.isNamedAs(kind, p) || isPlacedAs(kind, p) {
			return kind
		}
	}
	return nil
}

// IsOfKind reports whether a real path is a file of some kind. written is the path as it was named, if that led through
// a link, and is otherwise empty.
func (e *Engine) IsOfKind(kind *config.FileKind, name, written string) bool {
	p := e.placeAt(name)
	p.Written = written
	return e.isNamedAs(kind, p) || isPlacedAs(kind, p)
}

// isNamedAs reports whether a place is of a kind by its name, or by that of a link to it.
func (e *Engine) isNamedAs(kind *config.FileKind, p pattern.Place) bool {
	named := hasNameOf(kind, p.Real) || p.Written != "" && hasNameOf(kind, p.Written)
	if !named || kind.IsEnvFiles() && e.isHarmlessEnvFile(p) {
		return false
	}
	if !effects.Known(p.Real) {
		return true
	}
	if e.Disk.IsDir(p.Real) || isSampleData(e.FromTop(p.Real), kind) { // a Python environment may be called .env
		return false
	}
	return !kind.Keys || !e.holdsOnlyPublicKeys(p.Real)
}

// hasNameOf reports whether the last element of a path is that of a kind of file.
func hasNameOf(kind *config.FileKind, name string) bool {
	if len(kind.Names) == 0 {
		return false
	}
	base := path.Base(name)
	if lower := strings.ToLower(base); lower != base && matchesName(kind.Names, lower) && pathnorm.IgnoresCase(name) {
		base = lower
	}
	return matchesName(kind.Names, base) && !wordlist.MatchesAny(kind.Except, base)
}

func isPlacedAs(kind *config.FileKind, p pattern.Place) bool {
	if !p.IsAtOneOf(kind.Paths) {
		return false
	}
	dir, base := path.Split(p.Real)
	return !wordlist.MatchesAny(kind.Except, base) && !wordlist.MatchesAny(kind.Except, path.Base(dir)+"/"+base)
}

// matchesName is matchesAny for the names of a kind. It runs for each file of a scan, so it first compares the two
// ends, which rules out most wildcards.
func matchesName(wildcards []string, text string) bool {
	differs := func(wanted, got byte) bool { return wanted != got && wanted != '*' && wanted != '?' }
	for _, wildcard := range wildcards {
		if differs(wildcard[0], text[0]) || differs(wildcard[len(wildcard)-1], text[len(text)-1]) {
			continue
		}
		if rules.Match(wildcard, text) {
			return true
		}
	}
	return false
}

// isSampleData reports whether a path is among installed packages or test data. Keys anywhere among tests are test
// data, but an env file there may hold real credentials.
func isSampleData(name string, kind *config.FileKind) bool {
	data := []string{"testdata", "test-data", "test_data", "fixtures", "__fixtures__", "test-fixtures", "__mocks__"}
	tests := []string{"test", "tests", "__tests__", "spec"}
	for dir := range strings.SplitSeq(path.Dir(name), "/") {
		if names.IsInstalledPackages(dir) || slices.Contains(data, dir) || kind.Keys && slices.Contains(tests, dir) {
			return true
		}
	}
	return strings.Contains(name, "/pkg/mod/") || strings.Contains(name, "/.cargo/registry/")
}

// holdsOnlyPublicKeys reports whether a file has some PEM blocks, and each is a certificate or a public key.
func (e *Engine) holdsOnlyPublicKeys(name string) bool {
	public := []string{"*CERTIFICATE*", "*PUBLIC KEY*", "* PARAMETERS", "X509 CRL"}
	text, _ := e.Disk.ReadFile(name)
	blocks := strings.Split(text, "-----BEGIN ")[1:]
	for _, block := range blocks {
		if label, _, _ := strings.Cut(block, "-"); !wordlist.MatchesAny(public, label) {
			return false
		}
	}
	return len(blocks) > 0
}

// protectingRules returns the rules of the set that stand for kinds of file.
func (j *judge) protectingRules() []*rules.Rule {
	return j.protected.get(func() (found []*rules.Rule) {
		lists := slices.Concat(j.set.Rules, j.set.Managed)
		for _, file := range j.set.Untrusted {
			lists = append(lists, file.Rules...)
		}
		for _, list := range lists {
			for i := range list {
				if config.FileKindsOf(&list[i]) != nil {
					found = append(found, &list[i])
				}
			}
		}
		return found
	})
}
