// Package trait names what can be true of a whole program or subcommand.
package trait

// A Set holds any number of traits. Each constant is the set of that one trait.
type Set uint64

// The traits.
const (
	// How its arguments are read. Subcommands inherit WholeNames, OneDash, SharesOptions and Slashes.
	InOrder        Set = 1 << iota // options end at the first operand
	WholeNames                     // long options cannot be abbreviated, and -o=x means -o x
	OneDash                        // there are no clusters, and -name is --name, as in Go's flag package
	SharesOptions                  // its options may also follow a subcommand
	TakesToolchain                 // +NAME before the subcommand is an option, as in cargo +nightly
	Slashes                        // options are written /x or /x:value, in any case; it needs OneDash
	OwnGrammar                     // the hook reads the arguments itself

	AnyOption         // its preset holds with options that are not listed: none of them writes or runs anything
	AnySwitch         // its preset holds with an option that is not listed, unless that may be given a path
	Inspects          // without an option that writes, it is read-only too
	EditsText         // it is read-only, and under file-edits if it writes a file
	ListsIfBare       // with no operand it is read-only
	HereIfBare        // with no path among its operands, it works on the current directory
	NamesTask         // its first operand is part of its operation's name, as in npm run build
	Wrapper           // see [effects.Use.Wrapper]
	Interpreter       // see [effects.Use.Interpreter]
	Destructive       // see [effects.Use.Destructive]
	ArgumentsMatter   // see [effects.Use.ArgumentsMatter]
	Resets            // see [effects.Run.Reset]
	Waits             // see [effects.Use.Waits]
	DevHelp           // dev covers --help with any listed subcommand, as it does for a NodeTool or a PythonTool
	NoHelp            // it does its work even if it is given --help
	TakesAddresses    // an operand may name another machine, as in HOST:PATH
	NamesHost         // its first operand is the machine that it logs in to
	CopiesToHost      // its last operand may be HOST:PATH, which it writes to
	SparesTarget      // it only reads the server that it is aimed at, as pg_dump does
	PassesGitOn       // git-local covers it if it starts a command that RecordsWork
	RecordsWork       // it is a git subcommand that only adds or commits
	NodeTool          // a project keeps it in node_modules
	OwnsNpmName       // npx fetches this very program under its name
	DashesOperations  // its subcommands are also programs, as git-push is
	PythonTool        // python -m finds this very program under its name
	ReadOnlyHelp      // --help with any listed subcommand is read-only
	HasVersionedNames // a version may follow its name, as in python3.12
	Migrates          // it is a migration tool
	RunsTasks         // its operation may be the name of one of the project's own tasks
	RunsScripts       // if an operand is really an option's value, the words after it may name a package script
	WritesGitConfig   // setting up git repositories is its ordinary work
	AlwaysBSD         // a BSD form that the program has on every system
	FactsOnly         // its arguments are not known, so it is judged as a program without an entry is

	// Its part in a line that finds processes and kills them.
	KillsByID      // its operands are the processes to signal, as for kill
	ListsProcesses // it lists processes, and a filter may follow, as for ps
	FindsByName    // it finds the processes that its operands name, as pgrep does
	FindsByFile    // it finds the processes that use a file or a port, as lsof does
	FiltersLines   // it keeps the lines that match its operand, as grep does

	// What it does with text that may be secret.
	ShowsFiles       // it is run to show a file as it is, as cat is
	ShowsRepository  // it is a git subcommand that prints only the project's files and their history
	EchoesArguments  // it prints its arguments, or parts of them, as basename does
	JoinsLines       // with no operand it prints its input as words, as xargs does
	PrintsVariables  // it prints the variables that its operands name, as printenv does
	ExpandsVariables // it prints the variables that its input names, as envsubst does
	Sends            // it sends its input or its arguments to a host, even with no URL

	// Inherited holds the traits that a subcommand takes from its parent.
	Inherited = WholeNames | OneDash | SharesOptions | Slashes
)
