package catalog

import (
	"strings"

	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// publishPrograms upload packages and releases. A package manager that does more is with its language's tools.
var publishPrograms = []program{
	{
		Names: "twine",
		Subs: []program{{
			Names: "upload", Options: "-r,--repository= --repository-url= -u,--username= -p,--password=:credential",
			Operands: "read...", Risks: risk.Publish,
		}},
		More: &more{Login: &pypiLogin},
	},
	{Names: "flit", Subs: []program{{Names: "publish", Risks: risk.Publish}}},
	{
		Names: "maturin",
		Subs:  []program{{Names: "publish", Risks: risk.Publish}, {Names: "upload", Risks: risk.Publish}},
	},
	{
		Names: "lerna", Options: "--scope= --ignore= --since=? --parallel --stream",
		Traits: trait.WholeNames | trait.SharesOptions,
		Subs: []program{
			{Names: "publish", Operands: "text", Risks: risk.Publish},
			{Names: "exec", Operands: "command:launched", Traits: trait.Interpreter},
			{Names: "run", Options: "--concurrency=", Operands: "may...", Traits: trait.NamesTask, Hook: lernaRun},
		},
	},
	{
		// None has --dry-run, and changeset may ignore it.
		Names: "changeset vsce ovsx", Traits: trait.WholeNames,
		Subs: []program{{Names: "publish", Risks: risk.Publish}, {Names: "unpublish", Risks: risk.Publish}},
	},
	{
		Names: "jsr", Traits: trait.WholeNames,
		Subs: []program{{Names: "publish", Options: "--dry-run:rehearses", Risks: risk.Publish}},
	},
	{
		Names: "release-it np", Options: "-d,--dry-run,--preview:rehearses -v,--version:rehearses",
		Operands: "text...", Traits: trait.WholeNames, Risks: risk.Publish,
	},
	{
		// The program of this name for Python has subcommands, and that for Node has none.
		Names: "semantic-release", Options: "-d,--dry-run,--noop:rehearses --version:rehearses --print:rehearses",
		Operands: "text...", Traits: trait.WholeNames, Risks: risk.Publish,
	},
	{
		Names: "goreleaser", Traits: trait.WholeNames,
		Subs: []program{{
			Names: "release", Options: "--snapshot:rehearses --skip-publish:rehearses --skip= --clean",
			Hook: goreleaser, HookRisks: risk.Publish,
		}},
	},
	{Names: "nuget", Subs: nugetCommands},
	{
		Names: "dart flutter", Traits: trait.WholeNames,
		Subs: []program{{Names: "pub", Subs: []program{
			{Names: "publish", Options: "-n,--dry-run:rehearses -f,--force", Risks: risk.Publish},
		}}},
	},
	{Names: "pod", Subs: []program{{Names: "trunk", Subs: []program{{Names: "push", Risks: risk.Publish}}}}},
}

var nugetCommands = []program{{Names: "push", Risks: risk.Publish}, {Names: "delete", Risks: risk.Publish}}

func goreleaser(c *command) {
	if !strings.Contains(programs.Joined(c.Values("--skip")).Text, "publish") {
		c.Risks.Add(risk.Publish)
	}
}
