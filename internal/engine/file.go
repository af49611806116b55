package engine

import (
	"slices"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

// A ruleView leaves some rules out of a check of a path. The zero value leaves out none.
type ruleView uint8

const (
	// withoutBase leaves out the base's asks and denies: `cat "$F"` must not stop merely because the base asks about
	// .env, nor `grep -r` because it asks about .env.sample.
	withoutBase ruleView = 1 << iota
	// withoutOwnAsks leaves out one's own asks. A file that only may be read counts only if its reading is denied.
	withoutOwnAsks
	// withoutPresets leaves out the restricting presets.
	withoutPresets
	// withoutOutsideRead leaves out the presets that only lift asks.
	withoutOutsideRead
	// onlyCertain leaves out each rule that matches only some values of an unknown path.
	onlyCertain
)

// usualView gives the view for a path that a call names.
func usualView(p pattern.Place, t *touch) ruleView {
	if !effects.Known(p.Real) && !t.edits() {
		return withoutBase
	}
	return 0
}

func (v ruleView) hides(rule *rules.Rule) bool {
	switch kind := rule.Kind(); {
	case !rule.Effect.Restricts():
		return v&withoutOutsideRead != 0 && onlyLiftsAsks(rule)
	case kind == rules.Base:
		return v&withoutBase != 0
	case kind == rules.Preset:
		return v&withoutPresets != 0
	}
	return v&withoutOwnAsks != 0 && rule.Effect == rules.Ask
}

// question returns the check that asks the rules about an action on a place.
func (j *judge) question(action string, p pattern.Place, t *touch, view ruleView) rules.Check {
	resource := &fileResource{Place: p, judge: j, touch: t, view: view}
	return rules.Check{
		Action: action, Resource: p.Real, Quiet: t.quiet,
		Implied: !t.asked || action != t.action(),
		Subject: &subject{judge: j, resource: resource, command: t.By, file: &t.File, path: p.Real},
	}
}

// PathSubject returns a read of a real path, which may be partly unknown, for comparing with the patterns of rules. It
// does not try their conditions.
func (e *Engine) PathSubject(name string) rules.Subject {
	call := &hook.Call{Dir: e.Config.Root}
	t := &touch{File: effects.File{Path: name, Access: effects.Read}}
	return &fileResource{Place: e.placeAt(name), judge: e.newJudge(call, View(call)), touch: t}
}

// A fileResource is a path as each kind of rule sees it.
type fileResource struct {
	pattern.Place
	judge *judge
	touch *touch
	view  ruleView
}

func (f *fileResource) Fit(rule *rules.Rule) rules.Fit {
	if f.view != 0 && f.view.hides(rule) {
		return rules.Miss
	}
	fit := f.fitVisible(rule)
	if fit == rules.Perhaps && f.view&onlyCertain != 0 {
		return rules.Miss
	}
	return fit
}

func (f *fileResource) fitVisible(rule *rules.Rule) rules.Fit {
	if kinds := config.FileKindsOf(rule); kinds != nil {
		return f.fitProtected(rule, kinds)
	}
	if f.Contents && f.Real == rules.Unknown && rule.Kind() == rules.Base && rule.Action != "*" {
		return rules.Perhaps // nothing shows that the path is outside the project
	}
	fit := f.Place.Fit(rule)
	if fit == rules.Hit && f.liftsBaseAsk(rule) {
		return rules.Miss
	}
	if preset := config.PresetOf(rule); fit != rules.Miss && preset != nil && f.isLeftOutOf(preset) {
		return rules.Miss
	}
	return fit
}

func (f *fileResource) isLeftOutOf(preset *config.Preset) bool {
	home := f.Project.Home
	inHome := disk.IsWithin(home, f.Real) && !system.IsWindows // where the temporary directory is in the profile
	if preset.Outside && (f.Project.Holds(f.Real) || inHome) {
		return true
	}
	return !f.Contents && slices.ContainsFunc(preset.Except, func(wildcard string) bool {
		return rules.Match(pathnorm.Expand(wildcard, home), f.Real)
	})
}
