package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
)

// Fill returns the Unix command that a template gives for a cmdlet's parameters, or nil if there is none. See
// [Cmdlet.Twin].
func (c *Command) Fill(template string) []effects.Word {
	var words []effects.Word
	for item := range strings.FieldsSeq(template) {
		words = append(words, c.fillItem(item)...)
		if len(words) == 0 {
			return nil
		}
	}
	return words
}

func (c *Command) fillItem(item string) []effects.Word {
	if text, parameter, conditional := strings.Cut(item, "?"); conditional {
		if !c.Has("-" + parameter) {
			return nil
		}
		item = text
	}
	option, parameter, takesValues := strings.Cut(item, "$")
	if !takesValues {
		return []effects.Word{{Text: item}}
	}
	values := c.ValuesOf("-" + parameter)
	if option == "" {
		return values
	}
	var words []effects.Word
	for _, value := range values {
		words = append(words, effects.Word{Text: strings.TrimSuffix(option, "=")}, value)
	}
	return words
}

// ValuesOf returns the values of a cmdlet's parameter. Those of -Path include those of -LiteralPath.
func (c *Command) ValuesOf(name string) []effects.Word {
	var values []effects.Word
	for i := range c.Given {
		if g := &c.Given[i]; g.Valued && fills(g.Name(), name) {
			values = append(values, asFileOperand(g))
		}
	}
	return values
}

// asFileOperand returns a parameter's value. A path is spelt so that no program takes it for an option or for its
// standard input.
func asFileOperand(g *Given) effects.Word {
	if g.Tags.Has(tag.Wildcard|tag.Literal) && strings.HasPrefix(g.Value.Text, "-") {
		return effects.Word{Text: "./" + g.Value.Text}
	}
	return g.Value
}

// ActLike gives a cmdlet the files, risks, output and presets of a Unix command, and lets rules know it by that.
func (c *Command) ActLike(words []effects.Word) {
	twin := c.table.DescribeOn(words[0].Text, words[1:], false)
	c.addEquivalent(words)
	c.Files, c.URLs = append(c.Files, twin.Files...), append(c.URLs, twin.URLs...)
	c.Code, c.Runs = append(c.Code, twin.Code...), append(c.Runs, twin.Runs...)
	c.Risks.Merge(twin.Risks)
	c.Facts |= twin.Facts &^ effects.OperationIsPrefix
	if twin.Prints != effects.AnyOutput {
		c.Prints = twin.Prints
	}
	c.Waits, c.Interpreter = c.Waits || twin.Waits, c.Interpreter || twin.Interpreter
	c.Destructive, c.ArgumentsMatter = c.Destructive || twin.Destructive, c.ArgumentsMatter || twin.ArgumentsMatter
	c.Offer(twin.Presets)
	if twin.Presets == 0 {
		c.WithdrawPresets()
	}
}

// addEquivalent spells a command as people do: rm -r -f -- docs becomes rm -rf docs.
func (c *Command) addEquivalent(words []effects.Word) {
	if len(words) == 0 {
		return
	}
	dashes := slices.Index(words, effects.Word{Text: "--"})
	if dashes < 0 {
		c.Equivalents = append(c.Equivalents, words)
		return
	}
	options, operands := words[1:dashes], words[dashes:]
	isMore := func(word effects.Word) bool { return len(word.Text) != 2 || word.Text[0] != '-' }
	if len(options) > 1 && !slices.ContainsFunc(options, isMore) {
		options = []effects.Word{{Text: strings.ReplaceAll(effects.Join(options), " -", "")}}
	}
	if !slices.ContainsFunc(operands[1:], func(word effects.Word) bool { return word.MayBeOption() || IsOption(word) }) {
		operands = operands[1:]
	}
	c.Equivalents = append(c.Equivalents, slices.Concat(words[:1], options, operands))
}
