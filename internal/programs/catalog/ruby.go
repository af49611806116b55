package catalog

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// ruby puts a syntax check, and a run of the project's test files, under dev.
func ruby(c *command) {
	perl(c)
	if len(c.Positional) == 0 || !programs.Joined(c.Args).Known() {
		return
	}
	checksSyntax := c.Has("-c") && c.HasOnly("-c -w -W")
	staysInProject := !slices.ContainsFunc(c.Values("-I"), func(dirs effects.Word) bool {
		return slices.ContainsFunc(strings.Split(dirs.Text, ":"), func(dir string) bool { return !filepath.IsLocal(dir) })
	})
	if checksSyntax || c.HasOnly("-I -w -W") && staysInProject && isRubyTest(c.Positional[0].Text) {
		c.Offer(effects.Dev)
	}
}

func isRubyTest(file string) bool {
	return wordlist.HasPrefix(path.Clean(file), "test/ spec/") &&
		wordlist.Matches(path.Base(file), "*_test.rb test_*.rb *_spec.rb")
}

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
