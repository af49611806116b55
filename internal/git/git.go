// Package git runs git's plumbing commands without running anything that a repository supplies. Start at [Runner].
//
// These commands are safe: config, symbolic-ref, for-each-ref, ls-tree, cat-file --batch, diff-index --cached, and
// ls-files with -s, -o, -u or --debug. So is log with --no-show-signature and no patch. Those that compare the working
// tree (status, diff-files, ls-files -m) run a repository's clean filters, so do not use them. A caller must take an
// error for the worst answer.
package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"permhook/internal/disk"
	"permhook/internal/system"
)

const defaultTimeout = 2 * time.Second

// The errors of [Runner.Output], besides git's own failure.
var (
	ErrNotFound = errors.New("there is no git on PATH outside the project")
	ErrTimeout  = errors.New("git took too long")
)

// A Runner runs git for one call.
type Runner struct {
	// Home is the user's home directory, and Project the real path of the project. Project may be empty.
	Home, Project string
	// Getenv reads the hook's environment. Only PATH and the variables that locate git's settings are used.
	Getenv func(name string) string
	// Timeout is the time that all of the runner's commands may take together. Zero means two seconds.
	Timeout time.Duration
	// Answers, if set, remembers what [Runner.Output] returns, so that the runners of one call ask git only once.
	Answers *disk.Answers

	spent time.Duration
}

// A Repository says where git works. Both paths are real and absolute. The zero value is no repository.
type Repository struct {
	// Top is the top of the working tree. It is empty if there is none.
	Top    string
	GitDir string
}

// Output runs git at the top of a repository, and returns its standard output. If git exits with another code than 0,
// the error wraps an [exec.ExitError]. An absolute path among the arguments must be in its native form.
func (r *Runner) Output(in Repository, args ...string) (string, error) {
	question := strings.Join(append([]string{in.Top, in.GitDir}, args...), "\x00")
	return r.Answers.Get(question, func() (string, error) { return r.OutputFor("", in, args...) })
}

// OutputFor is [Runner.Output] with a text for git's standard input.
func (r *Runner) OutputFor(input string, in Repository, args ...string) (string, error) {
	var output strings.Builder
	if err := r.run(input, &output, in, args); err != nil {
		return "", err
	}
	return output.String(), nil
}

// Stream is [Runner.Output] for a caller that works on the output while git prints it.
func (r *Runner) Stream(output io.Writer, in Repository, args ...string) error {
	return r.run("", output, in, args)
}

func (r *Runner) run(input string, output io.Writer, in Repository, args []string) error {
	if err := system.CheckLocal(in.Top, in.GitDir); err != nil {
		return err
	}
	program, err := r.find(in)
	if err != nil {
		return err
	}
	start := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), cmp.Or(r.Timeout, defaultTimeout)-r.spent)
	defer cancel()
	cmd := exec.CommandContext(ctx, system.Native(program), append(globalOptions(program, in), args...)...)
	cmd.Dir, cmd.Env = system.Native(cmp.Or(in.Top, neutralDir())), r.environment(path.Dir(program))
	system.HideWindow(cmd)
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	cmd.WaitDelay = 200 * time.Millisecond // a wrapper's child may keep the pipe open
	cmd.Stdout = output
	err = cmd.Run()
	r.spent += time.Since(start)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ErrTimeout
	}
	return fmt.Errorf("git failed: %w", err)
}

func globalOptions(program string, in Repository) []string {
	options := []string{"--no-pager", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + noHooks(program)}
	if in.GitDir != "" {
		options = append(options, "--git-dir="+system.Native(in.GitDir))
	}
	if in.Top != "" {
		options = append(options, "--work-tree="+system.Native(in.Top))
	}
	return options
}

// find returns the first git on PATH that neither the project nor the repository can have supplied.
func (r *Runner) find(in Repository) (string, error) {
	isSupplied := func(name string) bool {
		holdsIt := func(top string) bool { return top != "" && !system.IsRoot(top) && disk.IsWithin(top, name) }
		return slices.ContainsFunc([]string{r.Project, in.Top, in.GitDir}, holdsIt)
	}
	for _, dir := range system.SplitList(cmp.Or(r.Getenv("PATH"), defaultPath)) {
		realDir, err := system.EvalSymlinks(dir)
		if err != nil || !path.IsAbs(dir) || isSupplied(path.Clean(dir)) || isSupplied(realDir) {
			continue
		}
		program := path.Join(realDir, programName)
		if _, err := system.LookPath(program); err != nil {
			continue
		}
		if target, err := system.EvalSymlinks(program); err == nil && !isSupplied(target) {
			return program, nil
		}
	}
	return "", ErrNotFound
}

// environment is built from nothing, since other variables can make git run a program or write a file.
func (r *Runner) environment(programDir string) []string {
	env := append(r.systemEnvironment(programDir),
		"LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", // the second stops a git that does not know the first
	)
	for _, name := range [...]string{
		"XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_CONFIG_PARAMETERS",
		"GIT_CONFIG_COUNT",
	} {
		if value := r.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	for i := 0; ; i++ {
		key, value := "GIT_CONFIG_KEY_"+strconv.Itoa(i), "GIT_CONFIG_VALUE_"+strconv.Itoa(i)
		if r.Getenv(key) == "" {
			return env
		}
		env = append(env, key+"="+r.Getenv(key), value+"="+r.Getenv(value))
	}
}
