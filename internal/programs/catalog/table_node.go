package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// nodePrograms are the package managers of JavaScript.
var nodePrograms = []program{
	{
		Names: "create-vite", Operands: "may...", Hook: clearsTargets, HookRisks: risk.FilesDelete,
		Options: "-t,--template= --overwrite -i,--immediate --no-immediate --interactive --no-interactive",
	},
	{
		Names: "npm", Traits: trait.RunsTasks | trait.WholeNames | trait.SharesOptions | trait.DevHelp,
		Hook: npmScripts, Usages: registryUsages, Subs: npmCommands,
		Options: `-C,--prefix=:dir -w,--workspace= -ws,--workspaces -s,--silent:harmless -q,--quiet:harmless
			--loglevel=:harmless --if-present --json --no-color --color=? --include-workspace-root --offline
			--prefer-offline -g,--global:no-preset --registry=:no-preset --script-shell=:program
			--node-options=:no-preset --userconfig=:no-preset --dry-run:rehearses:no-preset -v,--version:alone`,
		More: &more{SetsUpShell: "completion", Login: &npmLogin, Needs: npmNeeds},
	},
	{
		Names: "pnpm yarn yarnpkg", Operands: "may...", Preset: effects.Dev,
		Traits: trait.RunsTasks | trait.RunsScripts | trait.WholeNames | trait.InOrder | trait.NamesTask,
		Hook:   pnpmOrYarn, HookRisks: risk.DataMigrate, Usages: registryUsages, Subs: pnpmCommands,
		Options: `-C,--dir,--cwd=:dir -F,--filter= -r,--recursive -w,--workspace-root -s,--silent:harmless --parallel
			--stream --if-present --filter-prod= --no-bail --sequential --aggregate-output --workspace-concurrency=
			--resume-from= --loglevel=:harmless --reporter= --no-color -c,--shell-mode:no-preset --package=:no-preset
			-T,--top-level:no-preset -v,--version -h,--help`,
		More: &more{Login: &npmLogin, Listings: nodeListings, Needs: pnpmNeeds},
	},
	{
		Names: "bun", Operands: "may...", Hook: bun, HookRisks: risk.DataMigrate, Subs: bunCommands,
		Traits: trait.RunsTasks | trait.RunsScripts | trait.WholeNames | launcher | trait.DevHelp,
		Options: `--cwd=:dir -F,--filter= --silent:harmless -b,--bun -e,--eval=:javascript:no-preset
			-p,--print=:javascript:no-preset --env-file=:may:load:no-preset
			-r,--preload,--require,--import=:no-preset -c,--config=?:no-preset -v,--version:alone`,
		More: &more{Login: &npmLogin, Needs: bunNeeds},
	},
	{
		Names: "npx bunx", Options: npxOptions, Operands: "text...", Preset: effects.Dev,
		Traits: trait.WholeNames | launcher,
		Hook:   launchFromNpm,
		More:   &more{Login: &npmLogin},
	},
	{
		Names: "pnpx", Options: npxOptions, Operands: "text...", Traits: trait.WholeNames | launcher,
		Hook: launchFromNpm, More: &more{Login: &npmLogin},
	},
	{
		Names: "deno", Operands: "may...", Options: "-V,--version:alone",
		Traits: trait.RunsScripts | trait.WholeNames | trait.Interpreter | trait.DevHelp,
		Subs: []program{
			{
				Names: "test", Operands: "list...", Preset: effects.Dev, Hook: noInlineCode,
				Options: denoRunOptions + "--parallel --doc --no-run --fail-fast=? --shuffle=? --reporter= --trace-leaks",
			},
			{Names: "bench", Options: denoRunOptions, Operands: "list...", Preset: effects.Dev, Hook: noInlineCode},
			{
				Names: "check", Options: "--all --doc -q,--quiet", Operands: "list...", Preset: effects.Dev,
				Hook: noInlineCode,
			},
			{Names: "info", Options: "--json", Operands: "list", Preset: effects.Dev, Hook: noInlineCode},
			{
				Names: "doc", Options: "--json --lint --private", Operands: "list...", Preset: effects.Dev,
				Hook: noInlineCode,
			},
			{Names: "outdated", Options: "--compatible -r,--recursive", Preset: effects.Dev},
			{
				Names: "lint", Options: "--fix:inplace --json --compact", Operands: formatted, Preset: effects.Dev,
				Traits: trait.HereIfBare,
				Hook:   webFormatter,
			},
			{
				Names: "fmt", Options: "--check:dry", Operands: "edit:tree:format...", Preset: effects.Dev,
				Traits: trait.HereIfBare,
				Hook:   webFormatter,
			},
			{
				Names: "task", Operands: "text may...", Preset: effects.Dev, Traits: trait.InOrder | trait.NamesTask,
				Options: "-r,--recursive:no-preset -f,--filter=:no-preset", Hook: denoTask, HookRisks: risk.DataMigrate,
			},
			{
				Names: "run", Options: "--env-file,--env=?:may:load", Operands: "may...", Traits: launcher,
				Hook: denoRun, HookRisks: risk.CodeDownload,
			},
			{Names: "eval", Options: "-p,--print", Operands: "javascript text...", Traits: launcher},
			{Names: "publish", Options: "--dry-run:rehearses", Risks: risk.Publish},
		},
		More: &more{VariablesBy: "env", Needs: denoNeeds},
	},
	{
		Names: "nr", Options: "-C,--dir=:dir -F,--filter= -r,--recursive -w,--workspace-root --if-present",
		Operands: "may...", Traits: trait.WholeNames | trait.InOrder | trait.NamesTask, Hook: nr,
	},
	{
		Names: "npm-run-all npm-run-all2 run-s run-p", Operands: "may...", Traits: trait.WholeNames | trait.NamesTask,
		Hook: runAll,
		Options: `-p,--parallel -s,--sequential,--serial -c,--continue-on-error -l,--print-label -n,--print-name
			-r,--race --silent --aggregate-output --max-parallel= --npm-path=`,
	},
}

