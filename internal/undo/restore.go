package undo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"time"

	"permhook/internal/system"
)

// A Result says what a restore did.
type Result struct {
	// Restored holds what was put back. A Ref has the name that it got.
	Restored []Entry
	// Failed holds what could not be put back. Whatever is in its place was left alone.
	Failed []Failure
	// Replaced is the id of the copy of what was overwritten. It is empty if nothing was.
	Replaced string
}

// A Failure is an entry that was not restored.
type Failure struct {
	Entry Entry
	Why   string
}

// Restore puts back some entries of a copy. It first copies what it would overwrite, whatever the limits, and
// leaves alone what it cannot copy. It removes nothing else, and writes through no link. An error means that nothing
// was changed.
func (s *Store) Restore(from *Copy, entries []Entry) (*Result, error) {
	lock, err := s.lock(time.Now().Add(commandWait))
	if err != nil {
		return nil, err
	}
	defer func() { _ = lock.Close() }()
	r := restorer{Store: s, from: from}
	var steps []step
	for _, e := range entries {
		if next, isNeeded, err := r.plan(e); err != nil {
			r.fail(e, err)
		} else if isNeeded {
			steps = append(steps, next)
		}
	}
	kept, err := r.keepReplaced(steps)
	if err != nil {
		return nil, fmt.Errorf("cannot copy what would be overwritten, so nothing was restored: %w", err)
	}
	r.run(steps, kept)
	return &r.result, nil
}

// A restorer is one restore in progress.
type restorer struct {
	*Store
	copier
	from   *Copy
	result Result
	// made holds the directories that were made, with the modes that they get at the end.
	made []Entry
}

// A step restores one entry.
type step struct {
	Entry
	// occupant is what is now at the path of a file or a link. It is nil if nothing is.
	occupant fs.FileInfo
	// staged is what the index now has in the place of staged content. Its Object is empty if it has nothing.
	staged Entry
}

// overwrites reports whether the step would replace something that has to be copied first.
func (s *step) overwrites() bool {
	return s.staged.Object != "" || s.occupant != nil && !s.occupant.IsDir()
}

// A slot names the place of an entry, in the working tree or in the index.
type slot struct {
	path    Name
	inIndex bool
}

func (e *Entry) slot() slot { return slot{e.Path, e.Kind == Staged} }

func (r *restorer) fail(e Entry, err error) {
	r.result.Failed = append(r.result.Failed, Failure{e, system.Cause(err)})
}

// plan looks at what is in an entry's place. No step is needed if that is the same.
func (r *restorer) plan(e Entry) (next step, isNeeded bool, err error) {
	next.Entry = e
	switch e.Kind {
	case Ref:
		return next, true, nil
	case Staged:
		if _, err := system.Lstat(string(e.GitDir)); err != nil {
			return next, true, nil // the files of this copy may bring the repository back
		}
		next.staged, err = r.stagedNow(&e)
		return next, next.staged.Object != e.Object || next.staged.Mode != e.Mode, err
	default: // the other kinds are on the disk
	}
	if err := checkDirs(path.Dir(string(e.Path))); err != nil {
		return next, false, err
	}
	info, err := system.Lstat(string(e.Path))
	if errors.Is(err, fs.ErrNotExist) {
		return next, true, nil
	} else if err != nil {
		return next, false, err
	}
	next.occupant = info
	now, err := entryOf(string(e.Path), info)
	if err == nil && e.Kind == Dir {
		return next, false, checkDirs(string(e.Path))
	}
	now.Hash = e.Hash
	return next, now != e || e.Kind == File && !r.holds(string(e.Path), &e), err
}

// keepReplaced copies what the steps would overwrite, and returns the slots for which that worked.
func (r *restorer) keepReplaced(steps []step) (map[slot]bool, error) {
	var paths []string
	var staged []Entry
	for i := range steps {
		if s := &steps[i]; s.Kind == Staged && s.overwrites() {
			staged = append(staged, s.staged)
		} else if s.overwrites() {
			paths = append(paths, string(s.Path))
		}
	}
	k := r.newKeeper(Origin{Project: r.from.Project, Host: "permhook", Call: "permhook undo " + r.from.ID})
	k.restoring, k.bytesLeft, k.filesLeft = r.from, math.MaxInt64, math.MaxInt
	kept := map[slot]bool{}
	if k.gather(paths, staged); len(k.items) == 0 {
		return kept, nil
	}
	replaced, err := k.store()
	if replaced == nil {
		return nil, err
	}
	r.result.Replaced = replaced.ID
	for i := range replaced.Entries {
		kept[replaced.Entries[i].slot()] = true
	}
	return kept, nil
}

// run restores the files first, since a repository may be among them.
func (r *restorer) run(steps []step, kept map[slot]bool) {
	var inGit []step
	for _, s := range steps {
		switch {
		case s.overwrites() && !kept[s.slot()]:
			r.fail(s.Entry, errors.New("the current file could not be copied first"))
		case s.Kind == Staged || s.Kind == Ref:
			inGit = append(inGit, s)
		default:
			r.note(s.Entry, r.restorePath(&s))
		}
	}
	r.setDirModes()
	for _, s := range inGit {
		r.runInGit(s)
	}
}

func (r *restorer) runInGit(s step) {
	if s.Kind == Ref {
		name, err := r.restoreRef(&s.Entry)
		if s.Path = cmp.Or(name, s.Path); name != "" || err != nil {
			r.note(s.Entry, err)
		}
		return
	}
	switch now, err := r.stagedNow(&s.Entry); {
	case err != nil:
		r.fail(s.Entry, err)
	case now.Object == s.Object && now.Mode == s.Mode: // the index itself has been restored
	case now != s.staged:
		r.fail(s.Entry, errChanged)
	default:
		r.note(s.Entry, r.restoreStaged(&s.Entry))
	}
}

func (r *restorer) note(e Entry, err error) {
	if err != nil {
		r.fail(e, err)
	} else {
		r.result.Restored = append(r.result.Restored, e)
	}
}
