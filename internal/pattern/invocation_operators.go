package pattern

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/pathnorm"
	"permhook/rules"
)

// fitRestriction compares the command with the pattern of an ask or a deny, which may name a pipeline or a redirect.
func (c *Invocation) fitRestriction(p Pattern) rules.Fit {
	switch {
	case !p.HasOperator():
		return c.fitLoosely(p)
	case indexOperator(p.Text, "|") < 0:
		return c.fitStage(p)
	case c.Pipeline == nil:
		return rules.Miss
	}
	return c.line.fitPipeline(p, c.Pipeline)
}

type pipelineKey struct {
	pipeline *effects.Pipeline
	pattern  Pattern
}

// fitPipeline compares a pipeline with a pattern, once for all its commands.
func (l *Line) fitPipeline(p Pattern, pipeline *effects.Pipeline) rules.Fit {
	key := pipelineKey{pipeline, p}
	if best, ok := l.pipelines[key]; ok {
		return best
	}
	best := l.fitStages(p.Stages(), pipeline.Stages)
	if best != rules.Hit && p.Floats() {
		best = rules.Miss
	}
	if l.pipelines == nil {
		l.pipelines = map[pipelineKey]rules.Fit{}
	}
	l.pipelines[key] = best
	return best
}

// fitStages looks for the wanted stages among a pipeline's, in order.
func (l *Line) fitStages(wanted []Pattern, stages [][]*effects.Command) rules.Fit {
	// reached[i] is the best fit of the wanted stages so far with the stages before i.
	reached := slices.Repeat([]rules.Fit{rules.Hit}, len(stages)+1)
	for _, p := range wanted {
		next := make([]rules.Fit, len(reached))
		for i, stage := range stages {
			next[i+1] = next[i]
			if reached[i] > next[i] {
				next[i+1] = max(next[i], min(reached[i], l.fitAnyOf(p, stage)))
			}
		}
		reached = next
	}
	return reached[len(stages)]
}

func (l *Line) fitAnyOf(p Pattern, commands []*effects.Command) rules.Fit {
	best := rules.Miss
	for _, c := range commands {
		standsInLine := c.Unknown == "" || c.Written != nil
		if best != rules.Hit && c.Words != nil && standsInLine {
			best = max(best, l.Invocation(c).fitStage(p))
		}
	}
	return best
}

// fitStage compares the command with a pattern that may end in a redirect.
func (c *Invocation) fitStage(p Pattern) rules.Fit {
	command, operator, target := p.CutRedirect()
	if operator == "" {
		return c.fitLoosely(p)
	}
	redirect := c.fitRedirects(operator, target)
	if command.Text == "" || command.Floats() {
		if redirect == rules.Perhaps { // any unknown path would do
			return rules.Miss
		}
		command.Text = "*" + command.Text
	}
	return min(redirect, c.fitLoosely(command))
}

func (c *Invocation) fitRedirects(operator string, target Pattern) rules.Fit {
	project := c.line.Project
	target.Text = pathnorm.Expand(target.Text, project.NamedHome)
	best := rules.Miss
	for _, r := range c.Redirects {
		if !strings.HasPrefix(r.Op, operator) {
			continue
		}
		best = max(best, target.Fit(r.Path))
		if name := disk.Absolute(r.Dir, r.Path); effects.Known(name) {
			name = path.Clean(name)
			best = max(best, target.Fit(name), target.Fit(project.FromTop(name)))
		}
	}
	return best
}
