package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

var bundleCommands = []program{
	{
		names: "exec e ex exe", operands: "text...", preset: effects.Dev, traits: inOrder | namesTask | interpreter,
		hook: launchAny,
	},
	{names: "check", options: "--dry-run", preset: effects.Dev},
	{names: "list", options: "--name-only --paths --without-group= --only-group=", preset: effects.Dev},
	{names: "show", options: "--paths", operands: "text", preset: effects.Dev},
	{names: "info", options: "--path", operands: "text", preset: effects.Dev},
	{names: "platform", options: "--ruby", preset: effects.Dev},
	{
		names: "outdated", operands: "text...", preset: effects.Dev,
		options: "--local --pre --strict --parseable,--porcelain --group= --groups --patch --minor --major --only-explicit",
	},
}

func rake(c *command) {
	onlyTasks(c, "rubocop rspec routes", isRoutine)
	frameworkTasks(c)
	if fits(&c.Use, "... release|release[*|release:rubygem_push") { // Bundler gives every gem these tasks
		c.Risks.Add(risk.Publish)
	}
}

const railsTestOptions = "-n,--name= -s,--seed= -v,--verbose -b,--backtrace -f,--fail-fast -d,--defer-output"

var railsCommands = []program{
	{names: "test t", options: railsTestOptions, operands: "list...", preset: effects.Dev, hook: railsTest},
	{names: "test:all", options: railsTestOptions, preset: effects.Dev},
	{names: "test:system", options: railsTestOptions, preset: effects.Dev},
	{names: "routes", options: "-c,--controller= -g,--grep= -E,--expanded", preset: effects.Dev},
	{names: "about", preset: effects.Dev},
	{names: "zeitwerk:check", preset: effects.Dev},
	{names: "db:migrate:status", preset: effects.Dev},
}

// railsTest allows no variable among the files. Tests empty the database of whichever environment it names.
func railsTest(c *command) {
	if strings.ContainsAny(joined(c.operands).Text, "="+effects.Hole) {
		c.veto()
	}
}