// registryUsages change a published package without uploading one.
var registryUsages = []usage{
	{"stage approve|publish", risk.Publish, ""},
	{"dist-tag|dist-tags add|a|set|s|rm|r|del|d|remove", risk.Publish, changesPackage},
	{"npm tag add|remove", risk.Publish, changesPackage},
	{"deprecate|undeprecate *", risk.Publish, changesPackage},
	{"access set|public|restricted|grant|revoke", risk.Publish, changesPackageAccess},
	{"owner|author add|rm|remove", risk.Publish, changesPackageAccess},
}

const (
	changesPackage       = "changes what the users of a package get"
	changesPackageAccess = "changes who can get or publish a package"
)

const (
	nodeInstallOptions = `-D,--save-dev,--dev -S,--save -E,--save-exact -g,--global -f,--force --frozen-lockfile
		--legacy-peer-deps --ignore-scripts --omit=`
	nodePublishOptions = "--tag= --access= --otp= --dry-run:rehearses --no-git-checks --provenance"
	denoRunOptions     = `-A,--allow-all -R,--allow-read=? -W,--allow-write=? -N,--allow-net=? -E,--allow-env=?
		-S,--allow-sys=? --allow-run=? --allow-ffi=? --filter= --check=? --no-check=? --frozen=? -q,--quiet `
	pnpmListOptions = "--json --long -r,--recursive -F,--filter= -P,--prod -D,--dev --no-optional "
	npxOptions      = `--no-install --no -q,--quiet --silent --bun -y,--yes:no-preset -p,--package=:no-preset
		-c,--call=:shell`
)

