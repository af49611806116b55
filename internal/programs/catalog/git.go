package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// gitCommand covers what all of git's subcommands share.
func gitCommand(c *command) {
	gitOf(c).GitDir = c.LastValue("--git-dir", "").Text
	c.Git.WorkTree = c.LastValue("--work-tree", "").Text
	gitGlobalSettings(c)
	gitWorkTree(c)
	if len(c.Path) == 1 {
		return
	}
	gitMisspelt(c)
	if c.Path[1].IsUnlisted() {
		gitUnlisted(c)
		return
	}
	for _, g := range c.Given[c.Globals:] {
		if g.Unlisted && g.Is("--output") { // whatever walks revisions takes the options of a diff
			c.Apply(g.Value, tag.Edit)
		}
	}
	gitMovesContent(c)
	gitHelp(c)
}

// gitMisspelt covers a subcommand in capitals, which a disk that ignores case may find, or after "--". Most versions
// of git refuse both, so it costs nothing to judge them as the command that was meant.
func gitMisspelt(c *command) {
	globals := slices.DeleteFunc(slices.Clone(c.Args[:c.SubAt]), func(w effects.Word) bool { return w.Text == "--" })
	subcommand := c.Args[c.SubAt]
	subcommand.Text = strings.ToLower(subcommand.Text)
	meant := slices.Concat(globals, []effects.Word{subcommand}, c.Args[c.SubAt+1:])
	if !slices.Equal(meant, c.Args) {
		c.WithdrawPresets()
		c.Start(programs.Prepend("git", meant), effects.Launched)
	}
}

// gitUnlisted covers a subcommand that the table lacks: an alias, or a program of its own.
func gitUnlisted(c *command) {
	c.Git.Alias = c.Args[c.SubAt:]
	if strings.HasPrefix(c.Args[c.SubAt].Text, "credential-") {
		gitCredential(c)
	}
}

// gitWorkTree covers a working tree that is elsewhere, so that paths may be relative to it.
func gitWorkTree(c *command) {
	for _, tree := range c.Values("--work-tree") {
		for _, f := range c.Files {
			if f.Access == effects.Edit {
				f.Path = f.Path.Within(tree.Within(c.Dir).Text)
				c.Files = append(c.Files, f)
			}
		}
	}
}

// gitHelp covers the forms that only show a subcommand's usage or its manual.
func gitHelp(c *command) {
	if c.Has("--help") {
		c.WithdrawPresets() // it opens a manual, in a program that the settings choose
	}
	if args := c.Args[c.SubAt+1:]; len(args) == 1 && wordlist.Among(args[0].Text, "-h --help") {
		c.Files = slices.DeleteFunc(c.Files, func(f effects.NamedFile) bool { return f.Access == effects.Edit })
	}
	if gitShowsUsage(c) {
		c.Tags |= tag.Rehearses
	}
	if c.Rehearses() || c.AsksForHelp() {
		c.Git = &effects.Git{GitDir: c.Git.GitDir, Remotes: c.Git.Remotes}
	}
}

// gitShowsUsage reports whether -h is given where it surely means no more than that.
func gitShowsUsage(c *command) bool {
	at := c.Index("-h")
	if at < 0 || c.Given[at].Clustered || c.HasTrait(trait.NoHelp) {
		return false
	}
	if at < c.Globals {
		return true
	}
	return c.Given[at].Unlisted && (at == 0 || !c.Given[at-1].MayTake(c.Given[at].From))
}

// gitHas reports whether a long option is given, and not also its --no- form, which may be abbreviated.
func gitHas(c *command, name string) bool {
	negated := "--no-" + strings.TrimPrefix(name, "--")
	return c.Has(name) && !slices.ContainsFunc(c.Given, func(g given) bool {
		return len(g.Names) > len("--no-") && strings.HasPrefix(negated, g.Names)
	})
}

// gitDryRun covers --dry-run, which git lets --no-dry-run take back.
func gitDryRun(c *command) {
	if gitHas(c, "--dry-run") {
		c.Tags |= tag.Rehearses
	}
}

// gitRunsHooks covers a subcommand that the repository's hooks can stop.
func gitRunsHooks(c *command) {
	gitOf(c).RunsHooks = true
	if c.Has("--no-verify") {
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
	if len(c.Positional) > 0 {
		c.Run(effects.Run{Script: programs.Joined(c.Positional), Dialect: effects.Dash, Dir: effects.Hole})
	}
}

func gitForEachRepo(c *command) {
	if len(c.Positional) > 0 {
		c.Run(effects.Run{Words: programs.Prepend("git", c.Positional), Dir: effects.Hole})
	}
}

// gitByOtherName covers a program that stands for git, as hub does, or for a subcommand, as git-lfs does.
func gitByOtherName(c *command) {
	c.ParseAsText()
	words := c.Args
	if subcommand, ok := strings.CutPrefix(c.Name, "git-"); ok {
		words = programs.Prepend(subcommand, words)
	}
	c.Start(programs.Prepend("git", words), effects.Launched)
}

// gitCredential covers git credential and its helpers, which print a stored password when they are asked for it.
func gitCredential(c *command) {
	if slices.ContainsFunc(c.Positional, func(w effects.Word) bool { return wordlist.Among(w.Text, "fill get") }) {
		c.Prints = effects.Secret
	}
}
