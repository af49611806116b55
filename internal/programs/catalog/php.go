package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const phpunitOptions = `--filter= --testsuite= --group= --exclude-group= --order-by= -c,--configuration=:list
	--bootstrap=:list -d=:no-preset --generate-configuration:no-preset --migrate-configuration:no-preset
	--init:no-preset --coverage-text=?:edit --log-junit=:edit --log-teamcity=:edit --log-events-text=:edit
	--log-events-verbose-text=:edit --log-otr=:edit --testdox --testdox-html=:edit --testdox-text=:edit
	--testdox-xml=:edit --list-tests --list-tests-xml=:edit --coverage --coverage-clover=:edit
	--coverage-cobertura=:edit --coverage-crap4j=:edit --coverage-php=:edit --coverage-openclover=:edit
	--coverage-html=:edit:below --coverage-xml=:edit:below --coverage-cache=:edit:below --cache-result
	--cache-result-file=:edit --cache-directory=:edit:below --generate-baseline=:edit --colors=? --no-coverage
	--no-progress --stop-on-failure --stop-on-error --stop-on-defect --display-warnings --display-deprecations --debug
	-v,--verbose --parallel --compact --bail --exclude-testsuite= --exclude-filter=`

// Tests empty the database of whichever environment --env names.
var artisanCommands = []program{
	{
		Names: "test", Options: phpunitOptions + " --env=:no-preset", Operands: "list...", Preset: effects.Dev,
		Traits: trait.AnySwitch, Hook: noInlineCode,
	},
	{Names: "route:list", Options: "--json --method= --name= --path= --except-vendor -v", Preset: effects.Dev},
	{Names: "migrate:status", Options: "--pending", Preset: effects.Dev},
	{Names: "about", Options: "--only= --json", Preset: effects.Dev},
	{Names: "list", Operands: "text", Preset: effects.Dev},
}

const composerQuery = `-a,--all --locked -D,--direct --strict -f,--format= --no-dev -t,--tree
	-r,--recursive -o,--outdated -M,--major-only -m,--minor-only`

var composerCommands = []program{
	{
		Names: "show info", Options: composerQuery + " -i,--installed -p,--platform -N,--name-only -P,--path -l,--latest",
		Operands: "text text", Preset: effects.Dev,
	},
	{Names: "outdated", Options: composerQuery, Operands: "text", Preset: effects.Dev},
	{Names: "depends why", Options: composerQuery, Operands: "text", Preset: effects.Dev},
	{Names: "prohibits why-not", Options: composerQuery, Operands: "text text", Preset: effects.Dev},
	{Names: "licenses", Options: composerQuery, Preset: effects.Dev},
	{Names: "audit", Options: composerQuery, Preset: effects.Dev},
	{Names: "check-platform-reqs", Options: "--lock --no-dev", Preset: effects.Dev},
	{
		Names: "validate", Options: "--strict --no-check-all --no-check-lock --no-check-publish -A,--with-dependencies",
		Operands: "read", Preset: effects.Dev,
	},
	{
		Names: "dump-autoload dumpautoload", Options: "-o,--optimize -a,--classmap-authoritative --no-dev",
		Preset: effects.Dev,
	},
	{
		Names: "run-script run", Options: "--timeout= --dev --no-dev -l,--list", Operands: "text may...", Preset: effects.Dev,
		Traits: trait.NamesTask, Hook: firstTask, HookRisks: risk.DataMigrate,
	},
	{
		Names: "exec", Operands: "text...", Preset: effects.Dev, Traits: trait.NamesTask | trait.Interpreter,
		Hook: launchAny,
	},
	{Names: "config", Options: "-g,--global -l,--list --unset -a,--auth", Operands: "text...", Hook: composerConfig},
}

// composer takes any word that is none of its commands for a script of the project.
func composer(c *command) {
	if len(c.Path) == 1 && len(c.Positional) > 0 {
		c.Offer(effects.Dev)
		firstTask(c)
	}
	versionUnderDev(c)
}

// composerConfig notes the settings that hold what auth.json does.
func composerConfig(c *command) {
	showsOne := len(c.Positional) == 1 && !c.Has("--unset")
	if c.Has("--list") || showsOne && c.Fits("config *-oauth*|*-token*|http-basic*|bearer*") {
		c.Prints = effects.Secret
	}
}

func php(c *command) {
	otherInterpreter(c)
	for i := range c.Code {
		if c.Code[i].Text != nil {
			c.Code[i].Language = effects.PHP
		}
	}
	switch {
	case len(c.Positional) == 0:
	case c.Has("--syntax-check") && c.HasOnly("--syntax-check --no-php-ini"):
		c.Offer(effects.ReadOnly)
		for _, file := range c.Positional {
			c.Apply(file, tag.Read)
		}
	case !c.Has("--syntax-check") && !c.Tags.Has(tag.Script):
		runPHPTool(c)
	}
}

// runPHPTool covers a script that is a tool of the project, as in php artisan test and php vendor/bin/phpunit.
func runPHPTool(c *command) {
	script := strings.TrimPrefix(c.Positional[0].Text, "./")
	tool := renamed(c.Positional, path.Base)
	switch {
	case path.Dir(script) == "vendor/bin", script == "composer.phar":
		c.Start(tool, effects.Launched)
	case script != "artisan": // which is started as any framework's command is
		return
	}
	for _, setting := range c.Values("--define") {
		if !setting.Known() || strings.Contains(setting.Text, "\n") || !strings.HasPrefix(setting.Text, "memory_limit=") {
			return
		}
	}
	if c.HasOnly("--define") {
		c.Offer(effects.Dev)
		c.Launched = tool
	}
}

func artisan(c *command) { applyAbbreviated(c, artisanUsages) }

func symfonyConsole(c *command) {
	applyAbbreviated(c, symfonyUsages)
	if fitsAbbreviated(c, "dbal:run-sql|doctrine:query:sql|doctrine:query:dql") {
		sqlInOperands(c)
	}
}

// applyAbbreviated applies the usages whose command is given in short, which Symfony's console and Artisan accept.
func applyAbbreviated(c *command, usages []usage) {
	for _, u := range usages {
		if fitsAbbreviated(c, u.Pattern) {
			c.ApplyUsage(u)
			return
		}
	}
}

// fitsAbbreviated reports whether the command fits a usage's pattern, whose first word it may abbreviate.
func fitsAbbreviated(c *command, pattern string) bool {
	names, rest, _ := strings.Cut(pattern, " ")
	for _, operand := range c.Operands {
		isMeant := func(name string) bool { return abbreviates(operand.Text, name) }
		if slices.ContainsFunc(strings.Split(names, "|"), isMeant) {
			return c.Fits(operand.Text + " " + rest)
		}
	}
	return false
}

// abbreviates reports whether each part of short starts that part of name, as in mi:f for migrate:fresh.
func abbreviates(short, name string) bool {
	return slices.EqualFunc(strings.Split(name, ":"), strings.Split(strings.ToLower(short), ":"), strings.HasPrefix)
}
