package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
)

const tarPackingModes = "--create --append --update --catenate"

func tar(c *command) {
	c.Parse(modernTar(c, c.Args))
	c.OfferByOptions()
	c.ApplyOptions()
	changesArchive := c.Has(tarPackingModes + " --delete")
	if changesArchive || c.Has("--extract --diff --remove-files") {
		c.WithdrawPresets()
	}
	tarArchives(c, changesArchive)
	if tarOnlyAppends(c) {
		c.Facts |= effects.Appends
	}
	for _, action := range c.Values("--checkpoint-action") {
		if script, ok := strings.CutPrefix(action.Text, "exec="); ok || !action.Known() {
			c.RunScript(effects.Word{Text: script})
		}
	}
	// An exclusion holds only for the operands after it, and other options change how it matches.
	late := slices.ContainsFunc(c.Given, func(g given) bool { return g.Tags.Has(tag.Exclude) && g.After > 0 })
	if late || c.Unlisted || c.Has("--anchored --no-wildcards") {
		c.Tags &^= tag.Exclude | tag.Prune
	}
	c.Destructive = c.Tags.Has(tag.Destroys)
	tarOperands(c)
	if tarUnpacks(c) {
		tarUnpacked(c)
	}
	modeUnknown := c.Hidden && !changesArchive && !c.Has("--list --extract")
	if modeUnknown {
		c.Apply(effects.AnyWord, tag.Edit)
	}
}

// modernTar rewrites the old form, "tar cfv a.tar", in which the values follow all the letters.
func modernTar(c *command, args []effects.Word) []effects.Word {
	if len(args) == 0 || args[0].Text == "" || strings.ContainsFunc(args[0].Text, ascii.EndsIdentifier) {
		return args
	}
	var modern []effects.Word
	rest := args[1:]
	for _, letter := range args[0].Text {
		option := "-" + string(letter)
		modern = append(modern, effects.Word{Text: option})
		if spec, _ := c.FindOption(option); spec.Takes == programs.OneValue && len(rest) > 0 {
			modern, rest = append(modern, rest[0]), rest[1:]
		}
	}
	return append(modern, rest...)
}

func tarUnpacks(c *command) bool { return c.Has("--extract") && !c.Has("--to-stdout") }

// tarOnlyAppends reports whether all that tar writes is the end of an archive. It may overwrite a file of another kind.
func tarOnlyAppends(c *command) bool {
	const writesMore = "--create --extract --delete --remove-files --index-file --volno-file --listed-incremental"
	isOtherFile := func(archive effects.Word) bool { return !strings.HasSuffix(archive.Text, ".tar") }
	return c.Has("--append --update --catenate") && !c.Has(writesMore) && !c.Hidden && !c.Unlisted &&
		!slices.ContainsFunc(c.Values("--file"), isOtherFile)
}

func tarArchives(c *command, changed bool) {
	for _, archive := range c.Values("--file") {
		// A colon before any slash names another host.
		if host, _, _ := strings.Cut(archive.Text, "/"); strings.ContainsAny(host, ":"+effects.Hole) {
			c.WithdrawPresets()
		}
		if changed {
			c.Apply(archive, tag.Out)
		} else {
			c.Apply(archive, tag.Read)
		}
	}
}

// tarOperands records the members that are named. Each -C applies to those after it.
func tarOperands(c *command) {
	next := 0
	for _, g := range c.Given {
		if g.Is("--directory") {
			tarMembers(c, c.Positional[next:g.After])
			next = g.After
			c.Apply(g.Value, tag.List)
			c.Dir = g.Value.Within(c.Dir).Text
		}
	}
	tarMembers(c, c.Positional[next:])
	if c.Has(tarPackingModes) && (c.Tags.Has(tag.Names) || c.Spilled) {
		c.Apply(effects.AnyWords, packedRole(c))
	}
}

func tarMembers(c *command, members []effects.Word) {
	if c.Has(tarPackingModes) {
		for _, member := range members {
			c.ApplyOperand(member, packedRole(c))
			if c.BSD && strings.HasPrefix(member.Text, "@") {
				c.Apply(member, tag.Data) // an archive whose members are copied
			}
		}
	}
	if tarUnpacks(c) && len(members) > 0 {
		c.Apply(effects.Word{Text: "."}, tag.Edit|tag.Below)
	}
}

func packedRole(c *command) tag.Set {
	if c.Has("--remove-files") {
		return tag.Read | tag.Tree | tag.Edit | tag.Remove
	}
	return tag.Read | tag.Tree
}

// tarUnpacked records where an archive is unpacked, apart from the members that are named.
func tarUnpacked(c *command) {
	if len(c.Positional) == 0 {
		c.Apply(effects.Word{Text: "."}, tag.Edit|tag.Below)
	}
	for _, top := range c.Values("--one-top-level") {
		c.Apply(top, tag.Edit|tag.Below)
	}
	if c.Has("--absolute-names") {
		c.Apply(effects.AnyWord, tag.Edit)
	}
}
