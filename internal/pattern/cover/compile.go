package cover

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

// compileWildcard compiles a pattern as [rules.Match] reads it: a final " *" is optional.
func compileWildcard(text string) automaton {
	if short, ok := strings.CutSuffix(text, " *"); ok {
		return append(compileStars(short), optional(literalStep(' '), anyRun())...)
	}
	return compileStars(text)
}

// compileStars compiles a text in which only "*" and "?" are special.
func compileStars(text string) automaton {
	var steps automaton
	for _, c := range text {
		switch c {
		case '*':
			steps = append(steps, anyRun())
		case '?':
			steps = append(steps, anyOne())
		default:
			steps = append(steps, literalStep(c))
		}
	}
	return steps
}

func anyDirectories() automaton { return optional(anyRun(), literalStep('/')) }
func anythingBelow() automaton  { return optional(literalStep('/'), anyRun()) }

// compilePathWildcard compiles a wildcard on paths, where "dir/*" also matches dir and "**/" no directory.
func compilePathWildcard(text string) automaton {
	dir, isDir := strings.CutSuffix(strings.TrimRight(text, "*"), "/")
	takesInDir := isDir && strings.HasSuffix(text, "*") && !strings.HasSuffix(dir, "**")
	if takesInDir {
		text = dir
	}
	var steps automaton
	pieces := strings.Split(text, "**/")
	last := pieces[len(pieces)-1]
	for _, piece := range pieces[:len(pieces)-1] {
		steps = append(steps, compileStars(piece)...)
		if piece == "" || strings.HasSuffix(piece, "/") {
			steps = append(steps, anyDirectories()...)
		} else {
			steps = append(steps, anyRun(), literalStep('/'))
		}
	}
	if takesInDir {
		return slices.Concat(steps, compileStars(last), anythingBelow())
	}
	return append(steps, compileWildcard(last)...)
}

// compileGlob compiles a doublestar pattern that has no braces.
func compileGlob(glob string, s side) automaton {
	var steps automaton
	text := []rune(glob)
	for i, previous := 0, '/'; i < len(text); previous = text[i-1] {
		rest := string(text[i:min(i+len("/**/"), len(text))])
		// After a star or a slash, doublestar does not always let a final "/**" match nothing.
		surelyOptional := i == 0 || !strings.ContainsRune("*/", previous)
		switch {
		case rest == "/**" && (s == innerSide || surelyOptional):
			return append(steps, anythingBelow()...)
		case rest == "**" && previous == '/':
			return append(steps, anyRun())
		case strings.HasPrefix(rest, "**/") && previous == '/':
			steps = append(steps, anyDirectories()...)
			i += len("**/")
		default:
			next, length := globStep(text[i:], s)
			steps = append(steps, next)
			i += length
		}
	}
	return steps
}

// globStep compiles the character, escape or class that a glob starts with, and returns its length.
func globStep(text []rune, s side) (step, int) {
	switch c := text[0]; {
	case c == '*':
		return notSlashRun(), 1
	case c == '?':
		return notSlash(), 1
	case c == '[':
		set, length := classStep(text)
		if set.negated && s == outerSide {
			set.spans = append(set.spans, span{'/', '/'})
		}
		return set, length
	case c == '\\' && len(text) > 1:
		return literalStep(text[1]), 2
	}
	return literalStep(text[0]), 1
}

// classStep compiles the class, such as [a-z], that a glob starts with, and returns its length.
func classStep(text []rune) (set step, length int) {
	i := 1
	if i < len(text) && (text[i] == '!' || text[i] == '^') {
		set.negated = true
		i++
	}
	for i < len(text) && text[i] != ']' {
		var in span
		in.first, i = classCharacter(text, i)
		in.last = in.first
		if i+1 < len(text) && text[i] == '-' && text[i+1] != ']' {
			in.last, i = classCharacter(text, i+1)
		}
		set.spans = append(set.spans, span{in.first, max(in.first, in.last)})
	}
	return set, min(i+1, len(text))
}

// classCharacter returns the character at a place, which may be escaped, and the place after it.
func classCharacter(text []rune, i int) (c rune, next int) {
	if text[i] == '\\' && i+1 < len(text) {
		i++
	}
	return text[i], i + 1
}
