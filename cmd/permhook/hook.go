package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"permhook/hook"
	"permhook/internal/confine/policy"
	"permhook/internal/engine"
	"permhook/internal/places"
	"permhook/internal/session"
	"permhook/internal/setup"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/rules"
)

// deadline comes well before any host's own, since a host runs the call when its hook is late.
const deadline = 5 * time.Second

// searchTime is the part of the deadline that the presets may spend looking below directories.
const searchTime = 2 * time.Second

// callFlags are the flags of the commands that judge a call.
type callFlags struct {
	host   string
	files  listFlag
	policy string
}

func (f *callFlags) define(flags *flag.FlagSet) {
	flags.StringVar(&f.host, "host", "", "assume that an ambiguous payload is from `HOST`")
	f.defineFiles(flags)
}

func (f *callFlags) defineFiles(flags *flag.FlagSet) {
	flags.Var(&f.files, "config", "use `FILE` instead of the user's and the project's config (repeatable)")
	flags.Func("policy", "add `FILE` as a managed config file", func(name string) error {
		if f.policy != "" || name == "" {
			return errors.New("give one file")
		}
		f.policy = name
		return nil
	})
}

// readCall reads a payload from stdin. A call that comes with an error is still fit to answer.
func (f *callFlags) readCall(dir string) (hook.Call, error) {
	payload, err := hook.Read(os.Stdin)
	call, parseErr := f.parseCall(payload, dir)
	if err == nil {
		err = parseErr
	}
	return call, err
}

func (f *callFlags) parseCall(payload []byte, dir string) (hook.Call, error) {
	o := hook.Options{Dir: dir, Home: system.Inner(os.Getenv(system.HomeVariable)), Getenv: os.Getenv, Borrow: true}
	var err error
	if f.host != "" {
		if o.Host, err = hook.ParseHost(f.host); err != nil {
			return hook.Call{}, err
		}
	}
	return hook.Parse(payload, o)
}

func (f *callFlags) options() (engine.Options, error) {
	machine, err := places.Current()
	if err != nil {
		return engine.Options{}, err
	}
	return engine.Options{
		Machine: machine, Store: state.Open(machine), Files: system.InnerAll(f.files), Policy: system.Inner(f.policy),
		Executable: system.Executable, Version: version,
	}, nil
}

// A hookRun answers one call, once. Hosts let a call through when a hook fails, so every failure is a deny.
// After a call, every failure withholds the output.
type hookRun struct {
	callFlags
	ask               string
	confined, version bool
	// after is set if the hook was registered for the after-call event.
	after bool
	// observe is set if the hook only records what it would answer.
	observe bool
	// exitZero is set if a deny that has JSON is to exit with 0.
	exitZero bool
	// wait is how long a held call may wait for its answer.
	wait time.Duration
	// limit ends the process at the deadline.
	limit *time.Timer
	// args are the hook's arguments as the host gave them.
	args []string

	mu   sync.Mutex
	call hook.Call
}

func (h *hookRun) flagSet() *flag.FlagSet {
	flags := flag.NewFlagSet("permhook", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	h.define(flags)
	flags.StringVar(&h.ask, "ask", "", "answer asks in this `MODE`: prompt, hold, or deny (for unattended runs)")
	flags.BoolVar(&h.confined, "confined", false, "ask about each shell call if the host no longer confines it")
	flags.Bool("keep-registered", false, "refuse a change to Claude Code's settings that removes the hook")
	flags.Bool("keep-after", false, "with --keep-registered, also keep the hook for the after-call event")
	flags.BoolVar(&h.after, "after", false, "expect the after-call event, and withhold the output on any failure")
	flags.BoolVar(&h.observe, "observe", false, "record each decision in the journal, and enforce nothing")
	flags.BoolVar(&h.exitZero, "exit-zero", false, "exit 0 on a deny, for hosts that lose the exit code 2")
	flags.BoolFunc("wait", "let a held call wait for approve --watch (10m, or --wait=TIME)", h.setWait)
	flags.BoolVar(&h.version, "version", false, "print the version")
	return flags
}

func runHook(args []string) (code int) {
	h := &hookRun{args: args}
	flags := h.flagSet()
	h.after = slices.Contains(args, setup.AfterFlag) // even if an earlier flag is wrong
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		printHelp(flags)
		return 0
	case err != nil:
		h.observe = h.observe || slices.Contains(args, setup.ObserveFlag)
		return h.deny(fmt.Errorf("%w; run `permhook --help`", err))
	case h.version:
		printf("permhook %s\n", version)
		return 0
	case flags.NArg() > 0:
		return h.deny(fmt.Errorf("unexpected argument %q; a command comes before its flags", flags.Arg(0)))
	case !slices.Contains([]string{"", "prompt", "hold", "deny"}, h.ask):
		return h.deny(fmt.Errorf("--ask must be deny, prompt or hold, not %q", h.ask))
	case isTerminal(os.Stdin):
		printHelp(flags)
		return 0
	}
	defer func() {
		if fault := recover(); fault != nil {
			code = h.deny(fmt.Errorf("internal error: %v", fault))
		}
	}()
	h.limit = time.AfterFunc(deadline, func() { os.Exit(h.deny(errors.New("no decision within the limit of 5 s"))) })
	return h.serve()
}

