package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// ecosystemPrograms build and test Ruby, PHP, JVM and .NET projects. Nearly all load the project's code, even to list
// its packages, so they are under dev.
var ecosystemPrograms = []program{
	{names: "bundle bundler", options: "-v,--version", subs: bundleCommands, hook: versionUnderDev},
	{
		names: "rake", operands: "text...", preset: effects.Dev, traits: wholeNames | namesTask, hook: rake,
		options: `-T,--tasks -D,--describe -P,--prereqs -A,--all -s,--silent -q,--quiet -v,--verbose -t,--trace
			--backtrace -m,--multitask -n,--dry-run:rehearses:no -f,--rakefile=:read:no
			-e,--execute=:ruby:no -p,--execute-print=:ruby:no -E,--execute-continue=:ruby:no`,
	},
	{
		names: "rspec", operands: "list...", preset: effects.Dev, traits: anyOption, hook: noInlineCode,
		options: `-o,--out=:edit --deprecation-out=:edit -O,--options=:read:no -e,--example= -E,--example-matches=
			-f,--format= -t,--tag= -P,--pattern= --exclude-pattern= --order= --seed= -I=:list -r,--require=:list --init:no`,
	},
	{
		names: "rubocop", operands: formatted, preset: effects.Dev, traits: hereIfBare, hook: rubyFormatter,
		options: `-a,--autocorrect,--auto-correct:inplace -A,--autocorrect-all,--auto-correct-all:inplace
			-x,--fix-layout:inplace -l,--lint --safe --only= --except= -f,--format= -o,--out=:edit -c,--config=:list
			-P,--parallel --no-parallel -F,--fail-fast --fail-level= --force-exclusion -D,--display-cop-names
			-E,--extra-details -S,--display-style-guide -C,--cache= -L,--list-target-files --color --no-color`,
	},

	{
		names: "php", operands: "may...", traits: inOrder | interpreter, hook: php,
		options: `-r,--run=:script -B,--process-begin=:script -R,--process-code=:script -E,--process-end=:script
			-f,--file=:may -F,--process-file=:may -d,--define= -c,--php-ini= -n,--no-php-ini -l,--syntax-check
			-S,--server= -t,--docroot= -m,--modules:alone -i,--info:secret --ini:alone -v,--version:alone`,
	},
	{
		names: "composer composer.phar", operands: "text may...", traits: wholeNames | sharesOptions | namesTask,
		options: `-d,--working-dir=:dir -n,--no-interaction -q,--quiet -v,--verbose --ansi --no-ansi --no-plugins
			--no-scripts -V,--version`,
		subs: composerCommands, hook: composer,
	},
	{
		names: "phpunit pest paratest", options: phpunitOptions, operands: "list...", preset: effects.Dev, traits: anyOption,
		hook: noInlineCode,
	},
	{
		names: "phpstan", preset: effects.Dev, traits: wholeNames | sharesOptions, hook: noInlineCode,
		options: `-l,--level= -c,--configuration=:list -a,--autoload-file=:list --error-format= --no-progress
			--memory-limit= --debug -v -q,--quiet --ansi --no-ansi -n,--no-interaction -V,--version`,
		subs: []program{
			{names: "analyse analyze", operands: "list...", preset: effects.Dev},
			{names: "clear-result-cache", preset: effects.Dev},
			{names: "diagnose", preset: effects.Dev},
		},
	},

	{
		names: "mvn mvnw", operands: "text...", preset: effects.Dev, traits: wholeNames | namesTask, hook: maven,
		options: `-q,--quiet -B,--batch-mode -o,--offline -e,--errors -X,--debug:no -U,--update-snapshots -am,--also-make
			-amd,--also-make-dependents -pl,--projects= -rf,--resume-from= -P,--activate-profiles= -D,--define=
			-T,--threads= -f,--file=:list -l,--log-file=:edit -s,--settings=:read:load:no -N,--non-recursive
			-fae,--fail-at-end -ff,--fail-fast -fn,--fail-never -ntp,--no-transfer-progress -nsu,--no-snapshot-updates
			-V,--show-version -v,--version`,
	},
	{
		names: "gradle gradlew", operands: "text...", preset: effects.Dev, traits: wholeNames | namesTask, hook: gradle,
		options: `-q,--quiet -w,--warn -i,--info -s,--stacktrace -S,--full-stacktrace --console= --warning-mode=
			-x,--exclude-task= --tests= --fail-fast --continue --rerun --rerun-tasks --offline --refresh-dependencies
			--daemon --no-daemon --parallel --no-parallel --max-workers= --build-cache --no-build-cache
			--configuration-cache --no-configuration-cache --configuration= --dependency= --all -p,--project-dir=:dir
			-P,--project-prop= -D,--system-prop= -I,--init-script=:read:no -m,--dry-run:rehearses --status -v,--version`,
	},
	{
		names: "sbt", options: "-batch,--batch -no-colors,--no-colors -client,--client -D=", operands: "text...",
		preset: effects.Dev, traits: wholeNames | namesTask, hook: sbt,
	},
	{
		names: "ktlint", operands: formatted, preset: effects.Dev, traits: wholeNames | hereIfBare, hook: ktlint,
		options: "-F,--format:inplace --relative --color --limit= -l,--log-level=",
	},

	{
		// A project's global.json may name the SDK that answers --version.
		names: "dotnet", options: "--version --info --list-sdks:alone --list-runtimes:alone", traits: wholeNames,
		subs: dotnetCommands, hook: versionUnderDev,
	},
}

// versionUnderDev covers a program that may load the project's code before it prints its version.
func versionUnderDev(c *command) {
	if len(c.args) == 1 && c.has("--version --info") {
		c.preset = effects.Dev
	}
}

// onlyTasks allows a build tool if each of its operands is one of some names, or passes a test.
func onlyTasks(c *command, names string, isAllowed func(effects.Word) bool) {
	c.namedTaskRisks()
	for _, task := range c.operands {
		if !wordlist.Among(task.Text, names) && !isAllowed(task) && !isPlainSetting(task) {
			c.veto()
		}
	}
}
