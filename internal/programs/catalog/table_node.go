package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// nodePrograms are the package managers of JavaScript.
var nodePrograms = []program{
	{
		names: "npm", traits: wholeNames | sharesOptions | devHelp, subs: npmCommands,
		options: `-C,--prefix=:dir -w,--workspace= -ws,--workspaces -s,--silent:harmless -q,--quiet:harmless
			--loglevel=:harmless --if-present --json --no-color --color=? --include-workspace-root --offline
			--prefer-offline -g,--global:no --registry=:no --script-shell=:program
			--node-options=:no --userconfig=:no --dry-run:rehearses:no -v,--version:alone`,
	},
	{
		names: "pnpm yarn yarnpkg", operands: "may...", preset: effects.Dev, traits: wholeNames | inOrder | namesTask,
		hook: scriptOrTool, subs: pnpmCommands,
		options: `-C,--dir,--cwd=:dir -F,--filter= -r,--recursive -w,--workspace-root -s,--silent:harmless --parallel
			--stream --if-present --filter-prod= --no-bail --sequential --aggregate-output --workspace-concurrency=
			--resume-from= --loglevel=:harmless --reporter= --no-color -c,--shell-mode:no --package=:no
			-v,--version -h,--help`,
	},
	{
		names: "bun", operands: "may...", traits: wholeNames | launcher | devHelp, hook: bunFile, subs: bunCommands,
		options: `--cwd=:dir -F,--filter= --silent:harmless -b,--bun -e,--eval=:javascript:no -p,--print=:javascript:no
			--env-file=:may:load:no -r,--preload,--require,--import=:no -c,--config=?:no -v,--version:alone`,
	},
	{
		names: "npx bunx", options: npxOptions, operands: "text...", preset: effects.Dev, traits: wholeNames | launcher,
		hook: launchFromNpm,
	},
	{names: "pnpx", options: npxOptions, operands: "text...", traits: wholeNames | launcher, hook: launchFromNpm},
	{
		names: "deno", operands: "may...", options: "-V,--version:alone", traits: wholeNames | interpreter | devHelp,
		subs: []program{
			{
				names: "test", operands: "list...", preset: effects.Dev, hook: noInlineCode,
				options: denoRunOptions + "--parallel --doc --no-run --fail-fast=? --shuffle=? --reporter= --trace-leaks",
			},
			{names: "bench", options: denoRunOptions, operands: "list...", preset: effects.Dev, hook: noInlineCode},
			{names: "check", options: "--all --doc -q,--quiet", operands: "list...", preset: effects.Dev, hook: noInlineCode},
			{names: "info", options: "--json", operands: "list", preset: effects.Dev, hook: noInlineCode},
			{names: "doc", options: "--json --lint --private", operands: "list...", preset: effects.Dev, hook: noInlineCode},
			{names: "outdated", options: "--compatible -r,--recursive", preset: effects.Dev},
			{
				names: "lint", options: "--fix:inplace --json --compact", operands: formatted, preset: effects.Dev, traits: hereIfBare,
				hook: webFormatter,
			},
			{
				names: "fmt", options: "--check:dry", operands: "edit:tree:format...", preset: effects.Dev, traits: hereIfBare,
				hook: webFormatter,
			},
			{names: "task", operands: "text may...", preset: effects.Dev, traits: inOrder | namesTask, hook: firstTask},
			{names: "run", options: "--env-file,--env=?:may:load", operands: "may...", traits: launcher, hook: denoRun},
			{names: "eval", options: "-p,--print", operands: "javascript text...", traits: launcher},
			{names: "publish", options: "--dry-run:rehearses", risks: risk.Publish},
		},
	},
}

const (
	nodeInstallOptions = `-D,--save-dev,--dev -S,--save -E,--save-exact -g,--global -f,--force --frozen-lockfile
		--legacy-peer-deps --ignore-scripts --omit=`
	nodePublishOptions = "--tag= --access= --otp= --dry-run:rehearses --no-git-checks --provenance"
	denoRunOptions     = `-A,--allow-all -R,--allow-read=? -W,--allow-write=? -N,--allow-net=? -E,--allow-env=?
		-S,--allow-sys=? --allow-run=? --allow-ffi=? --filter= --check=? --no-check=? --frozen=? -q,--quiet `
	pnpmListOptions = "--json --long -r,--recursive -F,--filter= -P,--prod -D,--dev --no-optional "
	npxOptions      = "--no-install --no -q,--quiet --silent --bun -y,--yes:no -p,--package=:no -c,--call=:shell"
)

