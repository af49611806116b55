//go:build unix

package loss

import "golang.org/x/sys/unix"

// A tree is the open top of a working tree.
type tree int

func openTree(top string) (tree, error) {
	fd, err := unix.Open(top, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	return tree(fd), err
}

func (t tree) close() { _ = unix.Close(int(t)) }

// isFresh reports whether a file's times, inode and size are those in the index. A file that is no older than the
// index may have changed again within one tick of the clock, and is not fresh.
func (t tree) isFresh(e *indexEntry, indexTime int64) bool {
	var now unix.Stat_t
	if unix.Fstatat(int(t), e.name, &now, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return false
	}
	then := numbersIn(e.stat)
	isAt := func(at int, t unix.Timespec) bool { return then[at] == uint32(t.Sec) && then[at+1] == uint32(t.Nsec) }
	return isAt(ctimeAt, now.Ctim) && isAt(mtimeAt, now.Mtim) && now.Mtim.Nano() < indexTime &&
		then[inodeAt] == uint32(now.Ino) && then[sizeAt] == uint32(now.Size)
}
