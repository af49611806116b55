package engine

import (
	"path"
	"slices"

	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/pattern"
	"permhook/rules"
)

// A scan checks what exists below a directory that is changed or read as a whole. It lists only the checks that
// restrict, and one for each rule.
//
// One's own rules see every file. The presets and the guard look only at the names that they know, and stay out of
// installed packages, so that a large project costs little and is no stricter than a small one.
type scan struct {
	*judge
	touch touch
	top   pattern.Place
	// follows is set if a link in the tree is followed, and so may lead anywhere. metLink is set once one is met.
	follows, metLink bool
	// guards is set if the guard looks at the files, and kinds holds what presets protect from this touch.
	guards bool
	kinds  []*config.FileKind
	// guardsLinks is set if the guard looks for links that lead to permhook's copies.
	guardsLinks bool
	// spots holds the real paths, at or below which those kinds have files whatever their names.
	spots []string
	// ownRulesLook is set while in a directory below which one's own rules restrict something.
	ownRulesLook bool
	// ownRulesLookAtAll is that for the top.
	ownRulesLookAtAll bool
	listed            map[*rules.Rule]bool
	// skipper is set for a plain search, which is tried only on the files that presets protect.
	skipper *skipper
}

func (j *judge) scan(top pattern.Place, t touch) {
	source := top.Real
	if t.Tree.From != "" {
		source = disk.Absolute(t.Dir, t.Tree.From) + "/"
	}
	if effects.Known(source) && !j.Disk.IsDir(source) {
		return
	}
	t.indirect = true
	s := scan{judge: j, touch: t, top: top, listed: map[*rules.Rule]bool{}}
	s.follows = t.Tree.FollowLinks || !t.Entry && (t.Tree.Searched || t.Tree.From != "")
	s.skipper = j.newSkipper(top.Real, t.PlainSearch)
	s.ownRulesLook = s.skipper == nil && s.ownRulesRestrictBelow(top)
	s.ownRulesLookAtAll = s.ownRulesLook
	harmless := t.Purpose == effects.Format || t.edits() && isKernels(top.Real)
	if !harmless && !s.isPassedOver(path.Base(top.Real)) {
		s.guards = t.edits() && j.Config.Settings.Guard && j.Paths().Holds(top.Real) && !j.removesOtherWorktree(top, &t)
		s.guardsLinks = s.follows && j.Config.Settings.Guard && slices.ContainsFunc(j.copiesDirs(), j.Disk.Exists)
		s.findKinds()
	}
	if s.ownRulesLook || s.presetsLook() {
		s.walk(source)
	}
}

func (s *scan) presetsLook() bool { return s.guards || s.guardsLinks || s.kinds != nil }

// isKernels reports whether a real path is one of the directories in which the kernel shows its state.
func isKernels(dir string) bool { return dir == "/proc" || dir == "/sys" || dir == "/dev" }

// isPassedOver reports whether the presets and the guard stay out of a directory.
func (s *scan) isPassedOver(name string) bool {
	if s.touch.Purpose == effects.Remove && names.IsBuildOutput(name) {
		return true
	}
	return name == ".git" || names.IsInstalledPackages(name)
}

func (s *scan) findKinds() {
	for _, rule := range s.protectingRules() {
		if rule.Resource == config.SecretInSettings && !s.shows(&s.touch) {
			continue
		}
		kinds := config.FileKindsOf(rule)
		for i := range kinds {
			if rule.Action == s.touch.action() && !slices.Contains(s.kinds, &kinds[i]) {
				s.kinds = append(s.kinds, &kinds[i])
				s.findSpots(kinds[i].Paths)
			}
		}
	}
}

func (s *scan) findSpots(paths []string) {
	for _, text := range paths {
		parsed := pattern.ParsePath(pattern.Pattern{Text: text})
		if parsed.Anchor == pattern.Floating {
			continue
		}
		spot, _ := s.Disk.Resolve(parsed.Base(s.Config.Root, s.Config.Home), parsed.FixedPart())
		if disk.IsWithin(s.top.Real, spot) || disk.IsWithin(spot, s.top.Real) {
			s.spots = append(s.spots, spot)
		}
	}
}

func (s *scan) walk(source string) {
	ownRulesLook, whole := s.ownRulesLook, effects.Known(source)
	if whole {
		tree := *s.touch.Tree
		tree.Thorough = !ownRulesLook && s.Paths().Holds(s.top.Real) // each file then costs little
		if err := tree.Walk(&s.Disk, source, s.enter, s.visit); err != nil {
			whole, s.touch.Limit = false, err.Error()
			s.pastLimit(&s.touch, s.touch.Limit)
		}
	}
	if s.skipper != nil && s.skipper.matcher.Incomplete {
		s.pastLimit(&s.touch, "an ignore file is too large or cannot be read")
	}
	if !ownRulesLook {
		return
	}
	for _, ending := range s.touch.Tree.Endings() {
		if p := s.top.Below(rules.Unknown + ending); !whole || s.refusesInAdvance(p) {
			s.check(p, 0)
		}
	}
}

// refusesInAdvance reports whether the touch is a search for files that may none of them change. That is refused even
// if it would find none just now.
func (s *scan) refusesInAdvance(found pattern.Place) bool {
	return s.touch.edits() && s.touch.onlyBelow && len(s.listed) == 0 && s.verdict(found, 0).Effect == rules.Deny
}

func (s *scan) enter(rel string) bool {
	dir := s.top.Below(rel)
	s.ownRulesLook = s.ownRulesLookAtAll && s.ownRulesRestrictBelow(dir)
	switch {
	case s.ownRulesLook:
		return true
	case !s.presetsLook() || s.isPassedOver(path.Base(rel)) || isKernels(dir.Real) || s.skipper.skipsDir(rel):
		return false
	case s.holdsOnlySamples(dir):
		return false
	case s.isLate():
		s.pastLimit(&s.touch, "it is past the limit on the time for a search")
		return false
	}
	return true
}

