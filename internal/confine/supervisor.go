//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Supervise is the second process's work. args are those after [SupervisorFlag], and prepare gets the ones that
// [Run] was given. Supervise returns when the command and all that it started have ended. After an error nothing has
// run, and the front takes the exit code of this process for the command's.
func Supervise(args []string, prepare func(args []string) (Command, error)) error {
	toFront, err := channelIn(args)
	if err != nil {
		return err
	}
	caught := make(chan chan os.Signal)
	go func() { caught <- catchSignals() }() // it takes as long as reading the rules
	commandsUmask := unix.Umask(ownUmask)
	command, err := prepare(args[1:])
	if err != nil {
		return err
	}
	s, err := newServer(command.Policy)
	if err != nil {
		return err
	}
	front, signals := os.Getppid(), <-caught
	s.setUmask(commandsUmask)
	pid, err := s.start(command.Args)
	if err != nil {
		return err
	}
	for len(signals) > 0 {
		<-signals // it may have come before there was a command to get it, so the front's copy has to count
	}
	// The policy writes to standard error, which may be a closed pipe, or a terminal that it is in the background of.
	signal.Ignore(unix.SIGPIPE, unix.SIGTTOU)
	toFront.send(started, pid)
	go s.serve()
	releaseInheritedFiles()

	r := &relay{front: front, command: pid, heard: map[syscall.Signal]time.Time{}}
	go r.hear(signals)
	go r.passOn(toFront)
	s.reap(r, toFront)
	return nil
}

// channelIn returns the channel whose number is the first argument.
func channelIn(args []string) (channel, error) {
	if len(args) > 0 {
		fd, err := strconv.Atoi(args[0])
		if kind, _ := unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TYPE); err == nil && kind == unix.SOCK_SEQPACKET {
			unix.CloseOnExec(fd)
			return channel(fd), nil
		}
	}
	return 0, errors.New(SupervisorFlag + " is for permhook's own use")
}

// start starts the command, confined, and gives the server the listener for its calls.
func (s *server) start(argv []string) (pid int, err error) {
	path, err := exec.LookPath(argv[0])
	if err != nil && !errors.Is(err, exec.ErrDot) {
		return 0, &StartError{argv[0], errors.Unwrap(err)}
	}
	// Orphans must stay descendants, since only an ancestor may read a process's memory under Yama.
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return 0, fmt.Errorf("cannot adopt the command's background jobs: %w", err)
	}
	// For a moment, one thread of this process is in the command's own domain, where Landlock does not shield it.
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return 0, fmt.Errorf("cannot hide the supervisor's memory: %w", err)
	}
	onDoomedThread(func() {
		if err = enterCommandsDomain(!s.canTakeFiles); err != nil {
			return
		}
		if s.listener, err = installFilter(s.calls); err != nil {
			return
		}
		pid, err = startProcess(path, argv)
		if errors.Is(err, unix.ENOEXEC) { // a script with no #! line, which shells and env run
			pid, err = startProcess("/bin/sh", append([]string{"sh", path}, argv[1:]...))
		}
		if err != nil {
			err = &StartError{argv[0], err}
		}
	})
	return pid, err
}

// reap waits for the command and tells the front, and then waits for whatever the command left running.
func (s *server) reap(r *relay, toFront channel) {
	status := awaitEnd(r)
	s.betweenCalls(s.policy.Ended)
	if !reapEnded(unix.WNOHANG) {
		toFront.send(endedAlone, int(status))
		return
	}
	// The line is over. What is sent to its group, or waits for the end of its output, no longer concerns this process.
	_, _ = unix.Setsid()
	replaceWithNull(2)
	toFront.send(ended, int(status))
	reapEnded(0)
}

// awaitEnd returns the status with which the command ends.
func awaitEnd(r *relay) unix.WaitStatus {
	for {
		var status unix.WaitStatus
		if pid, _ := unix.Wait4(-1, &status, unix.WALL|unix.WUNTRACED|unix.WCONTINUED, nil); pid != r.command {
			continue
		}
		r.mirror(status)
		if status.Exited() || status.Signaled() {
			return status
		}
	}
}

// reapEnded collects children as they end, and reports whether any is still running.
func reapEnded(options int) bool {
	for {
		pid, err := unix.Wait4(-1, nil, unix.WALL|options, nil)
		if pid == 0 || errors.Is(err, unix.ECHILD) {
			return pid == 0
		}
	}
}
