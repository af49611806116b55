package follow

import (
	"strings"

	"permhook/internal/effects"
)

// Origins is a set of the places that unknown text may have come from. Known text has none.
type Origins uint16

// The origins.
const (
	FromAnywhere Origins = 1 << iota // none of those below
	FromMktemp                       // it is a new path in a temporary directory
	fromDownload
	fromSetUp // it is a tool's usual code for eval
	FromSecret
	fromSearch      // it is the paths that a search has found
	fromEnvFile     // it is text of an env file
	fromLoaded      // it is a variable that an env file may have set
	fromEnvironment // it is a list of all variables
	FromParentID    // it is the id of the shell's parent, which is the agent
)

// envValues holds the origins of the values in env files.
const envValues = fromEnvFile | fromLoaded

// sticky holds the origins that text keeps when it is cut or changed.
const sticky = fromDownload | FromSecret | envValues | fromEnvironment

// Has reports whether the set has any of some origins.
func (o Origins) Has(some Origins) bool { return o&some != 0 }

// Changed returns the origins of text that is made from text of these origins.
func (o Origins) Changed() Origins { return o&sticky | FromAnywhere }

// originOf returns the origin of what the catalog says that a command prints.
func originOf(output effects.Output) Origins {
	switch output {
	case effects.TempPath:
		return FromMktemp
	case effects.Download:
		return fromDownload
	case effects.ShellSetUp:
		return fromSetUp
	case effects.Environment:
		return FromSecret | fromEnvironment
	case effects.Secret:
		return FromSecret
	default:
		return FromAnywhere
	}
}

// MayHaveOrigins reports whether a word has a part that the line does not show.
func MayHaveOrigins(word effects.Word) bool {
	return !effects.Known(word.Text) || strings.Contains(word.Text, SubstitutedFile)
}
