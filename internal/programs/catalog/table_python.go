package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

const (
	uvOptions = ` -q,--quiet:harmless -v,--verbose:harmless --color=:harmless --no-progress:harmless --offline
		-n,--no-cache --no-config --no-python-downloads --managed-python --no-managed-python --native-tls,--system-certs
		--directory=:dir --project=:list --cache-dir=:no --config-file=:no --allow-insecure-host=:no `

	// uvSourceOptions choose an interpreter, or packages other than those that the project has locked.
	uvSourceOptions = uvOptions + `-p,--python=:no --python-platform=:no --index=:no --default-index=:no
		-i,--index-url=:no --extra-index-url=:no -f,--find-links=:no --index-strategy=:no --keyring-provider=:no
		-U,--upgrade:no -P,--upgrade-package=:no --resolution=:no --prerelease=:no --exclude-newer=:no
		-C,--config-setting=:no --no-index --reinstall --reinstall-package= --refresh --refresh-package= --link-mode=
		--compile-bytecode --no-build `

	uvProjectOptions = uvSourceOptions + `--frozen --locked --extra= --all-extras --no-extra= --group= --no-group=
		--only-group= --all-groups --no-default-groups --dev --no-dev --only-dev --package= --all-packages --no-editable `

	uvRunOptions = uvProjectOptions + `--no-sync --exact --active --env-file=:may:load --no-env-file -w,--with=:no
		--with-requirements=:may:no --with-editable=:no --from=:no -c,--constraints=:may:no --overrides=:may:no
		-b,--build-constraints=:may:no -m,--module --no-project:no --isolated:no -s,--script:no --gui-script:no`

	pipOptions = `-r,--requirement=:read -c,--constraint=:read -e,--editable=:list -t,--target=:edit:below -U,--upgrade
		-i,--index-url= -y,--yes`

	poetryOptions = ` -C,--directory=:dir -P,--project=:list -q,--quiet:harmless -v,--verbose:harmless --no-ansi:harmless
		-n,--no-interaction:harmless --no-plugins --no-cache `
)

// pythonPrograms are the package managers of Python. Most of what they show is not read-only: they ask the project's
// .venv/bin/python or load its plug-ins, which a cloned repository can supply.
var pythonPrograms = []program{
	{names: "uv", options: uvOptions + "-V,--version:alone", traits: wholeNames | devHelp, subs: uvCommands},
	{
		names: "uvx", options: uvRunOptions, operands: "text...", preset: effects.Dev,
		traits: wholeNames | launcher | namesTask, hook: launchFromPyPI,
	},
	{
		names: "pip", traits: pythonTool, subs: pipCommands,
		options: "-q,--quiet:harmless --disable-pip-version-check:harmless -V,--version:alone",
	},
	{names: "poetry", options: poetryOptions + "-V,--version", traits: wholeNames | devHelp, subs: poetryCommands},
	{
		names: "hatch", traits: wholeNames | devHelp, subs: hatchCommands,
		options: "-e,--env=:no -p,--project=:no -q,--quiet:harmless -v,--verbose:harmless --no-color --config=:no",
	},
	{
		names: "pdm rye", options: "-q,--quiet:harmless -v,--verbose:harmless", traits: wholeNames,
		subs: []program{
			{names: "run", operands: "text...", preset: effects.Dev, traits: launcher | namesTask, hook: launchTaskOrTool},
			{names: "build", preset: effects.Dev},
			{names: "check", preset: effects.Dev},
			{names: "test", preset: effects.Dev},
			{names: "lint", preset: effects.Dev},
			{names: "list", options: "--tree --json", preset: effects.Dev},
			{names: "show", preset: effects.Dev},
			{names: "publish", options: "-r,--repository= -u,--username=", risks: risk.Publish},
		},
	},
	{
		names: "pipenv", options: "-q,--quiet:harmless -v,--verbose:harmless", traits: wholeNames | devHelp,
		subs: []program{
			{names: "run", operands: "text...", preset: effects.Dev, traits: launcher | namesTask, hook: launchTaskOrTool},
			{names: "check", preset: effects.Dev},
			{names: "graph", options: "--json --json-tree --reverse", preset: effects.Dev},
			{names: "verify", preset: effects.Dev},
			{names: "scripts", preset: effects.Dev},
		},
		facts: effects.AddsVariables,
	},
	{
		names: "poe", options: "-q,--quiet -v,--verbose", operands: "text may...", preset: effects.Dev,
		traits: wholeNames | inOrder | namesTask, hook: pastesArguments,
	},
	{
		names: "pipx", traits: devHelp,
		subs: []program{
			{
				names: "run", operands: "text...", traits: launcher | namesTask, hook: launchFromPyPI,
				options: `--spec= --with= --python= -i,--index-url= --pip-args= --no-cache --path -e,--editable
					--system-site-packages -q,--quiet -v,--verbose`,
			},
			{names: "list", options: "--short --json --include-injected --pinned", preset: effects.ReadOnly},
		},
	},
}

