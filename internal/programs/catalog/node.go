package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

func unpublish(c *command) {
	c.Risks.AddWorded(risk.Publish, risk.Words{Does: "takes a published package away from those who use it"})
}

// yarnPublish covers Yarn 1, which has no --dry-run and publishes all the same.
func yarnPublish(c *command) {
	if c.name != "pnpm" {
		c.ignoreRehearsal()
	}
}

// npmRun covers npm run, whose built-in script "env" prints the environment.
func npmRun(c *command) {
	c.ignoreRehearsal() // npm keeps --dry-run to itself, and runs the script all the same
	firstTask(c)
	if slices.Equal(texts(c.operands), []string{"env"}) {
		c.Prints = effects.Environment
	}
}

// scriptOrTool covers a package manager that takes a script, or an installed tool, in place of a subcommand.
func scriptOrTool(c *command) {
	switch {
	case len(c.path) > 1, len(c.args) == 1 && c.has("--version --help"):
	case len(c.operands) == 0:
		c.veto()
	case isScript(c.operands[0]) && !wordlist.Among(c.operands[0].Text, toolWords):
		noInlineCode(c)
		c.mayLaunchTool()
	case namesNoTool(c.operands[0].Text):
		c.veto()
	default:
		launchInstalled(c)
		c.namedTaskRisks()
	}
}

// namesNoTool reports whether a word is a system program's name that is much likelier a script's or a subcommand's.
func namesNoTool(name string) bool {
	return wordlist.Among(name, `env set export eval source watch script link unlink patch sync time install test type
		read wait kill halt reboot shutdown service`)
}

func (c *command) mayLaunchTool() {
	if len(c.operands) > 0 && !namesNoTool(c.operands[0].Text) {
		c.start(c.operands, effects.Launched)
	}
}

// runScriptOrTool covers "run", which to yarn and bun falls back on an installed tool.
func runScriptOrTool(c *command) {
	if c.name != "pnpm" && len(c.operands) > 1 && wordlist.Among(c.operands[0].Text, toolWords) {
		launchInstalled(c) // the arguments are the tool's
		return
	}
	firstTask(c)
	if c.name != "pnpm" {
		c.mayLaunchTool()
	}
}

// bunFile covers bun with no subcommand: it takes a file, a script or an installed tool.
func bunFile(c *command) {
	switch {
	case len(c.path) > 1 || len(c.operands) == 0 || len(c.Code) > 0:
	case c.operands[0].Text == "-" || IsScriptName(c.operands[0].Text):
		c.runCodeFile(effects.JavaScript, c.operands[0])
		c.allowCheckScript(c.operands)
	default:
		c.preset = effects.Dev
		scriptOrTool(c)
	}
}

// bunRun covers bun run, which also takes a file.
func bunRun(c *command) {
	if isCheckScript(c.operands) {
		c.runCodeFile(effects.JavaScript, c.operands[0])
	} else {
		runScriptOrTool(c)
	}
}

func denoRun(c *command) {
	runsURL(c)
	switch {
	case len(c.operands) == 0 || len(c.URLs) > 0:
	case wordlist.HasPrefix(c.operands[0].Text, "npm: jsr:"):
		c.start(renamed(c.operands, npmProgram), effects.Launched)
	default:
		c.runCodeFile(effects.JavaScript, c.operands[0])
	}
}

// yarnWorkspace covers yarn workspace NAME COMMAND.
func yarnWorkspace(c *command) {
	if len(c.operands) < 2 {
		c.veto()
	}
	if len(c.operands) > 1 {
		c.launched = prepend(c.name, c.operands[1:])
		c.start(c.launched, effects.Launched)
	}
}

// yarnAgain covers a subcommand whose operands are a command of the same package manager, for each workspace.
func yarnAgain(c *command) {
	if len(c.operands) > 0 {
		c.start(prepend(c.name, c.operands), effects.Launched)
	}
}
