// Package tag names what an option or an operand can mean. An entry writes a tag after a colon, as in -o=:edit.
package tag

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// A Set holds any number of tags. Each constant is the set of that one tag.
type Set uint64

// The tags.
const (
	// What an operand, or an option's value, is.
	Text    Set = 1 << iota // not a path
	List                    // a path that is named, listed or entered
	May                     // perhaps a file that is read
	Read                    // a file that is read; "-" is standard input
	Edit                    // a file that is changed
	Out                     // a file that is written; "-" is standard output
	Data                    // text, or @FILE to read
	Names                   // a file that holds further operands
	Dir                     // the directory that the program works in
	Shell                   // shell text that is run
	Program                 // a program that is run, with unknown arguments
	Command                 // the operands from here on are a command that is run
	Include                 // a pattern that narrows a recursive read to some files
	Exclude                 // a pattern for files that it skips
	Prune                   // a pattern for directories that it skips
	Env                     // NAME=VALUE for the command that is run
	URL                     // an address that is fetched or sent to

	Credential // an option's value is a password or a token, which is never shown

	// Code in another language than the shell's. With Read it is a file of such code.
	SQL
	Redis
	Mongo
	Python
	JavaScript
	Ruby
	Perl

	// Where a command or shell text runs. See [effects.Scope].
	Launched
	Remote

	// Why a path is touched. See [effects.Purpose].
	Load
	Relocate
	Format
	Remove
	Mode

	// How a path is touched. See the fields of [effects.NamedFile].
	Tree
	Entry
	Below

	// What an option does to the operands.
	Recursive // they are trees
	Follow    // links within those are followed
	InPlace   // those that are read are also changed
	Dry       // those that would be changed are only listed, or read if they are tagged so too
	Script    // it gives what the first operand would, as grep -e does
	Reset     // the command that is run loses the environment

	// What an option does to the preset.
	NoPreset  // none covers it
	GitLocal  // git-local covers it, and read-only does not
	ReadOnly  // it makes the program read-only
	Alone     // as the only argument it does, as --version
	Harmless  // a global option that a rule need not spell
	Rehearses // nothing is really done, as with --dry-run, so the command has no risk
	Secret    // it makes the program print a credential or the environment
	Destroys  // see [effects.Use.Destructive]; no preset covers it

	// What a cmdlet does with a parameter's value.
	Wildcard // it is a path, in which the cmdlet expands wildcards
	Literal  // it is a path with no wildcards
	Piped    // it may come from the pipeline instead
	Block    // it may be a script block, which is run for each object of the pipeline
	Variable // it names a variable that is set

	Invalid // a misspelt tag, which a test looks for

	Paths = List | May | Read | Edit | Out
	Risky = Edit | Out | Shell | Program | InPlace | NoPreset | GitLocal | Secret | Destroys
)

// words spells the tags, in their order.
var words = [...]string{
	"text", "list", "may", "read", "edit", "out", "data", "names", "dir", "shell", "program", "command",
	"include", "exclude", "prune", "env", "url", "credential",
	"sql", "redis", "mongo", "python", "javascript", "ruby", "perl",
	"launched", "remote",
	"load", "relocate", "format", "remove", "mode",
	"tree", "entry", "below",
	"recursive", "follow", "inplace", "dry", "script", "reset",
	"no-preset", "git-local", "read-only", "alone", "harmless", "rehearses", "secret", "destroys",
	"wildcard", "literal", "piped", "block", "variable",
}

// Parse reads tags that colons separate.
func Parse(text string) Set {
	var tags Set
	for text != "" {
		var word string
		word, text, _ = strings.Cut(text, ":")
		if isRisk(word) {
			continue
		}
		if bit := slices.Index(words[:], word); bit >= 0 {
			tags |= 1 << bit
		} else {
			tags |= Invalid
		}
	}
	return tags
}

// ParseRisks reads the names of risks among tags.
func ParseRisks(text string) risk.Set {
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

// Has reports whether the set holds any of some tags.
func (t Set) Has(some Set) bool { return t&some != 0 }

// Purpose says why a file with these tags is touched. What a formatter reads it may print, so only its edits count.
func (t Set) Purpose(access effects.Access) effects.Purpose {
	switch {
	case t.Has(Load):
		return effects.Load
	case t.Has(Relocate):
		return effects.Relocate
	case access != effects.Edit:
		return effects.Plain
	case t.Has(Format):
		return effects.Format
	case t.Has(Remove):
		return effects.Remove
	case t.Has(Mode):
		return effects.SetMode
	}
	return effects.Plain
}

// Scope says where a command with these tags runs.
func (t Set) Scope() effects.Scope {
	switch {
	case t.Has(Remote):
		return effects.Remote
	case t.Has(Launched):
		return effects.Launched
	}
	return effects.Direct
}

// Language returns the language of the code that has these tags, or 0.
func (t Set) Language() effects.Language {
	for language := effects.SQL; language <= effects.Perl; language++ {
		if t.Has(SQL << (language - effects.SQL)) {
			return language
		}
	}
	return 0
}