var uvCommands = []program{
	{
		names: "run", options: uvRunOptions, operands: "text...", preset: effects.Dev, traits: launcher | namesTask,
		hook: launchInPython,
	},
	{
		// It does no more than uv run does before each command.
		names: "sync", preset: effects.Dev,
		options: uvProjectOptions + "--inexact --no-install-project --no-install-workspace --check --dry-run",
	},
	{names: "lock", options: uvSourceOptions + "--check:dry --check-exists:dry --dry-run:dry", preset: effects.Dev, hook: uvLock},
	{names: "tree", options: uvProjectOptions + uvTreeOptions + "--universal", preset: effects.Dev},
	{
		names: "export", preset: effects.Dev,
		options: uvProjectOptions + `--format= --no-hashes --no-header --no-annotate --no-emit-project
			-o,--output-file=:edit`,
	},
	{names: "build", options: uvSourceOptions + "--sdist --wheel --package= -o,--out-dir=:edit:below", preset: effects.Dev},
	{names: "format", options: uvOptions + "--check:dry --diff:dry", preset: effects.Dev, hook: formatsPythonProject},
	{names: "version", options: uvOptions + "--short --output-format= --package= --bump=:no", preset: effects.Dev},
	{names: "pip", subs: uvPipCommands},
	{names: "tool", subs: []program{
		{names: "run", options: uvRunOptions, operands: "text...", traits: launcher | namesTask, hook: launchFromPyPI},
		{names: "list", options: "--show-paths --show-version-specifiers --show-with", preset: effects.Dev},
		{names: "dir", options: "--bin", preset: effects.ReadOnly},
	}},
	{names: "python", subs: []program{
		{names: "list", options: "--all-versions --only-installed --only-downloads --output-format=", preset: effects.Dev},
		{names: "find", options: "--system --show-version", preset: effects.Dev},
		{names: "dir", options: "--bin", preset: effects.ReadOnly},
	}},
	{names: "cache", subs: []program{{names: "dir", preset: effects.ReadOnly}}},
	{names: "help", options: "--no-pager", operands: "text...", preset: effects.Dev},
	{names: "self", subs: []program{{names: "version", options: "--short", preset: effects.ReadOnly}}},
	{
		names: "publish", operands: "may...", risks: risk.Publish,
		options: `--dry-run:rehearses --index= -u,--username= -p,--password= -t,--token= --trusted-publishing=
			--publish-url= --check-url=` + uvOptions,
	},
	{names: "auth", subs: []program{{names: "token", operands: "text", prints: effects.Secret}}},
}

const uvTreeOptions = "-d,--depth= --prune= --package= --no-dedupe --invert --outdated --show-sizes "

var uvPipCommands = []program{
	{
		names: "list", preset: effects.Dev,
		options: uvOptions + "--format= -e,--editable --exclude-editable --exclude= --outdated --strict --system",
	},
	{names: "show", options: uvOptions + "-f,--files --system", operands: "text...", preset: effects.Dev},
	{names: "tree", options: uvOptions + uvTreeOptions + "--show-version-specifiers --system", preset: effects.Dev},
	{names: "freeze", options: uvOptions + "--exclude-editable --system", preset: effects.Dev},
	{names: "check", options: uvOptions + "--system", preset: effects.Dev},
	{names: "install", options: pipOptions, operands: "text..."},
	{names: "uninstall", options: pipOptions, operands: "text..."},
}

