package catalog

import "permhook/internal/effects"

// sourcePrograms count, search and check source files of any language. Like ripgrep, they skip what is hidden or
// ignored unless an option says otherwise, so they are judged on the place that they are given.
var sourcePrograms = []program{
	{
		names: "tokei", operands: "list...", preset: effects.ReadOnly, traits: wholeNames | hereIfBare,
		options: `-c,--columns= -e,--exclude= -f,--files -l,--languages -o,--output= -s,--sort= -r,--rsort= -t,--types=
			-C,--compact -n,--num-format= --hidden --no-ignore -h,--help -V,--version`,
	},
	{
		names: "typos", operands: "read...", preset: effects.Dev, traits: wholeNames | hereIfBare | devHelp,
		options: `-c,--config=:read --exclude= --force-exclude --locale= --diff --format= --color= --files -q,--quiet
			-w,--write-changes:inplace:recursive:no --hidden:recursive --no-ignore:recursive --dump-config=:out:no`,
	},
	{
		// It is not read-only: a project's sgconfig.yml may name a library for it to load.
		names: "ast-grep", options: astGrepOptions, operands: "read...", preset: effects.Dev,
		traits: wholeNames | sharesOptions | hereIfBare | devHelp,
		subs: []program{
			{names: "run", operands: "read...", preset: effects.Dev, traits: hereIfBare},
			{names: "scan", operands: "read...", preset: effects.Dev, traits: hereIfBare},
			{names: "new", operands: "text..."},
			{names: "lsp"},
			{names: "test"},
		},
	},
	{
		names: "taplo", options: "-c,--config=:read --colors= --no-auto-config",
		traits: wholeNames | sharesOptions | devHelp,
		subs: []program{
			{
				names: "format fmt", options: "--check:dry --diff", operands: "read:edit:tree:format...", preset: effects.Dev,
				traits: hereIfBare, hook: tomlFiles,
			},
			{names: "lint check validate", options: "--no-schema", operands: "list...", preset: effects.Dev, hook: noInlineCode},
		},
	},
}

const astGrepOptions = `-p,--pattern= --selector= -l,--lang= --strictness= --globs= --json=? --color= --heading=
	-A,--after= -B,--before= -C,--context= --files-with-matches --no-ignore=:recursive -r,--rewrite=:no
	-U,--update-all:inplace:recursive:no -i,--interactive:inplace:recursive:no`

func tomlFiles(c *command) { c.only("*.toml") }
