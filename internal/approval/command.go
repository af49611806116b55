package approval

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

const (
	// OperationRisks are the risks that mean the same whatever a command's arguments are. With any other risk, the
	// arguments say what is lost, changed or published.
	OperationRisks = risk.GitPush | risk.GitPushMain | risk.GitSkipHooks
	// directoryRisks are those whose harm depends on the directory: on its files, its settings or its state.
	directoryRisks = risk.InfraChange | risk.InfraDestroy | risk.DataDestroy | risk.DataMigrate | risk.FilesDelete |
		risk.GuessDestroy | risk.ProdChange
)

// CommandLimits returns the limits that bind an approval to a command's risks, its place and the files that it runs.
// opened holds the files that were read for the whole line. If no limits can say that, onceOnly says why.
func (p *Project) CommandLimits(c *effects.Command, opened []effects.Opened) (_ *state.Limits, onceOnly string) {
	limits := &state.Limits{Risks: c.Risks.Names(), Inside: starterOf(c)}
	dir := p.dirOf(c)
	if c.Risks.Has(directoryRisks) {
		limits.Dir = dir
	} else if c.Risks.Set != 0 || effects.Known(dir) {
		limits.Repository = p.OtherRepository(dir)
	}
	if !effects.Known(limits.Inside + limits.Dir + limits.Repository) {
		return nil, "it is not known where the command runs"
	}
	outer := c.LineCommand()
	for _, file := range openedFor(outer, opened) {
		fingerprint := p.fileFingerprint(outer.Dir, p.nameFrom(outer.Dir, file.Path))
		if fingerprint.Key == "" {
			return nil, "a file that it depends on cannot be read"
		}
		if !slices.Contains(limits.Files, fingerprint) {
			limits.Files = append(limits.Files, fingerprint)
		}
	}
	return limits, ""
}

// openedFor returns the files that were read for one command of a line. In "npm test && git push", the push does not
// depend on package.json. A command that takes input may depend on any of the line's files.
func openedFor(c *effects.Command, opened []effects.Opened) []effects.Opened {
	takesInput := c.Pipeline != nil || len(c.Redirects) > 0
	if takesInput || !effects.Known(c.Dir) {
		return opened
	}
	return slices.DeleteFunc(slices.Clone(opened), func(file effects.Opened) bool {
		return file.By != nil && !isOrStarts(c, file.By)
	})
}

func isOrStarts(outer, c *effects.Command) bool {
	for c != nil && c != outer {
		c = c.Parent
	}
	return c != nil
}

// Covers reports whether a command is within the limits of one of [Project.Rules]. It does not try the rule's pattern.
func (p *Project) Covers(rule *rules.Rule, c *effects.Command) bool {
	grant, found := p.grantOf(rule)
	if !found || !grant.Exact && Destroys(c, risksOfPattern(grant.Resource)) {
		return false
	}
	if grant.Limits == nil { // the first release knew no risks, and saw nothing that runs elsewhere
		isMoreThanPlainPush := c.Risks.Has(risk.GitPush) && c.Risks.Has(^risk.GitPush)
		return c.Reach != effects.Elsewhere && (grant.Exact || !isMoreThanPlainPush)
	}
	hasOtherRisks := c.Risks.Has(^risk.NamedByAny(grant.Limits.Risks))
	return !hasOtherRisks && p.runsWithin(c, grant.Limits) && p.hasFiles(c.LineCommand().Dir, grant.Limits.Files)
}

// CoversTargets reports whether a command works on what it did when one of [Project.Rules] was saved, and runs the same
// queries. A rule that records no target holds only where none is set.
func (p *Project) CoversTargets(rule *rules.Rule, s *Setting) bool {
	grant, _ := p.grantOf(rule)
	targets, known := s.Targets()
	if grant.Limits == nil {
		return len(targets) == 0
	}
	return known && slices.Equal(targets, grant.Limits.Targets) && p.namesQueryFiles(s, grant.Limits.Files)
}

// Destroys reports whether a command does harm that an approval of its operation does not cover, as
// "git push --force" does. [OperationRisks] and the accepted risks do not count.
func Destroys(c *effects.Command, accepted risk.Set) bool {
	if c.Use.Risks.Set == 0 {
		return c.Use.Destructive
	}
	return c.Use.Risks.Has(^(accepted | OperationRisks))
}

// risksOfPattern returns the risks that the words of a pattern such as "terraform apply *" have by themselves.
func risksOfPattern(pattern string) risk.Set {
	var words []effects.Word
	for text := range strings.FieldsSeq(strings.TrimSuffix(pattern, "*")) {
		if isAssignment := len(words) == 0 && strings.Contains(text, "="); !isAssignment {
			words = append(words, effects.Word{Text: text})
		}
	}
	if len(words) == 0 {
		return 0
	}
	return catalog.Describe(path.Base(words[0].Text), words[1:]).Risks.Set
}

// runsWithin reports whether a command runs where an approval's limits say.
func (p *Project) runsWithin(c *effects.Command, limits *state.Limits) bool {
	switch {
	case limits.Inside != starterOf(c):
		return false
	case limits.Dir != "":
		return limits.Dir == p.dirOf(c)
	case limits.Repository == "" && c.Risks.Set == 0:
		return true
	}
	return limits.Repository == p.OtherRepository(p.dirOf(c))
}

// starterOf returns the spelling of the line's command that starts c, or "" if c is in the line itself. It has a hole
// if that command is not known.
func starterOf(c *effects.Command) string {
	if c.Reach == effects.InLine {
		return ""
	}
	if outer := c.LineCommand(); outer.Reach == effects.InLine {
		return outer.Spelling()
	}
	return effects.Hole
}

// dirOf returns the real directory in which a command works, or a hole. For a command on another machine, it is the
// directory of the local command that starts it.
func (p *Project) dirOf(c *effects.Command) string {
	if c.Reach == effects.Elsewhere {
		c = c.LineCommand()
	}
	dir, _ := c.WorkDir(p.Disk)
	return dir
}

// OtherRepository returns the top of the repository that holds a real directory. It returns "" for the project, its
// worktrees and a directory in no repository, and a hole for a directory that is not known.
func (p *Project) OtherRepository(dir string) string {
	if !effects.Known(dir) {
		return effects.Hole
	}
	top := pathnorm.Root(dir, p.Home, nil)
	if top == p.Root || !p.Disk.Exists(top+"/.git") || slices.Contains(p.Disk.Worktrees(p.Root), top) {
		return ""
	}
	return top
}
