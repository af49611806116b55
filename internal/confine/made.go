//go:build linux && (amd64 || arm64)

package confine

import (
	"encoding/hex"
	"fmt"
	"strconv"

	"golang.org/x/sys/unix"
)

// id identifies the file at the entry. An inode number is not enough, since ext4 gives a removed file's number to the
// very next one. A file handle has a generation as well. Where there are no handles, the time of birth serves.
func (e *entry) id() FileID {
	device := strconv.FormatUint(e.stat.Dev, 10) + ":"
	if handle, _, err := unix.NameToHandleAt(e.fd, e.base, unix.AT_EMPTY_PATH); err == nil {
		return FileID(device + hex.EncodeToString(handle.Bytes()))
	}
	var stat unix.Statx_t
	err := unix.Statx(e.fd, e.base, unix.AT_EMPTY_PATH|unix.AT_SYMLINK_NOFOLLOW, unix.STATX_INO|unix.STATX_BTIME, &stat)
	if err != nil || stat.Mask&unix.STATX_BTIME == 0 {
		return ""
	}
	return FileID(fmt.Sprintf("%s%d:%d.%d", device, stat.Ino, stat.Btime.Sec, stat.Btime.Nsec))
}

// created tells the policy of the file that a call has created at an entry, unless the call failed. It returns err.
func (r *request) created(e *entry, kind Kind, err error) error {
	if err == nil {
		r.tellMade(e, kind, true)
	}
	return err
}

// named is created for a call that has moved or linked a file.
func (r *request) named(from, to *entry, err error) error {
	if err == nil && !to.exists() {
		r.tellMade(to, from.nameKind(), from.isNameless())
	}
	return err
}

func (r *request) tellMade(e *entry, kind Kind, isNew bool) {
	if unix.Fstatat(e.fd, e.base, &e.stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return
	}
	access := r.accessTo(e, kind)
	access.Edit, access.IsNew = true, isNew
	r.asPolicy(func() { r.policy.Made(access) })
}

// FileAt returns the id of the file at an absolute path, or "". It follows no link at the end.
func FileAt(path string) FileID {
	e := entry{fd: unix.AT_FDCWD, base: path}
	if unix.Lstat(path, &e.stat) != nil {
		return ""
	}
	return e.id()
}
