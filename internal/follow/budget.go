package follow

import (
	"cmp"
	"errors"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// Past these a line is refused.
const (
	maxLine = 1 << 20
	// MaxDepth is the deepest nesting.
	MaxDepth = 64
)

// Past these, the rest is unknown.
const (
	maxWords = 10_000 // made from one by braces, globs and splitting
	// Once a line has made maxWordsInLine, each further word may make only fewWords.
	maxWordsInLine = 50_000
	fewWords       = 100

	// MaxPath is the most bytes in a path.
	MaxPath      = 4096
	maxRedirects = 32 // listed for one command
)

// Work is counted in bytes of expanded text, with a price for all else, and may grow as the line does. Past its
// allowance nothing is followed a second time and no variable is filled in, so that what is left takes one pass.
// A line that needs several allowances even so is refused.
const (
	baseWork      = 2 << 20
	workPerByte   = 12
	maxAllowances = 4
)

// The prices of work other than expanding text.
const (
	PriceOfNode  = 8 // a word, or a part of one or of an expression
	PriceOfStmt  = 24
	PriceOfParse = 8 // for each byte
)

// The errors of [Line].
var (
	ErrTooLong  = errors.New("the command is longer than the limit of 1 MiB")
	ErrTooDeep  = errors.New("the command is nested deeper than the limit of 64 levels")
	ErrTooLarge = errors.New("the command passes its text on too many times, and is past the limit on work for its length")
)

const pastAllowance = "it is past the limit on work for the line's length"

// A spending counts what a walk has done.
type spending struct {
	work int
	// madeWords counts the words that expansion has made, and madeOfWord those from the present written word.
	madeWords, madeOfWord int
	// entries is the present written word's budget of directory entries.
	entries disk.Budget
	// limit names the last limit that left something unknown.
	limit string
	// gaveUp is set once an unknown command has been listed after the allowance was spent.
	gaveUp bool
	// counted counts the commands that are not quiet.
	counted int
}

// Nest goes one level deeper. It reports false once a limit has ended the walk.
func (w *Walk) Nest() bool {
	w.Depth++
	if w.Depth > MaxDepth {
		w.Err = ErrTooDeep
		w.LeaveUnread(ErrTooDeep.Error())
	}
	return w.Err == nil
}

// Spend counts work. It reports false once a limit has ended the walk.
func (w *Walk) Spend(work int) bool {
	w.work += work
	// What is unknown in the line itself shows in its checks. Inside a script it does not, so the earlier limit counts.
	if w.work > w.allowance || w.reach != effects.InLine && w.HalfSpent() {
		w.LeaveUnread(pastAllowance)
	}
	if w.work > maxAllowances*w.allowance && w.Err == nil {
		w.Err = ErrTooLarge
	}
	return w.Err == nil
}

// Spent reports whether the allowance is used up, so that nothing may be followed twice or filled in.
func (w *Walk) Spent() bool { return !w.CanAfford(0) }

// CanAfford reports whether some more work is within the allowance.
func (w *Walk) CanAfford(work int) bool { return w.work+work <= w.allowance && w.Err == nil }

// HalfSpent reports whether half of the allowance is used up. Loops then stop giving values.
func (w *Walk) HalfSpent() bool { return w.work > w.allowance/2 }

// MayRepeat reports whether something may be followed once more. If not, what that would find is unknown.
func (w *Walk) MayRepeat() bool {
	if w.Spent() {
		w.Unknown("the line repeats too much to follow")
	}
	return !w.Spent()
}

// StartWord renews the budgets that each written word has for itself.
func (w *Walk) StartWord() { w.madeOfWord, w.entries = 0, disk.Budget{} }

// SpendWord counts one more word that expansion has made, and reports whether it is within the limit.
func (w *Walk) SpendWord() bool {
	w.madeWords++
	w.madeOfWord++
	switch {
	case w.madeOfWord > maxWords:
		w.PastLimit("it is past the limit of 10,000 words made from one")
	case w.madeWords > maxWordsInLine && w.madeOfWord > fewWords:
		w.PastLimit("it is past the limit of 50,000 words made in one line")
	default:
		return !w.Spent()
	}
	return false
}

// PastLimit notes that a limit has left something unknown. Any path that is unknown from here on may be so for that
// reason, as in: for f in huge/*; do cat "$f"; done.
func (w *Walk) PastLimit(why string) {
	w.limit = why
	if w.reach != effects.InLine {
		w.LeaveUnread(why)
	}
}

// limitMet names a limit that may have left a path unknown, or is empty.
func (w *Walk) limitMet() string {
	if w.limit == "" && w.HalfSpent() {
		return pastAllowance
	}
	return w.limit
}

// LeaveUnread notes that a limit keeps some of what the line runs from being followed, so that it is not allowed.
func (w *Walk) LeaveUnread(why string) { w.line.Unread = cmp.Or(w.line.Unread, why) }
