package effects

import (
	"strings"

	"permhook/internal/system"
	"permhook/rules"
)

// Hole stands in a word for text that cannot be known. No real argument can hold it.
const Hole = rules.Unknown

// Known reports whether a text has no [Hole].
func Known(text string) bool { return !strings.Contains(text, Hole) }

// A Word is one argument after expansion.
type Word struct {
	// Text has a Hole wherever a part is unknown.
	Text string
	// Split marks an unknown word that may become any number of words, as an unquoted $X does.
	Split bool
	// Found is set on the word that find or fd puts in place of {}. Text is then a Hole, and the word is never
	// an option.
	Found *Found
}

// Found describes the paths that a search yields.
type Found struct {
	// Roots are where it starts, relative to the command's directory.
	Roots []string
	// Names are patterns for the last path element (*, ? and [a-z]), one of which every result matches.
	// If there are none, the roots and all that is in them may be found.
	Names []string
	// SkipsHidden is set if no name below a root that starts with a dot is found or entered.
	SkipsHidden bool
	// FollowsLinks is set if the search goes through symlinks to directories.
	FollowsLinks bool
}

// Known reports whether all of the word is known.
func (w Word) Known() bool { return Known(w.Text) }

// MayBeOption reports whether an unknown part could make the word an option.
func (w Word) MayBeOption() bool {
	return w.Found == nil && (w.Split || strings.HasPrefix(w.Text, Hole))
}

// Within returns the path that a word names for a program that works in dir. It is not cleaned, since that would
// change where link/.. leads.
func (w Word) Within(dir string) Word {
	switch {
	case dir == "":
	case w.Found != nil:
		found := *w.Found
		found.Roots = nil
		for _, root := range w.Found.Roots {
			found.Roots = append(found.Roots, Word{Text: root}.Within(dir).Text)
		}
		w.Found = &found
	case w.Text == ".":
		w.Text = dir
	case !system.IsAbs(w.Text) && !strings.HasPrefix(w.Text, Hole):
		w.Text = strings.TrimSuffix(dir, "/") + "/" + w.Text
	}
	return w
}

// Plus returns the word with text added at its end.
func (w Word) Plus(text string) Word {
	return Word{Text: w.Text + text, Split: w.Split}
}

// AnyWords stands for any number of unknown arguments, and AnyWord for one.
var (
	AnyWords = Word{Text: Hole, Split: true}
	AnyWord  = Word{Text: Hole}
)

// Texts returns the text of each word.
func Texts(words []Word) []string {
	list := make([]string, len(words))
	for i, w := range words {
		list[i] = w.Text
	}
	return list
}
