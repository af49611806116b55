package policy

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"permhook/internal/config"
	"permhook/internal/confine"
	"permhook/internal/pattern"
	"permhook/internal/wordlist"
)

// protectedSigns tell at a glance that a path is none of the files which presets protect. Comparing a path with each
// of their patterns takes ten times as long as the call that it is for, and a build makes thousands. All are in lower
// case.
type protectedSigns struct {
	// starts holds the fixed start of each pattern that has one, as it is written and as links lead it.
	starts []string
	// parts holds a piece of each other pattern and name, without which nothing matches it.
	parts []string
}

func (f placeFinder) protectedSigns() *protectedSigns {
	signs := new(protectedSigns)
	for _, kind := range slices.Concat(config.SecretFiles(), config.RunLaterFiles()) {
		for _, name := range kind.Names {
			signs.parts = append(signs.parts, longestLiteral(name))
		}
		for _, text := range kind.Paths {
			parsed := pattern.ParsePath(pattern.Pattern{Text: text})
			if parsed.Anchor != pattern.InHome && parsed.Anchor != pattern.Absolute {
				signs.parts = append(signs.parts, longestLiteral(text))
				continue
			}
			start := path.Join(parsed.Base(f.Config.Root, f.Config.Home), parsed.FixedPart())
			target, _ := f.Disk.Resolve("/", start)
			signs.starts = append(signs.starts, strings.ToLower(start), strings.ToLower(target))
		}
	}
	signs.starts = slices.Compact(signs.starts)
	return signs
}

func longestLiteral(wildcard string) string {
	longest := ""
	for piece := range strings.FieldsFuncSeq(wildcard, func(r rune) bool { return r == '*' || r == '?' }) {
		if piece = strings.Trim(piece, "/"); len(piece) > len(longest) {
			longest = piece
		}
	}
	return strings.ToLower(longest)
}

// showIn reports whether a path may be protected. One that is not ASCII has other spellings, so it may.
func (s *protectedSigns) showIn(name string) bool {
	name = strings.ToLower(name)
	return strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) ||
		slices.ContainsFunc(s.starts, func(start string) bool { return strings.HasPrefix(name, start) }) ||
		wordlist.ContainsAny(name, s.parts...)
}

// mayBeProtected reports whether the presets' rules on kinds of file are worth trying.
func (p *Policy) mayBeProtected(access confine.Access) bool {
	if p.signs == nil {
		p.signs = placeFinder{p.engine}.protectedSigns()
	}
	return p.signs.showIn(access.Path) || access.Written != "" && p.signs.showIn(access.Written)
}
