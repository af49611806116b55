package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	uvOptions = ` -q,--quiet:harmless -v,--verbose:harmless --color=:harmless --no-progress:harmless --offline
		-n,--no-cache --no-config --no-python-downloads --managed-python --no-managed-python --native-tls,--system-certs
		--directory=:dir --project=:list --cache-dir=:no-preset --config-file=:no-preset --allow-insecure-host=:no-preset `

	// uvSourceOptions choose an interpreter, or packages other than those that the project has locked.
	uvSourceOptions = uvOptions + `-p,--python=:no-preset --python-platform=:no-preset --index=:no-preset
		--default-index=:no-preset -i,--index-url=:no-preset --extra-index-url=:no-preset -f,--find-links=:no-preset
		--index-strategy=:no-preset --keyring-provider=:no-preset -U,--upgrade:no-preset
		-P,--upgrade-package=:no-preset --resolution=:no-preset --prerelease=:no-preset --exclude-newer=:no-preset
		-C,--config-setting=:no-preset --no-index --reinstall --reinstall-package= --refresh --refresh-package=
		--link-mode= --compile-bytecode --no-build `

	uvProjectOptions = uvSourceOptions + `--frozen --locked --extra= --all-extras --no-extra= --group= --no-group=
		--only-group= --all-groups --no-default-groups --dev --no-dev --only-dev --package= --all-packages --no-editable `

	uvRunOptions = uvProjectOptions + `--no-sync --exact --active --env-file=:may:load --no-env-file
		-w,--with=:no-preset --with-requirements=:may:no-preset --with-editable=:no-preset --from=:no-preset
		-c,--constraints=:may:no-preset --overrides=:may:no-preset -b,--build-constraints=:may:no-preset -m,--module
		--no-project:no-preset --isolated:no-preset -s,--script:no-preset --gui-script:no-preset`

	pipOptions = `-r,--requirement=:read -c,--constraint=:read -e,--editable=:list -t,--target=:edit:below -U,--upgrade
		-i,--index-url= -y,--yes`

	poetryOptions = ` -C,--directory=:dir -P,--project=:list -q,--quiet:harmless -v,--verbose:harmless --no-ansi:harmless
		-n,--no-interaction:harmless --no-plugins --no-cache `
)

// pythonPrograms are the package managers of Python. Most of what they show is not read-only: they ask the project's
// .venv/bin/python or load its plug-ins, which a cloned repository can supply.
var pythonPrograms = []program{
	{
		Names: "uv", Options: uvOptions + "-V,--version:alone", Traits: trait.WholeNames | trait.DevHelp,
		More: &more{SetsUpShell: "generate-shell-completion", Login: &pypiLogin, Needs: uvNeeds}, Subs: uvCommands,
	},
	{
		Names: "uvx", Options: uvRunOptions, Operands: "text...", Preset: effects.Dev,
		Traits: trait.WholeNames | launcher | trait.NamesTask, Hook: launchFromPyPI,
		More: &more{Login: &pypiLogin},
	},
	{
		Names: "pip", Traits: trait.HasVersionedNames | trait.PythonTool, Subs: pipCommands,
		Options: "-q,--quiet:harmless --disable-pip-version-check:harmless -V,--version:alone",
		More:    &more{SetsUpShell: "completion", Login: &pypiLogin, Listings: pipListings, Needs: pipNeeds},
	},
	{
		Names: "poetry", Options: poetryOptions + "-V,--version", Traits: trait.WholeNames | trait.DevHelp,
		More: &more{SetsUpShell: "env activate", Login: &pypiLogin}, Subs: poetryCommands,
	},
	{
		Names: "hatch",
		Options: `-e,--env=:no-preset -p,--project=:no-preset -q,--quiet:harmless -v,--verbose:harmless --no-color
			--config=:no-preset`,
		Traits: trait.WholeNames | trait.DevHelp, More: &more{Login: &pypiLogin}, Subs: hatchCommands,
	},
	{
		Names: "pdm rye", Options: "-q,--quiet:harmless -v,--verbose:harmless", Traits: trait.WholeNames,
		Subs: []program{
			{
				Names: "run", Operands: "text...", Preset: effects.Dev, Traits: launcher | trait.NamesTask,
				Hook: launchTaskOrTool, HookRisks: risk.CodeDownload,
			},
			{Names: "build", Preset: effects.Dev},
			{Names: "check", Preset: effects.Dev},
			{Names: "test", Preset: effects.Dev},
			{Names: "lint", Preset: effects.Dev},
			{Names: "list", Options: "--tree --json", Preset: effects.Dev},
			{Names: "show", Preset: effects.Dev},
			{Names: "publish", Options: "-r,--repository= -u,--username=", Risks: risk.Publish},
		},
		More: &more{SetsUpShell: "venv activate", Login: &pypiLogin},
	},
	{
		Names: "pipenv", Options: "-q,--quiet:harmless -v,--verbose:harmless", Traits: trait.WholeNames | trait.DevHelp,
		Subs: []program{
			{
				Names: "run", Operands: "text...", Preset: effects.Dev, Traits: launcher | trait.NamesTask,
				Hook: launchTaskOrTool, HookRisks: risk.CodeDownload,
			},
			{Names: "check", Preset: effects.Dev},
			{Names: "graph", Options: "--json --json-tree --reverse", Preset: effects.Dev},
			{Names: "verify", Preset: effects.Dev},
			{Names: "scripts", Preset: effects.Dev},
		},
		Facts: effects.AddsVariables,
	},
	{
		Names: "poe", Options: "-q,--quiet -v,--verbose", Operands: "text may...", Preset: effects.Dev,
		Traits: trait.WholeNames | trait.InOrder | trait.NamesTask, Hook: poe,
		HookRisks: risk.DataMigrate | risk.GuessDestroy,
	},
	{
		Names: "venv virtualenv", Operands: "may...", Hook: clearsTargets, HookRisks: risk.FilesDelete,
		Options: "--clear --prompt= -p,--python= --system-site-packages --copies --upgrade --upgrade-deps --without-pip",
		More:    &more{Needs: venvNeeds},
	},
	{
		Names: "pipx", Traits: trait.DevHelp, More: &more{Needs: pipxNeeds},
		Subs: []program{
			{
				Names: "run", Operands: "text...", Traits: launcher | trait.NamesTask, Hook: launchFromPyPI,
				Options: `--spec= --with= --python= -i,--index-url= --pip-args= --no-cache --path -e,--editable
					--system-site-packages -q,--quiet -v,--verbose`,
			},
			{Names: "list", Options: "--short --json --include-injected --pinned", Preset: effects.ReadOnly},
		},
	},
}

