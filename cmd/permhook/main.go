// Command permhook is a permission hook for coding agents. It reads a tool call on stdin, judges it by ordered
// rules and policies, and answers by stdout and exit code. Its subcommands set it up and explain its decisions.
package main

import "os"

// version is stamped by the release build.
var version = "devel"

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if len(args) > 0 {
		if c, ok := findCommand(args[0]); ok {
			return report(c.name, c.run(args[1:]))
		}
	}
	warnf("version %s has no such command", version)
	return 2
}
