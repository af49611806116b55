package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A console is the keyboard of the test's console, with a screen that is not shown.
type console struct{ keys, screen *os.File }

func openConsole(t *testing.T) console {
	keys, err := os.OpenFile("CONIN$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there is no console")
	}
	const textMode = 1
	handle, _, err := windows.NewLazySystemDLL("kernel32.dll").NewProc("CreateConsoleScreenBuffer").Call(
		windows.GENERIC_READ|windows.GENERIC_WRITE, windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE, 0, textMode, 0)
	if windows.Handle(handle) == windows.InvalidHandle {
		t.Fatal(err)
	}
	c := console{keys, os.NewFile(handle, "screen")}
	t.Cleanup(func() {
		_ = windows.FlushConsoleInputBuffer(windows.Handle(keys.Fd()))
		_, _ = c.keys.Close(), c.screen.Close()
	})
	return c
}

// pressUntilEnd presses a key again and again until a command has ended, and returns the command's error.
func (c console) pressUntilEnd(key rune, cmd *exec.Cmd) error {
	event := struct { // INPUT_RECORD with a KEY_EVENT_RECORD
		kind, isDown                    uint32
		repeats, code, scanCode, letter uint16
		modifiers                       uint32
	}{kind: windows.KEY_EVENT, isDown: 1, repeats: 1, letter: uint16(key)}
	write := windows.NewLazySystemDLL("kernel32.dll").NewProc("WriteConsoleInputW")
	ended := make(chan error)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case <-time.After(time.Second):
			_, _, _ = write.Call(c.keys.Fd(), uintptr(unsafe.Pointer(&event)), 1, uintptr(unsafe.Pointer(new(uint32))))
		}
	}
}

func TestWatcherInAConsoleAnswersAWaitingHook(t *testing.T) {
	c, home := openConsole(t), testdisk.Dir(t)
	start := func(cmd *exec.Cmd) {
		cmd.Dir, cmd.Env = system.Native(home), []string{"USERPROFILE=" + system.Native(home)}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
	}
	if err := system.WriteFile(home+"/.permhook.jsonc", []byte(`{"permission":{"bash":"ask"}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	watcher := exec.CommandContext(t.Context(), "permhook", "approve", "--watch")
	watcher.Stdin, watcher.Stdout, watcher.Stderr = c.keys, c.screen, os.Stderr
	start(watcher)
	store := state.Open(places.Machine{Home: home}.WithoutVariables())
	for until := time.Now().Add(time.Minute); !store.IsWatched() && time.Now().Before(until); {
		time.Sleep(50 * time.Millisecond)
	}

	hook := exec.CommandContext(t.Context(), "permhook", "--host", "gemini", "--wait=1m")
	hook.Stdin = strings.NewReader(`{"hook_event_name":"BeforeTool","session_id":"s","tool_name":"run_shell_command",
		"tool_input":{"command":"npm publish"}}`)
	var answer strings.Builder
	hook.Stdout, hook.Stderr = &answer, &answer
	start(hook)
	err := errors.Join(c.pressUntilEnd('o', hook), c.pressUntilEnd('q', watcher))
	if err != nil || !strings.Contains(answer.String(), `"allow"`) {
		t.Errorf("the hook answered %q: %v", answer.String(), err)
	}
}
