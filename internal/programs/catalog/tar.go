package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
)

const tarPackingModes = "--create --append --update --catenate"

func tar(c *command) {
	c.parse(c.modernTar(c.args))
	c.choosePreset()
	c.applyOptions()
	changesArchive := c.has(tarPackingModes + " --delete")
	if changesArchive || c.has("--extract --diff --remove-files") {
		c.veto()
	}
	c.tarArchives(changesArchive)
	for _, action := range c.values("--checkpoint-action") {
		if script, ok := strings.CutPrefix(action.Text, "exec="); ok || !action.Known() {
			c.runScript(effects.Word{Text: script})
		}
	}
	// An exclusion holds only for the operands after it, and other options change how it matches.
	late := slices.ContainsFunc(c.given, func(g given) bool { return g.tags.has(tagExclude) && g.after > 0 })
	if late || c.unlisted || c.has("--anchored --no-wildcards") {
		c.tags &^= tagExclude | tagPrune
	}
	c.Destructive = c.Destructive || c.has("--remove-files")
	c.tarOperands()
	if c.tarUnpacks() {
		c.tarUnpacked()
	}
	modeUnknown := c.hidden && !changesArchive && !c.has("--list --extract")
	if modeUnknown {
		c.apply(anyWord, tagEdit)
	}
}

// modernTar rewrites the old form, "tar cfv a.tar", in which the values follow all the letters.
func (c *command) modernTar(args []effects.Word) []effects.Word {
	if len(args) == 0 || args[0].Text == "" || strings.ContainsFunc(args[0].Text, ascii.EndsIdentifier) {
		return args
	}
	var modern []effects.Word
	rest := args[1:]
	for _, letter := range args[0].Text {
		option := "-" + string(letter)
		modern = append(modern, effects.Word{Text: option})
		if spec, _ := c.findOption(option); spec.takes == oneValue && len(rest) > 0 {
			modern, rest = append(modern, rest[0]), rest[1:]
		}
	}
	return append(modern, rest...)
}

func (c *command) tarUnpacks() bool { return c.has("--extract") && !c.has("--to-stdout") }

func (c *command) tarArchives(changed bool) {
	for _, archive := range c.values("--file") {
		// A colon before any slash names another host.
		if host, _, _ := strings.Cut(archive.Text, "/"); strings.ContainsAny(host, ":"+effects.Hole) {
			c.veto()
		}
		if changed {
			c.apply(archive, tagOut)
		} else {
			c.apply(archive, tagRead)
		}
	}
}

// tarOperands records the members that are named. Each -C applies to those after it.
func (c *command) tarOperands() {
	next := 0
	for _, g := range c.given {
		if g.is("--directory") {
			c.tarMembers(c.operands[next:g.after])
			next = g.after
			c.apply(g.value, tagList)
			c.dir = g.value.Within(c.dir).Text
		}
	}
	c.tarMembers(c.operands[next:])
	if c.has(tarPackingModes) && (c.tags.has(tagNames) || c.spilled) {
		c.apply(anyWords, c.packedRole())
	}
}

func (c *command) tarMembers(members []effects.Word) {
	if c.has(tarPackingModes) {
		for _, member := range members {
			c.applyOperand(member, c.packedRole())
			if c.bsd != nil && strings.HasPrefix(member.Text, "@") {
				c.apply(member, tagData) // an archive whose members are copied
			}
		}
	}
	if c.tarUnpacks() && len(members) > 0 {
		c.apply(effects.Word{Text: "."}, tagEdit|tagBelow)
	}
}

func (c *command) packedRole() tag {
	if c.has("--remove-files") {
		return tagRead | tagTree | tagEdit | tagRemove
	}
	return tagRead | tagTree
}

// tarUnpacked records where an archive is unpacked, apart from the members that are named.
func (c *command) tarUnpacked() {
	if len(c.operands) == 0 {
		c.apply(effects.Word{Text: "."}, tagEdit|tagBelow)
	}
	for _, top := range c.values("--one-top-level") {
		c.apply(top, tagEdit|tagBelow)
	}
	if c.has("--absolute-names") {
		c.apply(anyWord, tagEdit)
	}
}
