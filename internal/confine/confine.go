// Package confine runs a command so that the kernel holds it, and all that it starts, to a [Policy] on paths.
// It is only plumbing: it knows no rule.
//
// There are three processes:
//
//   - The front, in [Run], stands for the command to whoever started it. It passes signals on, and stops and ends
//     as the command does.
//   - The supervisor, in [Supervise], is the command's parent. It stays until the last background job has ended.
//   - The command. Landlock lets it change no file, and a seccomp filter hands each of its calls that opens or
//     changes one to the supervisor.
//
// The supervisor copies a call's paths once, finds the real files, asks the policy, and makes the call itself.
// It never tells the kernel to go on with a call that Landlock would not check again, since another thread of the
// command could have changed the path by then. With no supervisor, every such call fails.
package confine

import (
	"os"
	"strconv"
)

// The ways in which permhook is started for confinement, other than `run`.
const (
	// PrefixVariable names the program through which Claude Code starts each command, with a script as its argument.
	PrefixVariable = "CLAUDE_CODE_SHELL_PREFIX"
	// ShellFlag is how OpenCode gives a line to its shell.
	ShellFlag = "-c"
	// SupervisorFlag is how [Run] starts the process that has to call [Supervise].
	SupervisorFlag = "--supervise"
)

// The exit codes for a command that did not run. They are those of env and timeout.
const (
	ExitNotConfined = 125
	ExitCannotRun   = 126
	ExitNotFound    = 127
)

// An Access is what a program is about to do to one file.
type Access struct {
	// Edit is set for any change: to the content, the name, the mode or the times. Otherwise it is a read.
	Edit bool
	// Path is real and absolute. Its last element is a link only if the link itself is meant.
	Path string
	// Written is the absolute path as the program gave it, if that led through a link. Otherwise it is empty.
	Written string
	Kind    Kind
	// IsNew is set if the call puts a file where there is none. A call that also opens it for reading has a new read.
	IsNew bool
	// Removes is set if the edit takes the name away: it is a removal, or the source of a rename.
	Removes bool
	// File is the file that is at Path now. It is empty if there is none, or if it cannot be identified.
	File   FileID
	Caller Caller
}

// A FileID identifies a file under any of its names. A later file has another, even if it gets the same inode number.
type FileID string

// A Caller is the id of the thread that makes a call.
type Caller uint32

// Executable returns the real path of the program that the caller runs, or "" if it cannot be read. It is valid only
// while a [Policy] decides the caller's access.
func (c Caller) Executable() string {
	path, _ := os.Readlink("/proc/" + strconv.Itoa(int(c)) + "/exe")
	return path
}

// A Kind is the sort of file that is at a path, or is about to be.
type Kind uint8

// The kinds.
const (
	File Kind = iota
	Directory
	Link
	// Device is a character device that is being used. One that is being removed or renamed is a File.
	Device
)

// A Policy decides what a command may do. Its methods are called one at a time.
type Policy interface {
	// Permits decides an access. Telling anyone why it was refused is up to the policy.
	Permits(Access) bool
	// Made says that a permitted edit has succeeded in putting a file where there was none. The access has the file's
	// id. IsNew is set if the file was created, and not if it is a readable one that was moved or linked there.
	Made(Access)
	// LinksChanged says that a link or a directory has been made, moved or removed, so that a path may now lead
	// elsewhere.
	LinksChanged()
	// Ended says that the command has ended, before whoever started it hears of that. Background jobs may go on.
	Ended()
}

// A Command is what a supervisor is to run.
type Command struct {
	// Args starts with the program, which is looked for in PATH.
	Args   []string
	Policy Policy
}

// A StartError says that confinement was had, and the program could not be started in it.
type StartError struct {
	Program string
	Err     error
}

func (e *StartError) Error() string { return "cannot run " + e.Program + ": " + e.Err.Error() }

func (e *StartError) Unwrap() error { return e.Err }
