package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// sourcePrograms count, search and check source files of any language. Like ripgrep, they skip what is hidden or
// ignored unless an option says otherwise, so they are judged on the place that they are given.
var sourcePrograms = []program{
	{
		Names: "hg", Operands: "may...", Usages: mercurialUsages,
		Options: `-R,--repository=:may --cwd=:dir --config= -r,--rev= -m,--message= -C,--clean --no-backup -p,--print
			-n,--dry-run:rehearses -h,--help`,
	},
	{
		Names: "tokei", Operands: "list...", Preset: effects.ReadOnly, Traits: trait.WholeNames | trait.HereIfBare,
		Options: `-c,--columns= -e,--exclude= -f,--files -l,--languages -o,--output= -s,--sort= -r,--rsort= -t,--types=
			-C,--compact -n,--num-format= --hidden --no-ignore -h,--help -V,--version`,
	},
	{
		Names: "typos",
		Options: `-c,--config=:read --exclude= --force-exclude --locale= --diff --format= --color= --files -q,--quiet
			-w,--write-changes:inplace:recursive:no-preset --hidden:recursive --no-ignore:recursive
			--dump-config=:out:no-preset`,
		Operands: "read...", Preset: effects.Dev, Traits: trait.WholeNames | trait.HereIfBare | trait.DevHelp,
	},
	{
		// It is not read-only: a project's sgconfig.yml may name a library for it to load.
		Names: "ast-grep", Options: astGrepOptions, Operands: "read...", Preset: effects.Dev,
		Traits: trait.WholeNames | trait.SharesOptions | trait.HereIfBare | trait.DevHelp,
		Subs: []program{
			{Names: "run", Operands: "read...", Preset: effects.Dev, Traits: trait.HereIfBare},
			{Names: "scan", Operands: "read...", Preset: effects.Dev, Traits: trait.HereIfBare},
			{Names: "new", Operands: "text..."},
			{Names: "lsp"},
			{Names: "test"},
		},
	},
	{
		Names: "taplo", Options: "-c,--config=:read --colors= --no-auto-config",
		Traits: trait.WholeNames | trait.SharesOptions | trait.DevHelp,
		Subs: []program{
			{
				Names: "format fmt", Options: "--check:dry --diff", Operands: "read:edit:tree:format...", Preset: effects.Dev,
				Traits: trait.HereIfBare, Hook: tomlFiles,
			},
			{Names: "lint check validate", Options: "--no-schema", Operands: "list...", Preset: effects.Dev, Hook: noInlineCode},
		},
	},
}

const astGrepOptions = `-p,--pattern= --selector= -l,--lang= --strictness= --globs= --json=? --color= --heading=
	-A,--after= -B,--before= -C,--context= --files-with-matches --no-ignore=:recursive -r,--rewrite=:no-preset
	-U,--update-all:inplace:recursive:no-preset -i,--interactive:inplace:recursive:no-preset`

func tomlFiles(c *command) { worksOnlyOn(c, "*.toml") }

// mercurialUsages lose work as their counterparts in git do. A plain revert leaves a copy of each file.
var mercurialUsages = []usage{
	{"purge|pur|purg|clean !--print", risk.GitDiscard, "deletes the files that Mercurial does not track"},
	{"update|up|upd|checkout|co|goto --clean", risk.GitDiscard, "discards uncommitted changes"},
	{"revert|rev --no-backup|--clean", risk.GitDiscard, "discards uncommitted changes"},
	{"strip --no-backup", risk.GitHistory, "erases commits and keeps no copy"},
}
