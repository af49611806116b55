// Command bench times whole permhook processes against an empty Go program, and prints ratios and peak memory.
//
//	go run ./internal/tools/bench [-rounds N] [-binary FILE] [-against FILE] [-only TEXT]
//
// Run it at the top of the checkout. Each round starts every program once, in a new order, so that a busy
// machine slows all of them alike. A slow scenario drops out once it has had its share of time.
package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

func main() {
	rounds := flag.Int("rounds", 300, "start each program this many times")
	binary := flag.String("binary", "", "time this permhook, not a fresh build")
	against := flag.String("against", "", "time this other permhook too, such as an earlier release")
	only := flag.String("only", "", "run only the scenarios whose name holds this text")
	flag.Parse()
	if err := run(*rounds, *binary, *against, *only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// A subject is one program on one input.
type subject struct {
	name, binary, home string
	args               []string
	// payload gives each round a call of its own, so that none is taken for a loop.
	payload func(round int) []byte
	want    string
	times   []time.Duration
	spent   time.Duration
}

// A subject is timed no further once it has had fewestRounds, and has taken timeShare in all.
const (
	fewestRounds = 5
	timeShare    = 5 * time.Second
)

func run(rounds int, binary, against, only string) error {
	dir, err := os.MkdirTemp("", "permhook-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	empty, binary, err := install(dir, binary)
	if err != nil {
		return err
	}
	floor := &subject{name: "empty Go program", binary: empty, home: dir, payload: func(int) []byte { return nil }}
	own, err := prepareAll(binary, only, "")
	if err != nil {
		return err
	}
	others, err := prepareOther(against, dir+"/other", only)
	if err != nil {
		return err
	}
	subjects := slices.Concat([]*subject{floor}, own, others)
	for round := range max(rounds, 1) {
		for _, i := range rand.Perm(len(subjects)) {
			if err := subjects[i].time(round); err != nil {
				return err
			}
		}
	}
	return report(subjects, binary)
}

// prepareAll returns a subject for each chosen scenario, with a home beside the binary and a mark after its name.
func prepareAll(binary, only, mark string) ([]*subject, error) {
	var all []*subject
	for i, s := range scenarios {
		if !strings.Contains(s.name, only) {
			continue
		}
		prepared, err := s.prepare(fmt.Sprintf("%s%d", binary, i), binary)
		if err != nil && mark != "" { // an earlier release may lack the feature
			fmt.Fprintf(os.Stderr, "bench: left out: %s%s\n", s.name, mark)
			continue
		}
		if err != nil {
			return nil, err
		}
		prepared.name += mark
		all = append(all, prepared)
		if s.committed > 0 && mark == "" {
			all = append(all, gitStatus(prepared))
		}
	}
	return all, nil
}

// prepareOther is prepareAll for a copy of another permhook, if there is one.
func prepareOther(binary, copied, only string) ([]*subject, error) {
	if binary == "" {
		return nil, nil
	}
	if err := tool("cp", binary, copied); err != nil {
		return nil, err
	}
	return prepareAll(copied, only, ", the other permhook")
}

// install puts the empty program and permhook in dir, and returns their paths. It builds permhook if none is given.
func install(dir, binary string) (empty, permhook string, err error) {
	built := dir + "/empty"
	err = os.WriteFile(built+".go", []byte("package main\n\nfunc main() {}\n"), 0o600)
	err = cmp.Or(err, tool("go", "build", "-ldflags=-s -w", "-o", built, built+".go"))
	if binary == "" {
		binary = dir + "/permhook"
		err = cmp.Or(err, tool("scripts/build", binary))
	}
	// A file that the linker has just written pages in more slowly than any other, so both programs are copied.
	empty, permhook = dir+"/installed-empty", dir+"/installed"
	return empty, permhook, cmp.Or(err, tool("cp", built, empty), tool("cp", binary, permhook))
}

func tool(name string, args ...string) error {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return cmd.Run()
}

// command prepares one start. Its input and output are files, so that no copying in this process is timed.
func (s *subject) command(round int) (cmd *exec.Cmd, done func() error, err error) {
	in, out := s.home+"/in", s.home+"/out"
	if err := os.WriteFile(in, s.payload(round), 0o600); err != nil {
		return nil, nil, err
	}
	stdin, inErr := os.Open(in)
	stdout, outErr := os.Create(out)
	cmd = exec.Command(s.binary, s.args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = s.home, stdin, stdout, stdout
	cmd.Env = []string{"HOME=" + s.home, "CLAUDE_PROJECT_DIR=" + s.home + "/project"}
	return cmd, func() error {
		answer, err := os.ReadFile(out)
		if !bytes.Contains(answer, []byte(s.want)) {
			err = fmt.Errorf("%s: the answer lacks %s: %s", s.name, s.want, answer)
		}
		return cmp.Or(err, stdin.Close(), stdout.Close())
	}, cmp.Or(inErr, outErr)
}

func (s *subject) time(round int) error {
	if len(s.times) >= fewestRounds && s.spent > timeShare {
		return nil
	}
	cmd, done, err := s.command(round)
	if err != nil {
		return err
	}
	start := time.Now()
	err = cmd.Run()
	took := time.Since(start)
	s.times, s.spent = append(s.times, took), s.spent+took
	return cmp.Or(done(), err)
}

func (s *subject) median() time.Duration {
	slices.Sort(s.times)
	return s.times[len(s.times)/2]
}

func report(subjects []*subject, binary string) error {
	info, err := os.Stat(binary)
	if err != nil {
		return err
	}
	floor := subjects[0].median()
	fmt.Printf(
		"%s/%s, %d CPUs, %s, %d rounds. The binary is %.2f MB, and the empty program takes %.2f ms.\n\n",
		runtime.GOOS,
		runtime.GOARCH,
		runtime.NumCPU(),
		runtime.Version(),
		len(subjects[0].times),
		float64(info.Size())/1e6,
		floor.Seconds()*1e3,
	)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Scenario\tMedian time\tPeak memory")
	for _, s := range subjects {
		cmd, done, err := s.command(len(s.times))
		if err != nil {
			return err
		}
		peak, err := peakMemory(cmd)
		if err := cmp.Or(err, done()); err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%.2f×\t%.1f MiB\n", s.name, float64(s.median())/float64(floor), float64(peak)/(1<<20))
	}
	return table.Flush()
}
