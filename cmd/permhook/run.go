package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/confine/hostline"
	"permhook/internal/confine/policy"
	"permhook/internal/engine"
	"permhook/internal/shellquote"
	"permhook/internal/system"
	"permhook/rules"
)

func runCommand() command {
	return command{
		name: "run", args: "-- COMMAND...", summary: "Run a command with the kernel enforcing the read and edit rules",
		define: func(flags *flag.FlagSet) func([]string) error {
			run := new(confinedRun)
			run.defineFiles(flags)
			return func(args []string) error {
				if len(args) == 0 {
					return usagef("give a command, as in `permhook run -- make test`")
				}
				run.command, run.line = args, shellquote.Join(args...)
				return exitCode(run.start())
			}
		},
	}
}

// A confinedRun is a command that is to run confined.
type confinedRun struct {
	// callFlags has a host only if one started the command.
	callFlags
	command []string
	// line is what a person or a model wrote. It says which programs run, and which paths were approved.
	line string
}

// start has a supervisor run the command, and returns its exit code.
func (r *confinedRun) start() int {
	args := []string{"--host", r.host}
	for _, file := range r.files {
		args = append(args, "--config", file)
	}
	if r.policy != "" {
		args = append(args, "--policy", r.policy)
	}
	code, err := confine.Run(append(append(args, "--", r.line), r.command...))
	if err != nil {
		return notRun(err)
	}
	return code
}

// supervise is the second process, which gets the arguments that start put together.
func supervise(args []string) int {
	err := confine.Supervise(args, func(args []string) (confine.Command, error) {
		r, flags := new(confinedRun), flag.NewFlagSet("", flag.ContinueOnError)
		r.define(flags)
		if err := flags.Parse(args); err != nil || flags.NArg() < 2 {
			return confine.Command{}, errors.New("the supervisor was given no command")
		}
		r.line, r.command = flags.Arg(0), flags.Args()[1:]
		loaded, err := r.load()
		return confine.Command{Args: r.command, Policy: loaded}, err
	})
	if err != nil {
		return notRun(err)
	}
	return 0
}

// load reads the rules that hold where the command runs.
func (r *confinedRun) load() (*policy.Policy, error) {
	options, err := r.options()
	if err != nil {
		return nil, err
	}
	dir, err := system.Getwd()
	if err != nil {
		return nil, fmt.Errorf("the working directory is gone: %w", err)
	}
	for i, file := range options.Files { // the supervisor does not stay in this directory
		if !path.IsAbs(file) {
			options.Files[i] = path.Join(dir, file)
		}
	}
	call := &hook.Call{
		Host: hook.Host(r.host), StartDir: dir, Dir: dir, Agent: "build",
		Requests: []hook.Request{{Action: rules.Shell, Resource: r.line}},
	}
	call.Session = os.Getenv(call.Host.SessionVariable())
	var answered []policy.PathAsk
	noted := false
	if call.Host != "" {
		answered, noted = hostline.NotesOf(options.Machine).Complete(call, r.line)
	}
	e := engine.Load(options, call.StartDir, call.Dir)
	if !noted { // a person typed the line
		answered = policy.PathAsks(e, call)
	}
	return policy.New(e, call, answered, newRefusalLog(e, call).tell)
}

// notRun says why a command did not run to its end, and returns the exit code for that.
func notRun(err error) int {
	if !errors.As(err, new(*confine.StartError)) {
		warnf("cannot confine the command: %s", plain(err.Error()))
		return confine.ExitNotConfined
	}
	warnf("%s", plain(err.Error()))
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return confine.ExitNotFound
	}
	return confine.ExitCannotRun
}
