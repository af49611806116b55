package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A command is one subcommand. Each has a file of its own, and an entry in [commands].
type command struct {
	name    string
	args    string // the operands, as the usage line shows them
	summary string
	// define declares the flags and returns what runs once they are parsed.
	define func(flags *flag.FlagSet) func(args []string) error
	// flagsEnd, if set, is the number of operands after which an argument is a flag only if the command has it.
	flagsEnd int
}

// flagSet returns the command's flags, and what runs once they are parsed.
func (c command) flagSet() (*flag.FlagSet, func(args []string) error) {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags, c.define(flags)
}

// run parses args, in which flags may follow operands, and runs the command.
func (c command) run(args []string) error {
	flags, action := c.flagSet()
	var operands []string
	for len(args) > 0 {
		name, _, _ := strings.Cut(strings.TrimPrefix(args[0], "--"), "=")
		if c.flagsEnd > 0 && len(operands) >= c.flagsEnd && (!strings.HasPrefix(args[0], "--") || flags.Lookup(name) == nil) {
			operands, args = append(operands, args[0]), args[1:]
			continue
		}
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			printCommandHelp(c, flags)
			return nil
		} else if err != nil {
			return usageError{err}
		}
		rest := flags.Args()
		if parsed := len(args) - len(rest); len(rest) == 0 || parsed > 0 && args[parsed-1] == "--" {
			operands = append(operands, rest...)
			break
		}
		operands, args = append(operands, rest[0]), rest[1:]
	}
	if c.args == "" && len(operands) > 0 {
		return usagef("unexpected argument %q", operands[0])
	}
	return action(operands)
}

func findCommand(name string) (command, bool) {
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return c.name == name }); i >= 0 {
		return all[i], true
	}
	return command{}, false
}

func printCommandHelp(c command, flags *flag.FlagSet) {
	printf("Usage: %s\n\n%s.\n", strings.TrimSpace("permhook "+c.name+" [flags] "+c.args), c.summary)
	printFlags(flags)
}

func printFlags(flags *flag.FlagSet) {
	heading := "\nFlags:\n"
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		printf("%s  %-22s %s\n", heading, fmt.Sprintf("--%s %s", f.Name, value), usage)
		heading = ""
	})
}

// A listFlag collects every use of a repeatable flag.
type listFlag []string

func (l *listFlag) String() string { return strings.Join(*l, ",") }

func (l *listFlag) Set(value string) error {
	*l = append(*l, value)
	return nil
}
