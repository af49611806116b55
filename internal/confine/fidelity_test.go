//go:build linux && (amd64 || arm64)

package confine_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"permhook/internal/need"
)

func TestUmaskAndUserCallsSurviveSignals(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	confined := w.performer(w.confined(actor, "act", "operations"))
	free := w.performer(w.command(actor, "act", "operations"))
	for i := range 30 {
		op := operation{Call: "umask", Number: []int{0o077, 0o022, 0o027}[i%3], UnderSignals: true}
		if got, want := confined(op), free(op); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		name := fmt.Sprint("docs/key", i)
		confined(operation{Call: "open", Path: name, Flags: unix.O_CREAT | unix.O_WRONLY, Number: 0o666})
		want := fmt.Sprintf(" mode %o,", unix.S_IFREG|0o666&^op.Number)
		if !strings.Contains(describe(w.path(name)), want) {
			t.Fatalf("%swant%s", describe(w.path(name)), want)
		}
	}
}

func TestOpenWithNoFreeDescriptorChangesNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.write("docs/old", "kept")
	w.check(os.Chtimes(w.path("docs"), time.Unix(1, 0), time.Unix(1, 0)))
	state := func() string { return describe(w.path("docs")) + describe(w.path("docs/old")) }
	before := state()
	perform := w.performer(w.confined(actor, "act", "operations"))
	for _, op := range []operation{
		{Call: "open", Path: "docs/old", Flags: unix.O_WRONLY | unix.O_TRUNC},
		{Call: "open", Path: "docs/old", Flags: unix.O_RDONLY | unix.O_TRUNC},
		{Call: "openat2", Path: "docs/old", Flags: unix.O_RDWR | unix.O_CREAT | unix.O_TRUNC},
		{Call: "open", Path: "docs/new", Flags: unix.O_WRONLY | unix.O_CREAT | unix.O_EXCL},
		{Call: "open", Path: "docs/new", Flags: unix.O_RDONLY | unix.O_CREAT},
	} {
		op.TableFull = true
		if got := perform(op); got.Errno != unix.EMFILE || w.exists("docs/new") || state() != before {
			t.Errorf("%+v gave %v, and left %s", op, got.Errno, state())
		}
	}
}

// In a new PID namespace, the supervisor's threads have ids as low as descriptors' numbers.
func TestDescriptorNumberIsNoProcessID(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.leaveRoot()
	unshare := []string{need.Program(t, "unshare"), "--map-root-user", "--pid", "--fork", "--mount-proc"}
	if output, err := w.command(append(unshare, "true")...).CombinedOutput(); err != nil {
		t.Skipf("no PID namespace can be made: %s", output)
	}
	const line = `for n in {3..40}; do eval "cat /dev/fd/$n /proc/self/fdinfo/$n $n</dev/null" >/dev/null; done
		cat /proc/$PPID/maps /proc/$PPID/task/$PPID/maps 2>&- | wc -c`
	w.want(w.command(append(unshare, binary, "run", "--", "bash", "-c", line)...), "0\n")
}

func TestJournalIgnoresTheCommandsUmask(t *testing.T) {
	t.Parallel()
	const script = "touch docs/a; echo 2>&- >src/a; true"
	for _, line := range []string{
		"umask 777; " + binary + " run -- sh -c '" + script + "'", binary + " run -- sh -c 'umask 777; " + script + "'",
	} {
		w := newWorld(t, docsOnly)
		w.leaveRoot()
		w.must(w.command("sh", "-c", line))
		if log := w.must(w.command(binary, "log")); !strings.Contains(log, "src/a") {
			t.Errorf("after %s the log is %q", line, log)
		}
		if file := describe(w.path("docs/a")); !strings.Contains(file, " mode 100000,") {
			t.Errorf("%s made %s", line, file)
		}
	}
}

func TestKilledReaderOfANamedPipeIsGone(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.want(w.script(`mkfifo docs/p; exec 2>/dev/null
		for i in {1..8}; do
			cat docs/p & sleep 0.05; kill -KILL $!; wait
			dd if=/dev/null of=docs/p oflag=nonblock && echo opened
		done; true`), "")
}

func TestIgnoredSignalsStayIgnored(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	const ignore, show = "trap '' HUP INT TSTP TTIN TTOU; ", "grep SigIgn /proc/self/status"
	w.want(w.command("bash", "-c", ignore+binary+" run -- "+show), w.must(w.command("bash", "-c", ignore+show)))
}

// tryOpenFlags is an actor that prints what becomes of unusual opens.
func tryOpenFlags([]string) {
	runtime.LockOSThread()
	const unknownFlag = 1 << 30
	for _, flags := range []int{unix.O_RDWR | unix.O_CREAT, unix.O_NOFOLLOW, unix.O_WRONLY | unix.O_APPEND, unknownFlag} {
		fd, err := unix.Open("docs/a", flags, unix.S_IFREG|0o600)
		shown, _ := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
		fmt.Println(err, shown)
	}
	for _, how := range []unix.OpenHow{{Mode: 0o600}, {Flags: unknownFlag}, {Flags: 1 << 40}} {
		_, err := unix.Openat2(unix.AT_FDCWD, "docs/a", &how)
		fmt.Println(err)
	}
	handle, _ := unix.Open("docs/a", unix.O_PATH, 0)
	if self, err := unix.PidfdOpen(os.Getpid(), 0); err == nil && rawCall(unix.SYS_PIDFD_GETFD, self, handle, 0) == nil {
		fmt.Println(unix.Fchmod(handle, 0o600))
	}
	for _, name := range []string{"/proc/self/ns/net", "/proc/net/dev"} {
		_, err := unix.Open(name, unix.O_RDONLY, 0)
		fmt.Println(err)
	}
}

func TestUnusualOpensEndAsWhenFree(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.want(w.confined(actor, "act", "flags"), w.must(w.command(actor, "act", "flags")))
}

// writeAsStranger is an actor that gives up root for files alone, on one thread, and takes it back.
func writeAsStranger([]string) {
	runtime.LockOSThread()
	for _, user := range []int{0, stranger, 0} {
		_ = unix.Setfsuid(user)
		fmt.Println(os.WriteFile("docs/roots", nil, 0o600))
	}
}

func TestGivingUpRootForFilesHolds(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can become another user")
	}
	w := newWorld(t, docsOnly)
	const want = "<nil>\nopen docs/roots: permission denied\n<nil>\n"
	w.want(w.confined(actor, "act", "fsuid"), want)
	w.want(w.without(unix.SYS_PIDFD_OPEN, actor, "act", "fsuid"), want)
}
