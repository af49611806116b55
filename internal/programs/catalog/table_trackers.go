package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// trackerPrograms keep a project's issues in its repository.
var trackerPrograms = []program{
	{
		// No form of beads is read-only: the project's .beads folder chooses the server that it starts or contacts.
		Names: "bd", Options: "--json --readonly --sandbox -q,--quiet -v,--verbose -V,--version", Operands: "may...",
		Traits: trait.WholeNames | trait.SharesOptions | trait.DevHelp,
		Subs: []program{
			{Names: "list", Options: beadFilters + "--all --flat --long --ready --no-pager --pretty", Preset: effects.Dev},
			{Names: "ready", Options: "-s,--sort= -u,--unassigned --plain --pretty " + beadFilters, Preset: effects.Dev},
			{Names: "search", Options: beadFilters + "--long --query=", Operands: "text...", Preset: effects.Dev},
			{Names: "count", Options: beadFilters + "--by-status --by-type --by-priority --by-label", Preset: effects.Dev},
			{
				Names: "show view", Options: "--children --current --long --refs --short", Operands: "text...",
				Preset: effects.Dev,
			},
			{Names: "blocked", Options: "--parent=", Preset: effects.Dev},
			{Names: "status stats", Options: "--assigned --no-activity", Preset: effects.Dev},
			{Names: "prime", Options: "--full --mcp --stealth", Preset: effects.Dev, Hook: readsBeadsPrimer},
		},
	},
}

const beadFilters = `-s,--status= -t,--type= -p,--priority= -a,--assignee= -l,--label= --label-any= --parent=
	-n,--limit= --sort= -r,--reverse --no-assignee --title-contains= --desc-contains= `

func readsBeadsPrimer(c *command) { c.Apply(effects.Word{Text: ".beads/PRIME.md"}, tag.May) }
