//go:build linux && (amd64 || arm64)

package confine

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// The kernel's numbers for devices.
const (
	memoryMajor = 1   // /dev/null, /dev/urandom and the like
	ptsMajor    = 136 // /dev/pts/N
	ownTerminal = 5 << 8
)

// isTerminal reports whether the entry is /dev/tty or /dev/pts/N, on which Landlock lets the command write.
func (e *entry) isTerminal() bool {
	return e.is(unix.S_IFCHR) && (e.path == "/dev/tty" || strings.HasPrefix(e.path, "/dev/pts/"))
}

// openTerminal lets the caller open a terminal itself where that is safe, since /dev/tty is another for each session,
// and opening one may make it the session's.
func (r *request) openTerminal(e *entry, how opening) error {
	access := how.flags & unix.O_ACCMODE
	if how.mayGoOn && (access == unix.O_WRONLY || access == unix.O_RDWR) {
		return errGoOn // Landlock grants writing nothing else
	}
	if e.stat.Rdev != ownTerminal {
		return r.openNow(e, how)
	}
	callers := terminalOf(strconv.Itoa(int(r.thread)))
	switch {
	case callers == terminalOf("self"):
		return r.openNow(e, how)
	case unix.Major(callers) != ptsMajor:
		return unix.ENXIO
	}
	return r.openNow(&entry{fd: unix.AT_FDCWD, base: "/dev/pts/" + strconv.Itoa(int(unix.Minor(callers)))}, how)
}

// terminalOf returns the device number of a process's controlling terminal, or 0 if it has none.
func terminalOf(process string) uint64 {
	stat, _ := os.ReadFile("/proc/" + process + "/stat")
	afterName := string(stat)[strings.LastIndexByte(string(stat), ')')+1:]
	const terminalField = 4 // after the state, the parent, the group and the session
	fields := strings.Fields(afterName)
	if len(fields) <= terminalField {
		return 0
	}
	device, _ := strconv.ParseInt(fields[terminalField], 10, 32)
	return uint64(uint32(device))
}
