package main

import (
	"cmp"
	"flag"
	"strings"

	"permhook/internal/config"
	"permhook/internal/setup"
)

func completionCommand() command {
	return command{
		name: "completion", args: "SHELL",
		summary: "Print the completion script for bash, zsh, fish or powershell",
		define: func(*flag.FlagSet) func([]string) error {
			return func(args []string) error {
				switch strings.Join(args, " ") {
				case "bash":
					printBashCompletion(completions())
				case "zsh":
					printZshCompletion(completions())
				case "fish":
					printFishCompletion(completions())
				case "powershell", "pwsh":
					printPowerShellCompletion(completions())
				default:
					return usagef("name one shell: bash, zsh, fish or powershell")
				}
				return nil
			}
		},
	}
}

// A completion is what can follow one command.
type completion struct {
	name, summary string
	flags         []flagCompletion
	operands      choices
}

type flagCompletion struct {
	name, usage string
	// placeholder names the flag's value, and is empty if it takes none.
	placeholder string
	values      choices
}

// choices are what one word can be: any of some plain words, or a file, or a directory.
type choices struct {
	words       string
	files, dirs bool
}

// completions reads the commands' own definitions, so that a new command or flag completes with no more work.
func completions() []completion {
	var all []completion
	for _, c := range commands() {
		flags, _ := c.flagSet()
		each := completion{name: c.name, summary: c.summary, operands: choicesFor(c.args)}
		flags.VisitAll(func(f *flag.Flag) {
			placeholder, usage := flag.UnquoteUsage(f)
			values := cmp.Or(choicesFor(strings.ToUpper(placeholder)), choicesFor(strings.ToUpper(f.Name)))
			each.flags = append(each.flags, flagCompletion{f.Name, usage, placeholder, values})
		})
		each.flags = append(each.flags, flagCompletion{name: "help", usage: "show how to use the command"})
		all = append(all, each)
	}
	return all
}

// choicesFor returns what the names in a usage line stand for. A name in lower case stands for itself.
func choicesFor(usage string) choices {
	var c choices
	for _, name := range strings.FieldsFunc(usage, func(r rune) bool { return strings.ContainsRune(" []|.…", r) }) {
		switch name {
		case "FILE", "PATH", "RESOURCE":
			c.files = true
		case "DIR":
			c.dirs = true
		case "HOST":
			c.words += " " + strings.Join(setup.HostNames(), " ")
		case "SHELL":
			c.words += " bash zsh fish powershell"
		case "LANGUAGE":
			c.words += " bash powershell"
		case "KEY=VALUE":
			c.words += " " + strings.ReplaceAll(strings.Join(config.WhenKeys, "= ")+"=", "env=", "env.")
		case "OUTCOME":
			c.words += " deny ask pass allow"
		case "AGENT":
			c.words += " build plan general explore"
		case "ACTION":
			c.words += " shell read edit external_directory glob grep webfetch websearch subagent skill question execute"
		case strings.ToLower(name):
			c.words += " " + name
		}
	}
	c.words = strings.TrimSpace(c.words)
	return c
}
