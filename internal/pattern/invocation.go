package pattern

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/rules"
)

// A Line holds the invocations of one command line, since a rule may speak of a command's neighbours.
type Line struct {
	Project *Project

	invocations map[*effects.Command]*Invocation
	pipelines   map[pipelineKey]rules.Fit
	described   map[describedKey]*effects.Use
}

// An Invocation is a simple command as rules see it.
type Invocation struct {
	*effects.Command
	line *Line
	// programs and exact are the exact spellings of the program and of the command, without its variables.
	programs, exact []string
	tainted         bool
	// initials has the [initial] of each spelling. It is 0 if any rule may speak of the command.
	initials uint32
	// loose, operands and equivalents are worked out when an ask or a deny first needs them.
	equivalents []*Invocation
	loose       []string
	operands    []operandReading
	// cmdlet is nil unless the command may be a cmdlet.
	cmdlet *cmdlet
}

// Invocation returns a command of the line as rules see it.
func (l *Line) Invocation(c *effects.Command) *Invocation {
	if made, ok := l.invocations[c]; ok {
		return made
	}
	made := l.newInvocation(c)
	made.cmdlet = newCmdlet(c)
	if len(c.Words) > 0 && effects.Known(c.Words[0].Text) && c.Parent == nil {
		made.initials = initial(strings.ToLower(path.Base(c.Words[0].Text)))
		for _, text := range made.exact {
			made.initials |= initial(text)
		}
		for _, words := range c.Use.Equivalents {
			made.initials |= initial(strings.ToLower(path.Base(words[0].Text)))
		}
		made.initials |= made.cmdlet.initials()
	}
	if c.Pipeline != nil || len(c.Use.Runs) > 0 { // its neighbours will ask for it
		if l.invocations == nil {
			l.invocations = map[*effects.Command]*Invocation{}
		}
		l.invocations[c] = made
	}
	return made
}

func (l *Line) newInvocation(c *effects.Command) *Invocation {
	made := &Invocation{Command: c, line: l, tainted: c.Tainted()}
	made.spell()
	return made
}

// Fit compares the command with a rule.
func (c *Invocation) Fit(rule *rules.Rule) rules.Fit {
	p := Of(rule)
	switch {
	case c.surelyMisses(p.Text):
		return rules.Miss
	case p.Bare():
		return rules.Hit
	case !rule.Effect.Restricts():
		return c.fitAllow(p)
	}
	best := c.fitRestriction(p)
	if best == rules.Hit && c.namesEquivalent(p) {
		return loosely(best, rule.Effect)
	}
	for _, reading := range p.OtherCommandReadings() {
		if best < rules.Hit {
			best = max(best, loosely(c.fitRestriction(reading), rule.Effect))
		}
	}
	return best
}

// surelyMisses spares most rules a closer look: those that start with a letter that no spelling starts with, and
// speak of no variable and no other command.
func (c *Invocation) surelyMisses(text string) bool {
	if c.initials == 0 || initial(text)&^c.initials == 0 {
		return false
	}
	return strings.IndexByte(text, '|') < 0 && strings.IndexByte(text, '=') < 0
}

// initial returns a bit for the first letter of a text, if that is a to z.
func initial(text string) uint32 {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return 0
	}
	return 1 << (text[0] - 'a')
}

func (c *Invocation) fitAllow(p Pattern) rules.Fit {
	best := c.fitExactly(p)
	if best != rules.Hit && c.Parent != nil && c.isSpelledInside(p) {
		return rules.Hush
	}
	return best
}

// fitExactly compares the command with the pattern of an allow or a pass.
func (c *Invocation) fitExactly(p Pattern) rules.Fit {
	var best rules.Fit
	if p.Floats() {
		best = c.fitFloating(p, c.exact, !c.tainted)
	} else {
		wanted := ParseCommand(p)
		best = wanted.Rest.FitAny(c.exact)
		if best != rules.Hit && c.cmdlet != nil && c.Use.Cmdlet {
			best = max(best, c.fitCmdletExactly(wanted.Rest))
		}
		best = min(best, c.fitAssignments(wanted, false))
	}
	if best != rules.Miss && !c.staysAtHosts(p) {
		return rules.Miss
	}
	return best
}