var npmCommands = []program{
	{
		// npm takes a subcommand cut short, and in camel case.
		Names: "run run-script rum urn run- run-s run-sc run-scr run-scri run-scrip " +
			"runS runSc runScr runScri runScrip runScript",
		Operands: "text may...", Preset: effects.Dev, Traits: trait.NamesTask, Hook: npmRun,
		HookRisks: risk.DataMigrate,
	},
	{Names: "start", Operands: "may..."},
	{Names: "stop", Operands: "may..."},
	{Names: "restart", Operands: "may..."},
	{Names: "install-test it", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "install-ci-test cit", Options: nodeInstallOptions},
	{Names: "test t tst", Operands: "may...", Preset: effects.Dev, Hook: noInlineCode},
	{
		Names: "ls list ll la", Operands: "text...", Preset: effects.ReadOnly, Hook: loadsNpmrc,
		Options: `-a,--all --depth= -l,--long -p,--parseable --omit= --include= --prod,--production --dev --link
			--package-lock-only -g,--global`,
	},
	{Names: "explain why", Operands: "text...", Preset: effects.ReadOnly, Hook: loadsNpmrc},
	{Names: "root", Options: "-g,--global", Preset: effects.ReadOnly, Hook: loadsNpmrc},
	{Names: "prefix", Options: "-g,--global", Preset: effects.ReadOnly, Hook: loadsNpmrc},
	{Names: "pkg", Subs: []program{{Names: "get", Operands: "text...", Preset: effects.ReadOnly, Hook: loadsNpmrc}}},
	{Names: "version", Preset: effects.ReadOnly, Hook: loadsNpmrc},
	{Names: "fund", Preset: effects.ReadOnly, Hook: loadsNpmrc},

	// These ask the registry, which the project's .npmrc may name.
	{
		Names: "outdated", Options: "-a,--all -l,--long -p,--parseable -g,--global", Operands: "text...",
		Preset: effects.Dev,
	},
	{Names: "audit", Options: "--audit-level= --omit= --production", Preset: effects.Dev},
	{Names: "view info show v", Operands: "text...", Preset: effects.Dev, Hook: onlyPackageNames},
	{
		Names: "search s find", Options: "-l,--long -p,--parseable --searchlimit=", Operands: "text...",
		Preset: effects.Dev,
	},
	{Names: "query", Operands: "text", Preset: effects.Dev},
	{Names: "whoami", Preset: effects.Dev},
	{Names: "sbom", Options: "--sbom-format= --sbom-type= --omit= --package-lock-only", Preset: effects.Dev},
	{Names: "owner", Subs: []program{{Names: "ls", Operands: "text", Preset: effects.Dev, Hook: onlyPackageNames}}},
	{Names: "pack", Options: "--dry-run:dry --ignore-scripts", Preset: effects.Dev},
	{Names: "ping", Preset: effects.Dev},
	{Names: "dist-tag dist-tags", Subs: []program{
		{Names: "ls", Operands: "text", Preset: effects.Dev, Hook: onlyPackageNames}},
	},

	{
		Names: "exec x", Options: "-c,--call=:shell --package=:no-preset -y,--yes:no-preset --no", Operands: "text...",
		Preset: effects.Dev,
		Traits: trait.Interpreter, Hook: launchFromNpm,
	},
	{Names: "explore", Operands: "text command:launched", Traits: trait.Interpreter},
	{
		Names:   "install i add in ins inst insta instal isnt isnta isntal isntall",
		Options: nodeInstallOptions, Operands: "text...",
	},
	{Names: "ci clean-install ic install-clean isntall-clean", Options: nodeInstallOptions},
	{Names: "uninstall remove rm r un unlink", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "update up upgrade udpate", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "init create innit", Operands: "text...", Traits: trait.Interpreter, Hook: createProject},
	{Names: "publish pu pub publ publi publis", Options: nodePublishOptions, Operands: "list", Risks: risk.Publish},
	{
		Names: "unpublish unp unpu unpub unpubl unpubli unpublis", Options: "-f,--force --dry-run:rehearses",
		Operands: "text", Hook: unpublish, HookRisks: risk.Publish,
	},
	{Names: "token", Prints: effects.Secret, Subs: []program{
		{Names: "create", Prints: effects.Secret},
		{Names: "list ls", Prints: effects.Secret},
	}},
	{Names: "config c", Subs: nodeConfigCommands},
	{Names: "get", Operands: "text...", Hook: printsSecretSetting},
}

var nodeConfigCommands = []program{{Names: "get", Operands: "text...", Hook: printsSecretSetting}}

