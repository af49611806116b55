package lint

import (
	"slices"
	"strings"
)

// A side says which way an automaton may err where a pattern's meaning is open: a proof that one pattern includes
// another holds if the outer one accepts too little, and the inner one too much.
type side bool

const (
	outerSide side = true
	innerSide side = false
)

// wildcard compiles a pattern as [rules.Match] reads it. With open set, a final " *" is optional.
func wildcard(pattern string, open bool) automaton {
	if short, ok := strings.CutSuffix(pattern, " *"); ok && open {
		return append(wildcard(short, false), optional(literal(' '), anyRun())...)
	}
	var steps automaton
	for _, c := range pattern {
		switch c {
		case '*':
			steps = append(steps, anyRun())
		case '?':
			steps = append(steps, anyOne())
		default:
			steps = append(steps, literal(c))
		}
	}
	return steps
}

// pathWildcard compiles a wildcard on paths, where "**/" also matches no directory and "dir/*" also matches dir.
func pathWildcard(pattern string) automaton {
	var steps, end automaton
	if dir := strings.TrimRight(pattern, "*"); dir != pattern && strings.HasSuffix(dir, "/") && !strings.HasSuffix(dir, "**/") {
		pattern, end = dir[:len(dir)-1], optional(literal('/'), anyRun())
	}
	for {
		before, after, found := strings.Cut(pattern, "**/")
		if !found {
			return slices.Concat(steps, wildcard(pattern, end == nil), end)
		}
		steps = append(steps, wildcard(before, false)...)
		if before == "" || strings.HasSuffix(before, "/") {
			steps = append(steps, optional(anyRun(), literal('/'))...)
		} else {
			steps = append(steps, anyRun(), literal('/'))
		}
		pattern = after
	}
}

// glob compiles a doublestar pattern that has no braces.
func glob(pattern string, s side) automaton {
	var steps automaton
	text := []rune(pattern)
	for i := 0; i < len(text); i++ {
		rest := string(text[i:min(i+4, len(text))])
		switch c := text[i]; {
		case rest == "/**" && (s == innerSide || i == 0 || text[i-1] != '*' && text[i-1] != '/'):
			return append(steps, optional(literal('/'), anyRun())...)
		case rest == "**" && (i == 0 || text[i-1] == '/'):
			return append(steps, anyRun())
		case strings.HasPrefix(rest, "**/") && (i == 0 || text[i-1] == '/'):
			steps, i = append(steps, optional(anyRun(), literal('/'))...), i+2
		case c == '*':
			steps = append(steps, notSlashRun())
		case c == '?':
			steps = append(steps, notSlash())
		case c == '[':
			var set step
			set, i = class(text, i+1)
			if set.negated && s == outerSide {
				set.spans = append(set.spans, '/', '/')
			}
			steps = append(steps, set)
		case c == '\\' && i+1 < len(text):
			i++
			steps = append(steps, literal(text[i]))
		default:
			steps = append(steps, literal(c))
		}
	}
	return steps
}

// class reads the inside of [a-z] from text[i] on, and returns the place of its closing bracket.
func class(text []rune, i int) (set step, end int) {
	if i < len(text) && (text[i] == '!' || text[i] == '^') {
		set.negated, i = true, i+1
	}
	for single := false; i < len(text) && text[i] != ']'; i++ {
		isRange := single && text[i] == '-' && i+1 < len(text) && text[i+1] != ']'
		if isRange {
			i++
		}
		if text[i] == '\\' && i+1 < len(text) {
			i++
		}
		if single = !isRange; single {
			set.spans = append(set.spans, text[i], text[i])
		} else {
			last := len(set.spans) - 1
			set.spans[last] = max(set.spans[last], text[i])
		}
	}
	return set, i
}

// expandBraces returns the patterns that a glob's braces stand for.
func expandBraces(pattern string) []string {
	var cuts []int // the first opening brace, its commas and its closing brace
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{':
			if depth++; depth == 1 {
				cuts = append(cuts, i)
			}
		case c == ',' && depth == 1:
			cuts = append(cuts, i)
		case c == '}' && depth > 1:
			depth--
		case c == '}' && depth == 1:
			var all []string
			cuts = append(cuts, i)
			for k := range cuts[1:] {
				all = append(all, expandBraces(pattern[:cuts[0]]+pattern[cuts[k]+1:cuts[k+1]]+pattern[i+1:])...)
			}
			return all
		}
	}
	return []string{pattern}
}
