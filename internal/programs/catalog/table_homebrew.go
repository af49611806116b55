package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

const (
	brewCommon = "--formula,--formulae --cask,--casks -q,--quiet -v,--verbose -h,--help "
	brewDeps   = brewCommon + `--installed --missing --eval-all --include-implicit --include-build --include-optional
		--include-test --skip-recommended `
)

// brewOptions are commands of Homebrew that are spelt as options. Those that print a place may name a formula.
const brewOptions = `-v,--version:alone -h,--help:alone --prefix=:looks --cellar=:looks --caskroom=:looks
	--cache=:looks --repository,--repo=:looks`

var brewCommands = []program{
	{
		names: "list ls", operands: "text...", preset: effects.ReadOnly,
		options: brewCommon + `--full-name --versions --multiple --pinned --installed-on-request
			--installed-as-dependency --poured-from-bottle --built-from-source -1 -l -r -t`,
	},
	{
		names: "info abv", operands: "text...", preset: effects.ReadOnly,
		options: brewCommon + "--json=? --installed --eval-all --variations --sizes --analytics --days= --category=",
	},
	{
		names: "search", operands: "text...", preset: effects.ReadOnly,
		options: brewCommon + "--desc --eval-all --pull-request --open --closed",
	},
	{
		names: "desc", operands: "text...", preset: effects.ReadOnly,
		options: brewCommon + "-s,--search -n,--name -d,--description --eval-all",
	},
	{
		names: "deps", operands: "text...", preset: effects.ReadOnly,
		options: brewDeps + `-n,--topological -1,--direct --union --full-name --include-requirements --tree --prune
			--annotate --for-each --HEAD --os= --arch=`,
	},
	{names: "uses", options: brewDeps + "--recursive", operands: "text...", preset: effects.ReadOnly},
	{names: "leaves", options: brewCommon + "-r,--installed-on-request -p,--installed-as-dependency", preset: effects.ReadOnly},
	{
		names: "outdated", operands: "text...", preset: effects.ReadOnly,
		options: brewCommon + "--json=? -g,--greedy --greedy-latest --greedy-auto-updates",
	},
	{names: "missing", options: brewCommon + "--hide=", operands: "text...", preset: effects.ReadOnly},
	{names: "options", options: brewCommon + "--compact --installed --eval-all", operands: "text...", preset: effects.ReadOnly},
	{names: "cat", options: brewCommon, operands: "text...", preset: effects.ReadOnly},
	{
		names: "log", options: brewCommon + "-p,--patch --stat --oneline -1 -n,--max-count=", operands: "text",
		preset: effects.ReadOnly,
	},
	{names: "tap-info", options: brewCommon + "--installed --json=?", operands: "text...", preset: effects.ReadOnly},
	{names: "doctor dr", options: brewCommon + "--list-checks -D,--audit-debug", preset: effects.ReadOnly},
	{names: "commands", options: brewCommon + "--include-aliases", preset: effects.ReadOnly},
	{names: "config", options: brewCommon, preset: effects.ReadOnly},
	{names: "formulae", preset: effects.ReadOnly},
	{names: "casks", preset: effects.ReadOnly},
	{names: "help", preset: effects.ReadOnly},
	{names: "shellenv", operands: "text", preset: effects.ReadOnly},
	{names: "analytics", preset: effects.ReadOnly, subs: []program{{names: "state", preset: effects.ReadOnly}}},
	{names: "tap", options: "-h,--help", operands: "text...", traits: listsIfBare},
	{names: "services", options: "--json", preset: effects.ReadOnly, subs: []program{
		{names: "list", options: "--json", preset: effects.ReadOnly},
		{names: "info", options: "--all --json", operands: "text...", preset: effects.ReadOnly},
		{names: "start", options: "--all --file=:read", operands: "text...", risks: risk.SystemPersist},
	}},
	// A Brewfile is Ruby.
	{names: "bundle", subs: []program{
		{names: "check", options: brewCommon + "--no-upgrade", preset: effects.Dev},
		{names: "list", options: brewCommon + "--all --tap --mas --vscode", preset: effects.Dev},
		{names: "exec", options: "--check", operands: "command:launched", traits: launcher},
	}},
	{names: "install", options: brewCommon, operands: "text..."},
	{names: "upgrade", options: brewCommon, operands: "text..."},
	{names: "uninstall remove rm", options: brewCommon + "-f,--force --zap", operands: "text...", traits: destructive},
}

// brew allows formulae by their bare names only. One in a file is Ruby that runs, and one in a tap may be fetched.
func brew(c *command) {
	if !fits(&c.Use, "search|tap-info") {
		namesPackages(c)
	}
	if c.globals > 0 {
		c.veto() // the first word is the command, though it looks like an option
	}
	c.allowHelp()
}
