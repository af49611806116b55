package catalog

import (
	"path"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var deletesFound = risk.Words{Does: "deletes everything that the search finds"}

// removeFiles covers rm and similar programs. Removing a file by its name is everyday work, and removing what a
// search finds is not.
func removeFiles(c *command) {
	if slices.ContainsFunc(c.Positional, func(w effects.Word) bool { return w.Found != nil }) {
		c.Risks.AddWorded(risk.FilesDelete, deletesFound)
	}
}

// runOnResults records a command that find or fd gives its results to. If those cannot be described, rm would see only
// an unknown word, so the risk is the search's own.
func runOnResults(c *command, r effects.Run, found effects.Word) {
	c.Run(r)
	if found.Found == nil && wordlist.Among(path.Base(r.Words[0].Text), "rm grm unlink") {
		c.Risks.AddWorded(risk.FilesDelete, deletesFound)
	}
}

func removeParents(c *command) {
	if !c.Has("--parents") {
		return
	}
	for _, dir := range c.Positional {
		for parent := path.Dir(path.Clean(dir.Text)); parent != "." && parent != "/"; parent = path.Dir(parent) {
			c.Apply(effects.Word{Text: parent}, tag.Edit|tag.Entry|tag.Remove)
		}
	}
}

// overwritesDisks gives a program that writes over its files the risk of doing that to a disk.
func overwritesDisks(c *command) {
	for _, f := range c.Files {
		if f.Access == effects.Edit && IsDisk(f.Path.Text) {
			c.Risks.Add(risk.SystemDisk)
		}
	}
}

// IsDisk reports whether a path names a disk, a partition or a volume.
func IsDisk(name string) bool {
	const disks = `/dev/sd /dev/hd /dev/vd /dev/xvd /dev/nvme /dev/mmcblk /dev/disk /dev/rdisk /dev/md /dev/dm-
		/dev/mapper/ /dev/loop /dev/nbd /dev/rbd /dev/zvol/ /dev/block/ /dev/root /dev/da /dev/ada /dev/mtd /dev/vg`
	return wordlist.HasPrefix(path.Clean(name), disks+" /dev/"+effects.Hole)
}

func shred(c *command) {
	c.Facts |= effects.Shreds
	c.Risks.AddWorded(risk.FilesDelete, risk.Words{Does: "overwrites files so that they cannot be recovered"})
	overwritesDisks(c)
}
