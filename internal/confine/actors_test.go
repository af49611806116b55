//go:build linux && (amd64 || arm64)

package confine_test

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// actors are the small programs that tests confine, as in: actor act swap ARGUMENTS.
func actors() map[string]func(args []string) {
	return map[string]func([]string){
		"operations": performOperations,
		"swap":       openWhileSwapping,
		"orphan":     tryWithoutSupervisor,
		"unhandled":  tryUnhandledCalls,
		"signals":    countSignals,
		"serve":      serveFiles,
		"without":    runWithoutCall,
		"unnamed":    useUnnamedFiles,
		"flags":      tryOpenFlags,
		"fsuid":      writeAsStranger,
	}
}

// openWhileSwapping opens a path many times while another thread turns it from one name into another and back. It
// prints how often it got the first file, how often another, and how often none.
// Its arguments are the count, the flags and the two names, which have at most seven bytes.
func openWhileSwapping(args []string) {
	count, _ := strconv.Atoi(args[0])
	flags, _ := strconv.Atoi(args[1])
	var names [2]uint64
	for i := range names {
		copy((*[8]byte)(unsafe.Pointer(&names[i]))[:], args[2+i])
	}
	path := new(atomic.Uint64)
	go func() {
		for i := 0; ; i++ {
			path.Store(names[i%2])
		}
	}()
	var permitted, opened unix.Stat_t
	_ = unix.Stat(args[2], &permitted)
	var first, other, refused int
	for range count {
		fd, err := rawResult(unix.SYS_OPENAT, unix.AT_FDCWD, unsafe.Pointer(path), flags)
		if err != nil {
			refused++
			continue
		}
		if unix.Fstat(fd, &opened) == nil && opened.Ino == permitted.Ino {
			first++
		} else {
			other++
		}
		_ = unix.Close(fd)
	}
	fmt.Println(first, other, refused)
}

// tryWithoutSupervisor prints its supervisor's id, waits for a line, and prints each call that succeeds then.
func tryWithoutSupervisor(args []string) {
	held, _ := unix.Open("src/a", unix.O_RDONLY, 0)
	fmt.Println(args[0])
	_, _ = fmt.Scanln()
	filter := unix.SockFprog{Len: 1, Filter: &unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}}
	const listen = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	_, readErr := unix.Open("x.secret", unix.O_RDONLY, 0)
	_, writeErr := unix.Open("src/a", unix.O_WRONLY|unix.O_TRUNC, 0)
	for name, err := range map[string]error{
		"read": readErr, "write": writeErr, "mkdir": unix.Mkdir("src/b", 0o755), "unlink": unix.Unlink("src/a"),
		"rename": unix.Rename("src", "lib"), "chmod": unix.Chmod("src/a", 0o777), "fchmod": unix.Fchmod(held, 0o777),
		"truncate": unix.Truncate("src/a", 0), "utimes": unix.UtimesNano("src/a", nil),
		"listener": rawCall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, listen, unsafe.Pointer(&filter)),
	} {
		if err == nil {
			fmt.Println(name)
		}
	}
	fmt.Println("done")
}

// tryUnhandledCalls prints the error of each call that the supervisor does not perform. None would do harm.
func tryUnhandledCalls([]string) {
	held, _ := unix.Open("src/a", unix.O_RDONLY, 0)
	fmt.Println("io_uring:", rawCall(unix.SYS_IO_URING_SETUP, 0, 0))
	fmt.Println("setxattrat:", rawCall(unix.SYS_SETXATTRAT, -1, 0))
	fmt.Println("open_tree:", rawCall(unix.SYS_OPEN_TREE, unix.AT_FDCWD, "src", 0))
	fmt.Println("by handle:", rawCall(unix.SYS_OPEN_BY_HANDLE_AT, -1, 0, 0))
	fmt.Println("chroot:", unix.Chroot("missing"))
	fmt.Println("chattr:", rawCall(unix.SYS_IOCTL, held, unix.FS_IOC_SETFLAGS, 0))
	fmt.Println("ext4 version:", rawCall(unix.SYS_IOCTL, held, 0x40086604, 0))
	fmt.Println("device:", unix.Mknod("docs/null", unix.S_IFCHR|0o600, int(unix.Mkdev(1, 3))))
	fmt.Println("bad pointer:", rawCall(unix.SYS_OPENAT, unix.AT_FDCWD, 8, 0))
	fmt.Println("long path:", rawCall(unix.SYS_OPENAT, unix.AT_FDCWD, strings.Repeat("a/", 3000), 0))
	fmt.Println("bad directory:", rawCall(unix.SYS_OPENAT, 999, "a", 0))
	_, err := unix.Openat2(unix.AT_FDCWD, "../project/src/a", &unix.OpenHow{Resolve: unix.RESOLVE_BENEATH})
	fmt.Println("beneath:", err)
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
	_, err = os.ReadFile("src/a")
	fmt.Println("hidden memory:", err)
}

// useUnnamedFiles prints what becomes of files that are reached by descriptor.
func useUnnamedFiles([]string) {
	byProc := func(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }
	link := func(fd int, name string) error {
		return unix.Linkat(unix.AT_FDCWD, byProc(fd), unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
	}
	reopen := func(fd, flags int) error {
		_, err := unix.Open(byProc(fd), flags, 0)
		return err
	}
	unnamed, _ := unix.Open("docs", unix.O_TMPFILE|unix.O_WRONLY, 0o600)
	fmt.Println("name in src:", link(unnamed, "src/new"))
	fmt.Println("name in docs:", link(unnamed, "docs/new"))
	reading, _ := unix.Open("src/a", unix.O_RDONLY, 0)
	fmt.Println("reopen to write:", reopen(reading, unix.O_WRONLY))
	handle, _ := unix.Open("docs/x.secret", unix.O_PATH, 0)
	fmt.Println("read by handle:", reopen(handle, unix.O_RDONLY))
	fmt.Println("remove:", unix.Unlink("docs/x.secret"))
	fmt.Println("read when removed:", reopen(handle, unix.O_RDONLY))
	memory, _ := unix.MemfdCreate("x", 0)
	fmt.Println("memory:", reopen(memory, unix.O_RDWR))
}

// countSignals prints how often it gets a signal, which it waits for. A second copy would come well within the time.
func countSignals(args []string) {
	number, _ := strconv.Atoi(args[0])
	caught := make(chan os.Signal, 10)
	signal.Notify(caught, unix.Signal(number))
	_ = os.WriteFile("docs/ready", []byte("yes"), 0o600)
	<-caught
	time.Sleep(400 * time.Millisecond)
	fmt.Println("count", 1+len(caught))
}

// serveFiles listens on a Unix socket, and has one client name a file to write. It answers with the outcome.
func serveFiles(args []string) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: args[0]})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer listener.Close()
	_ = listener.SetDeadline(time.Now().Add(time.Minute))
	client, err := listener.Accept()
	if err != nil {
		return
	}
	names, _ := io.ReadAll(client)
	for name := range strings.FieldsSeq(string(names)) {
		fmt.Fprintln(client, os.WriteFile(name, []byte("served"), 0o600))
	}
}

// runWithoutCall becomes a program for which one system call fails, as in a container. The first argument is the
// call's number.
func runWithoutCall(args []string) {
	runtime.LockOSThread()
	number, _ := strconv.Atoi(args[0])
	code := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: uint32(number), Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	filter := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	_ = rawCall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, unsafe.Pointer(&filter))
	fmt.Println(unix.Exec(args[1], args[1:], os.Environ()))
}
