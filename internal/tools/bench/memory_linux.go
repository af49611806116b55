package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
)

// peakMemory runs a command and returns its largest resident size in bytes. Linux's resource usage would include
// this process's own, so the command is stopped as it exits and its status is read.
func peakMemory(cmd *exec.Cmd) (peak int64, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: true}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	for pid := cmd.Process.Pid; ; {
		var status syscall.WaitStatus
		if _, err := syscall.Wait4(pid, &status, 0, nil); err != nil || !status.Stopped() {
			return peak, err
		}
		signal := status.StopSignal()
		if signal == syscall.SIGTRAP {
			signal = 0
			if err := syscall.PtraceSetOptions(pid, syscall.PTRACE_O_TRACEEXIT); err != nil {
				return 0, err
			}
		}
		if status.TrapCause() == syscall.PTRACE_EVENT_EXIT {
			text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
			_, figure, _ := strings.Cut(string(text), "VmHWM:")
			if _, err := fmt.Sscan(figure, &peak); err != nil {
				return 0, fmt.Errorf("reading peak memory: %w", err)
			}
			peak <<= 10
		}
		_ = syscall.PtraceCont(pid, int(signal)) // fails only if another thread has just ended the process
	}
}
