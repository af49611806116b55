package pwshtest

import (
	"math/rand/v2"
	"strings"
)

// A Grammar maps each rule to its alternatives, which are separated by ¦. In them «name» stands for a rule, and ´ for
// a backtick. A rule's first alternative is taken when the line is deep enough, so it must lead to an end.
type Grammar map[string]string

// Expand replaces each rule in a template with a random alternative, and so on for up to depth levels.
func (g Grammar) Expand(random *rand.Rand, template string, depth int) string {
	before, rest, found := strings.Cut(template, "«")
	before = strings.ReplaceAll(before, "´", "`")
	if !found {
		return before
	}
	name, rest, _ := strings.Cut(rest, "»")
	rule, ok := g[name]
	if !ok {
		panic("no rule " + name)
	}
	alternatives := strings.Split(rule, "¦")
	if depth < 0 && strings.Contains(rule, "«") {
		alternatives = alternatives[:1]
	}
	chosen := alternatives[random.IntN(len(alternatives))]
	return before + g.Expand(random, chosen, depth-1) + g.Expand(random, rest, depth)
}
