// Package catalog holds every fact about a program, as a field of the program's entry. The table_*.go files hold
// the entries by family, and the other files their hooks. Package programs applies an entry to a command.
package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
)

// Short names for what every file here uses.
type (
	program = programs.Entry
	cmdlet  = programs.Cmdlet
	command = programs.Command
	given   = programs.Given
	usage   = programs.Usage
	more    = programs.More
)

// Table holds every known program. The families that agents use most come first.
var Table = programs.Table{
	Families: [][]program{
		gitPrograms, searchPrograms, readerPrograms, systemPrograms, writerPrograms, wrapperPrograms, scriptPrograms,
		ghPrograms, goPrograms, rustPrograms, nodePrograms, nodeToolPrograms, nodeTestPrograms, pythonPrograms,
		pythonToolPrograms, buildPrograms, sourcePrograms, archivePrograms, networkPrograms, containerPrograms,
		kubernetesPrograms, databasePrograms, migrationPrograms, infraPrograms, cloudPrograms, hostingPrograms,
		remotePrograms, adminPrograms, runnerPrograms, publishPrograms, packagePrograms, ecosystemPrograms,
		operationPrograms,
		documentPrograms, trackerPrograms, otherPrograms, windowsPrograms,
	},
	BSD:     bsdForms,
	Cmdlets: [][]cmdlet{objectCmdlets, readingCmdlets, shellCmdlets, writingCmdlets, systemCmdlets},
}

// Describe says what a program does with its arguments. See [programs.Table.Describe].
func Describe(name string, args []effects.Word) effects.Use { return Table.Describe(name, args) }

// deletingVerbs are those that many command lines have in common.
const deletingVerbs = "delete|delete-*|destroy|remove|remove-*|rm|del|purge|purge-*|terminate|terminate-*"
