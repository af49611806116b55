package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// testRunnerOptions are those that more than one test runner has.
const testRunnerOptions = ` -c,--config=:list --reporter,--reporters= --shard= --color --no-color --exclude=
	--maxWorkers,--max-workers= --testTimeout,--test-timeout= --passWithNoTests --coverage --no-coverage --watch
	--no-watch --no-cache --verbose --logHeapUsage --execArgv,--eval,--print=:no-preset `

// nodeTestPrograms test JavaScript.
var nodeTestPrograms = []program{
	{
		Names: "jest", Operands: "may...", Preset: effects.Dev, Traits: npmTool | trait.AnySwitch, Hook: noInlineCode,
		Options: testRunnerOptions + `-t,--testNamePattern= --testPathPattern,--testPathPatterns= --testMatch= --testRegex=
			--testPathIgnorePatterns= --modulePathIgnorePatterns= --selectProjects= --ignoreProjects= --changedSince=
			--collectCoverageFrom= --coverageReporters= --coverageProvider= --coverageThreshold= --env,--testEnvironment=
			--workerIdleMemoryLimit= -w= --rootDir,--roots,--projects=:list -i,--runInBand -u,--updateSnapshot -b,--bail
			-o,--onlyChanged --ci --silent --json --forceExit --detectOpenHandles --runTestsByPath --findRelatedTests
			--listTests --watchAll --no-watchman --noStackTrace --outputFile,--output-file=:edit --init:no-preset
			--coverageDirectory,--coverage-directory=:edit:tree --cacheDirectory,--cache-directory=:edit:tree:remove`,
	},
	{
		Names: "vitest", Operands: "may...", Preset: effects.Dev, Traits: npmTool | trait.AnySwitch, Hook: vitest,
		Options: testRunnerOptions + `-t,--testNamePattern= -r,--root=:list --dir=:list --project= --environment= --mode=
			--pool= --bail= --retry= --run -u,--update --silent=? --changed=? --browser=? --browser.name=
			--browser.headless --typecheck --globals --dom --no-isolate --no-file-parallelism --hideSkippedTests
			--disable-console-intercept --configLoader= --coverage.enabled --coverage.provider= --coverage.reporter=
			--coverage.include= --coverage.exclude= --coverage.reportsDirectory=:edit:tree:remove --json=?:edit
			--outputFile,--output-file,--outputFile.json,--outputFile.junit,--outputFile.html,--outputFile.blob=:edit
			--outputJson=:edit --attachmentsDir,--coverage.htmlDir=:edit:tree:remove`,
	},
	{
		Names: "mocha", Operands: "may...", Preset: effects.Dev, Traits: npmTool | trait.AnySwitch, Hook: noInit,
		Options: `-g,--grep= -f,--fgrep= -i,--invert -R= -u,--ui= -t,--timeout= -s,--slow= -b,--bail -p,--parallel
			-j,--jobs= --exit --recursive --extension= --ignore= --file,--spec=:list -r,--require=:list --no-config
			--check-leaks --forbid-only --full-trace -O,--reporter-option,--reporter-options=:no-preset
			-n,--node-option=:no-preset --config=:list -c,--colors` + testRunnerOptions,
	},
	{
		Names: "ava", Operands: "may...", Preset: effects.Dev, Traits: npmTool | trait.AnySwitch, Hook: noInlineCode,
		Options: `-m,--match= -T,--timeout= -s,--serial -t,--tap -v -u,--update-snapshots --fail-fast
			--node-arguments=:no-preset` + testRunnerOptions,
	},
	{
		Names: "playwright", Traits: npmTool,
		Subs: []program{{
			Names: "test", Operands: "list...", Preset: effects.Dev, Traits: trait.AnySwitch, Hook: noInlineCode,
			Options: testRunnerOptions + `-g,--grep= --grep-invert= --project= --browser= -j,--workers= --retries=
				--timeout= --repeat-each= --max-failures= --trace= -x --list --headed --quiet --last-failed --no-deps
				--only-changed=? -u,--update-snapshots=? --pass-with-no-tests --output=:edit:tree:remove`,
		}},
	},
}

// vitest covers --json, which takes the next word for a file to write unless that is an option.
func vitest(c *command) {
	for _, g := range c.Given {
		if g.Is("--json") && !g.Valued && g.To < len(c.Args) && !programs.IsOption(c.Args[g.To]) {
			c.Apply(c.Args[g.To], tag.Edit)
		}
	}
	noInit(c)
}

// noInit does not allow the subcommand init, which writes files and may install packages.
func noInit(c *command) {
	noInlineCode(c)
	if slices.Contains(effects.Texts(c.Positional), "init") {
		c.WithdrawPresets()
	}
}