var uvCommands = []program{
	{
		Names: "run", Options: uvRunOptions, Operands: "text...", Preset: effects.Dev, Traits: launcher | trait.NamesTask,
		Hook: launchInPython, HookRisks: risk.CodeDownload,
	},
	{
		// It does no more than uv run does before each command.
		Names: "sync", Preset: effects.Dev,
		Options: uvProjectOptions + "--inexact --no-install-project --no-install-workspace --check --dry-run",
	},
	{
		Names: "lock", Options: uvSourceOptions + "--check:dry --check-exists:dry --dry-run:dry", Preset: effects.Dev,
		Hook: uvLock,
	},
	{Names: "tree", Options: uvProjectOptions + uvTreeOptions + "--universal", Preset: effects.Dev},
	{
		Names: "export", Preset: effects.Dev,
		Options: uvProjectOptions + `--format= --no-hashes --no-header --no-annotate --no-emit-project
			-o,--output-file=:edit`,
	},
	{
		Names: "build", Options: uvSourceOptions + "--sdist --wheel --package= -o,--out-dir=:edit:below",
		Preset: effects.Dev,
	},
	{Names: "format", Options: uvOptions + "--check:dry --diff:dry", Preset: effects.Dev, Hook: formatsPythonProject},
	{Names: "version", Options: uvOptions + "--short --output-format= --package= --bump=:no-preset", Preset: effects.Dev},
	{
		Names: "venv", Options: uvOptions + "-c,--clear --prompt= -p,--python= --seed --system-site-packages",
		Operands: "may...", Hook: clearsTargets, HookRisks: risk.FilesDelete,
	},
	{Names: "pip", Subs: uvPipCommands},
	{Names: "tool", Subs: []program{
		{Names: "run", Options: uvRunOptions, Operands: "text...", Traits: launcher | trait.NamesTask, Hook: launchFromPyPI},
		{Names: "list", Options: "--show-paths --show-version-specifiers --show-with", Preset: effects.Dev},
		{Names: "dir", Options: "--bin", Preset: effects.ReadOnly},
	}},
	{Names: "python", Subs: []program{
		{Names: "list", Options: "--all-versions --only-installed --only-downloads --output-format=", Preset: effects.Dev},
		{Names: "find", Options: "--system --show-version", Preset: effects.Dev},
		{Names: "dir", Options: "--bin", Preset: effects.ReadOnly},
	}},
	{Names: "cache", Subs: []program{{Names: "dir", Preset: effects.ReadOnly}}},
	{Names: "help", Options: "--no-pager", Operands: "text...", Preset: effects.Dev},
	{Names: "self", Subs: []program{{Names: "version", Options: "--short", Preset: effects.ReadOnly}}},
	{
		Names: "publish", Operands: "may...", Risks: risk.Publish,
		Options: `--dry-run:rehearses --index= -u,--username= -p,--password=:credential
			-t,--token=:credential --trusted-publishing=
			--publish-url= --check-url=` + uvOptions,
	},
	{Names: "auth", Subs: []program{{Names: "token", Operands: "text", Prints: effects.Secret}}},
}

const uvTreeOptions = "-d,--depth= --prune= --package= --no-dedupe --invert --outdated --show-sizes "

