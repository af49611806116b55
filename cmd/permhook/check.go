package main

import (
	"cmp"
	"flag"
	"os"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/system"
	"permhook/rules"
)

const exitDeny = 2

func checkCommand() command {
	return command{
		name: "check", args: "[ACTION [RESOURCE...]]", summary: "Show how a call would be decided, and by which rules",
		define: func(flags *flag.FlagSet) func([]string) error {
			c := checker{typed: typedCall{assumed: assumptions{}}}
			c.define(flags)
			flags.StringVar(&c.typed.agent, "agent", "", "judge the call as made by the agent `NAME`")
			flags.StringVar(&c.typed.arguments, "args", "", "give the tool these arguments, as a `JSON` object")
			flags.StringVar(&c.typed.shell, "shell", "", "read a command line in this `LANGUAGE`: bash, powershell or any")
			flags.Var(c.typed.assumed, "when", "assume `KEY=VALUE`, as in branch=main or env.CI=1 (repeatable)")
			flags.StringVar(&c.dir, "cwd", ".", "judge the call as made in `DIR`")
			flags.BoolVar(&c.json, "json", false, "print one JSON object")
			return c.run
		},
		// check shell git push --force
		flagsEnd: 2,
	}
}

type checker struct {
	callFlags
	typed typedCall
	dir   string
	json  bool
}

func (c *checker) run(args []string) error {
	dir, err := system.Abs(c.dir)
	if err != nil {
		return err
	}
	if info, err := system.Stat(dir); err != nil || !info.IsDir() {
		return usagef("--cwd: %s is not a directory", system.Native(dir))
	}
	o, err := c.options()
	if err != nil {
		return err
	}
	o = c.typed.assumed.applyTo(o)
	switch {
	case len(args) > 0:
		return c.checkTyped(o, dir, args)
	case c.typed.shell != "":
		return usagef("--shell needs a line, as in `permhook check --shell powershell shell LINE`")
	case isTerminal(os.Stdin):
		return usagef("name an action and a resource, or pipe in a payload")
	}
	return c.checkPayload(o, dir)
}

func (c *checker) checkTyped(o engine.Options, dir string, args []string) error {
	c.typed.action, c.typed.resources = args[0], args[1:]
	c.typed.assumed[config.WhenHost] = cmp.Or(c.typed.assumed[config.WhenHost], c.host)
	call, err := c.typed.build(o, dir)
	if err != nil {
		return usageError{err}
	}
	return c.show(examine(o, &call))
}

// checkPayload judges a host's payload. One that cannot be read is denied, as in the hook.
func (c *checker) checkPayload(o engine.Options, dir string) error {
	call, err := c.readCall(dir)
	if err != nil {
		return c.show(checkResult{Reason: "permhook: " + err.Error(), Checks: []shownCheck{}, Files: []shownFile{}})
	}
	call.Agent = cmp.Or(rules.Agent(c.typed.agent), call.Agent)
	call.Arguments = cmp.Or(c.typed.arguments, call.Arguments)
	c.typed.assumed.applyToCall(&call)
	return c.show(examine(o, &call))
}

func (c *checker) show(result checkResult) error {
	if c.json {
		return result.finish(printJSON(result))
	}
	result.print()
	return result.finish(nil)
}

// examine judges a call, and writes no state.
func examine(o engine.Options, call *hook.Call) checkResult {
	e := engine.Load(o, call.StartDir, call.Dir)
	return resultOf(e.Judge(call), e.Config, call.Agent)
}
