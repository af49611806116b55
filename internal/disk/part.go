package disk

import (
	"errors"
	"io/fs"
	"syscall"
)

// ReadPart returns as much of a file as [View.ReadStart] can read, and whether that is all. A missing file and a
// directory have no text, so nothing of them is left unread.
func (v *View) ReadPart(name string) (text string, whole bool) {
	text, cut, err := v.ReadStart(name)
	if err != nil {
		return text, errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || v.LeadsToDir(name)
	}
	return text, !cut
}