var npmCommands = []program{
	{names: "run run-script rum urn", operands: "text may...", preset: effects.Dev, traits: namesTask, hook: npmRun},
	{names: "test t tst", operands: "may...", preset: effects.Dev, hook: noInlineCode},
	{
		names: "ls list ll la", operands: "text...", preset: effects.ReadOnly,
		options: `-a,--all --depth= -l,--long -p,--parseable --omit= --include= --prod,--production --dev --link
			--package-lock-only -g,--global`,
	},
	{names: "explain why", operands: "text...", preset: effects.ReadOnly},
	{names: "root", options: "-g,--global", preset: effects.ReadOnly},
	{names: "prefix", options: "-g,--global", preset: effects.ReadOnly},
	{names: "pkg", subs: []program{{names: "get", operands: "text...", preset: effects.ReadOnly}}},
	{names: "version", preset: effects.ReadOnly},
	{names: "fund", preset: effects.ReadOnly},

	// These ask the registry, which the project's .npmrc may name.
	{names: "outdated", options: "-a,--all -l,--long -p,--parseable -g,--global", operands: "text...", preset: effects.Dev},
	{names: "audit", options: "--audit-level= --omit= --production", preset: effects.Dev},
	{names: "view info show v", operands: "text...", preset: effects.Dev, hook: onlyPackageNames},
	{names: "search s find", options: "-l,--long -p,--parseable --searchlimit=", operands: "text...", preset: effects.Dev},
	{names: "query", operands: "text", preset: effects.Dev},
	{names: "whoami", preset: effects.Dev},
	{names: "sbom", options: "--sbom-format= --sbom-type= --omit= --package-lock-only", preset: effects.Dev},
	{names: "owner", subs: []program{{names: "ls", operands: "text", preset: effects.Dev, hook: onlyPackageNames}}},
	{names: "pack", options: "--dry-run:dry --ignore-scripts", preset: effects.Dev},
	{names: "ping", preset: effects.Dev},
	{names: "dist-tag dist-tags", subs: []program{{names: "ls", operands: "text", preset: effects.Dev, hook: onlyPackageNames}}},

	{
		names: "exec x", options: "-c,--call=:shell --package=:no -y,--yes:no --no", operands: "text...", preset: effects.Dev,
		traits: interpreter, hook: launchFromNpm,
	},
	{names: "explore", operands: "text command:launched", traits: interpreter},
	{
		names:   "install i add in ins inst insta instal isnt isnta isntal isntall",
		options: nodeInstallOptions, operands: "text...",
	},
	{names: "ci clean-install ic install-clean isntall-clean", options: nodeInstallOptions},
	{names: "uninstall remove rm r un unlink", options: nodeInstallOptions, operands: "text..."},
	{names: "update up upgrade udpate", options: nodeInstallOptions, operands: "text..."},
	{names: "init create innit", operands: "text...", traits: interpreter},
	{names: "publish pu pub publ publi publis", options: nodePublishOptions, operands: "list", risks: risk.Publish},
	{
		names: "unpublish unp unpu unpub unpubl unpubli unpublis", options: "-f,--force --dry-run:rehearses",
		operands: "text", hook: unpublish,
	},
	{names: "token", prints: effects.Secret, subs: []program{
		{names: "create", prints: effects.Secret},
		{names: "list ls", prints: effects.Secret},
	}},
	{names: "config c", subs: nodeConfigCommands},
	{names: "get", operands: "text...", hook: printsSecretSetting},
}

var nodeConfigCommands = []program{{names: "get", operands: "text...", hook: printsSecretSetting}}

