//go:build linux && (amd64 || arm64)

package confine

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// errRestart is the kernel's ERESTARTSYS. It has the caller's signal handled, and the call then made again or failed
// with EINTR, as the handler asked.
const errRestart = unix.Errno(512)

// blockedCheckEvery is how often the caller of an open that blocks is looked at.
const blockedCheckEvery = 20 * time.Millisecond

// mayBlock reports whether an open may wait, as that of a named pipe does for its other end.
func (e *entry) mayBlock(how opening) bool {
	slowDevice := e.is(unix.S_IFCHR) && unix.Major(e.stat.Rdev) != memoryMajor
	return (e.is(unix.S_IFIFO) || slowDevice) && !how.has(unix.O_NONBLOCK)
}

// A blockedOpen is an open that goes on beside the server's other work.
type blockedOpen struct {
	*server
	id     uint64
	caller uint32
	user   *user
	how    opening
	// file is reached through a handle of its own, which cancel can take away.
	file entry
	// ended is closed when the supervisor no longer holds the file open.
	ended chan struct{}
}

type openResult struct {
	fd  int
	err error
}

func (r *request) openLater(e *entry, how opening) error {
	handle, err := e.open(unix.O_PATH, 0)
	if err != nil {
		return err
	}
	b := &blockedOpen{server: r.server, id: r.id, caller: r.thread, user: r.user, how: how, file: entry{fd: handle}}
	b.ended = make(chan struct{})
	if e.is(unix.S_IFIFO) {
		r.pipeOpens = append(r.pipeOpens, b)
	}
	go b.run()
	return errLater
}

// awaitAbandonedOpens waits until no open of a named pipe goes on for a caller that has been killed. A writer would
// take it for a reader, and lose what it wrote.
func (s *server) awaitAbandonedOpens() {
	s.pipeOpens = slices.DeleteFunc(s.pipeOpens, func(b *blockedOpen) bool {
		if s.listener.isWaiting(b.id) {
			return false
		}
		<-b.ended
		return true
	})
}

func (b *blockedOpen) run() {
	defer close(b.ended)
	defer unix.Close(b.file.fd)
	thread, done := make(chan int, 1), make(chan openResult)
	go func() {
		runtime.LockOSThread() // the thread ends with the goroutine, and so does the user that it took on
		thread <- unix.Gettid()
		result := openResult{err: b.user.assume()}
		if result.err == nil {
			result.fd, result.err = b.file.open(b.how.flags, 0)
		}
		done <- result
	}()
	result := b.await(<-thread, done)
	if result.err == nil {
		result.fd, result.err = b.listener.give(b.id, result.fd, b.how.flags)
	}
	b.answer(b.id, result.fd, result.err)
}

// await returns the open's result. It cancels the open if the caller is killed, or has a signal to handle, which it
// cannot do while it waits for the supervisor.
func (b *blockedOpen) await(thread int, done <-chan openResult) openResult {
	ticker := time.NewTicker(blockedCheckEvery)
	defer ticker.Stop()
	for b.listener.isWaiting(b.id) && !b.callerHasSignal() {
		select {
		case result := <-done:
			return result
		case <-ticker.C:
		}
	}
	// A signal makes the thread start its open again, by a path that now leads to what cannot be opened.
	_ = unix.Dup3(int(b.listener), b.file.fd, unix.O_CLOEXEC)
	_ = unix.Tgkill(os.Getpid(), thread, unix.SIGURG)
	if result := <-done; result.err == nil {
		return result
	}
	return openResult{err: errRestart}
}

func (b *blockedOpen) callerHasSignal() bool {
	status, err := b.statusOf(b.caller)
	if err != nil {
		return false
	}
	pending := status.number("SigPnd", 16)
	if status.field("Tgid") == strconv.Itoa(int(b.caller)) { // the main thread gets the signals of the whole process
		pending |= status.number("ShdPnd", 16)
	}
	return pending&^status.number("SigBlk", 16) != 0
}
