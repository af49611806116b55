package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// ecosystemPrograms build and test Ruby, PHP, JVM, .NET and LaTeX projects. Nearly all load the project's code, even to
// list its packages, so they are under dev.
var ecosystemPrograms = []program{
	{
		Names: "bundle bundler", Options: "-v,--version", Hook: versionUnderDev, More: &more{Login: &gemLogin},
		Subs: bundleCommands,
	},
	{
		Names: "rake",
		Options: `-T,--tasks -D,--describe -P,--prereqs -A,--all -s,--silent -q,--quiet -v,--verbose -t,--trace
			--backtrace -m,--multitask -n,--dry-run:rehearses:no-preset -f,--rakefile=:read:no-preset
			-e,--execute=:ruby:no-preset -p,--execute-print=:ruby:no-preset -E,--execute-continue=:ruby:no-preset`,
		Operands: "text...", Preset: effects.Dev, Traits: trait.RunsTasks | trait.WholeNames | trait.NamesTask,
		Usages: frameworkUsages, Hook: rake, HookRisks: risk.DataMigrate | risk.Publish,
		More: &more{TestStage: "RAILS_ENV"},
	},
	{
		Names: "rspec",
		Options: `-o,--out=:edit --deprecation-out=:edit -O,--options=:read:no-preset -e,--example=
			-E,--example-matches= -f,--format= -t,--tag= -P,--pattern= --exclude-pattern= --order= --seed= -I=:list
			-r,--require=:list --init:no-preset --fail-fast=? --only-failures -n,--next-failure -b,--backtrace
			-p,--profile --dry-run --color --no-color --no-profile -w,--warnings`,
		Operands: "list...", Preset: effects.Dev, Traits: trait.AnySwitch, Hook: noInlineCode,
	},
	{
		Names: "rubocop", Operands: formatted, Preset: effects.Dev, Traits: trait.HereIfBare, Hook: rubyFormatter,
		Options: `-a,--autocorrect,--auto-correct:inplace -A,--autocorrect-all,--auto-correct-all:inplace
			-x,--fix-layout:inplace -l,--lint --safe --only= --except= -f,--format= -o,--out=:edit -c,--config=:list
			-P,--parallel --no-parallel -F,--fail-fast --fail-level= --force-exclusion -D,--display-cop-names
			-E,--extra-details -S,--display-style-guide -C,--cache= -L,--list-target-files --color --no-color`,
	},

	{
		Names: "php", Operands: "may...", Traits: trait.HasVersionedNames | trait.InOrder | trait.Interpreter, Hook: php,
		Options: `-r,--run=:script -B,--process-begin=:script -R,--process-code=:script -E,--process-end=:script
			-f,--file=:may -F,--process-file=:may -d,--define= -c,--php-ini= -n,--no-php-ini -l,--syntax-check
			-S,--server= -t,--docroot= -m,--modules:alone -i,--info:secret --ini:alone -v,--version:alone`,
		More: &more{VariablesBy: "env"},
	},
	{
		Names: "composer composer.phar",
		Options: `-d,--working-dir=:dir -n,--no-interaction -q,--quiet -v,--verbose --ansi --no-ansi --no-plugins
			--no-scripts -V,--version`,
		Operands: "text may...", Traits: trait.RunsTasks | trait.WholeNames | trait.SharesOptions | trait.NamesTask,
		Hook: composer, HookRisks: risk.DataMigrate, Subs: composerCommands,
	},
	{
		Names: "phpunit pest paratest", Options: phpunitOptions, Operands: "list...", Preset: effects.Dev,
		Traits: trait.AnySwitch, Hook: noInlineCode,
	},
	{
		Names: "phpstan", Preset: effects.Dev, Traits: trait.WholeNames | trait.SharesOptions, Hook: noInlineCode,
		Options: `-l,--level= -c,--configuration=:list -a,--autoload-file=:list --error-format= --no-progress
			--memory-limit= --debug -v -q,--quiet --ansi --no-ansi -n,--no-interaction -V,--version`,
		Subs: []program{
			{Names: "analyse analyze", Operands: "list...", Preset: effects.Dev},
			{Names: "clear-result-cache", Preset: effects.Dev},
			{Names: "diagnose", Preset: effects.Dev},
		},
	},

	{
		Names: "mvn mvnw",
		Options: `-q,--quiet -B,--batch-mode -o,--offline -e,--errors -X,--debug:no-preset -U,--update-snapshots
			-am,--also-make -amd,--also-make-dependents -pl,--projects= -rf,--resume-from= -P,--activate-profiles=
			-D,--define= -T,--threads= -f,--file=:list -l,--log-file=:edit -s,--settings=:read:load:no-preset
			-N,--non-recursive -fae,--fail-at-end -ff,--fail-fast -fn,--fail-never -ntp,--no-transfer-progress
			-nsu,--no-snapshot-updates -V,--show-version -v,--version`,
		Operands: "text...", Preset: effects.Dev, Traits: trait.WholeNames | trait.NamesTask, Usages: mavenUsages,
		Hook: maven, HookRisks: risk.DataMigrate, More: &more{Login: &mavenLogin},
	},
	{
		Names: "gradle gradlew",
		Options: `-q,--quiet -w,--warn -i,--info -s,--stacktrace -S,--full-stacktrace --console= --warning-mode=
			-x,--exclude-task= --tests= --fail-fast --continue --rerun --rerun-tasks --offline --refresh-dependencies
			--daemon --no-daemon --parallel --no-parallel --max-workers= --build-cache --no-build-cache
			--configuration-cache --no-configuration-cache --configuration= --dependency= --all -p,--project-dir=:dir
			-P,--project-prop= -D,--system-prop= -I,--init-script=:read:no-preset -m,--dry-run:rehearses --status
			-v,--version`,
		Operands: "text...", Preset: effects.Dev, Traits: trait.WholeNames | trait.NamesTask, Hook: gradle,
		HookRisks: risk.DataMigrate | risk.Publish | risk.DataDestroy, More: &more{Login: &mavenLogin},
	},
	{
		Names: "sbt", Options: "-batch,--batch -no-colors,--no-colors -client,--client -D=", Operands: "text...",
		Preset: effects.Dev, Traits: trait.WholeNames | trait.NamesTask, Hook: sbt,
		HookRisks: risk.DataMigrate | risk.Publish | risk.DataDestroy,
	},
	{
		Names: "ktlint", Operands: formatted, Preset: effects.Dev, Traits: trait.WholeNames | trait.HereIfBare, Hook: ktlint,
		Options: "-F,--format:inplace --relative --color --limit= -l,--log-level=",
	},

	{
		// A project's global.json may name the SDK that answers --version.
		Names: "dotnet", Options: "--version --info --list-sdks:alone --list-runtimes:alone", Traits: trait.WholeNames,
		Subs: dotnetCommands, Hook: versionUnderDev,
	},

	{
		// Without -shell-escape, TeX runs only the few programs that its distribution lists.
		Names: "pdflatex xelatex", Operands: "read", Preset: effects.Dev, Traits: trait.OneDash | trait.WholeNames,
		Options: "-interaction= -halt-on-error -file-line-error -draftmode -no-shell-escape -synctex= -version:alone",
		Hook:    latex,
	},
}

// latex allows only a document's file, since any other operand is TeX code.
func latex(c *command) {
	if len(c.Positional) != 1 || !strings.HasSuffix(c.Positional[0].Text, ".tex") ||
		strings.ContainsAny(c.Positional[0].Text, `\&|`) {
		c.WithdrawPresets()
	}
}

// versionUnderDev covers a program that may load the project's code before it prints its version.
func versionUnderDev(c *command) {
	if len(c.Args) == 1 && c.Has("--version --info") {
		c.Offer(effects.Dev)
	}
}

// onlyTasks allows a build tool if each of its operands is one of some names, or passes a test.
func onlyTasks(c *command, names string, isAllowed func(effects.Word) bool) {
	namedTaskRisks(c)
	for _, task := range c.Positional {
		if !wordlist.Among(task.Text, names) && !isAllowed(task) && !isPlainSetting(task) {
			c.WithdrawPresets()
		}
	}
}
