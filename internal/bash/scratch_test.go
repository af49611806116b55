package bash_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/internal/bash"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/effects/effectstest"
	"permhook/internal/follow"
	"permhook/internal/need"
	"permhook/internal/shells"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A scratch is a folder with a project and a home, nested deep enough that no generated line can leave it.
type scratch struct {
	testing.TB
	root, dir, home, bin string
	// env and host are what the walker is told.
	env  map[string]string
	host bash.Host
	// shell is the command that runs a line, less the line.
	shell []string
}

func newScratch(t testing.TB) *scratch {
	top := testdisk.Dir(t)
	s := &scratch{TB: t, root: top + "/root", bin: top + "/bin"}
	deep := s.root + strings.Repeat("/u", maxUps+1)
	s.dir, s.home = deep+"/project", deep+"/home"
	s.reset()
	return s
}

func (s *scratch) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scratch) reset() {
	s.must(system.RemoveAll(s.root))
	s.must(system.MkdirAll(s.dir+"/d/e", 0o755))
	s.must(system.MkdirAll(s.home, 0o755))
	for _, name := range []string{"a", "b", "a.t", "b.t", ".h", "d/c", "d/c.t", "d/e/c", "../home/a"} {
		s.must(system.WriteFile(s.dir+"/"+name, []byte("text\n"), 0o644))
		s.must(system.Chtimes(s.dir+"/"+name, time.Time{}, time.Unix(1e9, 0)))
	}
	s.must(testdisk.Symlink("d/e", s.dir+"/l"))
}

func (s *scratch) walk(text string) (*effects.Line, error) {
	getenv := func(name string) string { return s.env[name] }
	place := follow.Options{Dir: s.dir, Home: s.home, Getenv: getenv, Disk: new(disk.View)}
	return shells.Walk(text, effects.Bash, shells.Options{Options: place, Host: s.host})
}

// install chooses the real shell, and fills the only directory on PATH. Each program in it first reports itself on
// descriptor 9.
func (s *scratch) install(shell string) {
	need.Unix(s, "generated lines are run by Unix shells")
	if exec.Command(need.Program(s, "bash"), "-c", "((BASH_VERSINFO >= 5))").Run() != nil {
		need.Lacks(s, "Bash is older than 5.0")
	}
	noStartUpFiles := map[string]string{"bash": "--norc", "zsh": "-f"}[shell]
	s.shell = []string{need.Program(s, shell), noStartUpFiles, "-c"}
	s.env = map[string]string{"SHELL": s.shell[0]}

	dash := need.Program(s, "dash")
	bodies := map[string]string{"p": "", "q": "", "no": "exit 1", "say": "echo a; echo n d/c", "sh": execute(dash)}
	const tools = "bash env nice nohup timeout xargs find cat tee touch rm mkdir cp mv ln seq basename dirname "
	for name := range strings.FieldsSeq(tools + shell) {
		bodies[name] = execute(need.Program(s, name))
	}
	s.must(system.MkdirAll(s.bin, 0o755))
	for name, body := range bodies {
		script := fmt.Sprintf("#!%s\n"+effectstest.Report+" >&9\n%s\n", dash, name, body)
		s.must(system.WriteFile(s.bin+"/"+name, []byte(script), 0o755))
	}
}

func execute(program string) string { return "exec " + quote(program) + ` "$@"` }

// run gives a generated line to the real shell, and waits for all that it starts.
func (s *scratch) run(text string) []effectstest.Process {
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	defer cancel()
	reports, writer, err := os.Pipe()
	s.must(err)
	defer reports.Close()
	cmd := exec.Command(s.shell[0], append(slices.Clone(s.shell[1:]), text, path.Base(s.shell[0]))...)
	cmd.Dir, cmd.Env = s.dir, []string{"PATH=" + s.bin, "HOME=" + s.home, "TMPDIR=" + s.root, "LC_ALL=C"}
	cmd.ExtraFiles = []*os.File{9 - 3: writer}
	kill := inOwnSession(cmd)
	s.must(cmd.Start())
	writer.Close()
	stop := context.AfterFunc(ctx, kill)
	log, err := io.ReadAll(reports)
	s.must(err)
	_ = cmd.Wait() // a generated line may well fail
	if !stop() {
		s.Errorf("the line did not end: %s", text)
	}
	return effectstest.Processes(s, substituted.ReplaceAllString(string(log), "/dev/fd/63"))
}

// substituted matches the path of a process substitution, which the walker always takes to be /dev/fd/63.
var substituted = regexp.MustCompile(`/(dev|proc/self)/fd/\d\d`)
