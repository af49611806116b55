package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// A tag says what an option or an operand means. A value holds any number of them.
type tag uint64

const (
	// What an operand, or an option's value, is.
	tagText    tag = 1 << iota // not a path
	tagList                    // a path that is named, listed or entered
	tagMay                     // perhaps a file that is read
	tagRead                    // a file that is read; "-" is standard input
	tagEdit                    // a file that is changed
	tagOut                     // a file that is written; "-" is standard output
	tagData                    // text, or @FILE to read
	tagNames                   // a file that holds further operands
	tagDir                     // the directory that the program works in
	tagShell                   // shell text that is run
	tagProgram                 // a program that is run, with unknown arguments
	tagCommand                 // the operands from here on are a command that is run
	tagInclude                 // a pattern that narrows a recursive read to some files
	tagExclude                 // a pattern for files that it skips
	tagPrune                   // a pattern for directories that it skips
	tagEnv                     // NAME=VALUE for the command that is run
	tagURL                     // an address that is fetched or sent to

	// Code in another language than the shell's. With tagRead it is a file of such code.
	tagSQL
	tagRedis
	tagMongo
	tagPython
	tagJavaScript
	tagRuby
	tagPerl

	// Where a command or shell text runs. See [Scope].
	tagLaunched
	tagElsewhere

	// Why a path is touched. See [Purpose].
	tagLoad
	tagRelocate
	tagFormat
	tagRemove
	tagMode

	// How a path is touched. See the fields of [File].
	tagTree
	tagEntry
	tagBelow

	// What an option does to the operands.
	tagRecursive // they are trees
	tagFollow    // links within those are followed
	tagInPlace   // those that are read are also changed
	tagDry       // those that would be changed are only listed, or read if they are tagged so too
	tagScript    // it gives what the first operand would, as grep -e does
	tagReset     // the command that is run loses the environment

	// What an option does to the preset.
	tagNo        // none vouches for it
	tagLocal     // git-local does, not read-only
	tagLooks     // it makes the program read-only
	tagAlone     // as the only argument it does, as --version
	tagHarmless  // a global option that a rule need not spell
	tagRehearses // nothing is really done, as with --dry-run, so the command has no risk
	tagSecret    // it makes the program print a credential or the environment
	tagDestroys  // see [Use.Destructive]; no preset vouches for it

	tagInvalid // a misspelt tag, which a test looks for

	pathTags  = tagList | tagMay | tagRead | tagEdit | tagOut
	riskyTags = tagEdit | tagOut | tagShell | tagProgram | tagInPlace | tagNo | tagLocal | tagSecret | tagDestroys
)

// tagWords spells the tags, in their order.
var tagWords = [...]string{
	"text", "list", "may", "read", "edit", "out", "data", "names", "dir", "shell", "program", "command",
	"include", "exclude", "prune", "env", "url",
	"sql", "redis", "mongo", "python", "javascript", "ruby", "perl",
	"launched", "elsewhere",
	"load", "relocate", "format", "remove", "mode",
	"tree", "entry", "below",
	"recursive", "follow", "inplace", "dry", "script", "reset",
	"no", "local", "looks", "alone", "harmless", "rehearses", "secret", "destroys",
}

// parseTags reads tags that stand apart by colons.
func parseTags(text string) tag {
	var tags tag
	for text != "" {
		var word string
		word, text, _ = strings.Cut(text, ":")
		if isRisk(word) {
			continue
		}
		if bit := slices.Index(tagWords[:], word); bit >= 0 {
			tags |= 1 << bit
		} else {
			tags |= tagInvalid
		}
	}
	return tags
}

// parseRisks reads the names of risks among tags.
func parseRisks(text string) risk.Set {
	var risks risk.Set
	for word := range strings.SplitSeq(text, ":") {
		if isRisk(word) {
			risks |= risk.Named(word)
		}
	}
	return risks
}

func isRisk(word string) bool {
	return word == "publish" || strings.Contains(word, ".") && risk.Named(word) != 0
}

func (t tag) has(some tag) bool { return t&some != 0 }

// purpose says why a file with these tags is touched. What a formatter reads it may print, so only its edits count.
func (t tag) purpose(access effects.Access) effects.Purpose {
	switch {
	case t.has(tagLoad):
		return effects.Load
	case t.has(tagRelocate):
		return effects.Relocate
	case access != effects.Edit:
		return effects.Plain
	case t.has(tagFormat):
		return effects.Format
	case t.has(tagRemove):
		return effects.Remove
	case t.has(tagMode):
		return effects.SetMode
	}
	return effects.Plain
}

func (t tag) scope() effects.Scope {
	switch {
	case t.has(tagElsewhere):
		return effects.Remote
	case t.has(tagLaunched):
		return effects.Launched
	}
	return effects.Direct
}

// language returns the language of the code that has these tags, or 0.
func (t tag) language() effects.Language {
	for language := effects.SQL; language <= effects.Perl; language++ {
		if t.has(tagSQL << (language - effects.SQL)) {
			return language
		}
	}
	return 0
}
