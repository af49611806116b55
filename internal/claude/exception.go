package claude

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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
		im.addGlobs(r, action, p.wideGlobs()...)
		return
	}
	im.excepted = append(im.excepted, &excepted{r, action, p, exceptions})
	im.addGlobs(r, action, p.anyCase().self()+"/*/**") // no exception reaches into a directory that is shut
}

// excepts reports whether a rule may take a name out of r, whose pattern is p.
func excepts(later, r *rule, p *place) (name *place, ok bool) {
	pattern, negated := strings.CutPrefix(strings.TrimSpace(later.specifier), "!")
	if !negated || later.file != r.file || later.effect != r.effect || later.tool != r.tool {
		return nil, false
	}
	name = parsePlace(pattern, r.file, false)
	if !name.relative || name.tree || !p.relative || p.tree || strings.HasPrefix(pattern, "./") {
		return nil, false
	}
	return name, mayHold(p, name.self())
}

// exception converts a rule that starts with "!". Those in asks and denies are placed by placeExceptions.
func (im *importer) exception(r *rule, p *place, pattern string) {
	switch {
	case !p.relative:
		im.note(r, Dead, "an exception cannot start with / or ~", "write it relative to the project")
	case r.effect == rules.Allow:
		e := im.addGlobs(r, rules.Action(r.tool), p.wideGlobs()...)
		e.effect, e.stage = rules.Pass, heldBack
	case !slices.ContainsFunc(im.excepted, func(x *excepted) bool { _, ok := excepts(r, x.rule, x.place); return ok }):
		im.note(r, Skipped, "an exception is imported only for a file that an earlier relative pattern in its list matches by name",
			`add a rule that passes "`+pattern+`" after the one it excepts`)
	}
}

// placeExceptions writes the restrictions that have exceptions. An exception lifts all that is before it, so those
// with the most come first, and each keeps only the exceptions that the ones before it share or cannot match.
func (im *importer) placeExceptions() {
	sort.SliceStable(im.excepted, func(i, j int) bool { return len(im.excepted[i].exceptions) > len(im.excepted[j].exceptions) })
	for _, effect := range []rules.Effect{rules.Ask, rules.Deny} {
		for _, action := range []string{"read", "edit"} {
			im.chain(slices.DeleteFunc(slices.Clone(im.excepted), func(x *excepted) bool { return x.rule.effect != effect || x.action != action }))
		}
	}
}

func (im *importer) chain(all []*excepted) {
	for i, x := range all {
		kept := slices.DeleteFunc(slices.Clone(x.exceptions), func(glob string) bool {
			return slices.ContainsFunc(all[:i], func(earlier *excepted) bool {
				return !slices.Contains(earlier.exceptions, glob) && mayHold(earlier.place, glob)
			})
		})
		if len(kept) < len(x.exceptions) {
			im.note(x.rule, Changed, "an exception to it is left out, as it would also lift another rule", "give both rules the same exceptions")
		}
		restriction := im.addGlobs(x.rule, x.action, slices.Compact([]string{x.place.anyCase().self(), x.place.self()})...)
		restriction.stage, restriction.policy = exceptedRules, x.rule.effect == rules.Deny
		lift := im.bound(exceptedRules, rules.Pass, x.action, kept...)
		if lift.glob, lift.policy = true, restriction.policy; lift.policy {
			lift.effect = rules.Allow
		}
	}
}

// mayHold reports whether a pattern may match a file that an exception's glob does, going by their last names.
func mayHold(p *place, glob string) bool {
	base := path.Base(glob)
	return strings.ContainsAny(base, `*?[\`) || doublestar.MatchUnvalidated(path.Base(p.anyCase().body), base)
}
