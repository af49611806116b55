package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	brewCommon = "--formula,--formulae --cask,--casks -q,--quiet -v,--verbose -h,--help "
	brewDeps   = brewCommon + `--installed --missing --eval-all --include-implicit --include-build --include-optional
		--include-test --skip-recommended `
)

// brewOptions are commands of Homebrew that are spelt as options. Those that print a place may name a formula.
const brewOptions = `-v,--version:alone -h,--help:alone --prefix=:read-only --cellar=:read-only --caskroom=:read-only
	--cache=:read-only --repository,--repo=:read-only`

var brewCommands = []program{
	{
		Names: "list ls", Operands: "text...", Preset: effects.ReadOnly,
		Options: brewCommon + `--full-name --versions --multiple --pinned --installed-on-request
			--installed-as-dependency --poured-from-bottle --built-from-source -1 -l -r -t`,
	},
	{
		Names: "info abv", Operands: "text...", Preset: effects.ReadOnly,
		Options: brewCommon + "--json=? --installed --eval-all --variations --sizes --analytics --days= --category=",
	},
	{
		Names: "search", Operands: "text...", Preset: effects.ReadOnly,
		Options: brewCommon + "--desc --eval-all --pull-request --open --closed",
	},
	{
		Names: "desc", Operands: "text...", Preset: effects.ReadOnly,
		Options: brewCommon + "-s,--search -n,--name -d,--description --eval-all",
	},
	{
		Names: "deps", Operands: "text...", Preset: effects.ReadOnly,
		Options: brewDeps + `-n,--topological -1,--direct --union --full-name --include-requirements --tree --prune
			--annotate --for-each --HEAD --os= --arch=`,
	},
	{Names: "uses", Options: brewDeps + "--recursive", Operands: "text...", Preset: effects.ReadOnly},
	{
		Names: "leaves", Options: brewCommon + "-r,--installed-on-request -p,--installed-as-dependency",
		Preset: effects.ReadOnly,
	},
	{
		Names: "outdated", Operands: "text...", Preset: effects.ReadOnly,
		Options: brewCommon + "--json=? -g,--greedy --greedy-latest --greedy-auto-updates",
	},
	{Names: "missing", Options: brewCommon + "--hide=", Operands: "text...", Preset: effects.ReadOnly},
	{
		Names: "options", Options: brewCommon + "--compact --installed --eval-all", Operands: "text...",
		Preset: effects.ReadOnly,
	},
	{Names: "cat", Options: brewCommon, Operands: "text...", Preset: effects.ReadOnly},
	{
		Names: "log", Options: brewCommon + "-p,--patch --stat --oneline -1 -n,--max-count=", Operands: "text",
		Preset: effects.ReadOnly,
	},
	{Names: "tap-info", Options: brewCommon + "--installed --json=?", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "doctor dr", Options: brewCommon + "--list-checks -D,--audit-debug", Preset: effects.ReadOnly},
	{Names: "commands", Options: brewCommon + "--include-aliases", Preset: effects.ReadOnly},
	{Names: "config", Options: brewCommon, Preset: effects.ReadOnly},
	{Names: "formulae", Preset: effects.ReadOnly},
	{Names: "casks", Preset: effects.ReadOnly},
	{Names: "help", Preset: effects.ReadOnly},
	{Names: "shellenv", Operands: "text", Preset: effects.ReadOnly},
	{Names: "analytics", Preset: effects.ReadOnly, Subs: []program{{Names: "state", Preset: effects.ReadOnly}}},
	{Names: "tap", Options: "-h,--help", Operands: "text...", Traits: trait.ListsIfBare},
	{Names: "services", Options: "--json", Preset: effects.ReadOnly, Subs: []program{
		{Names: "list", Options: "--json", Preset: effects.ReadOnly},
		{Names: "info", Options: "--all --json", Operands: "text...", Preset: effects.ReadOnly},
		{Names: "start", Options: "--all --file=:read", Operands: "text...", Risks: risk.SystemPersist},
	}},
	// A Brewfile is Ruby.
	{Names: "bundle", Subs: []program{
		{Names: "check", Options: brewCommon + "--no-upgrade", Preset: effects.Dev},
		{Names: "list", Options: brewCommon + "--all --tap --mas --vscode", Preset: effects.Dev},
		{Names: "exec", Options: "--check", Operands: "command:launched", Traits: launcher},
	}},
	{Names: "install", Options: brewCommon, Operands: "text..."},
	{Names: "upgrade", Options: brewCommon, Operands: "text..."},
	{
		Names: "uninstall remove rm", Options: brewCommon + "-f,--force --zap", Operands: "text...",
		Traits: trait.Destructive,
	},
}

// brew allows formulae by their bare names only. One in a file is Ruby that runs, and one in a tap may be fetched.
func brew(c *command) {
	if !c.Fits("search|tap-info") {
		namesPackages(c)
	}
	if c.Globals > 0 {
		c.WithdrawPresets() // the first word is the command, though it looks like an option
	}
}
