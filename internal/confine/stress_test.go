//go:build linux && (amd64 || arm64)

package confine_test

import (
	"errors"
	"os"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A signalStorm sends signals to the thread that made it. Their handler does not have calls restarted, like dash's.
type signalStorm struct{ thread int }

func newSignalStorm() signalStorm {
	runtime.LockOSThread()
	time.Sleep(time.Microsecond) // Go's timers need descriptors on first use, and the table may be full by then
	const restart, maskSize = 0x10000000, 8
	var action struct{ handler, flags, restorer, mask uint64 }
	_ = rawCall(unix.SYS_RT_SIGACTION, int(unix.SIGURG), 0, unsafe.Pointer(&action), maskSize)
	action.flags &^= restart
	_ = rawCall(unix.SYS_RT_SIGACTION, int(unix.SIGURG), unsafe.Pointer(&action), 0, maskSize)
	return signalStorm{unix.Gettid()}
}

// during runs work while signals arrive. It tries again after EINTR, so an interrupted call must have changed nothing.
func (s signalStorm) during(work func() error) error {
	var over atomic.Bool
	begun := make(chan bool)
	go func() {
		for close(begun); !over.Load(); {
			_ = unix.Tgkill(os.Getpid(), s.thread, unix.SIGURG)
			_ = unix.Nanosleep(&unix.Timespec{Nsec: 10_000}, nil)
		}
	}()
	<-begun
	defer over.Store(true)
	return untilUninterrupted(work)
}

func untilUninterrupted(work func() error) error {
	for {
		if err := work(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// fillDescriptorTable leaves room for only the standard streams, and returns the function that undoes that.
func fillDescriptorTable() func() {
	var limit unix.Rlimit
	_ = unix.Getrlimit(unix.RLIMIT_NOFILE, &limit)
	_ = unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: 3, Max: limit.Max})
	return func() { _ = unix.Setrlimit(unix.RLIMIT_NOFILE, &limit) }
}
