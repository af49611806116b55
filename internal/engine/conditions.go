package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/kube"
	"permhook/internal/pattern"
	"permhook/internal/repo"
	"permhook/rules"
)

// conditionsHold tries a rule's "when" and "args". It gives Hit if all hold, and Perhaps if that cannot be known.
func (s *subject) conditionsHold(rule *rules.Rule) rules.Fit {
	holds := rules.Hit
	for _, c := range rule.Limits.Args {
		if holds = min(holds, s.fitArgument(c, rule.Effect)); holds == rules.Miss {
			return holds
		}
	}
	for _, c := range rule.Limits.When {
		if holds = min(holds, s.holds(c, rule)); holds == rules.Miss {
			break
		}
	}
	return holds
}

func (s *subject) holds(c rules.Condition, rule *rules.Rule) rules.Fit {
	switch key, variable, _ := strings.Cut(c.Key, "."); key {
	case config.WhenBranch:
		return fitEach(c.Wildcards, s.branches())
	case config.WhenDir:
		return s.fitDir(c.Wildcards, rule)
	case config.WhenEnv:
		return fitVariable(c.Wildcards, s.getenv(variable))
	case config.WhenKube:
		return fitEach(c.Wildcards, s.kubeContexts())
	case config.WhenHost:
		return fitValue(c.Wildcards, string(s.call.Host.OrDefault()))
	case config.WhenMode:
		if rule.Effect.Restricts() && matchesInAnyCase(c.Wildcards, s.call.Mode) {
			return rules.Hit
		}
		return fitValue(c.Wildcards, s.call.Mode)
	}
	return rules.Perhaps
}

// fitValue compares a value, which may be partly unknown, with some wildcards.
func fitValue(wildcards []string, value string) rules.Fit {
	best := rules.Miss
	for _, wildcard := range wildcards {
		best = max(best, pattern.Pattern{Text: wildcard}.Fit(value))
	}
	return best
}

// fitVariable is fitValue, but only the empty wildcard matches a variable that is unset or empty. So "*" means that
// it is set.
func fitVariable(wildcards []string, value string) rules.Fit {
	ifEmpty := rules.Miss
	if slices.Contains(wildcards, "") {
		ifEmpty = rules.Hit
	}
	switch {
	case value == "":
		return ifEmpty
	case strings.Trim(value, rules.Unknown) == "" && ifEmpty == rules.Miss:
		return min(fitValue(wildcards, value), rules.Perhaps)
	}
	return fitValue(wildcards, value)
}

// fitEach compares some wildcards with each value that something may have. No wildcard matches the empty one.
func fitEach(wildcards, values []string) rules.Fit {
	worst, best := rules.Hit, rules.Miss
	for _, value := range values {
		fit := rules.Miss
		if value != "" {
			fit = fitValue(wildcards, value)
		}
		worst, best = min(worst, fit), max(best, fit)
	}
	if worst == rules.Hit {
		return best
	}
	return min(best, rules.Perhaps)
}

// branches returns each branch that the subject's repository may be on.
func (s *subject) branches() []string {
	if s.Branch != "" {
		switches := []effects.Switch{{Dir: s.Config.Root, Branch: s.Branch, Sure: true}}
		if s.command != nil {
			switches = append(switches, s.command.Switches...)
		}
		return effects.BranchesAt(&s.Disk, cmp.Or(s.path, s.workDir()), switches)
	}
	runner := s.newGitRunner()
	if s.file == nil && s.command != nil {
		found, _ := s.command.Repo(&s.Disk)
		return s.command.BranchesAfter(&s.Disk, effects.StartingBranch(found, runner))
	}
	name := cmp.Or(s.path, s.workDir())
	var start []effects.Switch
	if effects.Known(name) && path.IsAbs(name) {
		start = effects.StartingBranch(repo.Find(&s.Disk, name), runner)
	}
	if s.file != nil && s.line != nil {
		return s.line.BranchesOf(&s.Disk, s.file, s.path, start)
	}
	return effects.BranchesAt(&s.Disk, name, start)
}

func (s *subject) kubeContexts() []string {
	scope := s.kubeScope()
	return scope.Contexts()
}

func (s *subject) kubeScope() kube.Scope {
	return kube.Scope{
		Line: s.line, Command: s.command, Dir: s.workDir(), Home: s.Machine.Home, Getenv: s.getenv,
		Current: s.Kube, Disk: &s.Disk,
	}
}

// workDir returns the real directory in which the subject's command, or else the call, runs. It may be unknown.
func (s *subject) workDir() string {
	c := s.command
	if c == nil {
		c = &effects.Command{Dir: s.call.Dir}
		if s.file != nil {
			c.Dir = s.file.Dir
		}
	}
	for c.Reach == effects.Elsewhere && c.Parent != nil { // `ssh host x` runs where ssh does
		c = c.Parent
	}
	dir, _ := c.WorkDir(&s.Disk)
	return dir
}

func (s *subject) fitDir(wildcards []string, rule *rules.Rule) rules.Fit {
	dir, best := s.placeAt(s.workDir()), rules.Miss
	for _, wildcard := range wildcards {
		wanted := pattern.Pattern{Text: wildcard}
		if rule.Effect.Restricts() {
			wanted = withSubdirectories(wanted)
		}
		fit := dir.FitPattern(wanted, s.Paths().Here(rule), rule.Effect)
		best = max(best, min(fit, rules.Hit))
	}
	return best
}

// withSubdirectories widens a directory's name, since what runs in infra/prod/eu runs in infra/prod. It leaves "." and
// "~" alone: to name one of those is to set it apart from what is below.
func withSubdirectories(dir pattern.Pattern) pattern.Pattern {
	if dir.ReachesInside() || path.Base(pattern.ParsePath(dir).Rest.Text) == "." {
		return dir
	}
	return dir.With(dir.Text + "/*")
}

// getenv returns a variable as the subject's command would see it, or else as the hook does.
func (s *subject) getenv(name string) string {
	switch {
	case s.command == nil:
		return s.Machine.Getenv(name)
	case s.command.Getenv == nil, maySetVariables(s.command):
		return rules.Unknown
	}
	return s.command.Getenv(name)
}

// maySetVariables reports whether a command's first word is unknown. In `env $(cat vars) aws`, it holds assignments.
func maySetVariables(c *effects.Command) bool {
	return len(c.Words) > 0 && c.Words[0].Text == rules.Unknown
}
