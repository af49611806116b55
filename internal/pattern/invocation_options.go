package pattern

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/pathnorm"
	"permhook/rules"
)

// fitInAnyOrder compares the command with a pattern whatever the order and spelling of their options: the pattern's
// are among the command's, and the operands match in order.
func (c *Invocation) fitInAnyOrder(p Pattern) rules.Fit {
	program, arguments, _ := strings.Cut(p.Text, " ")
	if arguments == "" || arguments == "*" {
		return rules.Miss // the plain spellings have said all
	}
	if !c.mayBeProgram(program) || c.isOtherOperation(arguments) {
		return rules.Miss
	}
	want := c.line.describe(describedKey{path.Base(c.Words[0].Text), arguments, c.Use.Cmdlet})
	options := rules.Hit
	for _, option := range want.Options {
		options = min(options, c.fitOption(option))
	}
	if options == rules.Miss {
		return options
	}
	return min(options, c.fitOperands(wantedOperands(want, arguments), want.Operation))
}

func (c *Invocation) mayBeProgram(wildcard string) bool {
	name := path.Base(c.Words[0].Text)
	return rules.Match(wildcard, name) || wildcard == strings.ToLower(name) || slices.Contains(c.programs, wildcard)
}

// isOtherOperation reports whether a pattern's arguments speak of another subcommand, and so need not be parsed.
func (c *Invocation) isOtherOperation(arguments string) bool {
	first, _, _ := strings.Cut(arguments, " ")
	return c.Use.Subcommand != "" && effects.LooksLikeSubcommand(first) && !strings.Contains(c.Use.Subcommand, first)
}

type describedKey struct {
	program, arguments string
	isCmdlet           bool
}

// describe reads a pattern's arguments as a program would, once for the whole line.
func (l *Line) describe(key describedKey) *effects.Use {
	if use, ok := l.described[key]; ok {
		return use
	}
	var words []effects.Word
	for _, word := range (Pattern{Text: key.arguments}).Words() {
		if cluster := strings.TrimRight(word, "*"); len(cluster) > 1 && cluster[0] == '-' && cluster[1] != '-' {
			word = cluster
		}
		words = append(words, effects.Word{Text: pathnorm.Expand(word, l.Project.NamedHome)})
	}
	var use effects.Use
	if key.isCmdlet { // it is compared with the folded command
		use = foldUse(catalog.DescribeCmdlet(key.program, words))
	} else {
		use = catalog.Describe(key.program, words)
	}
	if l.described == nil {
		l.described = map[describedKey]*effects.Use{}
	}
	l.described[key] = &use
	return &use
}

func wantedOperands(want *effects.Use, arguments string) []string {
	var wanted []string
	last := ""
	for _, operand := range want.Operands {
		last = operand.Text
		wanted = append(wanted, last)
	}
	if strings.HasSuffix(arguments, "*") && !strings.HasSuffix(last, "*") {
		wanted = append(wanted, "*") // the star was taken for an option's value, or is part of an option
	}
	return wanted
}

func (c *Invocation) fitOption(want effects.Option) rules.Fit {
	best := rules.Miss
	for _, option := range c.Use.Options {
		switch {
		case !sameOption(want, option):
		case want.Valued:
			best = max(best, Pattern{Text: want.Value}.Fit(option.Value))
		default:
			return rules.Hit
		}
	}
	if slices.ContainsFunc(c.Use.Operands, func(operand effects.Operand) bool { return operand.MayBeOption }) {
		best = max(best, rules.Perhaps)
	}
	return best
}

func sameOption(want, given effects.Option) bool {
	return slices.ContainsFunc(want.Names, func(wildcard string) bool {
		return slices.ContainsFunc(given.Names, func(name string) bool { return rules.Match(wildcard, name) })
	})
}

// fitOperands compares the command's operands with the wanted ones, of which the first few name the operation.
func (c *Invocation) fitOperands(wanted []string, operation int) rules.Fit {
	if c.operands == nil {
		c.operands = readOperands(c.Use.Operands)
	}
	all, best := Pattern{Text: strings.Join(wanted, " ")}, rules.Miss
	for _, reading := range c.operands {
		best = max(best, min(all.Fit(reading.text), reading.closest))
	}
	if best != rules.Hit && c.Use.Destructive && c.hasAmongOperands(wanted, operation) {
		return rules.Hit
	}
	return best
}

// An operandReading is one way of reading a command's operands, and the closest fit that it can give.
type operandReading struct {
	text    string
	closest rules.Fit
}

// readOperands returns operands as they stand, with their paths cleaned, and less those that may be none.
func readOperands(operands []effects.Operand) []operandReading {
	const mostValues = 4
	mayBeNone := func(o effects.Operand) bool { return o.MayBeOption || o.Split && o.Text == rules.Unknown }
	readings := []operandReading{
		{joinOperands(operands), rules.Hit},
		{joinOperands(withCleanPaths(operands)), rules.Hit},
		{joinOperands(slices.DeleteFunc(slices.Clone(operands), mayBeNone)), rules.Perhaps},
	}
	left := slices.Clone(operands)
	for range mostValues {
		value := slices.IndexFunc(left, func(o effects.Operand) bool { return o.MayBeValue })
		if value < 0 {
			break
		}
		left = slices.Delete(left, value, value+1)
		readings = append(readings, operandReading{joinOperands(left), rules.Perhaps})
	}
	return slices.CompactFunc(readings, func(a, b operandReading) bool { return a.text == b.text })
}

func withCleanPaths(operands []effects.Operand) []effects.Operand {
	operands = slices.Clone(operands)
	for i := range operands {
		text := operands[i].Text
		if strings.Contains(text, "/") && !strings.Contains(text, "://") && effects.Known(text) {
			operands[i].Text = path.Clean(text)
		}
	}
	return operands
}

func joinOperands(operands []effects.Operand) string {
	words := make([]effects.Word, len(operands))
	for i := range operands {
		words[i] = operands[i].Word
	}
	return joinWords(words)
}

// hasAmongOperands reports whether the command does the wanted operation on the wanted things, and on others
// besides: rm -rf a / is rm -rf /.
func (c *Invocation) hasAmongOperands(wanted []string, operation int) bool {
	if len(wanted) <= operation {
		return false
	}
	for i, operand := range c.Use.Operands {
		if rules.Match(wanted[0], operand.Text) || rules.Match(wanted[0], path.Clean(operand.Text)) {
			wanted = wanted[1:]
		} else if i < operation {
			return false
		}
		if len(wanted) == 0 {
			return true
		}
	}
	return false
}
