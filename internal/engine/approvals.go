package engine

import (
	"path"

	"permhook/internal/approval"
	"permhook/internal/effects"
	"permhook/internal/state"
	"permhook/rules"
)

// fitApproval compares the subject with a saved approval, which holds only for what the person was shown.
func (s *subject) fitApproval(rule *rules.Rule) rules.Fit {
	if only := s.Approvals().OutsidePath(rule); only != "" && s.file != nil {
		if p, err := s.resolve(s.file); err == nil && p.Real == only && s.path == path.Dir(only) {
			return rules.Hit
		}
		return rules.Miss
	}
	fit := s.resource.Fit(rule)
	if fit != rules.Miss && !s.isWithinLimits(rule) {
		return rules.Miss
	}
	return fit
}

func (s *subject) isWithinLimits(rule *rules.Rule) bool {
	switch {
	case rule.Action == rules.Edit && s.file != nil:
		return s.Approvals().CoversChange(rule, s.call, s.file)
	case rule.Action == rules.Shell && s.command != nil:
		return s.Approvals().CoversTargets(rule, s.setting())
	}
	return true
}

func (s *subject) setting() *approval.Setting {
	setting := &approval.Setting{Scope: s.kubeScope(), Text: s.lineText}
	if setting.Line == nil {
		setting.Line = new(effects.Line)
	}
	return setting
}

// Targets stands for what a check's command works on that its words do not show, such as a cluster. It reports
// whether all of that is known. A check that is not of a command has none.
func (e *Engine) Targets(c *Check) (targets []state.Fingerprint, known bool) {
	if c.Action != rules.Shell || c.Command == nil {
		return nil, true
	}
	s := subject{judge: &judge{Engine: e, line: c.line, lineText: c.lineText}, command: c.Command}
	return s.setting().Targets()
}

// Branches returns each branch that a check's git command may run on. Any other check has none.
func (e *Engine) Branches(c *Check) []string {
	if c.Action != rules.Shell || c.Command == nil || c.Command.Use.Git == nil {
		return nil
	}
	s := subject{judge: &judge{Engine: e}, command: c.Command}
	return s.branches()
}

// Change returns the real path of the file that a check's call changes, and the kind of change as
// [approval.ChangeOf] names it. The path is set only for external_directory.
func (c *Check) Change() (file, kind string) {
	if c.Action == rules.ExternalDirectory && c.access == effects.Edit {
		file = c.file
	}
	return file, c.change
}
