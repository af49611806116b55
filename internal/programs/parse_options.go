package programs

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// IsOption reports whether a word is spelt like an option. A lone "-" is not.
func IsOption(word effects.Word) bool {
	return len(word.Text) > 1 && word.Text[0] == '-'
}

// ReadOption reads the option or cluster at args[i] and returns the place of the next argument.
func (c *Command) ReadOption(args []effects.Word, i int) int {
	text := args[i].Text
	name, value, valued := strings.Cut(text, "=")
	long := text[1] == '-' || c.HasTrait(trait.OneDash)
	if long && strings.Contains(name, effects.Hole) {
		c.hide(args[i])
		return i + 1
	}
	if ascii.IsNumber(text[1:]) {
		if _, known := c.FindOption("-NUM"); known {
			c.Record(Given{OptionSpec: OptionSpec{Names: text}, From: i, To: i + 1}, true)
			return i + 1
		}
	}
	if long || len(name) > 2 {
		spec, known := c.FindOption(name)
		if known || long || c.isLongWithOneDash(text) {
			return c.readValue(args, i, Given{OptionSpec: spec, Value: effects.Word{Text: value}, Valued: valued}, known)
		}
	}
	return c.readCluster(args, i)
}

// isLongWithOneDash reports whether a word such as -dry-run is one option of a program whose options are not listed.
func (c *Command) isLongWithOneDash(text string) bool {
	name, _, _ := strings.Cut(text, "=")
	return c.Entry().Options == "" && strings.ContainsFunc(text[1:], ascii.IsPunctuation) &&
		!strings.Contains(name, effects.Hole)
}

func (c *Command) readCluster(args []effects.Word, i int) int {
	for rest, first := args[i].Text[1:], true; ; first = false {
		if strings.HasPrefix(rest, effects.Hole) {
			c.hide(effects.Word{Text: "-" + rest, Split: args[i].Split})
			return i + 1
		}
		spec, known := c.FindOption("-" + rest[:1])
		g := Given{OptionSpec: spec, Clustered: !first}
		rest = rest[1:]
		if rest != "" && isAttachedValue(rest, spec, known) {
			if c.HasTrait(trait.WholeNames) || spec.Takes == noValue {
				rest = strings.TrimPrefix(rest, "=")
			}
			g.Value.Text, g.Valued, rest = rest, true, ""
		}
		if rest == "" {
			return c.readValue(args, i, g, known)
		}
		g.From, g.To, g.Clustered = i, i+1, true
		c.Record(g, known)
	}
}

// isAttachedValue reports whether the rest of a cluster is the value of the option before it.
func isAttachedValue(rest string, spec OptionSpec, known bool) bool {
	if spec.Takes != noValue || strings.HasPrefix(rest, "=") {
		return true
	}
	return !known && strings.IndexFunc(rest, ascii.IsPunctuation) == 0
}

// readValue records the option that ends args[i], with the following words that it takes.
func (c *Command) readValue(args []effects.Word, i int, g Given, known bool) int {
	g.From, g.To = i, i+1
	g.Value.Split = args[i].Split
	split := args[i].Split
	wanted := max(0, int(g.Takes)-int(attachedValue))
	if g.Valued {
		wanted--
	}
	for ; wanted > 0 && g.To < len(args); wanted-- {
		g.Value, g.Valued = args[g.To], true
		split = split || g.Value.Split
		g.To++
		if c.isRiskyOption(g.Value) {
			c.ambiguous = true // another version of the program may take no value here
		}
	}
	g.mayBeOff = isOffByValue(&g, args[g.To:])
	if g.Valued && g.Takes == noValue && g.Tags.Has(safeTags) { // not every program accepts even --check=true
		g.Tags &^= tag.Dry | tag.ReadOnly
		c.ambiguous = true
	}
	c.Record(g, known)
	if split {
		c.Spilled, c.Hidden = true, true
		c.Operands = append(c.Operands, effects.Operand{
			Word: effects.Word{Text: effects.Hole, Split: true}, MayBeValue: true, MayBeOption: true,
		})
	}
	return g.To
}

// isRiskyOption reports whether a word, if it were read as an option, would write or run something.
func (c *Command) isRiskyOption(word effects.Word) bool {
	name, _, _ := strings.Cut(word.Text, "=")
	if !IsOption(word) || strings.Contains(name, " ") {
		return false
	}
	whole, _ := c.FindOption(name)
	short, _ := c.FindOption(word.Text[:2])
	return (whole.Tags | short.Tags).Has(tag.Risky)
}

// hide records an option whose name is not known.
func (c *Command) hide(word effects.Word) {
	c.Hidden = true
	c.Spilled = c.Spilled || word.Split
	c.Operands = append(c.Operands, effects.Operand{Word: word, MayBeOption: true})
}

// Record adds an option to the command. known says whether the table lists it.
func (c *Command) Record(g Given, known bool) {
	g.After, g.Unlisted = len(c.Positional), !known
	names := []string{g.Names}
	if known {
		names = strings.Split(g.Names, ",")
	}
	c.Given = append(c.Given, g)
	c.Tags |= g.Tags
	c.Unlisted = c.Unlisted || !known
	c.Options = append(c.Options, effects.Option{Names: names, Value: g.Value.Text, Valued: g.Valued, Known: known})
}

// Imply records an option that the command has in effect, though it is spelt in another way.
func (c *Command) Imply(names ...string) {
	c.Options = append(c.Options, effects.Option{Names: names, Known: true})
}

// FindOption returns what the table says of a spelling. For one that it lacks, the result holds only that spelling.
func (c *Command) FindOption(name string) (spec OptionSpec, known bool) {
	if c.HasTrait(trait.OneDash) && strings.HasPrefix(name, "--") {
		name = name[1:]
	}
	if c.BSD {
		if found, count := findOption(c.bsdOptions, name, false); count == 1 {
			return found, true
		}
	}
	abbreviated := len(name) > 2 && name[1] == '-' && !c.HasTrait(trait.WholeNames|trait.OneDash)
	for _, p := range slices.Backward(c.optionOwners()) {
		found, count := findOption(p.Options, name, abbreviated)
		if count == 1 {
			return found, true
		}
		if count > 1 {
			c.ambiguous = true // some version of the program may have only one of them
		}
	}
	return OptionSpec{Names: name}, false
}

// optionOwners returns the entries whose options may stand after the last subcommand.
func (c *Command) optionOwners() []*Entry {
	if c.HasTrait(trait.SharesOptions) {
		return c.Path
	}
	return c.Path[len(c.Path)-1:]
}
