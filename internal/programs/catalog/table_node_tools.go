package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// npmTool holds the traits of a tool whose package on npm has the tool's own name.
const npmTool = nodeTool | ownsNpmName | wholeNames

const (
	// tsc takes an option's name in any case, and these are the usual ones.
	tscOptions = `-p,--project=:list --outDir,--outdir=:edit:below --outFile,--outfile,--out=:edit --noEmit -b,--build
		--declarationDir,--declarationdir=:edit:below --tsBuildInfoFile=:edit --generateTrace=:edit:below
		--generateCpuProfile=:edit -v,--version:alone`
	lintOptions = `-c,--config=:read --ext= --max-warnings= --quiet --cache --no-color --rule= --ignore-pattern=
		-o,--output-file,--output=:edit --no-warn-ignored --no-error-on-unmatched-pattern --color --no-ignore
		--ignore-path=:list --cache-strategy= --no-cache --deny-warnings --report-unused-disable-directives
		-v,--version:alone `
)

// nodeToolPrograms build, test and lint JavaScript.
var nodeToolPrograms = []program{
	{names: "tsc vue-tsc", options: tscOptions, operands: "list...", preset: effects.Dev, traits: npmTool | anyOption},
	{names: "tsgo", options: tscOptions, operands: "list...", preset: effects.Dev, traits: nodeTool | wholeNames | anyOption},
	{
		names: "jest vitest mocha ava", operands: "may...", preset: effects.Dev, traits: npmTool | anyOption, hook: noInlineCode,
		options: `-t,--testNamePattern= -g,--grep= -c,--config=:list --root,--rootDir=:list -r,--require=:list
			--outputFile,--output-file,--outputFile.json,--outputFile.junit,--outputFile.html=:edit
			--coverageDirectory,--coverage-directory,--coverage.reportsDirectory=:edit:tree
			--cacheDirectory,--cache-directory=:edit:tree -O,--reporter-option,--reporter-options=:no
			-n,--node-option,--node-arguments,--execArgv,--eval,--print=:no`,
	},
	{
		names: "prettier", operands: formatted, preset: effects.Dev, traits: npmTool, hook: webFormatter,
		options: `-w,--write:inplace -c,--check -l,--list-different -u,--ignore-unknown --cache --config=:read --no-config
			--ignore-path=:list --log-level,--loglevel= --parser= --print-width= --tab-width= --single-quote --no-semi
			--use-tabs --trailing-comma= --end-of-line= --stdin-filepath= --plugin=:no --no-error-on-unmatched-pattern
			--cache-location=:edit --cache-strategy= --no-color --no-editorconfig --prose-wrap= --arrow-parens=
			-v,--version:alone`,
	},
	{
		names: "eslint oxlint stylelint", operands: formatted, preset: effects.Dev, traits: npmTool | hereIfBare,
		hook: webFormatter,
		options: lintOptions + `--fix:inplace --fix-dry-run --fix-type= -f,--format= --cache-location=:edit --no-eslintrc
			--no-config-lookup --no-inline-config --print-config=:list --concurrency= --type-aware`,
	},
	{
		names: "markdownlint markdownlint-cli2", operands: formatted, preset: effects.Dev, traits: npmTool | hereIfBare,
		options: lintOptions + "-f,--fix:inplace", hook: markdownFormatter,
	},
	{
		// Its package is @biomejs/biome. The one named biome is a stranger's.
		names: "biome", traits: nodeTool | wholeNames | sharesOptions,
		options: `--write,--fix,--apply,--apply-unsafe:inplace --unsafe --staged --changed --reporter= --max-diagnostics=
			--diagnostic-level= --error-on-warnings --colors= --only= --skip= --since= --verbose --no-errors-on-unmatched
			--files-ignore-unknown= --formatter-enabled= --linter-enabled= --log-level= --version:alone`,
		subs: []program{
			{names: "check", operands: formatted, preset: effects.Dev, traits: hereIfBare, hook: webFormatter},
			{names: "lint", operands: formatted, preset: effects.Dev, traits: hereIfBare, hook: webFormatter},
			{names: "format", operands: formatted, preset: effects.Dev, traits: hereIfBare, hook: webFormatter},
			{names: "ci", operands: "list...", preset: effects.Dev},
		},
	},
	{
		names: "playwright", traits: npmTool,
		subs: []program{{
			names: "test", options: "-g,--grep= --project= -c,--config=:list --output=:edit:tree", operands: "list...",
			preset: effects.Dev, traits: anyOption, hook: noInlineCode,
		}},
	},
	{
		names: "vite next astro nuxt nuxi", traits: npmTool,
		subs: []program{
			{
				names: "build", operands: "list", preset: effects.Dev,
				options: "-m,--mode= --outDir=:edit:tree -l,--logLevel= --sourcemap --no-lint --turbopack --webpack --debug",
			},
			{names: "lint", options: "--quiet --max-warnings= -d,--dir=:list --file=:list", preset: effects.Dev},
			{names: "check", preset: effects.Dev},
			{names: "typecheck", preset: effects.Dev},
		},
	},
	{
		names: "svelte-check", preset: effects.Dev, traits: npmTool,
		options: "--tsconfig=:list --workspace=:list --output= --threshold= --fail-on-warnings",
	},
	{
		names: "knip", preset: effects.Dev, traits: npmTool,
		options: `--production --strict -W,--workspace= --include= --exclude= --dependencies --exports --files
			--no-progress --no-exit-code --cache`,
	},
	{names: "tsup tsdown publint depcheck", preset: effects.Dev, traits: npmTool},
	{names: "webpack", options: "--mode= --progress", preset: effects.Dev, traits: npmTool},
	{
		names: "cypress", traits: npmTool,
		subs: []program{{names: "run", options: "-s,--spec=:list --component --e2e --headless -q,--quiet", preset: effects.Dev}},
	},
	{
		// Its package is @angular/cli.
		names: "ng", traits: nodeTool | wholeNames | sharesOptions, options: "-c,--configuration= --no-progress",
		subs: []program{
			{names: "build b", operands: "text", preset: effects.Dev},
			{names: "test t", options: "--watch=? --no-watch --include= --code-coverage", operands: "text", preset: effects.Dev},
			{names: "lint", operands: "text", preset: effects.Dev},
		},
	},
	{
		names: "turbo", operands: "text...", preset: effects.Dev, traits: npmTool | namesTask, hook: turbo,
		options: `-F,--filter= --force --continue=? --affected --only --parallel --concurrency= --no-cache --no-daemon
			--output-logs= --log-order= --ui= --dry-run,--dry=?`,
	},
	{
		names: "nx", operands: "text text", preset: effects.Dev, traits: npmTool | sharesOptions | namesTask, hook: nx,
		options: `-t,--target,--targets= -p,--projects= --exclude= --all --base= --head= --parallel=? --verbose
			--skip-nx-cache,--skipNxCache --output-style= --nx-bail --json`,
		subs: []program{
			{names: "run", operands: "text", preset: effects.Dev, traits: namesTask},
			{names: "run-many", operands: "text...", preset: effects.Dev},
			{names: "affected", operands: "text...", preset: effects.Dev},
			{names: "show", operands: "text text", preset: effects.Dev},
			{names: "generate g", operands: "text..."},
			{names: "release", options: "-d,--dry-run:rehearses", operands: "text...", hook: nxRelease},
		},
	},
}

