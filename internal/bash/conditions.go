package bash

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// In a script on disk, a test or a case of known words is decided, so that the arguments choose the branch.

// A truth is the result of a condition. "And" is the lesser of two, "or" the greater, and "not" the negative.
type truth int8

const (
	no truth = iota - 1
	undecided
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// decided marks the side of an outcome that a truth rules out.
func (o outcome) decided(t truth) outcome {
	o.ok.dead = o.ok.dead || t == no
	o.failed.dead = o.failed.dead || t == yes
	return o
}

// testTruth decides test or [ with some arguments.
func (w *walker) testTruth(name string, args []Word) truth {
	if !w.InScript() || !effects.Known(effects.Join(args)) {
		return undecided
	}
	if name == "[" && len(args) > 0 {
		args = args[:len(args)-1]
	}
	return truthOfWords(effects.Texts(args))
}

func truthOfWords(words []string) truth {
	switch n := len(words); {
	case n == 0:
		return no
	case n == 1:
		return truthOf(words[0] != "")
	case n == 3 && words[0] != "!":
		return compare(words[0], words[1], words[2])
	case n <= 4 && words[0] == "!":
		return -truthOfWords(words[1:])
	case n == 2 && (words[0] == "-z" || words[0] == "-n"):
		return truthOf((words[1] == "") == (words[0] == "-z"))
	case n == 7 && words[3] == "-a":
		return min(truthOfWords(words[:3]), truthOfWords(words[4:]))
	case n == 7 && words[3] == "-o":
		return max(truthOfWords(words[:3]), truthOfWords(words[4:]))
	}
	return undecided
}

// compare decides a comparison of two known words.
func compare(left, operator, right string) truth {
	if wordlist.Among(operator, "= == !=") {
		return truthOf((left == right) == (operator != "!="))
	}
	a, errLeft := strconv.Atoi(left)
	b, errRight := strconv.Atoi(right)
	if errLeft != nil || errRight != nil || !wordlist.Among(operator, "-eq -ne -lt -le -gt -ge") {
		return undecided
	}
	holding := [...]string{"-lt -le -ne", "-eq -le -ge", "-gt -ge -ne"}[1+cmp.Compare(a, b)]
	return truthOf(wordlist.Among(operator, holding))
}

// clauseTruth decides [[ expression ]].
func (w *walker) clauseTruth(expr syntax.TestExpr, s state) truth {
	if !w.InScript() {
		return undecided
	}
	switch expr := expr.(type) {
	case *syntax.ParenTest:
		return w.clauseTruth(expr.X, s)
	case *syntax.Word:
		return w.testTruth("test", []Word{w.peek(expr, s).word})
	case *syntax.UnaryTest:
		if expr.Op == syntax.TsNot {
			return -w.clauseTruth(expr.X, s)
		}
		return w.testTruth("test", []Word{{Text: expr.Op.String()}, w.peek(expr.X, s).word})
	case *syntax.BinaryTest:
		return w.binaryTruth(expr, s)
	}
	return undecided
}

func (w *walker) binaryTruth(expr *syntax.BinaryTest, s state) truth {
	switch expr.Op {
	case syntax.AndTest:
		return min(w.clauseTruth(expr.X, s), w.clauseTruth(expr.Y, s))
	case syntax.OrTest:
		return max(w.clauseTruth(expr.X, s), w.clauseTruth(expr.Y, s))
	case syntax.TsMatch, syntax.TsMatchShort:
		return w.matchTruth(w.peek(expr.X, s).word.Text, expr.Y, s)
	case syntax.TsNoMatch:
		return -w.matchTruth(w.peek(expr.X, s).word.Text, expr.Y, s)
	default:
		return w.testTruth("test", []Word{w.peek(expr.X, s).word, {Text: expr.Op.String()}, w.peek(expr.Y, s).word})
	}
}

// arithmeticTruth decides (( $# )) and comparisons such as (( $# > 0 )).
func (w *walker) arithmeticTruth(expr syntax.ArithmExpr, s state) truth {
	left, operator, right := syntax.Node(expr), "-ne", Word{Text: "0"}
	if binary, ok := expr.(*syntax.BinaryArithm); ok && w.InScript() {
		operators := map[string]string{"==": "-eq", "!=": "-ne", "<": "-lt", "<=": "-le", ">": "-gt", ">=": "-ge"}
		left, operator, right = binary.X, operators[binary.Op.String()], w.peek(binary.Y, s).word
	}
	return w.testTruth("test", []Word{w.peek(left, s).word, {Text: operator}, right})
}

// A peeked is a word's value, as text and as a pattern.
type peeked struct {
	word Word
	glob string
}

// peek expands a word of a script once more. It is unknown if that would list a command again, or if it is no word.
func (w *walker) peek(node syntax.Node, s state) peeked {
	word, ok := node.(*syntax.Word)
	if !ok || !w.InScript() || wordlist.ContainsAny(w.written(word), "(", "`") {
		return peeked{Word{Text: Hole}, Hole}
	}
	e := expansion{walker: w, state: &s, mode: asPattern}
	e.word(word.Parts)
	return peeked{Word{Text: string(e.field)}, string(e.glob)}
}

// matchTruth decides whether some text matches a pattern.
func (w *walker) matchTruth(text string, node syntax.Node, s state) truth {
	glob := w.peek(node, s).glob
	switch {
	case glob == "*":
		return yes
	case !effects.Known(text+glob) || s.options&oddGlobs != 0 && strings.ToLower(text+glob) != text+glob:
		return undecided
	case !strings.ContainsAny(glob, "*?["):
		return truthOf(text == w.peek(node, s).word.Text)
	}
	return matchGlob(glob, text)
}

// itemTruth decides whether some text matches an item of a case.
func (w *walker) itemTruth(text string, item *syntax.CaseItem, s state) truth {
	matches := no
	for _, word := range item.Patterns {
		matches = max(matches, w.matchTruth(text, word, s))
	}
	return matches
}

// matchGlob decides whether some text matches a pattern in which, unlike in a path, a slash is not special.
func matchGlob(glob, text string) truth {
	unslash := strings.NewReplacer("/", "\x01", "[!", "[^")
	matches, err := path.Match(unslash.Replace(glob), strings.ReplaceAll(text, "/", "\x01"))
	if err != nil || strings.Contains(glob, "[:") {
		return undecided
	}
	return truthOf(matches)
}
