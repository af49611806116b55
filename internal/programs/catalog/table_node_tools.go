package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// npmTool holds the traits of a tool whose package on npm has the tool's own name.
const npmTool = trait.NodeTool | trait.OwnsNpmName | trait.WholeNames

const (
	// tsc takes an option's name in any case, and these are the usual ones.
	tscOptions = `-p,--project=:list --outDir,--outdir=:edit:below --outFile,--outfile,--out=:edit --noEmit -b,--build
		--declarationDir,--declarationdir=:edit:below --tsBuildInfoFile=:edit --generateTrace=:edit:below
		--generateCpuProfile=:edit -v,--version:alone -t,--target= -m,--module= --moduleResolution= --lib= --types=
		--jsx= --jsxImportSource= --moduleDetection= --ignoreDeprecations= --rootDir,--baseUrl,--typeRoots=:list
		--strict --skipLibCheck --esModuleInterop --allowJs --checkJs --pretty --resolveJsonModule --isolatedModules
		--allowSyntheticDefaultImports --allowImportingTsExtensions --noUnusedLocals --noUnusedParameters
		--noImplicitAny --strictNullChecks --experimentalDecorators --downlevelIteration --ignoreConfig --listFiles
		-d,--declaration --emitDeclarationOnly --sourceMap -i,--incremental -f,--force --verbose --clean -w,--watch`
	lintOptions = `-c,--config=:read --ext= --max-warnings= --quiet --cache --no-color --rule= --ignore-pattern=
		-o,--output-file,--output=:edit --no-warn-ignored --no-error-on-unmatched-pattern --color --no-ignore
		--ignore-path=:list --cache-strategy= --no-cache --deny-warnings --report-unused-disable-directives
		-v,--version:alone `
)

