package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const miseListOptions = "-J,--json -x,--extended --hidden -g,--global -l,--local --no-header "

// buildPrograms are task runners, and the build, test and lint tools of the other ecosystems.
var buildPrograms = []program{
	{
		names: "make gmake", operands: "text...", preset: effects.Dev, traits: namesTask, hook: everyTask,
		options: `-C,--directory=:dir -f,--file,--makefile=:read:no -j,--jobs=? -k,--keep-going -s,--silent,--quiet
			-B,--always-make -n,--dry-run,--just-print:rehearses -w,--print-directory --no-print-directory -E,--eval=:no
			-I,--include-dir=:no -v,--version:alone`,
	},
	{
		names: "just", operands: "text may...", preset: effects.Dev, traits: wholeNames | inOrder | namesTask,
		hook: pastesArguments,
		options: `-l,--list --summary -u,--unsorted -s,--show= -n,--dry-run -q,--quiet -v,--verbose -f,--justfile=:read:no
			-d,--working-directory=:dir -c,--command=:program`,
	},
	{
		names: "task", operands: "text...", preset: effects.Dev, traits: wholeNames | namesTask, hook: everyTask,
		options: "-l,--list -T,--tasks -s,--silent -v,--verbose --trace",
	},
	{
		names: "mise", options: "-C,--cd=:dir -q,--quiet:harmless -V,--version:alone", traits: wholeNames | devHelp,
		subs: []program{
			{
				names: "run r", operands: "text may...", preset: effects.Dev, traits: inOrder | namesTask, hook: firstTask,
				options: `-f,--force -q,--quiet -j,--jobs= -c,--continue-on-error -n,--dry-run -o,--output= -r,--raw
					-S,--silent --no-timings --skip-deps --timeout= -C,--cd=:dir -s,--shell=:no -t,--tool=:no`,
			},
			{
				names: "exec x", operands: "text...", preset: effects.Dev, traits: interpreter, hook: miseExec,
				options: "-c,--command=:shell -j,--jobs= -C,--cd=:dir -E,--env=:no -q,--quiet --raw",
			},
			{names: "tasks", options: miseListOptions, preset: effects.Dev, subs: []program{
				{names: "ls", options: miseListOptions, preset: effects.Dev},
				{names: "info", options: "-J,--json", operands: "text", preset: effects.Dev},
				{names: "deps", options: "--dot --hidden", operands: "text...", preset: effects.Dev},
			}},
			{
				names: "ls list", options: miseListOptions + "-c,--current -i,--installed -m,--missing", operands: "text...",
				preset: effects.Dev,
			},
			{names: "current", operands: "text", preset: effects.Dev},
			{names: "where", operands: "text", preset: effects.Dev},
			{names: "outdated", options: "-J,--json", preset: effects.Dev},
			{names: "version", preset: effects.Dev},
			{names: "which", operands: "text", preset: effects.Dev},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "cmake", operands: "list", preset: effects.Dev, traits: wholeNames, hook: cmake,
		options: `-S=:list -B=:edit:below --build=:list -G= -D= --preset= --config= -t,--target= -j,--parallel=?
			--version:alone`,
	},
	{
		names: "ctest", preset: effects.Dev, traits: wholeNames,
		options: `--test-dir=:list -R,--tests-regex= -E= -L= -C= -j,--parallel= -V,--verbose --output-on-failure
			--preset= --rerun-failed`,
	},
	{
		names: "ninja", options: "-C=:dir -j= -k= -v -n", operands: "text...", preset: effects.Dev, traits: namesTask,
		hook: everyTask,
	},
	{
		names: "swift zig bazel", traits: wholeNames | sharesOptions,
		options: `-c,--configuration= --filter= -v,--verbosity= --parallel --test_output=
			--check-formatted`,
		subs: []program{
			{names: "build", operands: "text...", preset: effects.Dev, hook: buildTargets},
			{names: "test", operands: "text...", preset: effects.Dev, hook: buildTargets},
			{names: "compile", preset: effects.Dev},
		},
	},
	{
		// A task such as ecto.drop gets --help as an option of its own, which it may ignore.
		names: "mix", options: "--check-formatted", operands: "text...", hook: mix,
		traits: wholeNames | sharesOptions | namesTask | noHelp,
		subs: []program{
			{names: "test", operands: "text...", preset: effects.Dev, hook: buildTargets},
			{names: "compile", preset: effects.Dev},
			{names: "hex.publish", options: "--dry-run:rehearses", operands: "text", risks: risk.Publish},
		},
	},
	{
		names: "clang-format", operands: "read:format...", preset: effects.Dev, traits: oneDash, hook: cFormatter,
		options: "-i:inplace -n,-dry-run -Werror -style= -fallback-style= -lines= -files=:names",
	},
	{
		names: "shfmt", operands: formatted, preset: effects.Dev, traits: oneDash | inOrder, hook: shellFormatter,
		options: "-w,-write:inplace -l,-list -d,-diff -s,-simplify -i,-indent= -ln= -bn -ci -sr -fn -p",
	},
	{
		names: "shellcheck", operands: "read...", preset: effects.Dev, traits: anyOption | inspects,
		options: `-e,--exclude= -i,--include= -f,--format= -s,--shell= -S,--severity= -o,--enable= -P,--source-path=
			--rcfile=:read`,
	},
	{
		names: "actionlint hadolint yamllint", options: "-c,--config=:list -f,--format=", operands: "read...",
		preset: effects.Dev, traits: wholeNames,
	},
	{
		names: "pre-commit pre_commit prek", traits: wholeNames | pythonTool,
		subs: []program{
			{
				names: "run", operands: "text...", preset: effects.Dev,
				options: `-a,--all-files --files -v,--verbose --show-diff-on-failure --fail-fast --color= --hook-stage=
					-s,--from-ref,--source= -o,--to-ref,--origin=`,
			},
			{names: "validate-config", operands: "read...", preset: effects.Dev},
		},
	},
	{
		names: "cc gcc g++ c++ clang clang++", options: "-o=:edit -I= -L= -D= -l= -x= -wrapper=:no --version:alone",
		operands: "may...", traits: wholeNames,
	},
}

func mix(c *command) {
	if len(c.path) == 1 {
		frameworkTasks(c)
	}
}

func cmake(c *command) {
	for _, variable := range c.values("-D") {
		if !wordlist.HasPrefix(variable.Text, "CMAKE_BUILD_TYPE= CMAKE_EXPORT_COMPILE_COMMANDS= BUILD_") {
			c.veto()
		}
	}
	for _, target := range c.values("--target") {
		if !isRoutine(target.Plus("-build")) {
			c.veto()
		}
	}
	if c.dashes >= 0 {
		c.veto()
	}
}

// buildTargets vouches for targets of any name that is not weighty, and for no property that may hold a command.
func buildTargets(c *command) {
	for _, word := range c.operands {
		isSwitch := wordlist.HasPrefix(word.Text, "@ - /") && !strings.HasPrefix(word.Text, "//")
		if isSwitch || !isRoutine(word.Plus("-build")) {
			c.veto()
		}
	}
}
