package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/system"
)

// ssh records what the other machine's shell is given, unless no shell is started there.
func ssh(c *command) {
	words := sshCommand(c)
	sshOptions(c)
	if len(words) > 0 || len(c.Positional) > 0 && !c.Has("-N -n -W -O -G") {
		giveToRemoteShell(c, words)
	}
}

// remoteShell covers a program whose operands are a line for a shell elsewhere.
func remoteShell(c *command) { giveToRemoteShell(c, c.Positional) }

// giveToRemoteShell records that a shell elsewhere runs some words as a line. With none, it runs standard input.
func giveToRemoteShell(c *command, words []effects.Word) {
	if len(words) > 0 {
		c.Run(effects.Run{Script: programs.Joined(words), Scope: effects.Remote})
	} else {
		c.Run(effects.Run{Stdin: true, Scope: effects.Remote})
	}
}

func ddevArtisan(c *command) {
	c.Start(programs.Prepend("php", programs.Prepend("artisan", c.Positional)), effects.Remote)
}

// sshCommand reads the options that follow the host's name, and returns the words after them.
func sshCommand(c *command) []effects.Word {
	if len(c.Positional) == 0 {
		return nil
	}
	next := len(c.Args) - len(c.Positional) + 1
	for next < len(c.Args) && programs.IsOption(c.Args[next]) {
		if c.Args[next].Text == "--" {
			return c.Args[next+1:]
		}
		next = c.ReadOption(c.Args, next)
	}
	return c.Args[next:]
}

// sshOptions records the commands that options of ssh run, on this machine and on the other.
func sshOptions(c *command) {
	for _, option := range c.Values("-o") {
		end := strings.IndexAny(option.Text, "= \t")
		if end < 0 {
			continue
		}
		value := effects.Word{Text: strings.TrimLeft(option.Text[end:], "= \t")}
		switch strings.ToLower(option.Text[:end]) {
		case "proxycommand", "localcommand", "knownhostscommand":
			c.RunScript(value)
		case "remotecommand":
			c.Run(effects.Run{Script: &value, Scope: effects.Remote})
		}
	}
}

// remoteCopy covers rsync and scp, where a path with a colon before any slash is on another host.
func remoteCopy(c *command) {
	if c.Name == "scp" {
		sshOptions(c)
	}
	sources, target, into := splitDestination(c)
	if c.Has("--include --include-from --filter") {
		c.Tags &^= tag.Exclude | tag.Prune // an earlier rule may bring back what they leave out
	}
	if len(sources) == 0 && !isRemote(target) {
		c.Apply(target, tag.List)
	}
	result := effects.NamedFile{
		Path: target, Into: into, Tree: c.Tags.Has(tag.Recursive), FollowLinks: c.Tags.Has(tag.Follow),
	}
	for _, source := range sources {
		sendSource(c, source, target)
		if !c.Dry() && !isRemote(target) {
			receiveSource(c, source, result)
		}
	}
	if deletesExtraFiles(c) {
		c.ApplyUsage(usage{Risks: risk.FilesDelete, Does: "deletes the files that the source lacks"})
	}
	for _, batch := range c.Values("--write-batch --only-write-batch") {
		c.Apply(batch.Plus(".sh"), tag.Edit)
	}
	for _, dir := range c.Values("--backup-dir") {
		c.Apply(dir.Within(target.Text), tag.Edit|tag.Below)
	}
}

func deletesExtraFiles(c *command) bool {
	return slices.ContainsFunc(c.Given, func(g given) bool { return strings.HasPrefix(g.Names, "--delete") })
}

// send records what becomes of one source of rsync or scp.
func sendSource(c *command, source, target effects.Word) {
	if isRemote(source) {
		return
	}
	role := c.Adjust(tag.Read)
	if !isRemote(target) {
		role |= tag.Relocate
	}
	c.ApplyOperand(source, role)
	if c.Has("--remove-source-files") && !c.Dry() {
		c.Apply(source, c.Adjust(tag.Edit))
	}
}

// receive records where one source of rsync or scp arrives.
func receiveSource(c *command, source effects.Word, result effects.NamedFile) {
	target := result.Path
	onlyContents := strings.HasSuffix(source.Text, "/")
	intoDirectory := result.Tree || len(c.Positional) > 2 || strings.HasSuffix(target.Text, "/")
	switch {
	case isRemote(source) || c.Has("--relative --files-from"):
		c.Apply(target, tag.Edit)
		c.Apply(target, tag.Edit|tag.Below)
	case c.Name == "rsync" && result.Tree && onlyContents:
		result.Into = effects.AsNamed
		placeAtDestination(c, result, source)
	case c.Name == "rsync" && intoDirectory: // it makes a missing directory, and puts the source in it
		placeAtDestination(c, result, source)
		result.Into = effects.AlwaysInto
		placeAtDestination(c, result, source)
	default:
		placeAtDestination(c, result, source)
	}
	if !deletesExtraFiles(c) {
		return
	}
	if !onlyContents && !c.Has("--relative") {
		target = target.Plus("/" + path.Base(source.Text[strings.LastIndexByte(source.Text, ':')+1:]))
	}
	c.Apply(target, tag.Edit|tag.Tree|tag.Remove)
}

func isRemote(word effects.Word) bool {
	host, _, _ := strings.Cut(word.Text, "/")
	return !system.IsAbs(host) && strings.Index(host, ":") > 0 && !strings.HasPrefix(host, effects.Hole)
}
