//go:build linux && (amd64 || arm64)

package confine

import (
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// catchSignals catches the signals that people and terminals send to a command. One that was ignored from the
// start, as under nohup, is left so for the command to inherit. That is known only of HUP, INT and the signals of job
// control, since Go's runtime replaces the other actions before any code here runs.
func catchSignals() chan os.Signal {
	caught := make(chan os.Signal, 32)
	for _, each := range []syscall.Signal{
		unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGABRT, unix.SIGUSR1, unix.SIGUSR2, unix.SIGALRM,
		unix.SIGWINCH, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU, unix.SIGCONT,
	} {
		if !isIgnored(each) {
			signal.Notify(caught, each)
		}
	}
	return caught
}

// A signalAction is the kernel's struct sigaction. Zeros are the default action.
type signalAction struct{ handler, _, _, _ uint64 }

// swapAction sets a signal's action, unless that is nil, and returns the one that it had.
func swapAction(of syscall.Signal, action *signalAction) (old signalAction) {
	const maskSize = 8
	_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(of), uintptr(unsafe.Pointer(action)),
		uintptr(unsafe.Pointer(&old)), maskSize, 0, 0)
	return old
}

// isIgnored asks the kernel, since package signal does not know of an ignored TSTP, TTIN or TTOU.
func isIgnored(s syscall.Signal) bool {
	const ignore = 1 // SIG_IGN
	return swapAction(s, nil).handler == ignore
}

// dieOf ends the process by a signal, with neither a core file nor Go's stack dump.
func dieOf(fatal syscall.Signal) {
	_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
	swapAction(fatal, new(signalAction))
	runtime.LockOSThread()
	_ = unix.Tgkill(os.Getpid(), unix.Gettid(), fatal) // another thread might not get to it before this one exits
}

// A relay gives the command each signal once. One that is sent to the front alone has to be passed on. One that is
// sent to the whole process group, as Ctrl-C is, must not be, for many programs take a second as "quit at once".
// The front cannot tell the two apart. The supervisor can: it is in the group too, so it hears only the second kind.
type relay struct {
	front, command int

	mu sync.Mutex
	// heard holds when the supervisor itself last got each signal.
	heard map[syscall.Signal]time.Time
	// frontStopped is set while the front is stopped because the command is.
	frontStopped bool
	ended        bool
}

const (
	// hearingDelay is how long the supervisor waits for its own copy of a signal that the front reports.
	hearingDelay = 50 * time.Millisecond
	// sameSignalWithin is how far apart the two copies of one signal may be on a busy machine.
	sameSignalWithin = 500 * time.Millisecond
)

// hear notes the supervisor's own signals.
func (r *relay) hear(signals <-chan os.Signal) {
	for caught := range signals {
		r.whileRunning(func() {
			r.heard[caught.(syscall.Signal)] = time.Now()
			// A command that makes itself a group's leader, as timeout does, would have been one already.
			if group, _ := unix.Getpgid(r.command); group == r.command {
				_ = unix.Kill(-group, caught.(syscall.Signal))
			}
		})
	}
}

// passOn gives the command the front's signals, and kills it if the front is killed.
func (r *relay) passOn(fromFront channel) {
	for {
		kind, number := fromFront.receive()
		if kind == hungUp {
			r.signalUnlessHeard(unix.SIGKILL)
			return
		}
		time.AfterFunc(hearingDelay, func() { r.signalUnlessHeard(syscall.Signal(number)) })
	}
}

func (r *relay) signalUnlessHeard(sent syscall.Signal) {
	r.whileRunning(func() {
		if time.Since(r.heard[sent]) > sameSignalWithin {
			_ = unix.Kill(r.command, sent)
		}
	})
}

// mirror makes the front stop and go on with the command, which is how a shell learns of Ctrl-Z.
func (r *relay) mirror(status unix.WaitStatus) {
	r.whileRunning(func() {
		if status.Stopped() {
			_ = unix.Kill(r.front, unix.SIGSTOP)
		} else if r.frontStopped {
			r.heard[unix.SIGCONT] = time.Now() // the front will report this one
			_ = unix.Kill(r.front, unix.SIGCONT)
		}
		r.frontStopped = status.Stopped()
		r.ended = status.Exited() || status.Signaled()
	})
}

// whileRunning does something unless the command has ended, and its id may be another's.
func (r *relay) whileRunning(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.ended {
		do()
	}
}
