package claude

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/importer/draft"
	"permhook/rules"
)

// As in gitignore, Read(!keep.pem) takes a name out of the rules before it in the same list. It must not lift
// anything else, so such denies become policies: there an allow cancels only the denies before it, and grants nothing.

// An excepted is a restriction on one action, with the exceptions that follow it in its list.
type excepted struct {
	rule       *rule
	action     string
	place      *place
	exceptions []string // globs
}

// restrict converts an ask or deny on a path.
func (im *importer) restrict(r *rule, action string, p *place) {
	var exceptions []string
	for _, later := range im.rules[slices.Index(im.rules, r):] {
		if name, ok := excepts(later, r, p); ok {
			exceptions = append(exceptions, name.self())
		}
	}
	if len(exceptions) == 0 {
		im.AddGlobs(r.Source, action, p.wideGlobs()...)
		return
	}
	im.excepted = append(im.excepted, &excepted{r, action, p, exceptions})
	// No exception reaches into a directory that is shut.
	im.AddGlobs(r.Source, action, p.anyCase().self()+"/*/**")
}

// excepts reports whether a rule may take a name out of r, whose pattern is p.
func excepts(later, r *rule, p *place) (name *place, ok bool) {
	pattern, negated := strings.CutPrefix(strings.TrimSpace(later.specifier), "!")
	isSameList := later.file == r.file && later.Effect == r.Effect
	if !negated || !isSameList || later.tool != r.tool {
		return nil, false
	}
	name = parsePlace(pattern, r.file, false)
	if !name.isRelativeName() || !p.isRelativeName() || strings.HasPrefix(pattern, "./") {
		return nil, false
	}
	return name, mayHold(p, name.self())
}

func (p *place) isRelativeName() bool { return p.relative && !p.tree }

// exception converts a rule that starts with "!". Those in asks and denies are placed by placeExceptions.
func (im *importer) exception(r *rule, p *place, pattern string) {
	isLifted := func(x *excepted) bool {
		_, ok := excepts(r, x.rule, x.place)
		return ok
	}
	switch {
	case !p.relative:
		im.Note(r.Source, draft.Dead, "an exception cannot start with / or ~", "write it relative to the project")
	case r.isAllow():
		e := im.AddGlobs(r.Source, rules.Action(r.tool), p.wideGlobs()...)
		e.Effect, e.Stage = rules.Pass, draft.HeldBack
	case !slices.ContainsFunc(im.excepted, isLifted):
		im.Note(r.Source, draft.Skipped,
			"an exception is imported only for a file that an earlier relative pattern in its list matches by name",
			`add a rule that passes "`+pattern+`" after the one it excepts`)
	}
}

// placeExceptions writes the restrictions that have exceptions. An exception lifts all that is before it, so those
// with the most come first, and each keeps only the exceptions that the ones before it share or cannot match.
func (im *importer) placeExceptions() {
	slices.SortStableFunc(im.excepted, func(a, b *excepted) int { return len(b.exceptions) - len(a.exceptions) })
	for _, effect := range []rules.Effect{rules.Ask, rules.Deny} {
		for _, action := range []string{rules.Read, rules.Edit} {
			var placed []*excepted
			for _, x := range im.excepted {
				if x.rule.Effect == effect && x.action == action {
					im.placeAfter(placed, x)
					placed = append(placed, x)
				}
			}
		}
	}
}

// placeAfter writes one restriction, and those of its exceptions that lift none of the earlier ones.
func (im *importer) placeAfter(earlier []*excepted, x *excepted) {
	liftsEarlier := func(glob string) bool {
		return slices.ContainsFunc(earlier, func(other *excepted) bool {
			return !slices.Contains(other.exceptions, glob) && mayHold(other.place, glob)
		})
	}
	kept := slices.DeleteFunc(slices.Clone(x.exceptions), liftsEarlier)
	if len(kept) < len(x.exceptions) {
		im.Note(x.rule.Source, draft.Changed, "an exception to it is left out, as it would also override another rule",
			"give both rules the same exceptions")
	}
	isDeny := x.rule.Effect == rules.Deny
	globs := slices.Compact([]string{x.place.anyCase().self(), x.place.self()})
	restriction := im.AddGlobs(x.rule.Source, x.action, globs...)
	restriction.Stage, restriction.Policy = draft.Excepted, isDeny

	lift := im.Bound(draft.Excepted, rules.Pass, x.action, kept...)
	lift.Glob, lift.Policy = true, isDeny
	if isDeny {
		lift.Effect = rules.Allow
	}
}

// mayHold reports whether a pattern may match a file that an exception's glob does, going by their last names.
func mayHold(p *place, glob string) bool {
	base := path.Base(glob)
	return strings.ContainsAny(base, `*?[\`) || doublestar.MatchUnvalidated(path.Base(p.anyCase().body), base)
}
