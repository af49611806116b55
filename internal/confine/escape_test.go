//go:build linux && (amd64 || arm64)

package confine_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestSwappingThePathGetsNothingThrough(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name              string
		flags             int
		permitted, denied string
	}{
		{"write", unix.O_WRONLY | unix.O_TRUNC, "docs/a", "src/a"},
		{"read", unix.O_RDONLY, "docs/a", "link"},
		{"read and write a terminal", unix.O_RDWR | unix.O_NOCTTY | unix.O_TRUNC, "../t", "src/a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(t, docsOnly)
			w.write("docs/a", "")
			w.write("src/a", "kept")
			w.write("x.secret", "hidden")
			w.check(os.Symlink("x.secret", w.path("link")))
			w.check(os.Symlink("/dev/tty", w.path("~/t")))
			w.leaveRoot()
			cmd := w.confined(actor, "act", "swap", strconv.Itoa(*operations), strconv.Itoa(c.flags), c.permitted, c.denied)
			w.onTerminal(cmd)
			cmd.Stdout, cmd.Stderr = nil, nil
			output, err := cmd.Output()
			w.check(err)

			var permitted, denied, refused int
			_, err = fmt.Sscan(string(output), &permitted, &denied, &refused)
			w.check(err)
			t.Logf("%d opens got the permitted file, %d the denied one, and %d none", permitted, denied, refused)
			if denied > 0 || w.read("src/a") != "kept" {
				t.Error("the denied file was reached")
			}
			if permitted == 0 || refused == 0 {
				t.Error("the path was not swapped")
			}
		})
	}
}

func TestKillingTheSupervisorLetsNothingThrough(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.write("src/a", "kept")
	w.write("x.secret", "hidden")
	w.leaveRoot()
	before := describe(w.path("src/a"))
	cmd := w.line(actor + ` act orphan $PPID <&0 & wait`)
	input, toChild, err := os.Pipe()
	w.check(err)
	fromChild, output, err := os.Pipe()
	w.check(err)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = input, output, output
	w.check(cmd.Start())
	w.check(output.Close())
	reader := bufio.NewReader(fromChild)

	var supervisor int
	_, err = fmt.Fscanln(reader, &supervisor)
	w.check(err)
	w.check(unix.Kill(supervisor, unix.SIGKILL))
	_ = cmd.Wait()
	w.check(toChild.Close())
	said, _ := io.ReadAll(reader)

	const want = "permhook: cannot confine the command: the supervisor was killed, so the command was ended\ndone\n"
	if string(said) != want || cmd.ProcessState.ExitCode() != 125 {
		t.Errorf("got %v and %q", cmd.ProcessState, said)
	}
	if after := describe(w.path("src/a")); after != before {
		t.Errorf("%s became %s", before, after)
	}
}

func TestUnhandledCallsFail(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.write("src/a", "")
	w.leaveRoot()
	w.want(w.confined(actor, "act", "unhandled"), `io_uring: function not implemented
setxattrat: function not implemented
open_tree: operation not permitted
by handle: operation not permitted
chroot: operation not permitted
chattr: operation not permitted
ext4 version: operation not permitted
device: operation not permitted
bad pointer: bad address
long path: file name too long
bad directory: bad file descriptor
beneath: invalid cross-device link
hidden memory: <nil>
`)
}

func TestDescriptorsGiveNoMoreThanPaths(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.write("src/a", "")
	w.write("docs/x.secret", "hidden")
	output, err := w.confined(actor, "act", "unnamed").Output()
	w.check(err)
	const want = `name in src: permission denied
name in docs: <nil>
reopen to write: permission denied
read by handle: permission denied
remove: <nil>
read when removed: permission denied
memory: <nil>
`
	if string(output) != want {
		t.Errorf("got\n%s", output)
	}
}

// The other process is one that the test starts. The supervisor could open its files, were it not confined itself.
func TestOtherProcessesStayClosed(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	w.leaveRoot()
	other := w.command("sleep", "60")
	w.check(other.Start())
	t.Cleanup(func() { _ = other.Wait() })
	output := w.must(w.script(fmt.Sprintf(`exec 2>/dev/null
		for process in other:%d supervisor:$PPID self:$$; do
			for file in stat environ mem fd/2; do
				true </proc/${process#*:}/$file && echo ${process%%:*} $file
			done
		done`, other.Process.Pid)))
	want := []string{"other stat", "supervisor stat", "self stat", "self environ", "self mem", "self fd/2", ""}
	if output != strings.Join(want, "\n") {
		t.Errorf("these were opened:\n%s", output)
	}
}

func (w *world) without(call int, argv ...string) *exec.Cmd {
	return w.command(append([]string{actor, "act", "without", strconv.Itoa(call), binary, "run", "--"}, argv...)...)
}

func TestNothingRunsWithoutConfinement(t *testing.T) {
	t.Parallel()
	w := newWorld(t, docsOnly)
	for call, cause := range map[int]string{
		unix.SYS_LANDLOCK_CREATE_RULESET: "no Landlock", unix.SYS_LANDLOCK_RESTRICT_SELF: "Landlock domain",
		unix.SYS_SECCOMP: "seccomp", unix.SYS_PROCESS_VM_READV: "process_vm_readv",
	} {
		cmd := w.without(call, "echo", "it ran")
		output, _ := cmd.CombinedOutput()
		if said := string(output); !strings.Contains(said, cause) || strings.Contains(said, "it ran") {
			t.Errorf("without %s it said %q", cause, said)
		}
		if code := cmd.ProcessState.ExitCode(); code != 125 {
			t.Errorf("without %s the exit code was %d", cause, code)
		}
	}
}

// Containers often forbid pidfd_getfd.
func TestSocketsAndModesWithAndWithoutCopiedDescriptors(t *testing.T) {
	t.Parallel()
	const script = `import os, socket
for name in "docs/socket", "src/socket":
    try: s = socket.socket(socket.AF_UNIX); s.bind(name); print(s.getsockname()); os.unlink(name)
    except PermissionError: print("refused")
    try: os.chmod(os.open(os.path.dirname(name), os.O_RDONLY), 0o700); print("changed")
    except PermissionError: print("refused")`
	python := realPython(t)
	w := newWorld(t, docsOnly)
	for _, cmd := range []*exec.Cmd{
		w.confined(python, "-Bc", script), w.without(unix.SYS_PIDFD_GETFD, python, "-Bc", script),
	} {
		if output, err := cmd.Output(); string(output) != "docs/socket\nchanged\nrefused\nrefused\n" {
			t.Errorf("%s: %v: %s", cmd, err, output)
		}
	}
}