func (h *hookRun) serve() int {
	dir, err := system.Getwd()
	if err != nil {
		dir = "/" // it has been removed, and the payload names its own
	}
	call, err := h.readCall(dir)
	h.applyAskMode(&call)
	h.mu.Lock()
	h.call = call
	h.mu.Unlock()
	if err != nil {
		return h.deny(err)
	}
	if h.observe {
		return h.serveObserved(&call)
	}
	if call.ChangedSettings != "" {
		return h.serveChange(&call)
	}
	if call.Result != nil {
		return h.serveResult(&call)
	}
	if len(call.Requests) == 0 {
		return h.answer(hook.Decision{Effect: rules.Pass})
	}
	o, err := h.options()
	if err != nil {
		return h.deny(err)
	}
	o.SearchUntil = time.Now().Add(searchTime)
	if call.Host == "" {
		result := examine(o, &call)
		h.mu.Lock()
		if result.Decision == rules.Deny {
			signal.Ignore(syscall.SIGPIPE)
			_, _ = fmt.Fprintln(os.Stderr, plain(result.Reason))
		}
		return report("check", result.finish(printJSON(result)))
	}
	if h.confined {
		o.Unconfined = expectConfined(o, &call)
		if o.Unconfined == "" && setup.CanConfine(call.Host) {
			o.Needs = policy.Needs
		}
	}
	return h.answer(h.decide(o, &call))
}

// applyAskMode makes a call follow the flag --ask.
func (h *hookRun) applyAskMode(call *hook.Call) {
	switch h.ask {
	case "prompt":
		call.Hold = call.Hold && !call.CanAsk()
	case "hold":
		call.Hold = true
	case "deny":
		call.Hold, call.Unattended = true, true
	}
}

// serveChange answers a host that offers to take up a change to its settings.
func (h *hookRun) serveChange(call *hook.Call) int {
	site, err := siteAt(call.StartDir)
	if err != nil {
		return h.deny(err)
	}
	if how := site.SwitchedOff(call.ChangedSettings, h.args); how != "" {
		return h.deny(errors.New(how + ", so this session keeps its settings; if you meant it, restart Claude Code"))
	}
	return h.answer(hook.Decision{Effect: rules.Pass})
}

// serveResult answers the after-call event.
func (h *hookRun) serveResult(call *hook.Call) int {
	o, err := h.options()
	if err != nil {
		return h.deny(err)
	}
	answer := session.ServeResult(o, call, os.Environ())
	h.mu.Lock()
	writeAnswer(answer)
	return answer.Exit
}

// deny answers a failure. Like answer, it keeps the lock.
func (h *hookRun) deny(err error) int {
	if h.observe {
		return h.observeFailure(err)
	}
	h.mu.Lock()
	if h.call.Result == nil && (!h.after || len(h.call.Requests) > 0) {
		h.mu.Unlock()
		return h.answer(hook.Decision{Effect: rules.Deny, Reason: "permhook: " + plain(err.Error())})
	}
	h.call.Host = cmp.Or(h.call.Host, hook.Host(h.host))
	answer := session.Withhold(&h.call, plain(err.Error()))
	writeAnswer(answer)
	return answer.Exit
}

// answer writes the answer and returns the exit code. It keeps the lock, so that no second answer can follow.
func (h *hookRun) answer(d hook.Decision) int {
	h.mu.Lock()
	answer := h.call.Answer(d)
	if !d.Effect.Restricts() {
		writeAnswer(answer)
		return answer.Exit
	}
	if h.call.ChangedSettings != "" {
		answer = h.call.RefuseChange(d.Reason)
	}
	if h.exitZero && len(answer.Stdout) > 0 {
		answer.Exit = 0
	}
	signal.Ignore(syscall.SIGPIPE) // a host runs the call if its hook dies
	written := writeAnswer(answer)
	onlyJSONStops := answer.Exit == 0 && len(answer.Stdout) > 0
	if onlyJSONStops && (!written || system.IsDiscarded(os.Stdout)) {
		_, _ = fmt.Fprintln(os.Stderr, d.Reason)
		return exitDeny
	}
	return answer.Exit
}

// writeAnswer reports whether all that was for standard output was written.
func writeAnswer(answer hook.Answer) bool {
	if len(answer.Stderr) > 0 {
		_, _ = os.Stderr.Write(answer.Stderr)
	}
	if len(answer.Stdout) == 0 {
		return true
	}
	_, err := os.Stdout.Write(answer.Stdout)
	return err == nil
}
