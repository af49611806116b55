package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/rules"
)

const exitDeny = 2

func checkCommand() command {
	return command{
		name: "check", args: "[ACTION [RESOURCE...]]", summary: "Show how a call would be decided, and by which rules",
		define: func(flags *flag.FlagSet) func([]string) error {
			var c checker
			c.define(flags)
			flags.StringVar(&c.agent, "agent", "", "judge the call as made by the agent `NAME`")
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
	agent, dir string
	json       bool
}

func (c *checker) run(args []string) error {
	dir, err := filepath.Abs(c.dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return usagef("--cwd: %s is not a directory", dir)
	}
	o, err := c.options()
	if err != nil {
		return err
	}
	var call hook.Call
	var result checkResult
	switch {
	case len(args) > 0:
		if call, err = c.typedCall(args, dir); err != nil {
			return usageError{err}
		}
	case isTerminal(os.Stdin):
		return usagef("name an action and a resource, or pipe in a payload")
	default:
		call, err = c.readCall(dir)
	}
	if c.agent != "" {
		call.Agent = rules.Agent(c.agent)
	}
	if err != nil {
		result = checkResult{Reason: "permhook: " + err.Error(), Checks: []shownCheck{}, Files: []shownFile{}}
	} else {
		result = examine(o, &call)
	}
	if c.json {
		return result.finish(printJSON(result))
	}
	result.print()
	return result.finish(nil)
}

// typedCall makes a call of an action and its resources. The resources of shell are the words of one line.
func (c *checker) typedCall(args []string, dir string) (hook.Call, error) {
	action, resources := rules.Action(args[0]), args[1:]
	switch {
	case len(resources) == 0 && (action == "shell" || action == "read" || action == "edit" || action == "webfetch"):
		return hook.Call{}, fmt.Errorf("%s needs a resource", action)
	case len(resources) == 0:
		resources = []string{"*"}
	case action == "shell":
		resources = []string{strings.Join(resources, " ")}
	}
	payload, err := json.Marshal(struct {
		Action   string   `json:"action"`
		Resource []string `json:"resource"`
	}{action, resources})
	if err != nil {
		return hook.Call{}, err
	}
	call, err := new(callFlags).parseCall(payload, dir)
	if err == nil && c.host != "" {
		call.Host, err = hook.ParseHost(c.host)
	}
	return call, err
}

// examine judges a call, and writes no state.
func examine(o engine.Options, call *hook.Call) checkResult {
	e := engine.Load(o, call.StartDir, call.Dir)
	return resultOf(e.Judge(call), e.Config, call.Agent)
}
