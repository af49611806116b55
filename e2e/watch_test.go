//go:build e2e && linux

package e2e

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A watcher is `permhook approve --watch` on a pseudo-terminal.
type watcher struct {
	*world
	cmd          *exec.Cmd
	keys, device *os.File
	// modes are the terminal's from before the watcher started.
	modes unix.Termios

	mu    sync.Mutex
	shown string
}

func (w *world) watch() *watcher {
	keys, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	w.check(err)
	w.check(unix.IoctlSetPointerInt(int(keys.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keys.Fd()), unix.TIOCGPTN)
	w.check(err)
	device, err := os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|unix.O_NOCTTY, 0)
	w.check(err)
	cmd := exec.CommandContext(w.Context(), w.path(binary), "approve", "--watch")
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = []string{"HOME=" + w.home, "TERM=xterm"}, device, device, device
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	t := &watcher{world: w, cmd: cmd, keys: keys, device: device}
	t.modes = t.currentModes()
	w.check(cmd.Start())
	w.Cleanup(func() { _, _, _ = cmd.Wait(), device.Close(), keys.Close() })
	go func() { _, _ = io.Copy(t, keys) }()
	t.await("watching")
	return t
}

func (t *watcher) currentModes() unix.Termios {
	modes, err := unix.IoctlGetTermios(int(t.device.Fd()), unix.TCGETS)
	t.check(err)
	return *modes
}

func (t *watcher) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shown += string(data)
	return len(data), nil
}

// await waits until each text has been shown, in order, and forgets all up to there.
func (t *watcher) await(texts ...string) {
	for until := time.Now().Add(time.Minute); len(texts) > 0; time.Sleep(20 * time.Millisecond) {
		t.mu.Lock()
		if _, rest, found := strings.Cut(t.shown, texts[0]); found {
			t.shown, texts = rest, texts[1:]
		} else if time.Now().After(until) {
			t.Errorf("the watcher did not show %q, but %q", texts[0], t.shown)
			texts = nil
		}
		t.mu.Unlock()
	}
}

// answer presses a key when the watcher asks about a waiting call.
func (t *watcher) answer(line, key string) {
	t.await("\a", "is waiting for you", line, "Your answer?")
	if _, err := t.keys.WriteString(key); err != nil {
		t.Error(err)
	}
}

func TestWatcherAnswersAWaitingCall(t *testing.T) {
	eachHost(t, []host{codex, gemini, droid, kimi}, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		screen := w.watch()
		approved, rejected := h.shell("mktemp docs/aXXX"), h.shell("touch docs/r; mktemp docs/rXXX")
		abandoned, held := h.shell("touch docs/q; mktemp docs/qXXX"), h.shell("touch docs/h; mktemp docs/hXXX")
		var person sync.WaitGroup
		defer person.Wait()
		person.Go(func() {
			screen.await("\a")
			time.Sleep(11 * time.Second) // past the limit on judging, and the timeout of a hook that does not wait
			screen.await("is waiting for you", "docs/aXXX", "Your answer?")
			_, _ = screen.keys.WriteString("o")
			screen.answer("docs/rXXX", "r")
			screen.answer("docs/qXXX", "q")
		})
		w.play(h, h.permissive, approved, rejected, abandoned, held)

		if w.filesInDocs() != 1 || strings.Contains(approved.result, askReason) {
			t.Errorf("%d files were made; the model was told: %s", w.filesInDocs(), approved.result)
		}
		w.wantStopped(rejected, "docs/r", "the user rejected this call")
		w.wantStopped(abandoned, "docs/q", "It is held")
		w.wantStopped(held, "docs/h", "It is held")
	})
}

func TestWaitThatRunsOutHoldsTheCall(t *testing.T) {
	settings := map[string]string{"codex": "~/.codex/hooks.json", "gemini": "~/.gemini/settings.json"}
	eachHost(t, []host{codex, gemini}, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		w.must("sed", "-i", "s/--wait/--wait=2s/", w.path(settings[h.id]))
		screen := w.watch()
		unanswered := h.shell("touch docs/u; mktemp docs/XXX")
		w.play(h, h.permissive, unanswered)

		screen.await("is waiting for you", "The call was held")
		w.wantStopped(unanswered, "docs/u", "It is held")
	})
}

// startHook starts a hook that waits, below a shell, as Gemini CLI does for a shell call.
func (w *world) startHook(line string) (shell *exec.Cmd, answer io.ReadCloser) {
	shell = exec.CommandContext(w.Context(), "/bin/sh", "-c", `"$0" --host gemini --wait; exit $?`, w.path(binary))
	shell.Dir, shell.Env = w.project, w.env
	shell.Stdin = strings.NewReader(quote(args{
		"hook_event_name": "BeforeTool", "session_id": "s", "cwd": w.project,
		"tool_name": "run_shell_command", "tool_input": args{"command": line},
	}))
	answer, err := shell.StdoutPipe()
	w.check(err)
	w.check(shell.Start())
	return shell, answer
}

func TestWaitEndsWithTheHost(t *testing.T) {
	w := hooked(t, gemini, docsOnly)
	screen := w.watch()
	shell, answer := w.startHook("mktemp docs/XXX")
	screen.await("is waiting for you")
	w.check(answer.Close())
	screen.await("The call was held")
	if shell.Wait() == nil {
		t.Error("the hook passed the call")
	}

	shell, _ = w.startHook("mktemp docs/XXX")
	screen.await("is waiting for you")
	w.check(shell.Process.Kill())
	screen.await("The call was held")
	_ = shell.Wait()
}

func TestWaitingCallIsJudgedAndCopiedAgain(t *testing.T) {
	w := hooked(t, gemini, `{"permissions": [{"action": "shell", "resource": "rm *", "effect": "ask"}]}`)
	w.write("src/a", "before")
	w.write("package.json", `{"scripts": {"tidy": "rm src/a"}}`)
	screen := w.watch()
	shell, _ := w.startHook("npm run tidy")
	screen.await("\a", "is waiting for you", "Your answer?")
	w.write("package.json", `{"scripts": {"tidy": "rm src/a; echo changed"}}`)
	_, _ = screen.keys.WriteString("o")
	screen.await("\a", "is waiting for you", "Your answer?")
	w.write("src/a", "during the wait")
	_, _ = screen.keys.WriteString("o")
	w.check(shell.Wait())

	w.check(os.Remove(w.path("src/a")))
	w.must(w.path(binary), "undo", "last")
	if got := w.must("cat", "src/a"); got != "during the wait" {
		t.Errorf("undo restored %q", got)
	}
}

func TestWatcherRestoresTheTerminal(t *testing.T) {
	w := newWorld(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		screen := w.watch()
		w.check(screen.cmd.Process.Signal(signal))
		screen.await("\x1b[?25h\x1b[?1049l")
		_ = screen.cmd.Wait()
		if screen.currentModes() != screen.modes {
			t.Errorf("%v left the terminal's modes changed", signal)
		}
	}
}
