package catalog

import (
	"strings"

	"permhook/internal/risk"
)

// publishPrograms upload packages and releases. A package manager that does more is with its language's tools.
var publishPrograms = []program{
	{
		names: "twine",
		subs: []program{{
			names: "upload", options: "-r,--repository= --repository-url= -u,--username= -p,--password=",
			operands: "read...", risks: risk.Publish,
		}},
	},
	{names: "flit", subs: []program{{names: "publish", risks: risk.Publish}}},
	{
		names: "maturin",
		subs:  []program{{names: "publish", risks: risk.Publish}, {names: "upload", risks: risk.Publish}},
	},
	{
		names: "lerna", options: "--scope= --ignore= --since=? --parallel --stream", traits: wholeNames | sharesOptions,
		subs: []program{
			{names: "publish", operands: "text", risks: risk.Publish},
			{names: "exec", operands: "command:launched", traits: interpreter},
		},
	},
	{
		// None has --dry-run, and changeset may ignore it.
		names: "changeset vsce ovsx", traits: wholeNames,
		subs: []program{{names: "publish", risks: risk.Publish}, {names: "unpublish", risks: risk.Publish}},
	},
	{
		names: "jsr", traits: wholeNames,
		subs: []program{{names: "publish", options: "--dry-run:rehearses", risks: risk.Publish}},
	},
	{
		names: "release-it np", options: "-d,--dry-run,--preview:rehearses -v,--version:rehearses",
		operands: "text...", traits: wholeNames, risks: risk.Publish,
	},
	{
		// The program of this name for Python has subcommands, and that for Node has none.
		names: "semantic-release", options: "-d,--dry-run,--noop:rehearses --version:rehearses --print:rehearses",
		operands: "text...", traits: wholeNames, risks: risk.Publish,
	},
	{
		names: "goreleaser", traits: wholeNames,
		subs: []program{{
			names: "release", options: "--snapshot:rehearses --skip-publish:rehearses --skip= --clean", hook: goreleaser,
		}},
	},
	{names: "nuget", subs: nugetCommands},
	{
		names: "dart flutter", traits: wholeNames,
		subs: []program{{names: "pub", subs: []program{
			{names: "publish", options: "-n,--dry-run:rehearses -f,--force", risks: risk.Publish},
		}}},
	},
	{names: "pod", subs: []program{{names: "trunk", subs: []program{{names: "push", risks: risk.Publish}}}}},
}

var nugetCommands = []program{{names: "push", risks: risk.Publish}, {names: "delete", risks: risk.Publish}}

func goreleaser(c *command) {
	if !strings.Contains(joined(c.values("--skip")).Text, "publish") {
		c.Risks.Add(risk.Publish)
	}
}
