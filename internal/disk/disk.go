// Package disk is the one view of the file system during a call. It remembers what it has seen, and limits how
// much is read. It changes nothing.
package disk

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"

	"permhook/internal/system"
	"permhook/pathnorm"
)

// MaxFile is the size of the largest file that is read.
const MaxFile = 1 << 20

// The errors of [View.ReadFile].
var (
	ErrTooLarge = errors.New("the file is larger than the limit of 1 MiB")
	ErrNotPlain = errors.New("it is not a regular file")
)

// A View is what one call has seen of the disk. The zero value has seen nothing.
type View struct {
	pathnorm.Resolver
	// Limits, where set, are in place of the usual ones.
	Limits Limits
	// modes holds the mode of each entry that was looked at, or missing.
	modes map[string]fs.FileMode
	// listings holds the directories that were read to their end.
	listings map[string][]fs.DirEntry
	// answers is nil until it is needed.
	answers *Answers
	// listed counts the entries that List has returned.
	listed int
	// generation counts the calls of Forget.
	generation int
}

// Limits bound how much a [View] reads. A zero field stands for the usual limit.
type Limits struct {
	// FileSize is the most bytes of one file, and Entries the most directory entries in one call.
	FileSize, Entries int
}

// Forget drops what has been seen, for a caller that outlives a change to the disk.
func (v *View) Forget() { *v = View{Limits: v.Limits, generation: v.generation + 1} }

// Generation changes with each [View.Forget], so that a caller knows when to drop what it has derived from the view.
func (v *View) Generation() int { return v.generation }

// missing is the mode of no entry: none is both a link and a socket.
const missing = fs.ModeSymlink | fs.ModeSocket

// mode returns the mode of the entry at an absolute path, without following a link at its end.
func (v *View) mode(name string) fs.FileMode {
	if mode, seen := v.modes[name]; seen {
		return mode
	}
	mode := missing
	if info, err := system.Lstat(name); err == nil {
		mode = info.Mode()
	}
	if v.modes == nil {
		v.modes = map[string]fs.FileMode{}
	}
	v.modes[name] = mode
	return mode
}

// Exists reports whether there is an entry at an absolute path. A broken link is one.
func (v *View) Exists(name string) bool { return v.mode(name) != missing }

// IsDir reports whether the entry at an absolute path is a directory, and no link to one.
func (v *View) IsDir(name string) bool { return v.mode(name).IsDir() }

// IsBlockDevice reports whether the entry at an absolute path is a disk or a part of one.
func (v *View) IsBlockDevice(name string) bool { return v.mode(name).Type() == fs.ModeDevice }

// LeadsToDir reports whether an absolute path is a directory, or a link to one.
func (v *View) LeadsToDir(name string) bool { return v.IsDir(name + "/.") }

// IsExecutable reports whether an absolute path leads to a regular file that someone may run.
func (v *View) IsExecutable(name string) bool {
	info, err := system.Stat(name)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// ReadFile returns the text of a regular file of at most [MaxFile] bytes. It never waits, as for a named pipe.
func (v *View) ReadFile(name string) (string, error) {
	text, cut, err := v.ReadStart(name)
	if cut {
		return "", ErrTooLarge
	}
	return text, err
}

// ReadStart is [View.ReadFile] for a file of any size. It returns the first [MaxFile] bytes, and whether more follow.
func (v *View) ReadStart(name string) (text string, cut bool, err error) {
	file, err := system.OpenFile(name, os.O_RDONLY|system.NonBlock, 0)
	if err != nil {
		return "", false, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return "", false, ErrNotPlain
	}
	limit := cmp.Or(v.Limits.FileSize, MaxFile)
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	return string(data[:min(len(data), limit)]), len(data) > limit, err
}

// Header returns up to the first n bytes of a regular file. It is empty for a link, and for what cannot be read.
func (v *View) Header(name string, n int) string {
	if !v.mode(name).IsRegular() {
		return ""
	}
	file, err := system.OpenFile(name, os.O_RDONLY|system.NonBlock, 0)
	if err != nil {
		return ""
	}
	defer file.Close()
	header := make([]byte, n)
	n, _ = io.ReadFull(file, header) // a short file has a short header
	return string(header[:n])
}

// IsMissing reports whether an error says that nothing is at a path. After any other error, something may be there.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Absolute puts dir before a relative name, and cleans nothing: "link/.." is not ".". On Windows it is, and
// the name may be native.
func Absolute(dir, name string) string {
	name = system.InnerFrom(dir, name)
	if path.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}

// IsWithin reports whether a path is a directory, or lies below it. Both are clean and absolute.
func IsWithin(dir, name string) bool {
	_, inside := pathnorm.Within(dir, name)
	return inside
}