// holdsOnlySamples reports whether a plain search can reach no secret in a directory, because it is test data. Only a
// hidden path, a link or a fixed place could make a file there a secret.
func (s *scan) holdsOnlySamples(dir pattern.Place) bool {
	if s.skipper == nil || s.touch.PlainSearch.Hidden || s.follows || len(s.spots) > 0 {
		return false
	}
	return isSampleData(s.FromTop(dir.Real)+"/", &config.FileKind{})
}

func (s *scan) ownRulesRestrictBelow(dir pattern.Place) bool {
	anything := dir.Below(rules.Unknown)
	if s.follows {
		anything = s.placeAt(rules.Unknown)
	}
	return s.verdict(anything, withoutPresets).Effect.Restricts()
}

func (s *scan) visit(rel string, link bool) {
	if link && !s.follows && !s.touch.edits() {
		return
	}
	p := s.top.Below(rel)
	if link && s.guardsLinks {
		s.guardLinkToCopies(p.Real, &s.touch)
	}
	s.metLink = s.metLink || link
	behindLink := s.mayBeBehindLink(link) && s.followLinks(&p)
	mayLeadToRestricted := behindLink && (s.ownRulesLookAtAll || s.kinds != nil)
	if mayLeadToRestricted || s.mayBeProtected(p) {
		s.checkIfReached(p, rel)
	} else if s.ownRulesLook {
		s.check(p, withoutPresets)
	}
	if s.guards && s.isGuardedBelow(p.Real, rel) {
		s.guards = false // one is enough
		s.askByGuard(p, &s.touch)
	}
}

// checkIfReached checks a file unless a plain search skips it. Finding that out costs the most, so it comes last.
func (s *scan) checkIfReached(p pattern.Place, rel string) {
	if s.skipper != nil && (!objects(s.verdict(p, 0)) || s.findsNothing(p, &s.touch)) {
		return
	}
	if !s.skipper.skipsFile(rel) {
		s.check(p, 0)
	}
}

// objects reports whether a verdict keeps a call from being allowed.
func objects(v rules.Verdict) bool { return v.Effect.Restricts() || isOfUnreadSettings(v) }

// isOfUnreadSettings reports whether a verdict is a pass for a file of settings that could not be read whole.
func isOfUnreadSettings(v rules.Verdict) bool {
	return v.Uncertain && v.Effect == rules.Pass && v.Rule != nil && v.Rule.Resource == config.SecretInSettings
}

func (s *scan) mayBeBehindLink(isLink bool) bool {
	inLinkedDir := s.metLink && s.touch.Tree.FollowLinks
	isDestination := s.ownRulesLook && s.touch.Tree.From != "" // only its source is walked
	return s.follows && (isLink || inLinkedDir || isDestination)
}

// followLinks moves a place to where its links lead, and reports whether that is elsewhere.
func (s *scan) followLinks(p *pattern.Place) bool {
	target, err := s.Disk.Resolve("/", p.Real)
	if err != nil || target == p.Real {
		return false
	}
	p.Real, p.Written = target, p.Real
	return true
}

func (s *scan) mayBeProtected(p pattern.Place) bool {
	dir, _ := path.Split(p.Real)
	inHiddenDir := path.Base(dir)[0] == '.'
	mayBeOf := func(kind *config.FileKind) bool {
		return hasNameOf(kind, p.Real) || kind.ByContent && inHiddenDir && isPlacedAs(kind, p)
	}
	return slices.ContainsFunc(s.kinds, mayBeOf) ||
		slices.ContainsFunc(s.spots, func(spot string) bool { return disk.IsWithin(spot, p.Real) })
}

func (s *scan) verdict(p pattern.Place, view ruleView) rules.Verdict {
	if s.touch.edits() {
		return s.decide(s.question(rules.Edit, p, &s.touch, view))
	}
	return s.possibleRead(p, &s.touch, view)
}

func (s *scan) check(p pattern.Place, view ruleView) {
	v := s.verdict(p, view)
	if isOfUnreadSettings(v) {
		s.pastLimit(&s.touch, "a file of settings is too large or cannot be read")
	}
	if !v.Effect.Restricts() || s.listed[v.Rule] || s.findsNothing(p, &s.touch) {
		return
	}
	s.listed[v.Rule] = true
	c := s.checkOf(p, &s.touch)
	c.Verdict, c.Possible = v, !s.touch.edits()
	s.addFileCheck(c, p, &s.touch)
	if kinds := config.FileKindsOf(v.Rule); kinds != nil && s.endsSearch(v) {
		s.dropKinds(kinds)
	}
}

// endsSearch reports whether no other file of the kinds that a preset has objected to could get a stricter verdict.
// That takes a second rule for them, as when the preset is listed again, with a condition, to deny.
func (s *scan) endsSearch(v rules.Verdict) bool {
	deniesToo := func(rule *rules.Rule) bool {
		return rule.Effect == rules.Deny && rule.Resource == v.Rule.Resource
	}
	return v.Effect == rules.Deny || !slices.ContainsFunc(s.protectingRules(), deniesToo)
}

// dropKinds stops the search for some kinds of file, once one of them is listed.
func (s *scan) dropKinds(kinds []config.FileKind) {
	for i := range kinds {
		s.kinds = slices.DeleteFunc(s.kinds, func(kind *config.FileKind) bool { return kind == &kinds[i] })
	}
	if len(s.kinds) == 0 {
		s.kinds = nil
	}
	s.spots = nil
	for _, kind := range s.kinds {
		s.findSpots(kind.Paths)
	}
}
