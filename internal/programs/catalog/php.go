package catalog

import (
	"path"
	"strings"

	"permhook/internal/effects"
)

const phpunitOptions = `--filter= --testsuite= --group= --exclude-group= --order-by= -c,--configuration=:list
	--bootstrap=:list -d=:no --generate-configuration:no --migrate-configuration:no --init:no --coverage-text=?:edit
	--log-junit=:edit --log-teamcity=:edit --log-events-text=:edit --log-events-verbose-text=:edit --log-otr=:edit
	--testdox --testdox-html=:edit --testdox-text=:edit --testdox-xml=:edit --list-tests --list-tests-xml=:edit
	--coverage --coverage-clover=:edit --coverage-cobertura=:edit --coverage-crap4j=:edit --coverage-php=:edit
	--coverage-openclover=:edit --coverage-html=:edit:below --coverage-xml=:edit:below --coverage-cache=:edit:below
	--cache-result --cache-result-file=:edit --cache-directory=:edit:below --generate-baseline=:edit`

// Tests empty the database of whichever environment --env names.
var artisanCommands = []program{
	{
		names: "test", options: phpunitOptions + " --env=:no", operands: "list...", preset: effects.Dev, traits: anyOption,
		hook: noInlineCode,
	},
	{names: "route:list", options: "--json --method= --name= --path= --except-vendor -v", preset: effects.Dev},
	{names: "migrate:status", options: "--pending", preset: effects.Dev},
	{names: "about", options: "--only= --json", preset: effects.Dev},
	{names: "list", operands: "text", preset: effects.Dev},
}

const composerQuery = `-a,--all --locked -D,--direct --strict -f,--format= --no-dev -t,--tree
	-r,--recursive -o,--outdated -M,--major-only -m,--minor-only`

var composerCommands = []program{
	{
		names: "show info", options: composerQuery + " -i,--installed -p,--platform -N,--name-only -P,--path -l,--latest",
		operands: "text text", preset: effects.Dev,
	},
	{names: "outdated", options: composerQuery, operands: "text", preset: effects.Dev},
	{names: "depends why", options: composerQuery, operands: "text", preset: effects.Dev},
	{names: "prohibits why-not", options: composerQuery, operands: "text text", preset: effects.Dev},
	{names: "licenses", options: composerQuery, preset: effects.Dev},
	{names: "audit", options: composerQuery, preset: effects.Dev},
	{names: "check-platform-reqs", options: "--lock --no-dev", preset: effects.Dev},
	{
		names: "validate", options: "--strict --no-check-all --no-check-lock --no-check-publish -A,--with-dependencies",
		operands: "read", preset: effects.Dev,
	},
	{names: "dump-autoload dumpautoload", options: "-o,--optimize -a,--classmap-authoritative --no-dev", preset: effects.Dev},
	{
		names: "run-script run", options: "--timeout= --dev --no-dev -l,--list", operands: "text may...", preset: effects.Dev,
		traits: namesTask, hook: firstTask,
	},
	{names: "exec", operands: "text...", preset: effects.Dev, traits: namesTask | interpreter, hook: launchAny},
	{names: "config", options: "-g,--global -l,--list --unset -a,--auth", operands: "text...", hook: composerConfig},
}

// composer takes any word that is none of its commands for a script of the project.
func composer(c *command) {
	if len(c.path) == 1 && len(c.operands) > 0 {
		c.preset = effects.Dev
		firstTask(c)
	}
	versionUnderDev(c)
}

// composerConfig notes the settings that hold what auth.json does.
func composerConfig(c *command) {
	showsOne := len(c.operands) == 1 && !c.has("--unset")
	if c.has("--list") || showsOne && fits(&c.Use, "config *-oauth*|*-token*|http-basic*|bearer*") {
		c.Prints = effects.Secret
	}
}

func php(c *command) {
	otherInterpreter(c)
	switch {
	case len(c.operands) == 0:
	case c.has("--syntax-check") && c.hasOnly("--syntax-check --no-php-ini"):
		c.preset = effects.ReadOnly
		for _, file := range c.operands {
			c.apply(file, tagRead)
		}
	case !c.has("--syntax-check") && !c.tags.has(tagScript):
		c.runPHPTool()
	}
}

// runPHPTool covers a script that is a tool of the project, as in php artisan test and php vendor/bin/phpunit.
func (c *command) runPHPTool() {
	script := strings.TrimPrefix(c.operands[0].Text, "./")
	tool := renamed(c.operands, path.Base)
	switch {
	case path.Dir(script) == "vendor/bin", script == "composer.phar":
		c.start(tool, effects.Launched)
	case script != "artisan": // which is started as any framework's command is
		return
	}
	for _, setting := range c.values("--define") {
		if !setting.Known() || strings.Contains(setting.Text, "\n") || !strings.HasPrefix(setting.Text, "memory_limit=") {
			return
		}
	}
	if c.hasOnly("--define") {
		c.preset, c.launched = effects.Dev, tool
	}
}
