//go:build linux && (amd64 || arm64)

package confine

import (
	"io/fs"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// newEntry returns the place for a file that a call is to make, if it is free and the policy permits that.
func (r *request) newEntry(name operand, kind Kind) (*entry, error) {
	e, err := r.find(name, asName)
	if err != nil {
		return nil, err
	}
	if e.exists() { // `mkdir -p` tries each directory on its way, and must not hear of rules
		return nil, unix.EEXIST
	}
	return e, r.permitEdit(e, kind)
}

// changed tells the policy if a call that made, moved or removed a name of this kind succeeded. It returns err.
func (r *request) changed(kind Kind, err error) error {
	if err == nil && kind != File {
		r.policy.LinksChanged()
	}
	return err
}

func (r *request) mkdir(name operand, mode uint32) error {
	e, err := r.newEntry(name, Directory)
	if err != nil {
		return err
	}
	if err := r.takeUmask(); err != nil {
		return err
	}
	return r.created(e, Directory, unix.Mkdirat(e.fd, e.givenName(), mode))
}

func (r *request) mknod(name operand, mode uint32) error {
	if format := mode & unix.S_IFMT; format == unix.S_IFCHR || format == unix.S_IFBLK {
		return unix.EPERM
	}
	e, err := r.newEntry(name, File)
	if err != nil {
		return err
	}
	if err := r.takeUmask(); err != nil {
		return err
	}
	return r.created(e, File, unix.Mknodat(e.fd, e.givenName(), mode, 0))
}

func (r *request) symlink(targetAddress uint64, name operand) error {
	target, err := r.text(targetAddress)
	if err != nil {
		return err
	}
	e, err := r.newEntry(name, Link)
	if err != nil {
		return err
	}
	return r.created(e, Link, r.changed(Link, unix.Symlinkat(target, e.fd, e.givenName())))
}

func (r *request) unlink(name operand, flags int) error {
	e, err := r.findExisting(name, asName)
	if err != nil {
		return err
	}
	if err := obstacleToRemoval(e, flags); err != nil {
		return err
	}
	e.isLeaving = true
	if err := r.permitEdit(e, e.nameKind()); err != nil {
		return err
	}
	err = unix.Unlinkat(e.fd, e.givenName(), flags)
	if e.is(unix.S_IFLNK) {
		return r.changed(Link, err)
	}
	return err
}

// obstacleToRemoval returns the error of a removal that would fail whatever the rules say. Programs tidy up by
// removing each parent until one is not empty, and that is no refusal.
func obstacleToRemoval(e *entry, flags int) error {
	wantsDir := flags&unix.AT_REMOVEDIR != 0
	switch isDir := e.is(unix.S_IFDIR); {
	case wantsDir && !isDir:
		return unix.ENOTDIR
	case !wantsDir && isDir:
		return unix.EISDIR
	case isDir && e.base != "." && holdsFiles(e):
		return unix.ENOTEMPTY
	}
	return nil
}

func holdsFiles(dir *entry) bool {
	fd, err := dir.open(unix.O_RDONLY|unix.O_DIRECTORY, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd)
	var listing [1024]byte // room for ".", ".." and the longest name
	n, _ := unix.ReadDirent(fd, listing[:])
	_, count, _ := unix.ParseDirent(listing[:max(n, 0)], 1, nil)
	return count > 0
}

// link needs all that a rename does, since the file can then be read and changed by its new name.
func (r *request) link(oldName, newName operand) error {
	if oldName.flags&^(unix.AT_SYMLINK_FOLLOW|unix.AT_EMPTY_PATH) != 0 {
		return unix.EINVAL
	}
	end := noFollow
	if oldName.flags&unix.AT_SYMLINK_FOLLOW != 0 {
		end = follow
	}
	from, err := r.findExisting(oldName, end)
	if err != nil {
		return err
	}
	to, err := r.newEntry(newName, from.nameKind())
	if err != nil {
		return err
	}
	if from.is(unix.S_IFDIR) {
		return unix.EPERM
	}
	if err := r.permitLeaving(from); err != nil {
		return err
	}
	if from.base == "" {
		err = unix.Linkat(unix.AT_FDCWD, ownFile(from.fd), to.fd, to.givenName(), unix.AT_SYMLINK_FOLLOW)
	} else {
		err = unix.Linkat(from.fd, from.base, to.fd, to.givenName(), 0)
	}
	return r.named(from, to, r.changed(from.nameKind(), err))
}

func (r *request) rename(oldName, newName operand, flags int) error {
	if flags != 0 && flags != unix.RENAME_NOREPLACE && flags != unix.RENAME_EXCHANGE {
		return unix.EINVAL
	}
	from, err := r.find(oldName, asName)
	if err != nil {
		return err
	}
	to, err := r.find(newName, asName)
	if err != nil {
		return err
	}
	from.isLeaving = flags != unix.RENAME_EXCHANGE
	if err := r.permitRename(from, to, flags); err != nil {
		return err
	}
	err = unix.Renameat2(from.fd, from.givenName(), to.fd, to.givenName(), uint(flags))
	return r.named(from, to, r.changed(max(from.nameKind(), to.nameKind()), err))
}

func (r *request) permitRename(from, to *entry, flags int) error {
	switch {
	case !from.exists():
		return unix.ENOENT
	case flags == unix.RENAME_NOREPLACE && to.exists():
		return unix.EEXIST
	case flags == unix.RENAME_EXCHANGE && !to.exists():
		return unix.ENOENT
	case flags == unix.RENAME_EXCHANGE:
		if err := r.permitMove(to, from); err != nil {
			return err
		}
	}
	return r.permitMove(from, to)
}

// permitMove judges the move of a file, or of a directory and all that it holds.
func (r *request) permitMove(from, to *entry) error {
	if !from.is(unix.S_IFDIR) {
		return r.permitOneMove(from, to)
	}
	return filepath.WalkDir(from.path, func(name string, _ fs.DirEntry, err error) error {
		if err != nil { // what cannot be listed may hold anything
			return err
		}
		rest := name[len(from.path):]
		source, target := from.below(rest), to.below(rest)
		if err := unix.Lstat(name, &source.stat); err != nil {
			return err
		}
		return r.permitOneMove(source, target)
	})
}

// below describes a path in a directory that moves, as far as judging it goes. rest is empty or starts with a slash.
func (e *entry) below(rest string) *entry {
	inner := &entry{fd: unix.AT_FDCWD, base: e.path + rest, path: e.path + rest, stat: e.stat, isLeaving: e.isLeaving}
	if e.written != "" {
		inner.written = e.written + rest
	}
	return inner
}

func (r *request) permitOneMove(from, to *entry) error {
	if err := r.permitLeaving(from); err != nil {
		return err
	}
	return r.permitEdit(to, from.nameKind())
}

// permitLeaving judges the source of a move or a link. A file that may not be read must not get another name.
func (r *request) permitLeaving(from *entry) error {
	if from.isNameless() { // the kernel links only one that was made so, with O_TMPFILE
		return nil
	}
	if err := r.permitEdit(from, from.nameKind()); err != nil {
		return err
	}
	if from.nameKind() != File {
		return nil
	}
	return r.permitRead(from)
}
