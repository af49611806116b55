package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

func unpublish(c *command) {
	c.Risks.AddWorded(risk.Publish, risk.Words{Does: "takes a published package away from those who use it"})
}

// yarnPublish covers Yarn 1, which has no --dry-run and publishes all the same.
func yarnPublish(c *command) {
	if c.Name != "pnpm" {
		c.IgnoreRehearsal()
	}
}

// npmRun covers npm run, whose built-in script "env" prints the environment.
func npmRun(c *command) {
	c.IgnoreRehearsal() // npm keeps --dry-run to itself, and runs the script all the same
	firstTask(c)
	if slices.Equal(effects.Texts(c.Positional), []string{"env"}) {
		c.Prints = effects.Environment
	}
}

// scriptOrTool covers a package manager that takes a script, or an installed tool, in place of a subcommand.
func scriptOrTool(c *command) {
	switch {
	case len(c.Path) > 1, len(c.Args) == 1 && c.Has("--version --help"):
	case len(c.Positional) == 0:
		c.WithdrawPresets()
	case isScript(c.Positional[0]) && !wordlist.Among(c.Positional[0].Text, toolWords):
		noInlineCode(c)
		mayLaunchTool(c)
	case namesNoTool(c.Positional[0].Text):
		c.WithdrawPresets()
	default:
		if !c.Spilled && !c.Unlisted { // the tool or the script that gets the operands is followed
			c.Files = slices.DeleteFunc(c.Files, func(f effects.NamedFile) bool { return f.Access == effects.MayRead })
		}
		launchInstalled(c)
		namedTaskRisks(c)
	}
}

// namesNoTool reports whether a word is a system program's name that is much likelier a script's or a subcommand's.
func namesNoTool(name string) bool {
	return wordlist.Among(name, `env set export eval source watch script link unlink patch sync time install test type
		read wait kill halt reboot shutdown service`)
}

func mayLaunchTool(c *command) {
	if len(c.Positional) > 0 && !namesNoTool(c.Positional[0].Text) {
		c.Start(c.Positional, effects.Launched)
	}
}

// runScriptOrTool covers "run", which to yarn and bun falls back on an installed tool.
func runScriptOrTool(c *command) {
	if c.Name != "pnpm" && len(c.Positional) > 1 && wordlist.Among(c.Positional[0].Text, toolWords) {
		launchInstalled(c) // the arguments are the tool's
		return
	}
	firstTask(c)
	if c.Name != "pnpm" {
		mayLaunchTool(c)
	}
}

// bunFile covers bun with no subcommand: it takes a file, a script or an installed tool.
func bunFile(c *command) {
	if c.Has("--print") {
		c.Facts |= effects.PrintsResult
	}
	switch {
	case len(c.Path) > 1 || len(c.Positional) == 0 || len(c.Code) > 0:
	case c.Positional[0].Text == "-" || IsScriptName(c.Positional[0].Text):
		c.RunCodeFile(effects.JavaScript, c.Positional[0])
		allowCheckScript(c, c.Positional)
	default:
		c.Offer(effects.Dev)
		scriptOrTool(c)
	}
}

// bunRun covers bun run, which also takes a file.
func bunRun(c *command) {
	if isCheckScript(c.Positional) {
		c.RunCodeFile(effects.JavaScript, c.Positional[0])
	} else {
		runScriptOrTool(c)
	}
}

func denoRun(c *command) {
	runsURL(c)
	switch {
	case len(c.Positional) == 0 || len(c.URLs) > 0:
	case wordlist.HasPrefix(c.Positional[0].Text, "npm: jsr:"):
		c.Start(renamed(c.Positional, npmProgram), effects.Launched)
	default:
		c.RunCodeFile(effects.JavaScript, c.Positional[0])
	}
}

// yarnWorkspace covers yarn workspace NAME COMMAND.
func yarnWorkspace(c *command) {
	if len(c.Positional) < 2 {
		c.WithdrawPresets()
	}
	if len(c.Positional) > 1 {
		c.Launched = programs.Prepend(c.Name, c.Positional[1:])
		c.Start(c.Launched, effects.Launched)
		delegateScripts(c, c.Positional[0].Text)
	}
}

// yarnAgain covers a subcommand whose operands are a command of the same package manager, for each workspace.
func yarnAgain(c *command) {
	if len(c.Positional) > 0 {
		c.Start(programs.Prepend(c.Name, c.Positional), effects.Launched)
		delegateScripts(c)
	}
}
