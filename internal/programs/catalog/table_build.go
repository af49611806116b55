package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const miseListOptions = "-J,--json -x,--extended --hidden -g,--global -l,--local --no-header "

// buildPrograms are task runners, and the build, test and lint tools of the other ecosystems.
var buildPrograms = []program{
	{
		Names: "make gmake",
		Options: `-C,--directory=:dir -f,--file,--makefile=:read:no-preset -j,--jobs=? -k,--keep-going -s,--silent,--quiet
			-B,--always-make -n,--dry-run,--just-print:rehearses -w,--print-directory --no-print-directory -E,--eval=:no-preset
			-I,--include-dir=:no-preset -v,--version:alone -e,--environment-overrides:no-preset -i,--ignore-errors:no-preset
			-q,--question:no-preset -t,--touch:no-preset -l,--load-average=?:no-preset -O,--output-sync=?:no-preset
			-o,--old-file,--assume-old=:no-preset -W,--what-if,--new-file,--assume-new=:no-preset
			-r,--no-builtin-rules:no-preset`,
		Operands: "text...", Preset: effects.Dev, Traits: trait.RunsTasks | trait.NamesTask, Hook: runsMakefile,
		HookRisks: risk.DataMigrate,
	},
	{
		Names: "just",
		Options: `-l,--list --summary -u,--unsorted -s,--show= -n,--dry-run -q,--quiet -v,--verbose
			-f,--justfile=:read:no-preset -d,--working-directory=:dir -c,--command=:program --set=:no-preset
			--yes:no-preset --unstable:no-preset --color=:no-preset`,
		Operands: "text may...", Preset: effects.Dev,
		Traits: trait.RunsTasks | trait.WholeNames | trait.InOrder | trait.NamesTask, Hook: runsJustfile,
		HookRisks: risk.DataMigrate,
	},
	{
		Names: "task", Operands: "text...",
		Options: "-l,--list -T,--tasks -s,--silent -v,--verbose --trace -d,--dir=:dir:no-preset -t,--taskfile=:no-preset",
		Preset:  effects.Dev, Traits: trait.RunsTasks | trait.WholeNames | trait.NamesTask, Hook: runsTaskfile,
		HookRisks: risk.DataMigrate | risk.GuessDestroy,
	},
	{
		// It may load the project's settings even for --version.
		Names: "mise", Options: "-C,--cd=:dir -q,--quiet:harmless -V,--version",
		Traits: trait.WholeNames | trait.DevHelp, Facts: effects.AddsVariables,
		More: &more{SetsUpShell: "activate, env, hook-env"},
		Subs: []program{
			{
				Names: "run r",
				Options: `-f,--force -q,--quiet -j,--jobs= -c,--continue-on-error -n,--dry-run -o,--output= -r,--raw
					-S,--silent --no-timings --skip-deps --timeout= -C,--cd=:dir -s,--shell=:no-preset -t,--tool=:no-preset`,
				Operands: "text may...", Preset: effects.Dev, Traits: trait.InOrder | trait.NamesTask,
				Hook: miseRun, HookRisks: risk.DataMigrate | risk.GuessDestroy,
			},
			{
				Names: "exec x", Operands: "text...", Preset: effects.Dev, Traits: trait.Interpreter, Hook: miseExec,
				Options: "-c,--command=:shell -j,--jobs= -C,--cd=:dir -E,--env=:no-preset -q,--quiet --raw",
			},
			{Names: "tasks", Options: miseListOptions, Preset: effects.Dev, Subs: []program{
				{Names: "ls", Options: miseListOptions, Preset: effects.Dev},
				{Names: "info", Options: "-J,--json", Operands: "text", Preset: effects.Dev},
				{Names: "deps", Options: "--dot --hidden", Operands: "text...", Preset: effects.Dev},
			}},
			{
				Names: "ls list", Options: miseListOptions + "-c,--current -i,--installed -m,--missing", Operands: "text...",
				Preset: effects.Dev,
			},
			{Names: "current", Operands: "text", Preset: effects.Dev},
			{Names: "where", Operands: "text", Preset: effects.Dev},
			{Names: "outdated", Options: "-J,--json", Preset: effects.Dev},
			{Names: "version", Preset: effects.Dev},
			{Names: "which", Operands: "text", Preset: effects.Dev},
		},
	},
	{
		Names: "cmake", Operands: "list", Preset: effects.Dev, Traits: trait.WholeNames, Hook: cmake,
		Options: `-S=:list -B=:edit:below --build=:list -G= -D= --preset= --config= -t,--target= -j,--parallel=?
			--version:alone`,
	},
	{
		Names: "ctest", Preset: effects.Dev, Traits: trait.WholeNames,
		Options: `--test-dir=:list -R,--tests-regex= -E= -L= -C= -j,--parallel= -V,--verbose --output-on-failure
			--preset= --rerun-failed`,
	},
	{
		Names: "ninja", Options: "-C=:dir -j= -k= -v -n", Operands: "text...", Preset: effects.Dev, Traits: trait.NamesTask,
		Hook: everyTask, HookRisks: risk.DataMigrate,
	},
	{
		Names: "swift zig bazel", Traits: trait.WholeNames | trait.SharesOptions,
		Options: `-c,--configuration= --filter= -v,--verbosity= --parallel --test_output=
			--check-formatted`,
		Subs: []program{
			{Names: "build", Operands: "text...", Preset: effects.Dev, Hook: buildTargets},
			{Names: "test", Operands: "text...", Preset: effects.Dev, Hook: buildTargets},
			{Names: "compile", Preset: effects.Dev},
			{Names: "package", Operands: "may..."}, // its reset removes only build output
		},
	},
	{
		// A task such as ecto.drop gets --help as an option of its own, which it may ignore.
		Names: "mix", Options: "--check-formatted", Operands: "text...", Usages: frameworkUsages,
		Traits: trait.RunsTasks | trait.WholeNames | trait.SharesOptions | trait.NamesTask | trait.NoHelp,
		Subs: []program{
			{Names: "test", Operands: "text...", Preset: effects.Dev, Hook: buildTargets},
			{Names: "compile", Preset: effects.Dev},
			{Names: "hex.publish", Options: "--dry-run:rehearses", Operands: "text", Risks: risk.Publish},
		},
		More: &more{TestStage: "MIX_ENV"},
	},
	{
		Names: "clang-format", Operands: "read:format...", Preset: effects.Dev, Traits: trait.OneDash, Hook: cFormatter,
		Options: "-i:inplace -n,-dry-run -Werror -style= -fallback-style= -lines= -files=:names",
	},
	{
		Names: "shfmt", Operands: formatted, Preset: effects.Dev, Traits: trait.OneDash | trait.InOrder, Hook: shellFormatter,
		Options: "-w,-write:inplace -l,-list -d,-diff -s,-simplify -i,-indent= -ln= -bn -ci -sr -fn -p",
	},
	{
		Names: "shellcheck", Operands: "read...", Preset: effects.Dev, Traits: trait.AnyOption | trait.Inspects,
		Options: `-e,--exclude= -i,--include= -f,--format= -s,--shell= -S,--severity= -o,--enable= -P,--source-path=
			--rcfile=:read`,
	},
	{
		Names: "actionlint hadolint yamllint", Options: "-c,--config=:list -f,--format=", Operands: "read...",
		Preset: effects.Dev, Traits: trait.WholeNames,
	},
	{
		Names: "pre-commit pre_commit prek", Traits: trait.WholeNames | trait.PythonTool,
		Subs: []program{
			{
				Names: "run", Operands: "text...", Preset: effects.Dev,
				Options: `-a,--all-files --files -v,--verbose --show-diff-on-failure --fail-fast --color= --hook-stage=
					-s,--from-ref,--source= -o,--to-ref,--origin=`,
			},
			{Names: "validate-config", Operands: "read...", Preset: effects.Dev},
		},
	},
	{
		Names: "cc gcc g++ c++ clang clang++", Options: "-o=:edit -I= -L= -D= -l= -x= -wrapper=:no-preset --version:alone",
		Operands: "may...", Traits: trait.WholeNames,
	},
}

func cmake(c *command) {
	for _, variable := range c.Values("-D") {
		if !wordlist.HasPrefix(variable.Text, "CMAKE_BUILD_TYPE= CMAKE_EXPORT_COMPILE_COMMANDS= BUILD_") {
			c.WithdrawPresets()
		}
	}
	for _, target := range c.Values("--target") {
		if !isRoutine(target.Plus("-build")) {
			c.WithdrawPresets()
		}
	}
	if c.Dashes >= 0 {
		c.WithdrawPresets()
	}
}

// buildTargets allows targets of any name that is not risky, and no property that may hold a command.
func buildTargets(c *command) {
	for _, word := range c.Positional {
		isSwitch := wordlist.HasPrefix(word.Text, "@ - /") && !strings.HasPrefix(word.Text, "//")
		if isSwitch || !isRoutine(word.Plus("-build")) {
			c.WithdrawPresets()
		}
	}
}