var pnpmCommands = []program{
	{
		names: "run run-script", operands: "text may...", preset: effects.Dev, traits: inOrder | namesTask,
		hook: runScriptOrTool,
		options: `--if-present -s,--silent -r,--recursive -F,--filter= -w,--workspace-root --parallel --stream --no-bail
			--sequential --aggregate-output -T,--top-level`,
	},
	{names: "test t", operands: "may...", preset: effects.Dev, traits: inOrder | anyOption, hook: noInlineCode},
	{
		names: "exec", options: "-c,--shell-mode:no", operands: "text...", preset: effects.Dev, traits: launcher,
		hook: launchInstalled,
	},
	{
		names: "dlx", options: "-c,--shell-mode -p,--package= -q,--quiet -s,--silent", operands: "text...",
		traits: launcher, hook: launchFromNpm,
	},
	{names: "workspace", operands: "text may...", preset: effects.Dev, traits: inOrder | namesTask, hook: yarnWorkspace},
	{names: "workspaces", subs: []program{
		{names: "list", options: "--json -v,--verbose", preset: effects.Dev},
		{names: "info", options: "--json", preset: effects.Dev},
		{
			names: "foreach", operands: "may...", traits: inOrder | namesTask, hook: yarnAgain,
			options: "-A,--all -R,--recursive -p,--parallel -t,--topological -i -v -j,--jobs= --from= --include= --exclude=",
		},
	}},
	{names: "recursive multi m", operands: "may...", traits: inOrder | namesTask, hook: yarnAgain},

	// None of these is read-only: a project may supply the package manager itself, or hooks for it.
	{
		names: "list ls ll", options: pnpmListOptions + "--depth= --pattern= --parseable -g,--global",
		operands: "text...", preset: effects.Dev,
	},
	{names: "why", options: pnpmListOptions + "--depth=", operands: "text...", preset: effects.Dev},
	{names: "outdated", options: pnpmListOptions + "--format= --compatible", operands: "text...", preset: effects.Dev},
	{names: "audit", options: pnpmListOptions + "--audit-level,--level= --groups=", preset: effects.Dev},
	{names: "view info", options: "--json", operands: "text...", preset: effects.Dev, hook: onlyPackageNames},
	{names: "licenses", subs: []program{{names: "list ls", options: pnpmListOptions, preset: effects.Dev}}},
	{names: "root", options: "-g,--global", preset: effects.Dev},
	{names: "bin", options: "-g,--global", preset: effects.Dev},
	{names: "store", subs: []program{{names: "path", preset: effects.Dev}, {names: "status", preset: effects.Dev}}},

	{names: "install i", options: nodeInstallOptions, operands: "text..."},
	{names: "add", options: nodeInstallOptions, operands: "text..."},
	{names: "remove rm uninstall un", options: nodeInstallOptions, operands: "text..."},
	{names: "update up upgrade", options: nodeInstallOptions, operands: "text..."},
	{names: "ci"},
	{names: "publish", options: nodePublishOptions, operands: "list", risks: risk.Publish, hook: yarnPublish},
	{names: "unpublish", options: "-f,--force --dry-run:rehearses", operands: "text", hook: unpublish},
	{
		names: "npm",
		subs:  []program{{names: "publish", options: "-n:rehearses " + nodePublishOptions, risks: risk.Publish}},
	},
	{names: "config", subs: nodeConfigCommands},
}

var bunCommands = []program{
	{
		names: "run", operands: "list may...", preset: effects.Dev, traits: inOrder | namesTask, hook: bunRun,
		options: `--silent -b,--bun -F,--filter= --workspaces --if-present --elide-lines= --no-install --smol --cwd=:dir
			--env-file=:may:load:no -r,--preload,--require,--import=:no`,
	},
	{
		names: "test", operands: "list...", preset: effects.Dev,
		options: `-t,--test-name-pattern= --timeout= --bail=? --coverage --watch -u,--update-snapshots --rerun-each=
			--retry= --todo --only --only-failures --pass-with-no-tests --concurrent --randomize --seed= --dots
			--max-concurrency= --path-ignore-patterns= --coverage-reporter= --coverage-dir=:edit:below --reporter=
			--reporter-outfile=:edit`,
	},
	{
		names: "build", operands: "read...", preset: effects.Dev, hook: noInlineCode,
		options: `--outdir=:edit:below --outfile=:edit --target= --format= --minify --sourcemap=? --splitting
			-e,--external= --no-bundle --production`,
	},
	{names: "outdated", options: "-F,--filter= -r,--recursive", operands: "text...", preset: effects.Dev},
	{names: "why", options: "--top --depth=", operands: "text", preset: effects.Dev},
	{names: "audit", options: "--json --audit-level=", preset: effects.Dev},
	{names: "info", options: "--json", operands: "text...", preset: effects.Dev, hook: onlyPackageNames},
	{names: "pm", subs: []program{
		{names: "ls", options: "--all", preset: effects.Dev},
		{names: "bin", options: "-g", preset: effects.Dev},
		{names: "view", options: "--json", operands: "text...", preset: effects.Dev, hook: onlyPackageNames},
	}},
	{names: "ci"},
	{
		names: "x", options: "-p,--package=:no --bun --no-install --silent", operands: "text...", preset: effects.Dev,
		traits: launcher, hook: launchFromNpm,
	},
	{names: "exec", operands: "shell:launched", traits: launcher},
	{names: "install i", options: nodeInstallOptions, operands: "text..."},
	{names: "add a", options: nodeInstallOptions, operands: "text..."},
	{names: "remove rm", operands: "text..."},
	{names: "publish", options: nodePublishOptions, operands: "list", risks: risk.Publish},
}
