// Package permhook gives a Go program the decision that the permhook command gives a host.
//
// Start with [Load], which reads the config that applies in a directory. [Config.Judge] then decides a call, which
// [Config.Call] makes of an action and [hook.Parse] of a host's payload.
//
// The decision is that of "permhook check": it counts trust and saved approvals, and writes nothing. So it leaves out
// what depends on earlier calls: loops, and approvals for one time.
//
// The exported API stays compatible in every later release. Structs may gain fields, so use keyed literals.
package permhook

import (
	"os"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/rules"
)

// Options says where the config is. The zero value finds it as the hook does.
type Options struct {
	// Getenv reads the environment, which must have HOME, or USERPROFILE on Windows. If it is nil, the process's
	// own is read.
	Getenv func(name string) string
	// Files, if there are any, replace the user's and the project's config, as --config does.
	Files []string
	// Policy, if set, is one more managed file, as with --policy.
	Policy string
}

// A Config is the rules that applied in a directory when they were loaded. It is safe for concurrent use.
type Config struct {
	dir    string
	loaded *engine.Engine
}

// Load reads the config that applies in a directory. A config that is wrong gives no error here: as in the hook, its
// fault is the reason for an ask or a deny of every call.
func Load(dir string, o Options) (*Config, error) {
	dir, err := system.Abs(dir)
	if err != nil {
		return nil, err
	}
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	machine, err := places.Of(o.Getenv)
	if err != nil {
		return nil, err
	}
	options := engine.Options{
		Machine: machine, Store: state.Open(machine), Files: system.InnerAll(o.Files), Policy: system.Inner(o.Policy),
	}
	return &Config{dir: dir, loaded: engine.Load(options, dir, dir)}, nil
}

// Call returns the call that makes an action on some resources in the config's directory:
//
//	config.Call("shell", "git status && rm -rf ~")
//	config.Call("edit", "src/a.go")
func (c *Config) Call(action string, resources ...string) (*hook.Call, error) {
	return c.call("", action, resources)
}

// ShellCall returns the call that runs a command line of some shell in the config's directory:
//
//	config.ShellCall(hook.PowerShell, "Remove-Item -Recurse src")
func (c *Config) ShellCall(shell hook.Shell, line string) (*hook.Call, error) {
	return c.call(shell, rules.Shell, []string{line})
}

func (c *Config) call(shell hook.Shell, action string, resources []string) (*hook.Call, error) {
	machine := c.loaded.Machine
	options := hook.Options{Dir: c.dir, Home: machine.Home, Getenv: machine.Getenv, Shell: shell}
	call, err := hook.ParseAction(action, resources, options)
	call.StartDir = c.dir
	return &call, err
}

// Judge decides a call, by the disk as it is now. For a call that is made elsewhere, it first reads the config that
// applies there.
func (c *Config) Judge(call *hook.Call) hook.Decision {
	e := &engine.Engine{Options: c.loaded.Options, Config: c.loaded.Config}
	if call.StartDir != c.dir || call.Dir != c.dir {
		e = engine.Load(c.loaded.Options, call.StartDir, call.Dir)
	}
	d := e.Judge(call)
	return hook.Decision{Effect: d.Effect, Reason: d.Reason(), Notice: d.Notice()}
}
