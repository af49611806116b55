// Command bench times whole permhook processes against an empty Go program, and prints ratios and peak memory.
//
//	go run ./internal/tools/bench [-rounds N] [-binary FILE] [-against FILE] [-only TEXT]
//	go run ./internal/tools/bench -commands FILE -checkout DIR [-rounds N] [-binary FILE] [-against FILE]
//
// Run it at the top of the checkout. Each round starts every program once, in a new order, so that a busy
// machine slows all of them alike. A slow scenario drops out once it has had its share of time.
//
// The second form times the recorded commands of FILE under the starter, as if they were issued in DIR. They are
// judged, never run.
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

// options holds the flags.
type options struct {
	rounds                int
	binary, against, only string
	commands, checkout    string
}

func main() {
	var o options
	flag.IntVar(&o.rounds, "rounds", 0, "start each program this many times (default 300, or 3 with -commands)")
	flag.StringVar(&o.binary, "binary", "", "time this permhook, not a fresh build")
	flag.StringVar(&o.against, "against", "", "time this other permhook too, such as an earlier release")
	flag.StringVar(&o.only, "only", "", "run only the scenarios whose name holds this text")
	flag.StringVar(&o.commands, "commands", "", "time the recorded commands in this JSONL file, not the scenarios")
	flag.StringVar(&o.checkout, "checkout", ".", "judge the recorded commands in this directory")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// A subject is one program on one input.
type subject struct {
	name, binary, home string
	args               []string
	// project, if set, is in place of the directory of that name in home.
	project string
	// payload gives each round a call of its own, so that none is taken for a loop.
	payload func(round int) []byte
	want    string
	// mayDeny is set if a deny is no failure.
	mayDeny bool
	// times holds the time that each start took, and cpuTimes the processor time that it used.
	times, cpuTimes []time.Duration
	spent           time.Duration
}

// exitDeny is the hook's exit code for a deny.
const exitDeny = 2

// otherMark follows the name of a subject that runs the permhook of -against.
const otherMark = ", the other permhook"

// A subject is timed no further once it has had fewestRounds, and has taken timeShare in all.
const (
	fewestRounds = 5
	timeShare    = 5 * time.Second
)

func run(o options) error {
	dir, err := os.MkdirTemp("", "permhook-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	empty, binary, err := install(dir, o.binary)
	if err != nil {
		return err
	}
	floor := &subject{name: "empty Go program", binary: empty, home: dir, payload: func(int) []byte { return nil }}
	if o.commands != "" {
		return timeRecorded(o, floor, binary)
	}
	own, err := prepareAll(binary, o.only, "")
	if err != nil {
		return err
	}
	others, err := prepareOther(o.against, dir+"/other", o.only)
	if err != nil {
		return err
	}
	subjects := slices.Concat([]*subject{floor}, own, others)
	if err := timeAll(subjects, cmp.Or(o.rounds, 300)); err != nil {
		return err
	}
	return report(subjects, binary)
}

func timeAll(subjects []*subject, rounds int) error {
	for round := range max(rounds, 1) {
		for _, i := range rand.Perm(len(subjects)) {
			if err := subjects[i].time(round); err != nil {
				return err
			}
		}
	}
	return nil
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
	return prepareAll(copied, only, otherMark)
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
	cmd.Env = []string{"HOME=" + s.home, "CLAUDE_PROJECT_DIR=" + cmp.Or(s.project, s.home+"/project")}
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
	if ended := cmd.ProcessState; ended != nil {
		s.cpuTimes = append(s.cpuTimes, ended.UserTime()+ended.SystemTime())
	}
	if s.mayDeny && cmd.ProcessState.ExitCode() == exitDeny {
		err = nil
	}
	return cmp.Or(done(), err)
}

// percentile returns the time that so many hundredths of some times are below.
func percentile(times []time.Duration, hundredths int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*hundredths/100]
}

func median(times []time.Duration) time.Duration { return percentile(times, 50) }

// ratio formats a time as a multiple of the median of the empty program's times.
func ratio(took time.Duration, empty []time.Duration) string {
	return fmt.Sprintf("%.2f×", float64(took)/float64(median(empty)))
}

func report(subjects []*subject, binary string) error {
	info, err := os.Stat(binary)
	if err != nil {
		return err
	}
	floor := subjects[0]
	fmt.Printf(
		"%s/%s, %d CPUs, %s, %d rounds. The binary is %.2f MB, and the empty program takes %.2f ms.\n\n",
		runtime.GOOS,
		runtime.GOARCH,
		runtime.NumCPU(),
		runtime.Version(),
		len(floor.times),
		float64(info.Size())/1e6,
		median(floor.times).Seconds()*1e3,
	)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Scenario\tMedian time\tCPU time\tPeak memory")
	for _, s := range subjects {
		cmd, done, err := s.command(len(s.times))
		if err != nil {
			return err
		}
		peak, err := peakMemory(cmd)
		if err := cmp.Or(err, done()); err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%.1f MiB\n",
			s.name, ratio(median(s.times), floor.times), ratio(median(s.cpuTimes), floor.cpuTimes), float64(peak)/(1<<20))
	}
	return table.Flush()
}
