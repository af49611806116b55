//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// A server performs the command's calls, one at a time. Every rename and link goes through it, so the command cannot
// change where a path leads between the policy's answer and the act.
type server struct {
	policy Policy
	// busy is held while a call is handled. It guards the policy and the supervisor's umask.
	busy     sync.Mutex
	listener listener
	calls    []call
	handlers [newestKnownCall + 1]func(*request) error

	// proc is /proc, and ownFiles is /proc/self/fd.
	proc, ownFiles int
	// streams are the command's standard input, output and error.
	streams []stream
	// canTakeFiles is set if pidfd_getfd works, which containers often forbid.
	canTakeFiles bool
	callers      recentThreads
	// pipeOpens are the opens of named pipes that may still be waiting.
	pipeOpens []*blockedOpen
	identities
	buffer [unix.PathMax]byte
}

func newServer(policy Policy) (*server, error) {
	s := &server{policy: policy, calls: allCalls(), streams: standardStreams(), canTakeFiles: canTakeFiles()}
	s.umask = ownUmask
	for _, c := range s.calls {
		s.handlers[c.number] = c.handle
	}
	var err error
	if s.proc, err = unix.Open("/proc", unix.O_PATH|unix.O_CLOEXEC, 0); err != nil {
		return nil, fmt.Errorf("cannot open /proc: %w", err)
	}
	if s.ownFiles, err = unix.Openat(s.proc, "self/fd", unix.O_PATH|unix.O_CLOEXEC, 0); err != nil {
		return nil, fmt.Errorf("cannot open /proc/self/fd: %w", err)
	}
	return s, s.findSelf()
}

// A handler returns one of these for a call that has no plain outcome.
var (
	// errGoOn lets the kernel make the call. That is safe only if Landlock would refuse whatever it could turn into.
	errGoOn = errors.New("the kernel is to make the call")
	// errLater says that another goroutine answers.
	errLater = errors.New("the call is answered later")
	// errChanged says that a process outside the command has created the file meanwhile, and that nothing was done.
	errChanged = errors.New("the call has to be judged again")
)

// serve answers calls for as long as the process lives.
func (s *server) serve() {
	runtime.LockOSThread() // a caller's user is taken on by one thread
	r := new(request)
	for {
		*r = request{server: s, opened: r.opened[:0]}
		err := s.listener.receive(&r.notification)
		if errors.Is(err, unix.ENOENT) { // the caller was interrupted first
			continue
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "permhook: the supervisor cannot receive calls:", err)
			os.Exit(ExitNotConfined)
		}
		err = r.handle()
		for _, fd := range r.opened { // first, since a file cannot be run while a copy is open for writing
			_ = unix.Close(fd)
		}
		s.answer(r.id, r.result, err)
	}
}

func (r *request) handle() error {
	r.busy.Lock()
	defer r.busy.Unlock()
	err := r.asCaller(r.handlers[r.number])
	if errors.Is(err, errChanged) {
		return r.asCaller(r.handlers[r.number])
	}
	return err
}

// betweenCalls makes a call to the policy from outside the serving thread.
func (s *server) betweenCalls(work func()) {
	s.busy.Lock()
	defer s.busy.Unlock()
	s.setUmask(ownUmask)
	work()
}

func (s *server) answer(id uint64, result int, err error) {
	switch {
	case err == nil:
		s.listener.send(response{id: id, result: int64(result)})
	case errors.Is(err, errGoOn):
		s.listener.send(response{id: id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE})
	case !errors.Is(err, errLater):
		errno, isErrno := errors.AsType[unix.Errno](err)
		if !isErrno {
			errno = unix.EACCES
		}
		s.listener.send(response{id: id, errno: -int32(errno)})
	}
}
