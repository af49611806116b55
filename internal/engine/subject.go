package engine

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/rules"
)

// A subject is what one check is about: its resource, and all else that a rule may speak of.
type subject struct {
	*judge
	resource rules.Subject
	// command is the one that is checked, or that names the path or URL. It may be nil.
	command *effects.Command
	// file and path are set for a check of a path.
	file *effects.File
	path string
	// risks is set for a check that can have any.
	risks *risks
}

// Fit compares the subject with a rule whose action matches.
func (s *subject) Fit(rule *rules.Rule) rules.Fit {
	if rule.Kind() == rules.Approval {
		return s.fitApproval(rule)
	}
	var fit rules.Fit
	if rule.Limits == nil {
		fit = s.resource.Fit(rule)
	} else {
		fit = s.fitLimited(rule)
	}
	if fit == rules.Hit && rule.Effect == rules.Ask && rule.Kind() == rules.Preset {
		return rules.Weak // so that it does not lift a deny that comes before it
	}
	return fit
}

func (s *subject) fitLimited(rule *rules.Rule) rules.Fit {
	var fit rules.Fit
	if rule.Limits.Risks == nil {
		fit = s.resource.Fit(rule)
	} else if s.risks != nil && !s.keepsExploring(rule) {
		fit = s.risks.fit(rule)
	}
	if fit == rules.Miss { // nothing is read for a rule that does not match anyway
		return fit
	}
	switch holds := s.conditionsHold(rule); {
	case holds == rules.Hit:
		return fit
	case rule.Effect.Restricts():
		return holds
	}
	return rules.Miss
}

// keepsExploring reports whether a rule on risks is a pass that would lift the base's deny for the agent explore. The
// starter's rule for pushes is meant to take back an ask, and not to let a reading agent push.
func (s *subject) keepsExploring(rule *rules.Rule) bool {
	return rule.Effect == rules.Pass && s.call.Agent == "explore" && s.Config.Settings.Base
}

// risks holds what is known of a check's risks.
type risks struct {
	found risk.Set
	// possible gives those that its unknown parts could add. It may be nil.
	possible func() risk.Set
	// exact is set if an allow may go by the risks alone.
	exact bool
}

// fit compares the risks with a rule's. An ask or a deny needs to name one of them, and an allow or a pass all.
func (r *risks) fit(rule *rules.Rule) rules.Fit {
	if r.found == 0 && r.possible == nil {
		return rules.Miss
	}
	named := risk.NamedByAny(rule.Risks())
	switch {
	case !rule.Effect.Restricts():
		if r.exact && r.found != 0 && r.found&^named == 0 {
			return rules.Hit
		}
	case r.found.Has(named):
		return rules.Hit
	case r.possible != nil && r.possible().Has(named):
		return rules.Perhaps
	}
	return rules.Miss
}