var pnpmCommands = []program{
	{Names: "create", Operands: "may...", Traits: trait.Interpreter, Hook: createProject},
	{
		Names: "run run-script", Operands: "text may...", Preset: effects.Dev, Traits: trait.InOrder | trait.NamesTask,
		Hook: runScriptOrTool, HookRisks: risk.DataMigrate,
		Options: `--if-present -s,--silent -r,--recursive -F,--filter= -w,--workspace-root --parallel --stream --no-bail
			--sequential --aggregate-output -T,--top-level --filter-prod= -C,--dir,--cwd=:dir:no-preset`,
	},
	{
		Names: "test t tst", Options: "-F,--filter= -r,--recursive -w,--workspace-root", Operands: "may...",
		Preset: effects.Dev, Traits: trait.InOrder | trait.AnyOption, Hook: noInlineCode,
	},
	{
		Names: "exec", Options: "-c,--shell-mode:no-preset", Operands: "text...", Preset: effects.Dev, Traits: launcher,
		Hook: launchInstalled,
	},
	{
		Names: "dlx", Options: "-c,--shell-mode -p,--package= -q,--quiet -s,--silent", Operands: "text...",
		Traits: launcher, Hook: launchFromNpm,
	},
	{
		Names: "workspace", Operands: "text may...", Preset: effects.Dev, Traits: trait.InOrder | trait.NamesTask,
		Hook: yarnWorkspace,
	},
	{Names: "workspaces", Subs: []program{
		{Names: "list", Options: "--json -v,--verbose", Preset: effects.Dev},
		{Names: "info", Options: "--json", Preset: effects.Dev},
		{Names: "run", Operands: "may...", Traits: trait.InOrder | trait.NamesTask, Hook: yarnAgain},
		{
			Names: "foreach", Operands: "may...", Traits: trait.InOrder | trait.NamesTask, Hook: yarnAgain,
			Options: "-A,--all -R,--recursive -p,--parallel -t,--topological -i -v -j,--jobs= --from= --include= --exclude=",
		},
	}},
	{
		Names: "recursive multi m", Options: "-F,--filter=", Operands: "may...",
		Traits: trait.InOrder | trait.NamesTask, Hook: yarnAgain,
	},

	// None of these is read-only: a project may supply the package manager itself, or hooks for it.
	{
		Names: "list ls ll", Options: pnpmListOptions + "--depth= --pattern= --parseable -g,--global",
		Operands: "text...", Preset: effects.Dev, Facts: effects.ListsPackages,
	},
	{
		Names: "why", Options: pnpmListOptions + "--depth=", Operands: "text...", Preset: effects.Dev,
		Facts: effects.ListsPackages,
	},
	{Names: "outdated", Options: pnpmListOptions + "--format= --compatible", Operands: "text...", Preset: effects.Dev},
	{Names: "audit", Options: pnpmListOptions + "--audit-level,--level= --groups=", Preset: effects.Dev},
	{Names: "view info", Options: "--json", Operands: "text...", Preset: effects.Dev, Hook: onlyPackageNames},
	{Names: "licenses", Subs: []program{{Names: "list ls", Options: pnpmListOptions, Preset: effects.Dev}}},
	{Names: "root", Options: "-g,--global", Preset: effects.Dev},
	{Names: "bin", Options: "-g,--global", Preset: effects.Dev},
	{Names: "store", Subs: []program{{Names: "path", Preset: effects.Dev}, {Names: "status", Preset: effects.Dev}}},

	{Names: "install i", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "add", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "remove rm uninstall un", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "update up upgrade", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "ci"},
	{Names: "publish", Options: nodePublishOptions, Operands: "list", Risks: risk.Publish, Hook: yarnPublish},
	{
		Names: "unpublish", Options: "-f,--force --dry-run:rehearses", Operands: "text", Hook: unpublish,
		HookRisks: risk.Publish,
	},
	{
		Names: "npm",
		Subs:  []program{{Names: "publish", Options: "-n:rehearses " + nodePublishOptions, Risks: risk.Publish}},
	},
	{Names: "config", Subs: nodeConfigCommands},
}

var bunCommands = []program{
	{Names: "create", Operands: "may...", Traits: trait.Interpreter, Hook: createProject},
	{
		Names: "run", Operands: "list may...", Preset: effects.Dev, Traits: trait.InOrder | trait.NamesTask,
		Hook: bunRun, HookRisks: risk.DataMigrate,
		Options: `--silent -b,--bun -F,--filter= --workspaces --if-present --elide-lines= --no-install --smol --cwd=:dir
			--env-file=:may:load:no-preset -r,--preload,--require,--import=:no-preset`,
	},
	{
		Names: "test", Operands: "list...", Preset: effects.Dev,
		Options: `-t,--test-name-pattern= --timeout= --bail=? --coverage --watch -u,--update-snapshots --rerun-each=
			--retry= --todo --only --only-failures --pass-with-no-tests --concurrent --randomize --seed= --dots
			--max-concurrency= --path-ignore-patterns= --coverage-reporter= --coverage-dir=:edit:below --reporter=
			--reporter-outfile=:edit`,
	},
	{
		Names: "build", Operands: "read...", Preset: effects.Dev, Hook: noInlineCode,
		Options: `--outdir=:edit:below --outfile=:edit --target= --format= --minify --sourcemap=? --splitting
			-e,--external= --no-bundle --production`,
	},
	{Names: "outdated", Options: "-F,--filter= -r,--recursive", Operands: "text...", Preset: effects.Dev},
	{Names: "why", Options: "--top --depth=", Operands: "text", Preset: effects.Dev},
	{Names: "audit", Options: "--json --audit-level=", Preset: effects.Dev},
	{Names: "info", Options: "--json", Operands: "text...", Preset: effects.Dev, Hook: onlyPackageNames},
	{Names: "pm", Subs: []program{
		{Names: "ls", Options: "--all", Preset: effects.Dev, Facts: effects.ListsPackages},
		{Names: "bin", Options: "-g", Preset: effects.Dev},
		{Names: "view", Options: "--json", Operands: "text...", Preset: effects.Dev, Hook: onlyPackageNames},
	}},
	{Names: "ci"},
	{
		Names: "x", Options: "-p,--package=:no-preset --bun --no-install --silent", Operands: "text...",
		Preset: effects.Dev,
		Traits: launcher, Hook: launchFromNpm,
	},
	{Names: "exec", Operands: "shell:launched", Traits: launcher},
	{Names: "install i", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "add a", Options: nodeInstallOptions, Operands: "text..."},
	{Names: "remove rm", Operands: "text..."},
	{Names: "publish", Options: nodePublishOptions, Operands: "list", Risks: risk.Publish},
}
