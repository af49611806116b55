// Package risk names the kinds of harm that a command can do.
//
// The program table gives each form of a program its risks, and a rule may name a risk in place of a command.
package risk

import (
	"strings"

	"permhook/rules"
)

// A Set holds any number of risks. Each constant is the set of that one risk.
type Set uint32

// The risks. Of two in one group the later is the graver, and is the one that a reason tells of.
const (
	GitSkipHooks Set = 1 << iota
	GitPush
	GitPushMain
	ProdChange
	GuessDestroy
	GitPushForce
	GitDiscard
	FilesDelete
	GitHistory
	DataMigrate
	InfraChange
	Publish
	InfraDestroy
	DataDestroy
	SystemPrivilege
	SystemPersist
	SystemKill
	SystemDisk
	CodeHidden
	CodeDownload
	SecretPrint

	// All holds every risk.
	All = SecretPrint<<1 - 1
)

// A kind is one risk's name, and its general words.
type kind struct {
	risk Set
	name string
	Words
}

var kinds = [...]kind{
	{GitSkipHooks, "git.skip-hooks", Words{"skips the repository's hooks", ""}},
	{GitPush, "git.push", Words{"pushes commits to a remote", ""}},
	{GitPushMain, "git.push-main", Words{"may push to the main branch", ""}},
	{ProdChange, "prod.change", Words{"may change something in production", ""}},
	{GuessDestroy, "guess.destroy", Words{"destroys something, to judge by its name", ""}},
	{GitPushForce, "git.push-force", Words{"overwrites or deletes what is on the remote", ""}},
	{GitDiscard, "git.discard", Words{"discards uncommitted changes", "`git stash` would keep them"}},
	{FilesDelete, "files.delete", Words{"deletes a tree of files", ""}},
	{GitHistory, "git.history", Words{"erases the history that would undo a mistake", ""}},
	{DataMigrate, "data.migrate", Words{"migrates a production database", ""}},
	{InfraChange, "infra.change", Words{"changes live infrastructure", ""}},
	{Publish, "publish", Words{"publishes a package, an image or a release", ""}},
	{InfraDestroy, "infra.destroy", Words{"deletes something in a cloud, a cluster or on GitHub", ""}},
	{DataDestroy, "data.destroy", Words{"destroys stored data", ""}},
	{SystemPrivilege, "system.privilege", Words{"runs as another user", ""}},
	{SystemPersist, "system.persist", Words{"makes code run later", ""}},
	{SystemKill, "system.kill", Words{"may stop other work on this machine", ""}},
	{SystemDisk, "system.disk", Words{"overwrites a disk", ""}},
	{CodeHidden, "code.hidden", Words{"runs code that cannot be known beforehand", ""}},
	{CodeDownload, "code.download", Words{"runs a download that nobody has read", ""}},
	{SecretPrint, "secret.print", Words{"prints a secret or the environment", ""}},
}

// Named returns the risks whose names a wildcard matches. Named("git.push*") holds three, and Named("x") none.
func Named(wildcard string) Set {
	var named Set
	for i := range kinds {
		if rules.Match(wildcard, kinds[i].name) {
			named |= kinds[i].risk
		}
	}
	return named
}

// NamedByAny returns the risks that any of some wildcards names.
func NamedByAny(wildcards []string) Set {
	var named Set
	for _, wildcard := range wildcards {
		named |= Named(wildcard)
	}
	return named
}

// Has reports whether s holds any of some risks.
func (s Set) Has(some Set) bool { return s&some != 0 }

// Names returns the names of the risks in s, the gravest last.
func (s Set) Names() []string {
	var names []string
	for i := range kinds {
		if s.Has(kinds[i].risk) {
			names = append(names, kinds[i].name)
		}
	}
	return names
}

// String gives the names, separated by commas.
func (s Set) String() string { return strings.Join(s.Names(), ", ") }

func (s Set) gravest() kind {
	var gravest kind
	for i := range kinds {
		if s.Has(kinds[i].risk) {
			gravest = kinds[i]
		}
	}
	return gravest
}
