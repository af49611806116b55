package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// table holds every known program. It is static data: an entry's text is read only when its program is run. It is
// searched in order, so the families that agents use most come first.
var table = [...][]program{
	gitPrograms, searchPrograms, readerPrograms, systemPrograms, writerPrograms, wrapperPrograms, scriptPrograms,
	ghPrograms, goPrograms, rustPrograms, nodePrograms, nodeToolPrograms, pythonPrograms, pythonToolPrograms,
	buildPrograms, sourcePrograms, archivePrograms, networkPrograms, containerPrograms, kubernetesPrograms,
	databasePrograms, migrationPrograms, infraPrograms, cloudPrograms, hostingPrograms, remotePrograms,
	adminPrograms, runnerPrograms, publishPrograms, packagePrograms, ecosystemPrograms, documentPrograms,
	trackerPrograms,
}

// A program is one entry of the table: a program, or one of its subcommands.
type program struct {
	// names are its names, apart by spaces. The first is the main one.
	names string
	// options lists its options, apart by white space. Each is its spellings, then what it takes, then its tags:
	//
	//	-r,-R,--recursive:recursive   takes nothing
	//	-o,--output=:edit             takes a value, attached or as the next word
	//	--color=?                     takes a value only if it is attached
	//	--rawfile==:read              takes two words; the tags speak of the second
	//	-NUM                          stands for any number, as in head -5
	//
	// If two have a spelling in common, the first counts.
	options string
	// operands gives the tags of each operand in turn, as in "text read...". The one with dots takes any number.
	// An operand beyond these may be read, and no preset vouches for it.
	operands string
	// preset vouches for the program, as long as every option is listed and no tag or hook objects.
	preset effects.Presets
	traits trait
	// risks are those that every use has. An option adds one by its name, as in --hard:git.discard.
	risks risk.Set
	// facts are those that every use has.
	facts effects.Facts
	// prints says what its output is, where that matters.
	prints effects.Output
	// subs are its subcommands. Its own options are then the global ones.
	subs []program
	// hook covers grammar that tags cannot express. It runs after the tags have had their effect, and the hooks of
	// a program's parents run after it.
	hook func(*command)
}

// A trait is a fact about a whole program.
type trait uint32

const (
	// How its arguments are read. Subcommands inherit wholeNames, oneDash and sharesOptions.
	inOrder        trait = 1 << iota // options end at the first operand
	wholeNames                       // long options cannot be abbreviated, and -o=x means -o x
	oneDash                          // there are no clusters, and -name is --name, as in Go's flag package
	sharesOptions                    // its options may also follow a subcommand
	takesToolchain                   // +NAME before the subcommand is an option, as in cargo +nightly
	ownGrammar                       // the hook reads the arguments itself

	anyOption        // its preset holds with options that are not listed: none of them writes or runs anything
	inspects         // without an option that writes, it is read-only too
	editsText        // it is read-only, and under file-edits if it writes a file
	listsIfBare      // with no operand it is read-only
	hereIfBare       // with no path among its operands, it works on the current directory
	namesTask        // its first operand is part of its operation's name, as in npm run build
	wrapper          // see [Use.Wrapper]
	interpreter      // see [Use.Interpreter]
	destructive      // see [Use.Destructive]
	argumentsMatter  // see [Use.ArgumentsMatter]
	resets           // see [Run.Reset]
	waits            // see [Use.Waits]
	devHelp          // dev covers --help with any listed subcommand, as it does for a nodeTool or a pythonTool
	noHelp           // it does its work even if it is given --help
	takesAddresses   // an operand may name another machine, as in HOST:PATH
	passesGitOn      // git-local covers it if it starts git add or git commit
	nodeTool         // a project keeps it in node_modules
	ownsNpmName      // npx fetches this very program under its name
	dashesOperations // its subcommands are also programs, as git-push is
	pythonTool       // python -m finds this very program under its name

	inherited = wholeNames | oneDash | sharesOptions
)

// find returns the entry that has a name, or nil.
func find(entries []program, name string) *program {
	for i := range entries {
		if wordlist.Among(name, entries[i].names) {
			return &entries[i]
		}
	}
	return nil
}

// lookup returns the entry of a program, or nil. A version at the end of the name is left out: python3.12 is python.
func lookup(name string) *program {
	for _, family := range table {
		if p := find(family, name); p != nil {
			return p
		}
	}
	plain := strings.TrimRight(name, "0123456789.")
	if plain != name && wordlist.Among(plain, "python pypy pip perl ruby php lua") {
		return lookup(plain)
	}
	return nil
}

func (p *program) name() string {
	name, _, _ := strings.Cut(p.names, " ")
	return name
}
