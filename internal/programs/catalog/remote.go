package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// ssh records what the other machine's shell is given, unless no shell is started there.
func ssh(c *command) {
	words := c.sshCommand()
	sshOptions(c)
	if len(words) > 0 || len(c.operands) > 0 && !c.has("-N -n -W -O -G") {
		c.giveToRemoteShell(words)
	}
}

// remoteShell covers a program whose operands are a line for a shell elsewhere.
func remoteShell(c *command) { c.giveToRemoteShell(c.operands) }

// giveToRemoteShell records that a shell elsewhere runs some words as a line. With none, it runs standard input.
func (c *command) giveToRemoteShell(words []effects.Word) {
	if len(words) > 0 {
		c.run(effects.Run{Script: joined(words), Scope: effects.Remote})
	} else {
		c.run(effects.Run{Stdin: true, Scope: effects.Remote})
	}
}

func ddevArtisan(c *command) { c.start(prepend("php", prepend("artisan", c.operands)), effects.Remote) }

// sshCommand reads the options that follow the host's name, and returns the words after them.
func (c *command) sshCommand() []effects.Word {
	if len(c.operands) == 0 {
		return nil
	}
	next := len(c.args) - len(c.operands) + 1
	for next < len(c.args) && isOption(c.args[next]) {
		if c.args[next].Text == "--" {
			return c.args[next+1:]
		}
		next = c.readOption(c.args, next)
	}
	return c.args[next:]
}

// sshOptions records the commands that options of ssh run, on this machine and on the other.
func sshOptions(c *command) {
	for _, option := range c.values("-o") {
		end := strings.IndexAny(option.Text, "= \t")
		if end < 0 {
			continue
		}
		value := effects.Word{Text: strings.TrimLeft(option.Text[end:], "= \t")}
		switch strings.ToLower(option.Text[:end]) {
		case "proxycommand", "localcommand", "knownhostscommand":
			c.runScript(value)
		case "remotecommand":
			c.run(effects.Run{Script: &value, Scope: effects.Remote})
		}
	}
}

// remoteCopy covers rsync and scp, where a path with a colon before any slash is on another host.
func remoteCopy(c *command) {
	if c.name == "scp" {
		sshOptions(c)
	}
	sources, target, into := c.destination()
	if c.has("--include --include-from --filter") {
		c.tags &^= tagExclude | tagPrune // an earlier rule may bring back what they leave out
	}
	if len(sources) == 0 && !isRemote(target) {
		c.apply(target, tagList)
	}
	result := effects.NamedFile{Path: target, Into: into, Tree: c.tags.has(tagRecursive), FollowLinks: c.tags.has(tagFollow)}
	for _, source := range sources {
		c.send(source, target)
		if !c.dry() && !isRemote(target) {
			c.receive(source, result)
		}
	}
	if c.deletesExtraFiles() {
		c.applyUsage(usage{risks: risk.FilesDelete, does: "deletes the files that the source lacks"})
	}
	for _, batch := range c.values("--write-batch --only-write-batch") {
		c.apply(batch.Plus(".sh"), tagEdit)
	}
	for _, dir := range c.values("--backup-dir") {
		c.apply(dir.Within(target.Text), tagEdit|tagBelow)
	}
}

func (c *command) deletesExtraFiles() bool {
	return slices.ContainsFunc(c.given, func(g given) bool { return strings.HasPrefix(g.names, "--delete") })
}

// send records what becomes of one source of rsync or scp.
func (c *command) send(source, target effects.Word) {
	if isRemote(source) {
		return
	}
	role := c.adjust(tagRead)
	if !isRemote(target) {
		role |= tagRelocate
	}
	c.applyOperand(source, role)
	if c.has("--remove-source-files") && !c.dry() {
		c.apply(source, c.adjust(tagEdit))
	}
}

// receive records where one source of rsync or scp arrives.
func (c *command) receive(source effects.Word, result effects.NamedFile) {
	target := result.Path
	onlyContents := strings.HasSuffix(source.Text, "/")
	intoDirectory := result.Tree || len(c.operands) > 2 || strings.HasSuffix(target.Text, "/")
	switch {
	case isRemote(source) || c.has("--relative --files-from"):
		c.apply(target, tagEdit)
		c.apply(target, tagEdit|tagBelow)
	case c.name == "rsync" && result.Tree && onlyContents:
		result.Into = effects.AsNamed
		c.place(result, source)
	case c.name == "rsync" && intoDirectory: // it makes a missing directory, and puts the source in it
		c.place(result, source)
		result.Into = effects.AlwaysInto
		c.place(result, source)
	default:
		c.place(result, source)
	}
	if !c.deletesExtraFiles() {
		return
	}
	if !onlyContents && !c.has("--relative") {
		target = target.Plus("/" + path.Base(source.Text[strings.LastIndexByte(source.Text, ':')+1:]))
	}
	c.apply(target, tagEdit|tagTree|tagRemove)
}

func isRemote(word effects.Word) bool {
	host, _, _ := strings.Cut(word.Text, "/")
	return strings.Contains(host, ":") && !strings.HasPrefix(host, effects.Hole) && !strings.HasPrefix(host, ":")
}
