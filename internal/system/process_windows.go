package system

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// HideWindow keeps a command from opening a console of its own.
func HideWindow(cmd *exec.Cmd) {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, new(syscall.SysProcAttr))
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NO_WINDOW
}

// EndWithChildren makes the end of a command's context also end the processes that the command has started.
func EndWithChildren(cmd *exec.Cmd) {
	HideWindow(cmd)
	cmd.Cancel = func() error {
		if dir, err := windows.GetSystemDirectory(); err == nil {
			_ = exec.Command(dir+`\taskkill.exe`, "/f", "/t", "/pid", strconv.Itoa(cmd.Process.Pid)).Run()
		}
		return cmd.Process.Kill()
	}
}

// Become fails, since Windows cannot replace a process with a program.
func Become(string, []string) error { return errors.ErrUnsupported }

// LeadsSession is false, since a Windows console has no leader.
func LeadsSession() bool { return false }

// WatchParent returns a function that reports whether the process that started this one is still there.
func WatchParent() (isAlive func() bool) {
	parent, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(os.Getppid()))
	return func() bool {
		if err != nil {
			return !errors.Is(err, windows.ERROR_INVALID_PARAMETER) // which means that there is no such process
		}
		event, _ := windows.WaitForSingleObject(parent, 0)
		return event != windows.WAIT_OBJECT_0
	}
}

// StdoutHasReader is false if standard output is a pipe whose other end is closed.
func StdoutHasReader() bool {
	const pipeLocalInformation, stateAt, connected = 24, 8, 3 // FILE_PIPE_LOCAL_INFORMATION and its NamedPipeState
	var info [10]uint32
	var status windows.IO_STATUS_BLOCK
	err := windows.NtQueryInformationFile(windows.Stdout, &status, (*byte)(unsafe.Pointer(&info)),
		uint32(unsafe.Sizeof(info)), pipeLocalInformation)
	return err != nil || info[stateAt] == connected
}

// IsDiscarded reports whether what is written to a stream is thrown away.
func IsDiscarded(stream *os.File) bool {
	handle := windows.Handle(stream.Fd())
	kind, err := windows.GetFileType(handle)
	return err != nil || kind == windows.FILE_TYPE_CHAR && windows.GetConsoleMode(handle, new(uint32)) != nil
}

// EnableEscapes makes a terminal follow escape sequences, and reports whether it does.
func EnableEscapes(terminal *os.File) bool {
	handle := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// IgnoreSuspend does nothing, since no key stops a process on Windows.
func IgnoreSuspend() {}

// NotifyResize does nothing, since Windows has no signal for a change of the terminal's size.
func NotifyResize(chan<- os.Signal) {}
