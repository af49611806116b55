// Package importer turns the rules of other programs into a permhook config with the same meaning.
//
// Start with [Import]. Where a rule has no exact counterpart, an allow is narrowed or left out and a restriction is
// widened, and a note says so. Each format has a package of its own, and one line in [formats].
package importer

import (
	"cmp"
	"fmt"
	"slices"

	"permhook/hook"
	"permhook/internal/importer/claude"
	"permhook/internal/importer/codex"
	"permhook/internal/importer/cursor"
	"permhook/internal/importer/draft"
	"permhook/internal/importer/gemini"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/rules"
)

// A format is the way in which one host writes its rules.
type format struct {
	host hook.Host
	// usual says where the host looks for the project at root when it is started in dir.
	usual func(m places.Machine, root, dir string) draft.Whereabouts
	// read converts some files together.
	read func(m places.Machine, paths []string) (*draft.Draft, error)
}

var formats = []format{
	{hook.Claude, claude.Usual, claude.Import},
	{hook.Codex, codex.Usual, codex.Import},
	{hook.Cursor, cursor.Usual, cursor.Import},
	{hook.Gemini, gemini.Usual, gemini.Import},
}

// Reads reports whether a host's rules can be imported.
func Reads(host hook.Host) bool {
	return slices.ContainsFunc(formats, func(f format) bool { return f.host == host })
}

// A Search says which of the hosts' usual files are wanted.
type Search struct {
	// Host is empty for all of them.
	Host hook.Host
	// Root is the project's root, and Dir where a host would be started.
	Root, Dir string
	// User takes in the administrator's files too.
	User, Project bool
}

// Usual returns the files that a search finds.
func Usual(m places.Machine, search Search) []string {
	var found []string
	for _, f := range formats {
		if search.Host != "" && search.Host != f.host {
			continue
		}
		for _, path := range search.among(f.usual(m, search.Root, search.Dir)) {
			isSame := func(other string) bool { return draft.SameFile(path, other) }
			if _, err := system.Lstat(path); err == nil && !slices.ContainsFunc(found, isSame) {
				found = append(found, path)
			}
		}
	}
	return found
}

func (s Search) among(all draft.Whereabouts) []string {
	if !s.User {
		all.User, all.Managed = nil, nil
	}
	if !s.Project {
		all.Project = nil
	}
	return slices.Concat(all.User, all.Project, all.Managed)
}

// A Result is the outcome of an import.
type Result struct {
	Files  []string     `json:"files"`
	Config draft.Config `json:"config"`
	// Notes are in the order of the files and their lines.
	Notes []draft.Note `json:"notes"`
}

// Import converts some files together, each in any format. It fails if one cannot be read whole, since an allow must
// not be imported without the denies beside it.
func Import(m places.Machine, paths []string) (*Result, error) {
	paths = system.NativeAll(system.InnerAll(paths)) // notes and errors show them
	byHost := map[hook.Host][]string{}
	for _, path := range paths {
		host, err := detect(m, path)
		if err != nil {
			return nil, err
		}
		byHost[host] = append(byHost[host], path)
	}
	all := draft.Draft{Notes: []draft.Note{}}
	for _, f := range formats {
		part, err := f.read(m, byHost[f.host])
		if err != nil {
			return nil, err
		}
		all.Merge(part)
	}
	result := &Result{Files: paths, Config: all.Config()}
	result.Notes = all.Notes
	result.sortNotes()
	return result, nil
}

func (r *Result) sortNotes() {
	slices.SortStableFunc(r.Notes, func(a, b draft.Note) int {
		byFile := slices.Index(r.Files, a.File) - slices.Index(r.Files, b.File)
		return cmp.Or(byFile, cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
}

// SettleTests makes the config's tests pass, given what permhook decides for each. Where that is stricter than the
// host's answer, the test expects it. Where it is looser, the test is left out. Either gets a note.
func (r *Result) SettleTests(decide func(draft.Test) (rules.Effect, error)) error {
	var kept []draft.Test
	var settled draft.Draft
	for _, test := range r.Config.Tests {
		got, err := decide(test)
		if err != nil {
			return err
		}
		message := fmt.Sprintf("for its example %q permhook answers %s, not %s", test.Resource, got, test.Expect)
		if got > test.Expect {
			settled.Note(test.From, draft.Skipped, message, "`permhook check` shows why")
			continue
		}
		if got < test.Expect {
			settled.Note(test.From, draft.Changed, message, "the test expects that")
		}
		test.Expect = got
		kept = append(kept, test)
	}
	r.Config.Tests, r.Notes = kept, append(r.Notes, settled.Notes...)
	r.sortNotes()
	return nil
}
