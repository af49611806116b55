package undo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	pathpkg "path"
	"slices"
	"strconv"

	"permhook/internal/system"
)

// checkDirs returns an error if a directory, or one above it, has become a link or a file. They need not exist.
func checkDirs(dir string) error {
	if parent := pathpkg.Dir(dir); parent != dir {
		if err := checkDirs(parent); err != nil {
			return err
		}
	}
	info, err := system.Lstat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Mode()&fs.ModeSymlink != 0:
		return fmt.Errorf("%s is now a link; move it away and try again", system.Native(dir))
	case !info.IsDir():
		return fmt.Errorf("%s is now a file; move it away and try again", system.Native(dir))
	}
	return nil
}

// openDir opens a directory, and makes it if it is missing. What is done through the result stays in that directory,
// even if a link takes its place.
func (r *restorer) openDir(dir string) (*os.Root, error) {
	if _, err := system.Lstat(dir); errors.Is(err, fs.ErrNotExist) && !system.IsRoot(dir) {
		if err := r.makeDir(dir, r.from.Parents[Name(dir)]); err != nil {
			return nil, err
		}
	}
	root, err := system.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	opened, _ := root.Stat(".")
	named, _ := system.Lstat(dir)
	if err = checkDirs(dir); err == nil && !system.SameFile(opened, named) {
		err = errChanged
	}
	if err != nil {
		_ = root.Close()
		return nil, err
	}
	return root, nil
}

// makeDir makes a private directory. It gets its mode at the end, since that may forbid writing.
func (r *restorer) makeDir(dir string, mode fs.FileMode) error {
	parent, err := r.openDir(pathpkg.Dir(dir))
	if err != nil {
		return err
	}
	defer func() { _ = parent.Close() }()
	if err := parent.Mkdir(pathpkg.Base(dir), 0o700); err != nil {
		return err
	}
	r.made = append(r.made, Entry{Kind: Dir, Path: Name(dir), Mode: mode})
	return nil
}

func (r *restorer) setDirModes() {
	for _, dir := range slices.Backward(r.made) {
		root, err := r.openDir(string(dir.Path))
		if err == nil {
			err = root.Chmod(".", cmp.Or(dir.Mode.Perm(), 0o700))
			_ = root.Close()
		}
		if err != nil {
			r.fail(dir, err)
		}
	}
}

// restorePath writes a file or a link beside its place, and renames it into place only once it is whole.
func (r *restorer) restorePath(s *step) error {
	path := string(s.Path)
	if s.Kind == Dir {
		return r.makeDir(path, s.Mode)
	}
	dir, err := r.openDir(pathpkg.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	draft, name := ".permhook-undo-"+strconv.FormatUint(rand.Uint64(), 36), pathpkg.Base(path)
	if s.Kind == Link {
		err = dir.Symlink(system.Native(string(s.Target)), draft)
	} else {
		err = r.writeDraft(dir, draft, &s.Entry)
	}
	if err == nil {
		err = vacate(dir, name, s.occupant)
	}
	if err == nil {
		err = dir.Rename(draft, name)
	}
	if err != nil {
		_ = dir.Remove(draft)
	}
	return err
}

func (r *restorer) writeDraft(dir *os.Root, name string, e *Entry) error {
	file, err := dir.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = r.copyExactly(file, r.contentPath(e.Hash), e)
	return cmp.Or(err, file.Chmod(e.Mode.Perm()), file.Sync(), file.Close())
}

// vacate checks that a name still holds what was copied, or nothing. It removes an empty directory there.
func vacate(dir *os.Root, name string, copied fs.FileInfo) error {
	now, err := dir.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !system.SameFile(now, copied):
		return errChanged
	case now.IsDir():
		if dir.Remove(name) != nil {
			return errors.New("a directory is there now; move it away and try again")
		}
	case now.Size() != copied.Size() || !now.ModTime().Equal(copied.ModTime()):
		return errChanged
	case !system.HasModes && now.Mode().IsRegular() && now.Mode()&0o200 == 0:
		return system.Chmod(dir.Name()+"/"+name, 0o600) // Windows does not replace a read-only file
	}
	return nil
}
