//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func (w *walk) throughProcLink(dir directory, link *entry) (*entry, error) {
	switch link.base {
	case "self", "thread-self":
		status, err := w.statusOf(w.thread)
		if err != nil {
			return nil, err
		}
		name := status.field("Tgid")
		if link.base == "thread-self" {
			name += "/task/" + strconv.Itoa(int(w.thread))
		}
		return w.toEntry(dir, name, follow)
	case "mounts", "net": // these lead through "self", unlike ns/net
		if path.Base(dir.path) != "ns" {
			return w.byText(dir, link)
		}
	}
	// A link such as fd/3 stands for an open file, whatever its text says.
	fd, err := w.keep(unix.Openat(dir.fd, link.base, unix.O_PATH|unix.O_CLOEXEC, 0))
	if err != nil {
		return nil, err
	}
	e, err := w.entryOf(fd)
	if err == nil && e.unlinked {
		e.wasReadable = link.base == "exe" || isOpenForReading(dir, link.base, e)
	}
	return e, err
}

// isOpenForReading reports whether a descriptor, named in a process's fd directory, can read the entry's file. The
// kernel gives flags and inode in one piece, so it does not help the caller to swap the descriptor meanwhile.
func isOpenForReading(dir directory, descriptor string, e *entry) bool {
	info, err := readStatus(dir.fd, "../fdinfo/"+descriptor)
	how := opening{flags: int(info.number("flags", 8))}
	return err == nil && info.number("ino", 10) == e.stat.Ino && how.reads() && !how.has(unix.O_PATH)
}

func (r *request) callersEntry(fd int) (*entry, error) {
	handle, err := r.callersFile(fd)
	if err != nil {
		return nil, err
	}
	return r.entryOf(handle)
}

// callersOpenFile is callersEntry for a call such as fchmod, which takes no mere handle for a path.
func (r *request) callersOpenFile(fd int) (*entry, error) {
	if fd < 0 {
		return nil, unix.EBADF
	}
	copied, err := r.copyQuickly(fd)
	if err != nil {
		return r.callersEntry(fd)
	}
	if flags, _ := unix.FcntlInt(uintptr(copied), unix.F_GETFL, 0); flags&unix.O_PATH != 0 {
		return nil, unix.EBADF
	}
	return r.entryOf(copied)
}

// entryOf names the file behind a handle. One that has been removed keeps the path that it had.
func (r *request) entryOf(handle int) (*entry, error) {
	e := &entry{fd: handle}
	if err := unix.Fstat(handle, &e.stat); err != nil {
		return nil, err
	}
	n, err := unix.Readlinkat(r.ownFiles, strconv.Itoa(handle), r.buffer[:])
	if err != nil {
		return nil, err
	}
	if r.buffer[0] == '/' { // and not "pipe:[7]"
		e.path = string(r.buffer[:n])
	}
	if before, marked := strings.CutSuffix(e.path, " (deleted)"); marked {
		if e.unlinked, err = e.wasRemoved(); err != nil {
			return nil, err
		}
		if e.unlinked {
			e.path = before
		}
	}
	if e.isSupervisors() {
		return nil, unix.EACCES
	}
	return e, nil
}

// wasRemoved tells the kernel's mark on a removed file's path from a name that really ends so. It fails if it cannot,
// since the wrong path would be judged.
func (e *entry) wasRemoved() (bool, error) {
	if e.is(unix.S_IFDIR) && e.stat.Nlink > 0 { // a directory has no other name
		return false, nil
	}
	var there unix.Stat_t
	err := unix.Lstat(e.path, &there)
	switch {
	case err == nil:
		return there.Dev != e.stat.Dev || there.Ino != e.stat.Ino, nil
	case e.stat.Nlink == 0, errors.Is(err, unix.ENOENT), errors.Is(err, unix.ENOTDIR), errors.Is(err, unix.ENAMETOOLONG):
		return true, nil
	}
	return false, err
}

func (e *entry) isInProc() bool {
	if !e.exists() || unix.Major(e.stat.Dev) != 0 { // which spares the call below for a file on a disk
		return false
	}
	var system unix.Statfs_t
	return unix.Fstatfs(e.fd, &system) == nil && system.Type == unix.PROC_SUPER_MAGIC
}

// isOfProcess reports whether the entry is below /proc/PID.
func (e *entry) isOfProcess() bool {
	rest, inProc := strings.CutPrefix(e.path, "/proc/")
	return inProc && rest != "" && '0' <= rest[0] && rest[0] <= '9'
}

// isSupervisors reports whether the entry is one in /proc that tells more of the supervisor than ps does. The kernel
// lets a process open all of its own, so nothing else would keep the command from the supervisor's memory.
func (e *entry) isSupervisors() bool {
	if e.is(unix.S_IFDIR) || !e.isInProc() {
		return false
	}
	elements := strings.Split(e.path, "/")
	switch elements[len(elements)-1] {
	case "stat", "statm", "status", "cmdline", "comm":
		return false
	}
	// Other numbers, as in /proc/PID/fd/8 and /proc/irq/8, name no process.
	candidates := elements[:len(elements)-1]
	if strings.HasPrefix(e.path, "/proc/") {
		candidates = elements[2:3]
	}
	for _, element := range candidates {
		if id, err := strconv.Atoi(element); err == nil && isOwnThread(id) {
			return true
		}
	}
	return false
}

// A status is the text of a file in /proc that has a name and a value on each line.
type status string

func (s *server) statusOf(thread uint32) (status, error) {
	return readStatus(s.proc, strconv.Itoa(int(thread))+"/status")
}

func readStatus(dir int, name string) (status, error) {
	fd, err := unix.Openat(dir, name, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", err
	}
	defer unix.Close(fd)
	var text []byte
	var part [4096]byte
	for {
		n, err := unix.Read(fd, part[:])
		if err != nil {
			return "", err
		}
		if text = append(text, part[:n]...); n < len(part) { // /proc fills the buffer unless the text ends
			return status(text), nil
		}
	}
}

func (s status) field(name string) string {
	_, rest, _ := strings.Cut(string(s), "\n"+name+":\t")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

func (s status) number(name string, base int) uint64 {
	number, _ := strconv.ParseUint(s.field(name), base, 64)
	return number
}

func (s status) numbers(name string) []int {
	var numbers []int
	for word := range strings.FieldsSeq(s.field(name)) {
		number, _ := strconv.Atoi(word)
		numbers = append(numbers, number)
	}
	return numbers
}
