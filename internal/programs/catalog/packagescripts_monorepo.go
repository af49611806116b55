package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// This file reads the tools that run a script in many workspaces at once.

// readMonorepoRunner covers turbo run and lerna run, which run scripts in every workspace that has them.
func (call *ScriptCall) readMonorepoRunner(args []effects.Word) {
	tasks, passedOn := call.operandsAmong(args)
	if len(tasks) == 0 || onlyPlans(args) {
		return
	}
	call.inEveryWorkspace()
	if tasks[0].Text == "run" {
		tasks = tasks[1:]
	}
	for _, task := range tasks {
		call.add(task.Text, passedOn)
	}
}

func onlyPlans(args []effects.Word) bool {
	return slices.ContainsFunc(args, func(word effects.Word) bool { return wordlist.HasPrefix(word.Text, "--dry --graph") })
}

// readNx covers nx, to which each script of a package is a target.
func (call *ScriptCall) readNx(args []effects.Word) {
	const ownCommands = "add connect daemon exec format g generate graph init list migrate release repair report " +
		"reset show sync watch"
	if len(args) == 0 || onlyPlans(args) || wordlist.Among(args[0].Text, ownCommands) {
		return
	}
	operand := ""
	if len(args) > 1 && !programs.IsOption(args[1]) {
		operand = args[1].Text
	}
	switch command := args[0].Text; command {
	case "run-many", "affected":
		call.readNxLists(args)
	case "run":
		project, target, _ := strings.Cut(operand, ":")
		call.addNxTarget(project, target)
	default:
		call.addNxTarget(operand, command)
	}
}

// addNxTarget adds a target of a project, or of the nearest package if none is named. In build:prod, all may be the
// script's name, or prod may be a configuration.
func (call *ScriptCall) addNxTarget(project, target string) {
	if project != "" {
		call.Workspaces = []string{project}
	}
	call.add(target, nil)
	if name, _, hasConfiguration := strings.Cut(target, ":"); hasConfiguration {
		call.add(name, nil)
	}
}

// readNxLists covers the form: run-many -t lint test -p web,api.
func (call *ScriptCall) readNxLists(args []effects.Word) {
	projects := listedAfter("-p --projects", args)
	isByTag := slices.ContainsFunc(projects, func(project string) bool { return strings.Contains(project, ":") })
	if !isByTag {
		call.Workspaces = projects
	}
	call.inEveryWorkspace()
	for _, project := range listedAfter("--exclude", args) {
		call.Workspaces = append(call.Workspaces, "!"+project)
	}
	for _, target := range listedAfter("-t --target --targets", args) {
		call.add(target, nil)
	}
}

// listedAfter returns the values of an option that takes all words up to the next option, each split at its commas.
func listedAfter(names string, args []effects.Word) (values []string) {
	inList := false
	for _, word := range args {
		text := word.Text
		if programs.IsOption(word) {
			var name string
			name, text, _ = strings.Cut(text, "=")
			inList = wordlist.Among(name, names)
		}
		if inList && text != "" {
			values = append(values, strings.Split(text, ",")...)
		}
	}
	return values
}
