package setup

import (
	"errors"
	"fmt"
	"io/fs"
	pathpkg "path"
	"strings"
	"syscall"

	"permhook/internal/system"
)

const (
	maxFileSize = 4 << 20
	maxLinks    = 40
)

// A Content is a file's text, or its absence.
type Content struct {
	Text   string
	Exists bool
}

// read returns the content of a regular file. Its errors leave the path for the caller to name.
func read(path string) (Content, error) {
	info, err := system.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return Content{}, nil
	case err != nil:
		return Content{}, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return Content{}, errors.New("it is not a regular file")
	case info.Size() > maxFileSize:
		return Content{}, errors.New("it is larger than the limit of 4 MiB")
	}
	data, err := system.ReadFile(path)
	return Content{string(data), true}, errors.Unwrap(err)
}

// write replaces or removes the file that path leads to in one step, so that a running host never reads half of it.
func write(path string, content Content, scope Scope) error {
	path = realPath(path)
	if !content.Exists {
		return system.Remove(path)
	}
	if err := writeBeside(path, content.Text, scope); err != nil {
		return fmt.Errorf("cannot write %s: %w", system.Native(path), err)
	}
	return nil
}

// writeBeside writes a draft with the mode and owner of the file at path, and renames it to path.
func writeBeside(path, text string, scope Scope) error {
	if err := makeDirs(pathpkg.Dir(path), scope); err != nil {
		return err
	}
	if err := system.CheckWritable(path); errors.Is(err, fs.ErrPermission) {
		return err // a rename would not mind
	}
	draft, err := system.CreateTemp(pathpkg.Dir(path), ".permhook-*")
	if err != nil {
		return errors.Unwrap(err)
	}
	defer system.Remove(draft.Name())
	mode := fs.FileMode(0o644)
	if old, err := system.Stat(path); err == nil {
		mode = old.Mode().Perm()
		system.CopyOwner(draft, old)
	}
	_, err = draft.WriteString(text)
	if err := errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return system.Rename(draft.Name(), path)
}

// makeDirs makes a directory and those above it. Managed ones are for every user to read, whatever the umask.
func makeDirs(dir string, scope Scope) error {
	switch scope {
	case User:
		return system.MkdirAll(dir, 0o700)
	case Managed:
		return system.MkdirForAll(dir)
	case Project:
	}
	return system.MkdirAll(dir, 0o755)
}

// firstMissing returns the outermost of dir and those above it that does not exist, or "" if dir does.
func firstMissing(dir string) string {
	missing := ""
	for ; dir != "/" && !exists(dir); dir = pathpkg.Dir(dir) {
		missing = dir
	}
	return missing
}

// removeEmptyDirs removes dir and those above it, up to and including last, while they are empty.
func removeEmptyDirs(dir, last string) {
	for last != "" && strings.HasPrefix(dir+"/", last+"/") && system.RemoveDir(dir) == nil {
		dir = pathpkg.Dir(dir)
	}
}

// realPath follows symlinks, to a file that need not exist yet.
func realPath(path string) string {
	for range maxLinks {
		parent, name := pathpkg.Split(strings.TrimRight(path, "/"))
		if resolved, err := system.EvalSymlinks(parent); err == nil && parent != "" {
			path = pathpkg.Join(resolved, name)
		}
		link, err := system.Readlink(path)
		if err != nil {
			break
		}
		if !pathpkg.IsAbs(link) {
			link = pathpkg.Dir(path) + "/" + link // not cleaned: ".." may follow another link
		}
		path = link
	}
	return path
}

func exists(path string) bool {
	_, err := system.Lstat(path)
	return err == nil
}

func isLink(path string) bool {
	_, err := system.Readlink(path)
	return err == nil
}
