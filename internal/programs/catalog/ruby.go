package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

var bundleCommands = []program{
	{
		Names: "exec e ex exe", Operands: "text...", Preset: effects.Dev,
		Traits: trait.InOrder | trait.NamesTask | trait.Interpreter, Hook: launchAny,
	},
	{Names: "check", Options: "--dry-run", Preset: effects.Dev},
	{Names: "list", Options: "--name-only --paths --without-group= --only-group=", Preset: effects.Dev},
	{Names: "show", Options: "--paths", Operands: "text", Preset: effects.Dev},
	{Names: "info", Options: "--path", Operands: "text", Preset: effects.Dev},
	{Names: "platform", Options: "--ruby", Preset: effects.Dev},
	{
		Names: "outdated", Operands: "text...", Preset: effects.Dev,
		Options: "--local --pre --strict --parseable,--porcelain --group= --groups --patch --minor --major --only-explicit",
	},
}

func rake(c *command) {
	onlyTasks(c, "rubocop rspec routes", isRoutine)
	if c.Fits("... release|release[*|release:rubygem_push") { // Bundler gives every gem these tasks
		c.Risks.Add(risk.Publish)
	}
}

const railsTestOptions = "-n,--name= -s,--seed= -v,--verbose -b,--backtrace -f,--fail-fast -d,--defer-output"

var railsCommands = []program{
	{Names: "test t", Options: railsTestOptions, Operands: "list...", Preset: effects.Dev, Hook: railsTest},
	{Names: "test:all", Options: railsTestOptions, Preset: effects.Dev},
	{Names: "test:system", Options: railsTestOptions, Preset: effects.Dev},
	{Names: "routes", Options: "-c,--controller= -g,--grep= -E,--expanded", Preset: effects.Dev},
	{Names: "about", Preset: effects.Dev},
	{Names: "zeitwerk:check", Preset: effects.Dev},
	{Names: "db:migrate:status", Preset: effects.Dev},
}

// railsTest allows no variable among the files. Tests empty the database of whichever environment it names.
func railsTest(c *command) {
	if strings.ContainsAny(programs.Joined(c.Positional).Text, "="+effects.Hole) {
		c.WithdrawPresets()
	}
}
