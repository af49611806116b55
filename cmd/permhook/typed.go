package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/engine"
	"permhook/internal/system"
	"permhook/rules"
)

// A typedCall is a call as a person gives it, to check or in a config's tests.
type typedCall struct {
	action    string
	resources []string
	agent     string
	// shell is the language of a command line, as [hook.ParseShell] takes it, or empty.
	shell string
	// arguments is a JSON object, or empty.
	arguments string
	assumed   assumptions
}

// build returns the call that a host would make in a directory. The resources of shell are the words of one line.
func (t typedCall) build(o engine.Options, dir string) (hook.Call, error) {
	if shell, _ := hook.ParseShell(t.action); shell == hook.PowerShell { // as "bash" stands for "shell"
		t.action, t.shell = rules.Shell, string(shell)
	}
	if rules.Action(t.action) == rules.Shell && len(t.resources) > 0 {
		t.resources = []string{strings.Join(t.resources, " ")}
	}
	if t.arguments != "" && (!gjson.Valid(t.arguments) || !gjson.Parse(t.arguments).IsObject()) {
		return hook.Call{}, errors.New("the arguments are not a JSON object")
	}
	options, err := t.hookOptions(o, dir)
	if err != nil {
		return hook.Call{}, err
	}
	call, err := hook.ParseAction(t.action, t.resources, options)
	call.Agent, call.Arguments = cmp.Or(rules.Agent(t.agent), call.Agent), cmp.Or(t.arguments, call.Arguments)
	t.assumed.applyToCall(&call)
	return call, err
}

func (t typedCall) hookOptions(o engine.Options, dir string) (options hook.Options, err error) {
	options = hook.Options{Dir: dir, Home: o.Machine.Home, Getenv: o.Machine.Getenv}
	if name := t.assumed[config.WhenHost]; name != "" {
		if options.Host, err = hook.ParseHost(name); err != nil {
			return options, err
		}
	}
	switch {
	case t.shell == "":
		options.Shell = options.Host.Shell()
	case rules.Action(t.action) != rules.Shell:
		err = errors.New(`only the action "shell" takes a shell`)
	default:
		options.Shell, err = hook.ParseShell(t.shell)
	}
	return options, err
}

// assumptions holds a value for some keys of "when", in place of the one that the machine would give. The key of a
// variable is as in "env.CI".
type assumptions map[string]string

// Set reads KEY=VALUE, for a flag.
func (a assumptions) Set(text string) error {
	key, value, found := strings.Cut(text, "=")
	name, variable, _ := strings.Cut(key, ".")
	isKey := config.Nearest(name, config.WhenKeys) == name && (name == config.WhenEnv) == (variable != "")
	if !found || !isKey || name == "" {
		return fmt.Errorf("write KEY=VALUE, with one of the keys %s, as in env.CI=1", strings.Join(config.WhenKeys, ", "))
	}
	a[key] = value
	return nil
}

func (assumptions) String() string { return "" }

func (a assumptions) applyToCall(call *hook.Call) {
	call.Mode = cmp.Or(a[config.WhenMode], call.Mode)
	if dir := system.Inner(a[config.WhenDir]); dir != "" {
		call.Dir = path.Clean(disk.Absolute(call.Dir, dir))
	}
}

func (a assumptions) applyTo(o engine.Options) engine.Options {
	o.Branch, o.Kube = a[config.WhenBranch], a[config.WhenKube]
	getenv := o.Machine.Getenv
	o.Machine.Getenv = func(name string) string {
		if value, assumed := a[config.WhenEnv+"."+name]; assumed {
			return value
		}
		return getenv(name)
	}
	return o
}
