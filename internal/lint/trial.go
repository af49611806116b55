package lint

import (
	"strings"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/pattern"
	"permhook/internal/places"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/rules"
)

// Lint keeps no copy of what the engine knows of programs and presets. It asks the engine to judge an example, in a
// project that does not exist, so that the answer does not depend on whose machine it is.
const (
	trialHome    = "/nonexistent/home"
	trialProject = trialHome + "/project"
)

// try judges one request by a list of rules alone, and returns the checks.
func try(list []rules.Rule, request hook.Request) []engine.Check {
	e := engine.Engine{
		Options: engine.Options{Machine: places.Machine{Home: trialHome, Getenv: func(string) string { return "" }}},
		Config: &config.Config{
			Root: trialProject, Home: trialHome, Settings: config.Settings{Fallback: rules.Pass},
			Files: []*config.File{{Layer: config.User, Trusted: true, Rules: list}},
		},
	}
	call := hook.Call{Agent: "build", StartDir: trialProject, Dir: trialProject, Requests: []hook.Request{request}}
	return e.WithoutApprovals().Judge(&call).Checks
}

// commandRequest returns the request to run an example of a rule's command: in PowerShell if it names a cmdlet.
func commandRequest(line string) hook.Request {
	request := hook.Request{Action: rules.Shell, Resource: line}
	if name, _, _ := strings.Cut(line, " "); strings.Contains(name, "-") && catalog.CmdletName(name, false) != "" {
		request.Shell = hook.PowerShell
	}
	return request
}

// tryCommand returns the first command of a line as the engine sees it, or nil if there is none.
func tryCommand(line string) *effects.Command {
	checks := try(nil, commandRequest(line))
	if len(checks) == 0 {
		return nil
	}
	return checks[0].Command
}

// risksOf returns the risks that a rule names, or that examples of its commands have.
func risksOf(r *rules.Rule) risk.Set {
	found := risk.NamedByAny(r.Risks())
	if found != 0 || r.Action != rules.Shell {
		return found
	}
	for _, line := range exampleCommands(pattern.Of(r)) {
		if command := tryCommand(line); command != nil {
			found |= command.Risks.Set
		}
	}
	return found
}

// examplesOf returns some requests that a rule's pattern matches, if it is one for commands or for files.
func examplesOf(r *rules.Rule) []hook.Request {
	var requests []hook.Request
	switch p := pattern.Of(r); {
	case p.Bare() || r.Risks() != nil:
	case r.Action == rules.Shell:
		for _, line := range exampleCommands(p) {
			requests = append(requests, commandRequest(line))
		}
	case r.Action == rules.Read || r.Action == rules.Edit:
		for _, name := range examplePaths(p, trialProject, trialHome) {
			requests = append(requests, hook.Request{Action: r.Action, Resource: name})
		}
	}
	return requests
}
