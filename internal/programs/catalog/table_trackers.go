package catalog

import "permhook/internal/effects"

// trackerPrograms keep a project's issues in its repository.
var trackerPrograms = []program{
	{
		// No form of beads is read-only: the project's .beads folder chooses the server that it starts or contacts.
		names: "bd", options: "--json --readonly --sandbox -q,--quiet -v,--verbose -V,--version", operands: "may...",
		traits: wholeNames | sharesOptions | devHelp,
		subs: []program{
			{names: "list", options: beadFilters + "--all --flat --long --ready --no-pager --pretty", preset: effects.Dev},
			{names: "ready", options: "-s,--sort= -u,--unassigned --plain --pretty " + beadFilters, preset: effects.Dev},
			{names: "search", options: beadFilters + "--long --query=", operands: "text...", preset: effects.Dev},
			{names: "count", options: beadFilters + "--by-status --by-type --by-priority --by-label", preset: effects.Dev},
			{names: "show view", options: "--children --current --long --refs --short", operands: "text...", preset: effects.Dev},
			{names: "blocked", options: "--parent=", preset: effects.Dev},
			{names: "status stats", options: "--assigned --no-activity", preset: effects.Dev},
			{names: "prime", options: "--full --mcp --stealth", preset: effects.Dev, hook: readsBeadsPrimer},
		},
	},
}

const beadFilters = `-s,--status= -t,--type= -p,--priority= -a,--assignee= -l,--label= --label-any= --parent=
	-n,--limit= --sort= -r,--reverse --no-assignee --title-contains= --desc-contains= `

func readsBeadsPrimer(c *command) { c.apply(effects.Word{Text: ".beads/PRIME.md"}, tagMay) }