var uvPipCommands = []program{
	{
		Names: "list", Preset: effects.Dev,
		Options: uvOptions + "--format= -e,--editable --exclude-editable --exclude= --outdated --strict --system",
	},
	{Names: "show", Options: uvOptions + "-f,--files --system", Operands: "text...", Preset: effects.Dev},
	{Names: "tree", Options: uvOptions + uvTreeOptions + "--show-version-specifiers --system", Preset: effects.Dev},
	{Names: "freeze", Options: uvOptions + "--exclude-editable --system", Preset: effects.Dev},
	{Names: "check", Options: uvOptions + "--system", Preset: effects.Dev},
	{Names: "install", Options: pipOptions, Operands: "text..."},
	{Names: "uninstall", Options: pipOptions, Operands: "text..."},
}

var pipCommands = []program{
	{
		Names: "list", Preset: effects.ReadOnly,
		Options: `--format= -e,--editable --not-required -o,--outdated -u,--uptodate -l,--local --user --exclude=
			--exclude-editable --include-editable -v,--verbose --disable-pip-version-check`,
	},
	{Names: "show", Options: "-f,--files -v,--verbose", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "freeze", Options: "--all -l,--local --user --exclude= --exclude-editable", Preset: effects.ReadOnly},
	{Names: "check", Preset: effects.ReadOnly},
	{Names: "inspect", Options: "--local --user", Preset: effects.ReadOnly},
	{Names: "help", Operands: "text", Preset: effects.ReadOnly},
	{Names: "debug", Preset: effects.ReadOnly},
	{Names: "hash", Options: "-a,--algorithm=", Operands: "read...", Preset: effects.ReadOnly},
	{Names: "index", Subs: []program{
		{Names: "versions", Options: "--pre --json", Operands: "text", Preset: effects.ReadOnly, Hook: onlyPackageNames},
	}},
	{Names: "cache", Subs: []program{
		{Names: "dir", Preset: effects.ReadOnly},
		{Names: "info", Preset: effects.ReadOnly},
		{Names: "list", Options: "--format=", Operands: "text", Preset: effects.ReadOnly},
	}},
	{Names: "install", Options: pipOptions, Operands: "text..."},
	{Names: "uninstall", Options: pipOptions, Operands: "text..."},
}

var poetryCommands = []program{
	{
		Names: "run", Operands: "text...", Preset: effects.Dev, Traits: launcher | trait.NamesTask,
		Hook: launchInPython, HookRisks: risk.CodeDownload,
	},
	{Names: "build", Options: poetryOptions + "-f,--format=", Preset: effects.Dev},
	{Names: "check", Options: poetryOptions + "--lock --strict", Preset: effects.Dev},
	{
		Names: "show", Operands: "text", Preset: effects.Dev,
		Options: poetryOptions + `--with= --without= --only= -t,--tree --why -l,--latest -o,--outdated -a,--all
			-T,--top-level --no-truncate -f,--format=`,
	},
	{Names: "version", Options: "-s,--short", Preset: effects.Dev},
	{Names: "env", Subs: []program{
		{Names: "info", Options: "-p,--path -e,--executable", Preset: effects.Dev},
		{Names: "list", Options: "--full-path", Preset: effects.Dev},
	}},
	{
		Names: "publish", Risks: risk.Publish,
		Options: poetryOptions + `--dry-run:rehearses --build --skip-existing -r,--repository= -u,--username=
			-p,--password=:credential --cert= --client-cert= --dist-dir=`,
	},
}

var hatchCommands = []program{
	{
		Names: "run", Operands: "text...", Preset: effects.Dev, Traits: launcher | trait.NamesTask,
		Hook: launchTaskOrTool, HookRisks: risk.CodeDownload,
	},
	{Names: "build", Options: "-t,--target=", Preset: effects.Dev},
	{Names: "check", Preset: effects.Dev},
	{
		Names: "test", Operands: "list...", Preset: effects.Dev, Hook: noArgumentsAfterDashes,
		Options: "-r,--randomize -p,--parallel --retries= -c,--cover --cover-quiet -a,--all -s,--show -k= -q -v",
	},
	{Names: "fmt", Options: "--check:dry -l,--linter -f,--formatter", Preset: effects.Dev, Hook: formatsPythonProject},
	{Names: "version", Preset: effects.Dev},
	{Names: "status", Preset: effects.Dev},
	{Names: "env", Subs: []program{{Names: "show", Options: "--ascii", Preset: effects.Dev}}},
	{Names: "publish", Options: `-r,--repo= -u,--user= -a,--auth=:credential -n,--no-prompt
			-y,--yes`, Risks: risk.Publish},
}

func uvLock(c *command) {
	if !c.Dry() {
		c.Apply(effects.Word{Text: "uv.lock"}, tag.Edit)
	}
}

// formatsPythonProject covers a subcommand that formats all of the project's Python files.
func formatsPythonProject(c *command) {
	c.Apply(effects.Word{Text: "."}, c.Adjust(tag.Read|tag.Edit|tag.Tree|tag.Format))
	pythonFiles(c)
}