// fitLoosely compares the command with the pattern of an ask or a deny that has no operator.
func (c *Invocation) fitLoosely(p Pattern) rules.Fit {
	best := c.fitSpellings(p)
	if best != rules.Hit && c.cmdlet != nil {
		best = max(best, c.fitCmdletLoosely(p))
	}
	if best != rules.Hit {
		best = max(best, c.fitEquivalents(p))
	}
	return best
}

// fitSpellings is [Invocation.fitLoosely] for the command under its own name.
func (c *Invocation) fitSpellings(p Pattern) rules.Fit {
	if p.Floats() {
		return c.fitFloating(p, slices.Concat(c.exact, c.looseSpellings()), true)
	}
	wanted := ParseCommand(p)
	variables := c.fitAssignments(wanted, true)
	if variables == rules.Miss || len(wanted.Assignments) > 0 && wanted.Rest.Text == "" {
		return variables
	}
	words := wanted.Rest.FitAny(c.exact)
	if words != rules.Hit {
		words = max(words, wanted.Rest.FitAny(c.looseSpellings()))
	}
	if words != rules.Hit && len(c.programs) > 0 && !p.Glob {
		words = max(words, c.fitInAnyOrder(wanted.Rest))
	}
	return min(variables, words)
}

// fitFloating compares spellings with a pattern that starts with a star, with the command's variables in front, and
// without them if they may be left out. Any unknown word could hold the text that it names, so those are not tried.
func (c *Invocation) fitFloating(p Pattern, spellings []string, withoutVariables bool) rules.Fit {
	for _, text := range spellings {
		if withoutVariables && p.Fit(text) == rules.Hit {
			return rules.Hit
		}
		if len(c.Env) > 0 && p.Fit(c.Assignments()+text) == rules.Hit {
			return rules.Hit
		}
	}
	return rules.Miss
}

// fitAssignments compares the command's variables with a pattern's. An exact fit leaves over only harmless ones.
func (c *Invocation) fitAssignments(wanted Command, loose bool) rules.Fit {
	best := rules.Hit
	named := make([]bool, len(c.Env))
	for _, text := range wanted.Assignments {
		found := rules.Miss
		for i, a := range c.Env {
			fit := wanted.Rest.With(text).FitAny([]string{a.Name + "=" + a.Value, a.Name + "=" + a.Written})
			found = max(found, fit)
			named[i] = named[i] || fit == rules.Hit
		}
		best = min(best, found)
	}
	for i, a := range c.Env {
		if !loose && !named[i] && !a.Harmless {
			return rules.Miss
		}
	}
	return best
}

// staysAtHosts reports whether each URL of the command is at a host that the pattern names. As text,
// "curl http://localhost:*" would also match "curl http://localhost:1@example.com".
func (c *Invocation) staysAtHosts(p Pattern) bool {
	if !strings.Contains(p.Text, "://") {
		return true
	}
	sites, open := p.sites()
	if !open {
		return true
	}
	for _, word := range c.Words {
		text, isURL := urlIn(word.Text)
		if !isURL {
			continue
		}
		address := NewAddress(text)
		if !slices.ContainsFunc(sites, func(site Pattern) bool { return address.fit(site, false) == rules.Hit }) {
			return false
		}
	}
	return true
}

// sites returns a pattern for the site of each URL in a command's pattern, and whether one has a wildcard.
func (p Pattern) sites() (sites []Pattern, open bool) {
	for _, word := range p.Words() {
		if text, isURL := urlIn(word); isURL {
			scheme, rest, _ := strings.Cut(text, "://")
			authority, _, _ := strings.Cut(rest, "/")
			sites = append(sites, p.With(scheme+"://"+authority+"/**"))
			open = open || strings.ContainsAny(authority, "*?")
		}
	}
	return sites, open
}

// HasOpenHost reports whether a URL in a pattern for commands has a wildcard in its host or port.
func (p Pattern) HasOpenHost() bool {
	_, open := p.sites()
	return open
}

// urlIn returns the URL that a word is, or that it gives to an option, as --url=https://example.com does.
func urlIn(word string) (string, bool) {
	before, _, found := strings.Cut(word, "://")
	start := 0
	if strings.HasPrefix(word, "-") {
		start = strings.LastIndexByte(before, '=') + 1
	}
	return word[start:], found && !strings.ContainsAny(before[start:], " \t\n\"'{=/")
}
