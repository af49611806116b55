package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// This file covers the tools that run a script in many workspaces at once.

// turboScripts records the scripts of turbo run. A task may name its package, as in web#test. "//" is the root.
func turboScripts(c *command) {
	if c.Has("--dry-run") || showsGraph(c) {
		return
	}
	tasks, passedOn := splitAtDashes(c)
	if len(tasks) > 0 && tasks[0].Text == "run" {
		tasks = tasks[1:]
	}
	chosen := inWorkspaces(scriptCall(c, "npm", c.Given))
	chosen.Runner = effects.Turbo
	for _, task := range tasks {
		call := chosen
		workspace, name, found := strings.Cut(task.Text, "#")
		switch {
		case !found:
			name = task.Text
		case workspace == "//":
			call.Workspaces, call.AtRoot = nil, true
		default:
			call.Workspaces = []string{workspace}
		}
		runScripts(c, call, scriptsNamed(passedOn, name)...)
	}
}

// showsGraph reports whether a command only draws the tasks that it would run.
func showsGraph(c *command) bool {
	i := c.Index("--graph")
	return i >= 0 && isOn(c, c.Given[i])
}

// lernaRun covers lerna run, which runs a script in every workspace that has it.
func lernaRun(c *command) {
	if len(c.Positional) > 0 {
		names := scriptsNamed(c.Positional[1:], strings.Split(c.Positional[0].Text, ",")...)
		runScripts(c, inWorkspaces(scriptCall(c, "npm", c.Given)), names...)
	}
}

// nxScripts records the scripts of nx, to which each script of a package is a target.
func nxScripts(c *command) {
	const ownCommands = "add connect daemon exec format graph init list migrate repair report reset sync watch"
	if showsGraph(c) {
		return
	}
	operands, passedOn := splitAtDashes(c)
	words := append(effects.Texts(operands), "", "")
	switch name := c.Entry().Name(); {
	case name == "run-many", name == "affected":
		runNxLists(c, nxList(c, "--target"), passedOn)
	case name == "run":
		runNxPair(c, words[0], passedOn)
	case len(c.Path) > 1, wordlist.Among(words[0], ownCommands):
	case strings.HasPrefix(words[0], "affected:"):
		runNxLists(c, []string{strings.TrimPrefix(words[0], "affected:")}, passedOn)
	default:
		runNxTarget(c, words[1], words[0], passedOn)
		if strings.Contains(words[0], ":") {
			runNxPair(c, words[0], passedOn)
		}
	}
}

// runNxPair covers PROJECT:TARGET. A word with no colon is the project if an option names the target.
func runNxPair(c *command, pair string, args []effects.Word) {
	project, target, found := strings.Cut(pair, ":")
	if !found && !c.Has("--target") {
		project, target = "", pair
	}
	runNxTarget(c, project, target, args)
}

// runNxTarget records a target of a project, or of the nearest package if none is named. Options may name more of
// each.
func runNxTarget(c *command, project, target string, args []effects.Word) {
	call := effects.ScriptCall{Manager: "npm", Runner: effects.Nx, Workspaces: nxList(c, "--projects --project")}
	if project != "" {
		call.Workspaces = append(call.Workspaces, project)
	}
	names := nxList(c, "--target")
	if target != "" {
		names = append(names, target)
	}
	if name, _, found := strings.Cut(target, ":"); found { // in build:prod, prod may be a configuration
		names = append(names, name)
	}
	runScripts(c, call, scriptsNamed(args, names...)...)
}

// runNxLists covers the form: run-many -t lint test -p web,api.
func runNxLists(c *command, targets []string, args []effects.Word) {
	call := effects.ScriptCall{Manager: "npm", Runner: effects.Nx}
	projects := nxList(c, "--projects")
	isByTag := slices.ContainsFunc(projects, func(project string) bool { return strings.Contains(project, ":") })
	if !isByTag {
		call.Workspaces = projects
	}
	call = inWorkspaces(call)
	for _, project := range nxList(c, "--exclude") {
		call.Workspaces = append(call.Workspaces, "!"+project)
	}
	runScripts(c, call, scriptsNamed(args, targets...)...)
}

// nxList returns the values of an option that also takes the operands up to the next option, split at their commas.
func nxList(c *command, names string) (values []string) {
	operands, _ := splitAtDashes(c)
	for i, g := range c.Given {
		if !g.Valued || !g.Is(names) {
			continue
		}
		end := len(operands)
		if i+1 < len(c.Given) {
			end = c.Given[i+1].After
		}
		for _, word := range programs.Prepend(g.Value.Text, operands[g.After:end]) {
			values = append(values, strings.Split(word.Text, ",")...)
		}
	}
	return values
}
