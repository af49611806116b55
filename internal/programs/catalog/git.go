package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// gitCommand covers what all of git's subcommands share.
func gitCommand(c *command) {
	c.git().GitDir = c.lastValue("--git-dir", "").Text
	gitGlobalSettings(c)
	gitWorkTree(c)
	if len(c.path) == 1 {
		return
	}
	gitMisspelt(c)
	if c.path[1] == &unlistedProgram {
		gitUnlisted(c)
		return
	}
	for _, g := range c.given[c.globals:] {
		if g.unlisted && g.is("--output") { // whatever walks revisions takes the options of a diff
			c.apply(g.value, tagEdit)
		}
	}
	gitHelp(c)
}

// gitMisspelt covers a subcommand in capitals, which a disk that ignores case may find, or after "--". Most versions
// of git refuse both, so it costs nothing to judge them as the command that was meant.
func gitMisspelt(c *command) {
	globals := slices.DeleteFunc(slices.Clone(c.args[:c.subAt]), func(w effects.Word) bool { return w.Text == "--" })
	subcommand := c.args[c.subAt]
	subcommand.Text = strings.ToLower(subcommand.Text)
	meant := slices.Concat(globals, []effects.Word{subcommand}, c.args[c.subAt+1:])
	if !slices.Equal(meant, c.args) {
		c.veto()
		c.start(prepend("git", meant), effects.Launched)
	}
}

// gitUnlisted covers a subcommand that the table lacks: an alias, or a program of its own.
func gitUnlisted(c *command) {
	c.Git.Alias = c.args[c.subAt:]
	if strings.HasPrefix(c.args[c.subAt].Text, "credential-") {
		gitCredential(c)
	}
}

// gitWorkTree covers a working tree that is elsewhere, so that paths may be relative to it.
func gitWorkTree(c *command) {
	for _, tree := range c.values("--work-tree") {
		for _, f := range c.Files {
			if f.Access == effects.Edit {
				f.Path = f.Path.Within(tree.Within(c.dir).Text)
				c.Files = append(c.Files, f)
			}
		}
	}
}

// gitHelp covers the forms that only show a subcommand's usage or its manual.
func gitHelp(c *command) {
	if c.has("--help") {
		c.veto() // it opens a manual, in a program that the settings choose
	}
	if args := c.args[c.subAt+1:]; len(args) == 1 && wordlist.Among(args[0].Text, "-h --help") {
		c.Files = slices.DeleteFunc(c.Files, func(f effects.NamedFile) bool { return f.Access == effects.Edit })
	}
	if gitShowsUsage(c) {
		c.tags |= tagRehearses
	}
	if c.rehearses() || c.asksForHelp() {
		c.Git = &effects.Git{GitDir: c.Git.GitDir, Remotes: c.Git.Remotes}
	}
}

// gitShowsUsage reports whether -h is given where it surely means no more than that.
func gitShowsUsage(c *command) bool {
	at := c.index("-h")
	if at < 0 || c.given[at].clustered || c.is(noHelp) {
		return false
	}
	if at < c.globals {
		return true
	}
	return c.given[at].unlisted && (at == 0 || !c.given[at-1].mayTake(c.given[at].from))
}

// gitHas reports whether a long option is given, and not also its --no- form, which may be abbreviated.
func (c *command) gitHas(name string) bool {
	negated := "--no-" + strings.TrimPrefix(name, "--")
	return c.has(name) && !slices.ContainsFunc(c.given, func(g given) bool {
		return len(g.names) > len("--no-") && strings.HasPrefix(negated, g.names)
	})
}

// gitDryRun covers --dry-run, which git lets --no-dry-run take back.
func gitDryRun(c *command) {
	if c.gitHas("--dry-run") {
		c.tags |= tagRehearses
	}
}

// gitRunsHooks covers a subcommand that the repository's hooks can stop.
func gitRunsHooks(c *command) {
	c.git().RunsHooks = true
	if c.has("--no-verify") {
		c.Risks.AddWorded(risk.GitSkipHooks, risk.Words{
			Does: "skips the checks in the repository's hooks", Instead: "Without `--no-verify` they would run",
		})
	}
}

func gitCommit(c *command) {
	gitRunsHooks(c)
	gitDryRun(c)
}

func gitForeach(c *command) {
	if len(c.operands) > 0 {
		c.run(effects.Run{Script: joined(c.operands), POSIX: true, Dir: effects.Hole})
	}
}

func gitForEachRepo(c *command) {
	if len(c.operands) > 0 {
		c.run(effects.Run{Words: prepend("git", c.operands), Dir: effects.Hole})
	}
}

// gitByOtherName covers a program that stands for git, as hub does, or for a subcommand, as git-lfs does.
func gitByOtherName(c *command) {
	onlyText(c)
	words := c.args
	if subcommand, ok := strings.CutPrefix(c.name, "git-"); ok {
		words = prepend(subcommand, words)
	}
	c.start(prepend("git", words), effects.Launched)
}

// gitCredential covers git credential and its helpers, which print a stored password when they are asked for it.
func gitCredential(c *command) {
	if slices.ContainsFunc(c.operands, func(w effects.Word) bool { return wordlist.Among(w.Text, "fill get") }) {
		c.Prints = effects.Secret
	}
}