func turbo(c *command) {
	if len(c.operands) > 1 && c.operands[0].Text == "run" {
		c.operands = c.operands[1:]
		c.Operation++
	}
	everyTask(c)
}

// nx covers the tasks of nx TASK PROJECT, nx run PROJECT:TASK and nx run-many -t TASK TASK.
func nx(c *command) {
	tasks := c.values("--target")
	switch {
	case c.entry().name() == "show":
	case len(c.path) == 1 && len(c.operands) > 0:
		tasks = append(tasks, c.operands[0])
	default:
		tasks = append(tasks, c.operands...)
	}
	for _, list := range tasks {
		if !c.areNxTasksRoutine(list) {
			c.veto()
		}
	}
}

func (c *command) areNxTasksRoutine(list effects.Word) bool {
	for task := range strings.SplitSeq(list.Text, ",") {
		if _, ofProject, found := strings.Cut(task, ":"); found && c.entry().name() == "run" {
			task = ofProject
		}
		if !isScript(effects.Word{Text: task}) {
			return false
		}
	}
	return true
}

// nxRelease covers nx release, which publishes unless it is told to take only an earlier step.
func nxRelease(c *command) {
	takesEarlierStep := len(c.operands) > 0 && wordlist.Among(c.operands[0].Text, "version changelog plan plan:check")
	if !takesEarlierStep && !c.has("--skip-publish") {
		c.Risks.Add(risk.Publish)
	}
}