// nodeToolPrograms build and lint JavaScript.
var nodeToolPrograms = []program{
	{
		Names: "tsc vue-tsc", Options: tscOptions, Operands: "list...", Preset: effects.Dev,
		Traits: npmTool | trait.AnySwitch, Hook: noArgumentFiles,
	},
	{
		Names: "tsgo", Options: tscOptions, Operands: "list...", Preset: effects.Dev,
		Traits: trait.NodeTool | trait.WholeNames | trait.AnySwitch, Hook: noArgumentFiles,
	},
	{
		Names: "prettier", Operands: formatted, Preset: effects.Dev, Traits: npmTool, Hook: webFormatter,
		Options: `-w,--write:inplace -c,--check -l,--list-different -u,--ignore-unknown --cache --config=:read --no-config
			--ignore-path=:list --log-level,--loglevel= --parser= --print-width= --tab-width= --single-quote --no-semi
			--use-tabs --trailing-comma= --end-of-line= --stdin-filepath= --plugin=:no-preset --no-error-on-unmatched-pattern
			--cache-location=:edit --cache-strategy= --no-color --no-editorconfig --prose-wrap= --arrow-parens=
			-v,--version:alone`,
	},
	{
		Names: "eslint oxlint stylelint", Operands: formatted, Preset: effects.Dev, Traits: npmTool | trait.HereIfBare,
		Hook: webFormatter,
		Options: lintOptions + `--fix:inplace --fix-dry-run --fix-type= -f,--format= --cache-location=:edit --no-eslintrc
			--no-config-lookup --no-inline-config --print-config=:list --concurrency= --type-aware`,
	},
	{
		Names: "markdownlint", Operands: formatted, Preset: effects.Dev,
		Traits:  npmTool | trait.HereIfBare,
		Options: lintOptions + "-f,--fix:inplace", Hook: markdownFormatter,
	},
	{
		// It takes any other option, even --version, for a pattern, and loads the project's JavaScript config.
		Names: "markdownlint-cli2", Options: "--fix:inplace --config=:read --no-globs", Operands: formatted,
		Preset: effects.Dev, Traits: npmTool | trait.HereIfBare, Hook: markdownFormatter,
	},
	{
		// Its package is @biomejs/biome. The one named biome is a stranger's.
		Names: "biome", Traits: trait.NodeTool | trait.WholeNames | trait.SharesOptions,
		Options: `--write,--fix,--apply,--apply-unsafe:inplace --unsafe --staged --changed --reporter= --max-diagnostics=
			--diagnostic-level= --error-on-warnings --colors= --only= --skip= --since= --verbose --no-errors-on-unmatched
			--files-ignore-unknown= --formatter-enabled= --linter-enabled= --log-level= --version:alone`,
		Subs: []program{
			{Names: "check", Operands: formatted, Preset: effects.Dev, Traits: trait.HereIfBare, Hook: webFormatter},
			{Names: "lint", Operands: formatted, Preset: effects.Dev, Traits: trait.HereIfBare, Hook: webFormatter},
			{Names: "format", Operands: formatted, Preset: effects.Dev, Traits: trait.HereIfBare, Hook: webFormatter},
			{Names: "ci", Operands: "list...", Preset: effects.Dev},
		},
	},
	{
		Names: "vite next astro nuxt nuxi", Traits: npmTool,
		Subs: []program{
			{
				Names: "build", Operands: "list", Preset: effects.Dev,
				Options: `-m,--mode= --outDir=:edit:tree:remove -l,--logLevel= --sourcemap --no-lint --turbopack --webpack
					--debug`,
			},
			{Names: "lint", Options: "--quiet --max-warnings= -d,--dir=:list --file=:list", Preset: effects.Dev},
			{Names: "check", Preset: effects.Dev},
			{Names: "typecheck", Preset: effects.Dev},
		},
	},
	{
		Names: "svelte-check", Preset: effects.Dev, Traits: npmTool,
		Options: "--tsconfig=:list --workspace=:list --output= --threshold= --fail-on-warnings",
	},
	{
		Names: "knip", Preset: effects.Dev, Traits: npmTool,
		Options: `--production --strict -W,--workspace= --include= --exclude= --dependencies --exports --files
			--no-progress --no-exit-code --cache`,
	},
	{Names: "tsup tsdown publint depcheck", Preset: effects.Dev, Traits: npmTool},
	{Names: "webpack", Options: "--mode= --progress", Preset: effects.Dev, Traits: npmTool},
	{
		Names: "cypress", Traits: npmTool,
		Subs: []program{
			{Names: "run", Options: "-s,--spec=:list --component --e2e --headless -q,--quiet", Preset: effects.Dev},
		},
	},
	{
		// Its package is @angular/cli.
		Names: "ng", Traits: trait.NodeTool | trait.WholeNames | trait.SharesOptions,
		Options: "-c,--configuration= --no-progress",
		Subs: []program{
			{Names: "build b", Operands: "text", Preset: effects.Dev},
			{
				Names: "test t", Options: "--watch=? --no-watch --include= --code-coverage", Operands: "text",
				Preset: effects.Dev,
			},
			{Names: "lint", Operands: "text", Preset: effects.Dev},
		},
	},
	{
		Names: "turbo", Operands: "text...", Preset: effects.Dev, Traits: npmTool | trait.NamesTask, Hook: turbo,
		HookRisks: risk.DataMigrate,
		Options: `-F,--filter= --force --continue=? --affected --only --parallel --concurrency= --no-cache --no-daemon
			--output-logs= --log-order= --ui= --dry-run,--dry=? --cwd=:dir:no-preset`,
	},
	{
		Names: "nx", Operands: "text text", Preset: effects.Dev,
		Traits: npmTool | trait.SharesOptions | trait.NamesTask | trait.RunsScripts, Hook: nx, HookRisks: risk.Publish,
		Options: `-t,--target,--targets= -p,--projects= --exclude= --all --base= --head= --parallel=? --verbose
			--skip-nx-cache,--skipNxCache --output-style= --nx-bail --json`,
		Subs: []program{
			{Names: "run", Operands: "text", Preset: effects.Dev, Traits: trait.NamesTask},
			{Names: "run-many", Operands: "text...", Preset: effects.Dev},
			{Names: "affected", Operands: "text...", Preset: effects.Dev},
			{Names: "show", Operands: "text text", Preset: effects.Dev},
			{Names: "generate g", Operands: "text..."},
			{
				Names: "release", Options: "-d,--dry-run:rehearses", Operands: "text...", Hook: nxRelease,
				HookRisks: risk.Publish,
			},
		},
	},
}

func turbo(c *command) {
	turboScripts(c)
	if len(c.Positional) > 1 && c.Positional[0].Text == "run" {
		c.Positional = c.Positional[1:]
		c.Operation++
	}
	everyTask(c)
}

// nx covers the tasks of nx TASK PROJECT, nx run PROJECT:TASK and nx run-many -t TASK TASK.
func nx(c *command) {
	nxScripts(c)
	tasks := c.Values("--target")
	switch {
	case c.Entry().Name() == "show":
	case len(c.Path) == 1 && len(c.Positional) > 0:
		tasks = append(tasks, c.Positional[0])
	default:
		tasks = append(tasks, c.Positional...)
	}
	for _, list := range tasks {
		if strings.Contains(list.Text, "nx-release-publish") && !c.SwitchedOn("--dry-run|--dryRun") {
			c.Risks.Add(risk.Publish) // the task that nx release gives every package
		}
		if !areNxTasksRoutine(c, list) {
			c.WithdrawPresets()
		}
	}
}

func areNxTasksRoutine(c *command, list effects.Word) bool {
	for task := range strings.SplitSeq(list.Text, ",") {
		if _, ofProject, found := strings.Cut(task, ":"); found && c.Entry().Name() == "run" {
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
	takesEarlierStep := len(c.Positional) > 0 && wordlist.Among(c.Positional[0].Text, "version changelog plan plan:check")
	if !takesEarlierStep && !c.Has("--skip-publish") {
		c.Risks.Add(risk.Publish)
	}
}
