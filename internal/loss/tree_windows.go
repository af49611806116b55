package loss

import (
	"syscall"
	"time"

	"permhook/internal/system"
)

// A tree is the top of a working tree.
type tree string

func openTree(top string) (tree, error) {
	_, err := system.Stat(top)
	return tree(top), err
}

func (tree) close() {}

// isFresh reports whether a file's times and size are those in the index, where Git for Windows records the time of
// creation as ctime, and no inode. A file that is no older than the index may have changed again within one tick of the
// clock, and is not fresh.
func (t tree) isFresh(e *indexEntry, indexTime int64) bool {
	now, err := system.Lstat(string(t) + "/" + e.name)
	if err != nil {
		return false
	}
	data, ok := now.Sys().(*syscall.Win32FileAttributeData)
	then := numbersIn(e.stat)
	isAt := func(at int, t time.Time) bool {
		return then[at] == uint32(t.Unix()) && then[at+1] == uint32(t.Nanosecond())
	}
	return ok && isAt(ctimeAt, time.Unix(0, data.CreationTime.Nanoseconds())) && isAt(mtimeAt, now.ModTime()) &&
		now.ModTime().UnixNano() < indexTime && then[sizeAt] == uint32(now.Size())
}
