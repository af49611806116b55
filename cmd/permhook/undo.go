package main

import (
	"errors"
	"flag"
	"fmt"
	pathpkg "path"
	"slices"
	"time"

	"permhook/internal/session"
	"permhook/internal/system"
	"permhook/internal/undo"
	"permhook/pathnorm"
)

// undoGitTime is ample for restoring thousands of staged files.
const undoGitTime = 10 * time.Minute

func undoCommand() command {
	return command{
		name:    "undo",
		args:    "[list | ID|last [PATH...]]",
		summary: "List the copies of what calls removed or overwrote, or restore one",
		define: func(flags *flag.FlagSet) func([]string) error {
			var u undoRun
			flags.BoolVar(&u.json, "json", false, "print one JSON object")
			flags.BoolVar(&u.everywhere, "all-projects", false, "include the copies of every project")
			flags.BoolVar(&u.forget, "forget", false, "delete the copies named by ID, last or all")
			return u.run
		},
	}
}

// An undoRun is one use of the command.
type undoRun struct {
	json, everywhere, forget bool

	store *undo.Store
	// root is the project, and dir the real path of the current directory.
	root, dir string
	isOff     bool
}

func (u *undoRun) run(args []string) error {
	e, err := (&configFlags{dir: "."}).load()
	if err != nil {
		return err
	}
	u.store, u.root, u.isOff = session.Copies(e, undoGitTime), e.Config.Root, e.Config.Settings.Undo.Off
	if u.dir, err = system.Getwd(); err == nil {
		u.dir, err = system.EvalSymlinks(u.dir)
	}
	switch {
	case err != nil:
		return err
	case u.forget:
		return u.forgetCopies(args)
	case len(args) == 0 || slices.Equal(args, []string{"list"}):
		return u.list()
	}
	return u.restore(args[0], args[1:])
}

// copies returns those that were made in the project or hold any of its files, the newest first.
func (u *undoRun) copies() (copies []*undo.Copy, unread []string, err error) {
	if copies, unread, err = u.store.List(); err != nil {
		return nil, nil, fmt.Errorf("cannot read the copies: %w", err)
	}
	isInProject := func(e undo.Entry) bool { return e.IsIn(u.root) }
	return slices.DeleteFunc(copies, func(c *undo.Copy) bool {
		return !u.everywhere && string(c.Project) != u.root && !slices.ContainsFunc(c.Entries, isInProject)
	}), unread, nil
}

// find returns the copy with an id, or the project's newest for "last".
func (u *undoRun) find(name string) (*undo.Copy, error) {
	if name != "last" {
		c, err := u.store.Find(name)
		if err != nil {
			return nil, withHint(fmt.Errorf("%s: %w", name, err), "run `permhook undo` to list the copies")
		}
		return c, nil
	}
	copies, unread, err := u.copies()
	warnOfUnread(unread)
	if err != nil {
		return nil, err
	} else if len(copies) == 0 {
		return nil, withHint(errors.New("this project has no copies"), "run `permhook undo --all-projects`")
	}
	return copies[0], nil
}

func warnOfUnread(ids []string) {
	for _, id := range ids {
		warnf("skipped the copy %s, which is damaged or was written by a newer permhook", plain(id))
	}
}

func (u *undoRun) forgetCopies(names []string) error {
	if len(names) == 0 {
		return usagef("--forget needs an ID, `last` or `all`")
	}
	var ids []string
	for _, name := range names {
		named, err := u.idsFor(name)
		if err != nil {
			return err
		}
		ids = append(ids, named...)
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if err := u.store.Forget(ids...); err != nil {
		return err
	}
	if u.json {
		return printJSON(map[string][]string{"forgotten": append([]string{}, ids...)})
	}
	if len(ids) == 1 {
		printf("Deleted 1 copy.\n")
	} else {
		printf("Deleted %d copies.\n", len(ids))
	}
	return nil
}

// idsFor returns the ids that an operand of --forget stands for.
func (u *undoRun) idsFor(name string) ([]string, error) {
	switch name {
	case "last":
		c, err := u.find(name)
		if err != nil {
			return nil, err
		}
		return []string{c.ID}, nil
	case "all":
		copies, ids, err := u.copies()
		if !u.everywhere {
			ids = nil // an unreadable copy may be another project's
		}
		for _, c := range copies {
			ids = append(ids, c.ID)
		}
		return ids, err
	}
	return []string{name}, nil
}

func (u *undoRun) restore(name string, paths []string) error {
	c, err := u.find(name)
	if err != nil {
		return err
	}
	entries, err := u.choose(c, paths)
	if err != nil {
		return err
	}
	result, err := u.store.Restore(c, entries)
	if err != nil {
		return err
	}
	if u.json {
		return failIf(len(result.Failed) > 0, printRestoreJSON(c, result))
	}
	u.printRestore(c, result)
	return failIf(len(result.Failed) > 0, nil)
}

// choose returns the entries at or below some paths, or all of them if there are no paths.
func (u *undoRun) choose(c *undo.Copy, paths []string) ([]undo.Entry, error) {
	if len(paths) == 0 {
		return c.Entries, nil
	}
	var places []string
	isChosen := func(e undo.Entry, places []string) bool {
		return e.Kind != undo.Ref && slices.ContainsFunc(places, e.IsIn)
	}
	for _, path := range paths {
		named := u.placesOf(path)
		if !slices.ContainsFunc(c.Entries, func(e undo.Entry) bool { return isChosen(e, named) }) {
			err := fmt.Errorf("the copy %s holds nothing at %q", c.ID, path)
			return nil, withHint(err, "run `permhook undo --json` to see its files")
		}
		places = append(places, named...)
	}
	return slices.DeleteFunc(slices.Clone(c.Entries), func(e undo.Entry) bool { return !isChosen(e, places) }), nil
}

// placesOf returns the absolute paths that an operand can mean: as it is written, and with its links resolved.
func (u *undoRun) placesOf(path string) []string {
	if path = system.InnerFrom(u.dir, path); !pathpkg.IsAbs(path) {
		path = pathpkg.Join(u.dir, path)
	}
	places := []string{pathpkg.Clean(path)}
	if resolved, err := new(pathnorm.Resolver).Resolve("/", path); err == nil {
		places = append(places, resolved)
	}
	return places
}
