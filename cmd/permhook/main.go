// The process is too short-lived to gain from a goroutine that watches its CPU limit.
//go:debug updatemaxprocs=0

// Command permhook is a permission hook for coding agents. It reads a tool call on stdin, judges it by ordered
// rules and policies, and answers by stdout and exit code. Its subcommands set it up and explain its decisions.
package main

import (
	"flag"
	"os"
	"os/signal"
	"strings"
	"syscall"
)

// version is stamped by the release build.
var version = "devel"

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if code, ok := hostShell(args); ok {
		return code
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return runHook(args)
	}
	name, args := args[0], args[1:]
	if name == "help" && len(args) == 0 {
		return runHook([]string{"--help"})
	} else if name == "help" {
		name, args = args[0], []string{"--help"}
	}
	if c, ok := findCommand(name); ok {
		return report(c.name, c.run(args))
	}
	// This may be a mistyped hook entry, and only this exit code keeps a host from running the call.
	signal.Ignore(syscall.SIGPIPE)
	warnf("unknown command %q", name)
	warnf("hint: run `permhook --help`")
	return exitDeny
}

func printHelp(flags *flag.FlagSet) {
	printf(`permhook decides the tool calls of coding agents by one list of rules.

Usage:
  permhook [flags] < PAYLOAD   run as the hook: answer one call
  permhook COMMAND [flags]     see permhook COMMAND --help

Commands:
`)
	for _, c := range commands() {
		printf("  %-11s %s\n", c.name, c.summary)
	}
	printFlags(flags)
}