var pipCommands = []program{
	{
		names: "list", preset: effects.ReadOnly,
		options: `--format= -e,--editable --not-required -o,--outdated -u,--uptodate -l,--local --user --exclude=
			--exclude-editable --include-editable -v,--verbose --disable-pip-version-check`,
	},
	{names: "show", options: "-f,--files -v,--verbose", operands: "text...", preset: effects.ReadOnly},
	{names: "freeze", options: "--all -l,--local --user --exclude= --exclude-editable", preset: effects.ReadOnly},
	{names: "check", preset: effects.ReadOnly},
	{names: "inspect", options: "--local --user", preset: effects.ReadOnly},
	{names: "help", operands: "text", preset: effects.ReadOnly},
	{names: "debug", preset: effects.ReadOnly},
	{names: "hash", options: "-a,--algorithm=", operands: "read...", preset: effects.ReadOnly},
	{names: "index", subs: []program{
		{names: "versions", options: "--pre --json", operands: "text", preset: effects.ReadOnly, hook: onlyPackageNames},
	}},
	{names: "cache", subs: []program{
		{names: "dir", preset: effects.ReadOnly},
		{names: "info", preset: effects.ReadOnly},
		{names: "list", options: "--format=", operands: "text", preset: effects.ReadOnly},
	}},
	{names: "install", options: pipOptions, operands: "text..."},
	{names: "uninstall", options: pipOptions, operands: "text..."},
}

var poetryCommands = []program{
	{names: "run", operands: "text...", preset: effects.Dev, traits: launcher | namesTask, hook: launchInPython},
	{names: "build", options: poetryOptions + "-f,--format=", preset: effects.Dev},
	{names: "check", options: poetryOptions + "--lock --strict", preset: effects.Dev},
	{
		names: "show", operands: "text", preset: effects.Dev,
		options: poetryOptions + `--with= --without= --only= -t,--tree --why -l,--latest -o,--outdated -a,--all
			-T,--top-level --no-truncate -f,--format=`,
	},
	{names: "version", options: "-s,--short", preset: effects.Dev},
	{names: "env", subs: []program{
		{names: "info", options: "-p,--path -e,--executable", preset: effects.Dev},
		{names: "list", options: "--full-path", preset: effects.Dev},
	}},
	{
		names: "publish", risks: risk.Publish,
		options: poetryOptions + `--dry-run:rehearses --build --skip-existing -r,--repository= -u,--username=
			-p,--password= --cert= --client-cert= --dist-dir=`,
	},
}

var hatchCommands = []program{
	{names: "run", operands: "text...", preset: effects.Dev, traits: launcher | namesTask, hook: launchTaskOrTool},
	{names: "build", options: "-t,--target=", preset: effects.Dev},
	{names: "check", preset: effects.Dev},
	{
		names: "test", operands: "list...", preset: effects.Dev, hook: noArgumentsAfterDashes,
		options: "-r,--randomize -p,--parallel --retries= -c,--cover --cover-quiet -a,--all -s,--show -k= -q -v",
	},
	{names: "fmt", options: "--check:dry -l,--linter -f,--formatter", preset: effects.Dev, hook: formatsPythonProject},
	{names: "version", preset: effects.Dev},
	{names: "status", preset: effects.Dev},
	{names: "env", subs: []program{{names: "show", options: "--ascii", preset: effects.Dev}}},
	{names: "publish", options: "-r,--repo= -u,--user= -a,--auth= -n,--no-prompt -y,--yes", risks: risk.Publish},
}

func uvLock(c *command) {
	if !c.dry() {
		c.apply(effects.Word{Text: "uv.lock"}, tagEdit)
	}
}

// formatsPythonProject covers a subcommand that formats all of the project's Python files.
func formatsPythonProject(c *command) {
	c.apply(effects.Word{Text: "."}, c.adjust(tagRead|tagEdit|tagTree|tagFormat))
	pythonFiles(c)
}
