//go:build linux && (amd64 || arm64)

package confine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// An operation is one system call on files.
type operation struct {
	Call string
	// Dir, if set, is opened first, and the call takes its form with a directory. Dir2 and Path2 are for the new name.
	Dir, Path, Dir2, Path2 string
	// Text is what is written, or a link's target.
	Text  string
	Flags int
	// Number is a mode, a size, a time or a umask.
	Number int
	// UnderSignals has signals arrive all through the call. TableFull leaves it no free descriptor.
	UnderSignals, TableFull bool
}

// An outcome is an operation's error, and what it read.
type outcome struct {
	Errno unix.Errno
	Read  string
}

// performOperations is an actor that answers each operation on its input with the outcome.
func performOperations([]string) {
	input, output := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	signals := newSignalStorm()
	for {
		var op operation
		if input.Decode(&op) != nil {
			return
		}
		var result outcome
		run := untilUninterrupted // Go sends itself signals too
		if op.UnderSignals {
			run = signals.during
		}
		errors.As(run(func() (err error) { result.Read, err = op.perform(); return err }), &result.Errno)
		_ = output.Encode(result)
	}
}

func (op operation) perform() (read string, err error) {
	dirs := [2]int{unix.AT_FDCWD, unix.AT_FDCWD}
	for i, name := range []string{op.Dir, op.Dir2} {
		if name == "" {
			continue
		}
		if dirs[i], err = unix.Open(name, unix.O_DIRECTORY, 0); err != nil {
			return "", err
		}
		defer unix.Close(dirs[i])
	}
	if op.TableFull {
		defer fillDescriptorTable()()
	}
	if older := op.olderForm(); older != nil && op.Dir+op.Dir2 == "" && op.Flags == 0 {
		return "", older()
	}
	switch op.Call {
	case "open", "openat2", "creat":
		return op.open(dirs[0])
	case "fchmod", "futimens", "fsetxattr":
		return "", op.byDescriptor(dirs[0])
	case "umask":
		return op.setIdentity(), nil
	}
	return "", op.byPath(dirs[0], dirs[1])
}

// setIdentity makes the calls that programs do not check, often enough to meet a signal. It returns their results.
func (op operation) setIdentity() string {
	results := map[string]bool{}
	for range 200 {
		umask := unix.Umask(op.Number)
		_, _, errno := unix.Syscall(unix.SYS_SETUID, uintptr(os.Getuid()), 0, 0)
		group, err := unix.SetfsgidRetGid(os.Getgid())
		results[fmt.Sprint(umask, errno, group, err)] = true
	}
	return fmt.Sprint(results)
}

func (op operation) open(dir int) (string, error) {
	var fd int
	var err error
	switch {
	case op.Call == "openat2":
		how := unix.OpenHow{Flags: uint64(op.Flags)}
		if op.Flags&unix.O_CREAT != 0 {
			how.Mode = uint64(op.Number)
		}
		fd, err = unix.Openat2(dir, op.Path, &how)
	case dir == unix.AT_FDCWD:
		fd, err = op.olderOpen()
	default:
		fd, err = unix.Openat(dir, op.Path, op.Flags, uint32(op.Number))
	}
	if err != nil {
		return "", err
	}
	file := os.NewFile(uintptr(fd), op.Path)
	defer file.Close()
	// Both are tried whatever the flags, so a descriptor with too many rights shows.
	text, _ := io.ReadAll(file)
	_, _ = file.WriteString(op.Text)
	return string(text), nil
}

func (op operation) times() []unix.Timespec {
	return []unix.Timespec{{Sec: 1}, {Sec: int64(op.Number)}}
}

func (op operation) byDescriptor(dir int) error {
	fd, err := unix.Openat(dir, op.Path, unix.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	switch op.Call {
	case "fchmod":
		return unix.Fchmod(fd, uint32(op.Number))
	case "fsetxattr":
		return unix.Fsetxattr(fd, attribute, []byte(op.Text), 0)
	}
	return rawCall(unix.SYS_UTIMENSAT, fd, 0, unsafe.Pointer(&op.times()[0]), 0)
}

// attribute is the extended attribute that operations set.
const attribute = "user.test"

func (op operation) byPath(dir, dir2 int) error {
	mode := uint32(op.Number)
	calls := map[string]func() error{
		"mkdir":       func() error { return unix.Mkdirat(dir, op.Path, mode) },
		"mknod":       func() error { return unix.Mknodat(dir, op.Path, unix.S_IFREG|mode, 0) },
		"unlink":      func() error { return unix.Unlinkat(dir, op.Path, 0) },
		"rmdir":       func() error { return unix.Unlinkat(dir, op.Path, unix.AT_REMOVEDIR) },
		"symlink":     func() error { return unix.Symlinkat(op.Text, dir, op.Path) },
		"link":        func() error { return unix.Linkat(dir, op.Path, dir2, op.Path2, op.Flags) },
		"rename":      func() error { return unix.Renameat2(dir, op.Path, dir2, op.Path2, uint(op.Flags)) },
		"truncate":    func() error { return unix.Truncate(op.Path, int64(op.Number)) },
		"chmod":       func() error { return unix.Fchmodat(dir, op.Path, mode, op.Flags) },
		"chown":       func() error { return unix.Fchownat(dir, op.Path, os.Getuid(), -1, op.Flags) },
		"utimes":      func() error { return unix.UtimesNanoAt(dir, op.Path, op.times(), op.Flags) },
		"setxattr":    func() error { return unix.Setxattr(op.Path, attribute, []byte(op.Text), 0) },
		"removexattr": func() error { return unix.Removexattr(op.Path, attribute) },
	}
	return calls[op.Call]()
}

// rawCall makes a system call whose arguments are ints, strings and pointers.
func rawCall(number uintptr, args ...any) error {
	_, err := rawResult(number, args...)
	return err
}

func rawResult(number uintptr, args ...any) (int, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	var words [6]uintptr
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			arg = unsafe.Pointer(&append([]byte(text), 0)[0])
		}
		if pointer, ok := arg.(unsafe.Pointer); ok {
			pinner.Pin(pointer)
			words[i] = uintptr(pointer)
		} else {
			words[i] = uintptr(arg.(int))
		}
	}
	for {
		result, _, errno := unix.Syscall6(number, words[0], words[1], words[2], words[3], words[4], words[5])
		if errno == 0 {
			return int(result), nil
		}
		if errno != unix.EINTR {
			return 0, errno
		}
	}
}
