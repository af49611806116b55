package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
)

func isOption(word effects.Word) bool {
	return len(word.Text) > 1 && word.Text[0] == '-'
}

// readOption reads the option or cluster at args[i] and returns the place of the next argument.
func (c *command) readOption(args []effects.Word, i int) int {
	text := args[i].Text
	name, value, valued := strings.Cut(text, "=")
	long := text[1] == '-' || c.is(oneDash)
	if long && strings.Contains(name, effects.Hole) {
		c.hide(args[i])
		return i + 1
	}
	if ascii.IsNumber(text[1:]) {
		if _, known := c.findOption("-NUM"); known {
			c.record(given{optionSpec: optionSpec{names: text}, from: i, to: i + 1}, true)
			return i + 1
		}
	}
	if long || len(name) > 2 {
		spec, known := c.findOption(name)
		if known || long || c.isLongWithOneDash(text) {
			return c.readValue(args, i, given{optionSpec: spec, value: effects.Word{Text: value}, valued: valued}, known)
		}
	}
	return c.readCluster(args, i)
}

// isLongWithOneDash reports whether a word such as -dry-run is one option of a program whose options are not listed.
func (c *command) isLongWithOneDash(text string) bool {
	name, _, _ := strings.Cut(text, "=")
	return c.entry().options == "" && strings.ContainsFunc(text[1:], ascii.IsPunctuation) && !strings.Contains(name, effects.Hole)
}

func (c *command) readCluster(args []effects.Word, i int) int {
	for rest, first := args[i].Text[1:], true; ; first = false {
		if strings.HasPrefix(rest, effects.Hole) {
			c.hide(effects.Word{Text: "-" + rest, Split: args[i].Split})
			return i + 1
		}
		spec, known := c.findOption("-" + rest[:1])
		g := given{optionSpec: spec, clustered: !first}
		rest = rest[1:]
		if rest != "" && isAttachedValue(rest, spec, known) {
			if c.is(wholeNames) || spec.takes == noValue {
				rest = strings.TrimPrefix(rest, "=")
			}
			g.value.Text, g.valued, rest = rest, true, ""
		}
		if rest == "" {
			return c.readValue(args, i, g, known)
		}
		g.from, g.to, g.clustered = i, i+1, true
		c.record(g, known)
	}
}

// isAttachedValue reports whether the rest of a cluster is the value of the option before it.
func isAttachedValue(rest string, spec optionSpec, known bool) bool {
	if spec.takes != noValue || strings.HasPrefix(rest, "=") {
		return true
	}
	return !known && strings.IndexFunc(rest, ascii.IsPunctuation) == 0
}

// readValue records the option that ends args[i], with the following words that it takes.
func (c *command) readValue(args []effects.Word, i int, g given, known bool) int {
	g.from, g.to = i, i+1
	g.value.Split = args[i].Split
	split := args[i].Split
	wanted := max(0, int(g.takes)-int(attachedValue))
	if g.valued {
		wanted--
	}
	for ; wanted > 0 && g.to < len(args); wanted-- {
		g.value, g.valued = args[g.to], true
		split = split || g.value.Split
		g.to++
		if c.isRiskyOption(g.value) {
			c.veto() // another version of the program may take no value here
		}
	}
	const switches = tagDry | tagLooks | tagRehearses
	if g.valued && g.takes == noValue && g.tags.has(switches) { // as in --check=false
		if g.value.Text != "true" {
			g.tags &^= tagRehearses
		}
		g.tags &^= tagDry | tagLooks
		c.veto()
	}
	c.record(g, known)
	if split {
		c.spilled, c.hidden = true, true
		c.Operands = append(c.Operands, effects.Operand{Word: effects.Word{Text: effects.Hole, Split: true}, MayBeValue: true, MayBeOption: true})
	}
	return g.to
}

// isRiskyOption reports whether a word, if it were read as an option, would write or run something.
func (c *command) isRiskyOption(word effects.Word) bool {
	name, _, _ := strings.Cut(word.Text, "=")
	if !isOption(word) || strings.Contains(name, " ") {
		return false
	}
	whole, _ := c.findOption(name)
	short, _ := c.findOption(word.Text[:2])
	return (whole.tags | short.tags).has(riskyTags)
}

// hide records an option whose name is not known.
func (c *command) hide(word effects.Word) {
	c.hidden = true
	c.spilled = c.spilled || word.Split
	c.Operands = append(c.Operands, effects.Operand{Word: word, MayBeOption: true})
}

func (c *command) record(g given, known bool) {
	g.after, g.unlisted = len(c.operands), !known
	names := []string{g.names}
	if known {
		names = strings.Split(g.names, ",")
	}
	c.given = append(c.given, g)
	c.tags |= g.tags
	c.unlisted = c.unlisted || !known
	c.Options = append(c.Options, effects.Option{Names: names, Value: g.value.Text, Valued: g.valued, Known: known})
}

// imply records an option that the command has in effect, though it is spelt in another way.
func (c *command) imply(names ...string) {
	c.Options = append(c.Options, effects.Option{Names: names, Known: true})
}

// findOption returns what the table says of a spelling. For one that it lacks, the result holds only that spelling.
func (c *command) findOption(name string) (spec optionSpec, known bool) {
	if c.is(oneDash) && strings.HasPrefix(name, "--") {
		name = name[1:]
	}
	if c.bsd != nil {
		if found, count := findOption(c.bsd.options, name, false); count == 1 {
			return found, true
		}
	}
	abbreviated := len(name) > 2 && name[1] == '-' && !c.is(wholeNames|oneDash)
	for _, p := range slices.Backward(c.optionOwners()) {
		found, count := findOption(p.options, name, abbreviated)
		if count == 1 {
			return found, true
		}
		if count > 1 {
			c.veto() // some version of the program may have only one of them
		}
	}
	return optionSpec{names: name}, false
}

// optionOwners returns the entries whose options may stand after the last subcommand.
func (c *command) optionOwners() []*program {
	if c.is(sharesOptions) {
		return c.path
	}
	return c.path[len(c.path)-1:]
}
