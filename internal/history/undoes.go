package history

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/pattern"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// undoes reports whether an allow rule, written after all the others, would reach what someone has restricted on
// purpose: anything that is denied, or that a preset or a narrower rule asks about. It errs toward yes.
func undoes(e *engine.Engine, allow *rules.Rule, view config.View) bool {
	set, reach := e.Config.Set(view), reachOf(e, allow)
	if undoesIn(set.Rules, allow.Action, reach, true) {
		return true
	}
	others := [][][]rules.Rule{set.Managed, set.Policies}
	for _, file := range set.Untrusted {
		others = append(others, file.Rules, [][]rules.Rule{file.Policies})
	}
	return slices.ContainsFunc(others, func(list [][]rules.Rule) bool {
		return undoesIn(list, allow.Action, reach, false)
	})
}

// undoesIn looks for such a rule in one list. A broad ask in the main list is the prompt that is to be saved.
func undoesIn(list [][]rules.Rule, action string, reach rules.Subject, isMain bool) bool {
	for _, rule := range slices.Backward(slices.Concat(list...)) {
		if !rules.Match(rule.Action, action) {
			continue
		}
		fit := reach.Fit(&rule)
		coversAll := fit == rules.Hit && rule.Limits == nil
		if fit != rules.Miss && rule.Effect.Restricts() {
			return !isMain || !coversAll || !isBroadAsk(&rule)
		}
		if coversAll {
			break
		}
	}
	return false
}

func isBroadAsk(rule *rules.Rule) bool {
	if rule.Effect != rules.Ask || rule.Kind() == rules.Preset {
		return false
	}
	return pattern.Of(rule).Bare() || rule.Kind() != rules.Base
}

// reachOf returns all that a rule matches, as one resource that is partly unknown.
func reachOf(e *engine.Engine, rule *rules.Rule) rules.Subject {
	withHoles := func(text string) string { return strings.ReplaceAll(text, "*", rules.Unknown) }
	switch rule.Action {
	case rules.Shell:
		return commandReachOf(e, pattern.Of(rule))
	case rules.Read, rules.Edit, rules.ExternalDirectory:
		parsed := pattern.ParsePath(pattern.Of(rule))
		return e.PathSubject(path.Join(parsed.Base(e.Paths().Here(rule), e.Config.Home), withHoles(parsed.Rest.Text)))
	case rules.WebFetch:
		return pattern.NewAddress(withHoles(rule.Resource))
	}
	return pattern.Names{withHoles(rule.Resource)}
}

// A commandReach is the commands that a pattern of whole words matches.
type commandReach struct {
	*pattern.Invocation
	text string
}

func commandReachOf(e *engine.Engine, p pattern.Pattern) commandReach {
	c := &effects.Command{Dir: e.Config.Root}
	for _, word := range pattern.ParseCommand(p).Rest.Words() {
		c.Words = append(c.Words, effects.Word{Text: strings.ReplaceAll(word, "*", rules.Unknown), Split: word == "*"})
	}
	c.Use = catalog.Describe(path.Base(c.Words[0].Text), c.Words[1:])
	if pattern.IsCmdletName(c.Words[0].Text) {
		c.Use = catalog.DescribeCmdlet(c.Words[0].Text, c.Words[1:])
	}
	c.Risks = c.Use.Risks
	line := &pattern.Line{Project: e.Paths()}
	return commandReach{line.Invocation(c), strings.ReplaceAll(p.Text, "*", rules.Unknown)}
}

func (r commandReach) Fit(rule *rules.Rule) rules.Fit {
	p := pattern.Of(rule)
	switch {
	case rule.Risks() != nil:
		return engine.FitRisks(r.Command, rule)
	case config.AllowsByForm(rule):
		return rules.Miss
	case p.Floats() && !strings.Contains(p.Text, "|"):
		// The engine does not try unknown words against such a pattern. One with a pipe still applies to the command
		// after the pipe.
		return max(r.Invocation.Fit(rule), p.Fit(r.text))
	}
	return r.Invocation.Fit(rule)
}
