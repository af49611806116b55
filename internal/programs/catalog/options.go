package catalog

import (
	"iter"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/risk"
)

// whiteSpace stands between the items of [program.options].
const whiteSpace = " \t\n"

// An arity says what an option takes.
type arity uint8

const (
	noValue arity = iota
	attachedValue
	oneValue
	twoValues
)

// An optionSpec is one item of [program.options].
type optionSpec struct {
	names string // apart by commas
	takes arity
	tags  tag
	risks risk.Set
}

func parseOptionSpec(item string) optionSpec {
	item, tags, _ := strings.Cut(item, ":")
	names, rest, valued := strings.Cut(item, "=")
	spec := optionSpec{names: names, tags: parseTags(tags), risks: parseRisks(tags)}
	switch {
	case rest == "?":
		spec.takes = attachedValue
	case rest == "=":
		spec.takes = twoValues
	case valued:
		spec.takes = oneValue
	}
	return spec
}

// findOption looks in a list of options for a spelling, or else for the only option that it abbreviates. The count
// is how many options fit.
func findOption(options, name string, abbreviated bool) (spec optionSpec, count int) {
	if strings.ContainsAny(name, whiteSpace+",=:") {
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
		} else if found.names != spec.names {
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
			if start > 0 && !ascii.IsOneOf(options[start-1], whiteSpace+",") {
				continue
			}
			whole := end == len(options) || ascii.IsOneOf(options[end], whiteSpace+",=:")
			if !yield(itemAround(options, start), whole) {
				return
			}
		}
	}
}

// itemAround returns the item of a list that holds the byte at a place.
func itemAround(list string, at int) string {
	item := list[strings.LastIndexAny(list[:at], whiteSpace)+1:]
	if end := strings.IndexAny(item, whiteSpace); end >= 0 {
		return item[:end]
	}
	return item
}
