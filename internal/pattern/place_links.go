package pattern

import (
	"path"
	"strings"

	"permhook/internal/disk"
	"permhook/pathnorm"
	"permhook/rules"
)

// fitThroughLink compares the place with a pattern whose fixed leading part is a link, as if it named the target.
func (p *Place) fitThroughLink(wanted basedPath, effect rules.Effect) rules.Fit {
	target := p.Project.linkTarget(wanted)
	if target == "" {
		return rules.Miss
	}
	fixed := wanted.FixedPart()
	fromTarget := wanted.Path
	fromTarget.Rest.Text = path.Clean("." + wanted.Rest.Text[len(fixed):])
	best := fromTarget.fit(target, p.Real, p.Contents)
	if best == rules.Miss || effect == rules.Deny {
		return best
	}
	link := p.linkInProject(wanted.base, fixed)
	switch {
	case link == "":
		return best
	case effect != rules.Ask && !p.mayCarryAllow(link, target):
		return rules.Miss
	case best == rules.Hit:
		return rules.Weak
	}
	return best
}

// linkTarget returns where the fixed part of a pattern leads if it has a link in it, and otherwise "".
func (p *Project) linkTarget(wanted basedPath) string {
	fixed := wanted.FixedPart()
	if wanted.Anchor == Floating || fixed == "" {
		return ""
	}
	target, err := p.Disk.Resolve(wanted.base, fixed)
	if rel, _ := pathnorm.Within(wanted.base, target); err != nil || rel == fixed {
		return ""
	}
	return target
}

// mayCarryAllow reports whether an allow holds behind a link in the project. Whoever can write there can aim the
// link, so the allow stays in the project, out of hidden directories, and out of those that hold the link.
func (p *Place) mayCarryAllow(link, target string) bool {
	return disk.IsWithin(p.Project.Root, p.Real) && !p.Project.IsHidden(target) && !disk.IsWithin(target, link)
}

// linkInProject returns the first link in the project on the way from dir along rel, or "".
func (p *Place) linkInProject(dir, rel string) string {
	for element := range strings.SplitSeq(rel, "/") {
		entry := path.Join(dir, element)
		next, _ := p.Project.Disk.Resolve(dir, element)
		if next != entry && disk.IsWithin(p.Project.Root, dir) {
			return entry
		}
		dir = next
	}
	return ""
}
