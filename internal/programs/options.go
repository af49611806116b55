package programs

import (
	"iter"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// An arity says what an option takes.
type arity uint8

// The arities.
const (
	noValue arity = iota
	attachedValue
	OneValue
	twoValues
)

// An OptionSpec is one item of [Entry.Options].
type OptionSpec struct {
	Names string // its comma-separated spellings
	Takes arity
	Tags  tag.Set
	Risks risk.Set
}

func parseOptionSpec(item string) OptionSpec {
	item, tags, _ := strings.Cut(item, ":")
	names, rest, valued := strings.Cut(item, "=")
	spec := OptionSpec{Names: names, Tags: tag.Parse(tags), Risks: tag.ParseRisks(tags)}
	switch {
	case rest == "?":
		spec.Takes = attachedValue
	case rest == "=":
		spec.Takes = twoValues
	case valued:
		spec.Takes = OneValue
	}
	return spec
}

// findOption looks in a list of options for a spelling, or else for the only option that it abbreviates. The count
// is how many options fit.
func findOption(options, name string, abbreviated bool) (spec OptionSpec, count int) {
	if strings.ContainsAny(name, wordlist.Space+",=:") {
		return spec, 0
	}
	for item, whole := range itemsSpelling(options, name) {
		if whole {
			return parseOptionSpec(item), 1
		}
		if !abbreviated {
			continue
		}
		if found := parseOptionSpec(item); count == 0 {
			spec, count = found, 1
		} else if found.Names != spec.Names {
			count++
		}
	}
	return spec, count
}

// itemsSpelling yields each item of a list of options that has a spelling which starts with name, and whether name is
// all of that spelling. It searches the text, which is much quicker than splitting it.
func itemsSpelling(options, name string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for end := 0; ; {
			skipped := strings.Index(options[end:], name)
			if skipped < 0 {
				return
			}
			start := end + skipped
			end = start + len(name)
			if start > 0 && !ascii.IsOneOf(options[start-1], wordlist.Space+",") {
				continue
			}
			whole := end == len(options) || ascii.IsOneOf(options[end], wordlist.Space+",=:")
			if !yield(itemAround(options, start), whole) {
				return
			}
		}
	}
}

// itemAround returns the item of a list that holds the byte at a place.
func itemAround(list string, at int) string {
	item := list[strings.LastIndexAny(list[:at], wordlist.Space)+1:]
	if end := strings.IndexAny(item, wordlist.Space); end >= 0 {
		return item[:end]
	}
	return item
}

// optionSpecs yields each option that the command may take.
func (c *Command) optionSpecs() iter.Seq[OptionSpec] {
	return func(yield func(OptionSpec) bool) {
		for _, entry := range c.optionOwners() {
			for _, spec := range entry.OptionSpecs() {
				if !yield(spec) {
					return
				}
			}
		}
	}
}

// OptionSpecs returns the entry's own options.
func (e *Entry) OptionSpecs() []OptionSpec {
	var specs []OptionSpec
	for item := range strings.FieldsSeq(e.Options) {
		specs = append(specs, parseOptionSpec(item))
	}
	return specs
}
