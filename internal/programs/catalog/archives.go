package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

func zip(c *command) {
	if len(c.operands) == 0 {
		return
	}
	c.Files = nil
	c.applyOptions()
	archive := c.operands[0]
	for _, file := range append(c.values("--out"), archive) {
		c.apply(withExtension(file, ".zip"), tagOut)
	}
	for _, file := range c.values("-lf") {
		c.apply(withExtension(file, ".log"), tagEdit)
	}
	if c.has("--delete") {
		return // the operands are members of the archive
	}
	files, role := c.zippedFiles(), c.adjust(tagRead)
	if c.has("--recurse-patterns") {
		files, role = []effects.Word{{Text: "."}}, role|tagTree
	}
	if c.has("-@") || c.spilled || archive.Split {
		files = append(files, anyWords)
	}
	if c.has("--move") {
		role |= tagEdit | tagRemove
	}
	for _, file := range files {
		c.applyOperand(file, role)
	}
}

// zippedFiles returns the operands after the archive, less the patterns that follow -x or -i up to the next option.
func (c *command) zippedFiles() []effects.Word {
	var files []effects.Word
	for i := 1; i < len(c.operands); i++ {
		var last given // the option nearest before the operand
		for _, g := range c.given {
			if g.after <= i {
				last = g
			}
		}
		isPattern := last.is("--exclude --include") && last.after > 0 && !c.afterDashes(i)
		if !isPattern {
			files = append(files, c.operands[i])
		}
	}
	return files
}

// withExtension adds an extension to a name that has none, as zip does.
func withExtension(file effects.Word, extension string) effects.Word {
	if file.Known() && file.Text != "-" && path.Ext(file.Text) == "" {
		return file.Plus(extension)
	}
	return file
}

func unzip(c *command) {
	// Options count only before the archive, and a further dash negates one.
	looks := slices.ContainsFunc(c.given, func(g given) bool { return g.after == 0 && g.is("-l -t -p -c -v -z -Z") })
	certain := !c.doubtful() && c.dashes < 0
	if looks && certain && !c.has("-T") {
		return
	}
	c.veto()
	dirs := c.values("-d")
	if len(dirs) == 0 {
		dirs = []effects.Word{{Text: "."}}
	}
	for _, dir := range dirs {
		c.apply(dir, tagEdit|tagBelow)
	}
	if c.unlisted {
		c.apply(anyWord, tagEdit) // -: lets names leave the directory
	}
	if c.has("-T") && len(c.operands) > 0 {
		c.apply(c.operands[0], tagEdit)
	}
}

// compress covers gzip and its kin, which replace a file by one with a suffix added or taken away.
func compress(c *command) {
	if c.compressOnlyLooks() {
		if c.has("--stdout") {
			c.Prints = effects.Relayed
		}
		return
	}
	c.veto()
	suffixes := c.values("--suffix")
	if len(suffixes) == 0 {
		suffixes = []effects.Word{{Text: compressedSuffix(c.compressor())}}
	}
	removes := c.has("--rm") || !c.has("--keep") && c.compressor() != "zstd"
	for _, file := range c.operands {
		if file.Text == "-" {
			continue
		}
		if removes {
			c.apply(file, c.adjust(tagEdit))
		}
		if c.tags.has(tagRecursive) {
			c.apply(file, tagEdit|tagBelow)
		}
		for _, suffix := range suffixes {
			c.writeCompressed(file, suffix)
		}
	}
}

// compressOnlyLooks reports whether gzip or one of its kin surely changes no file.
func (c *command) compressOnlyLooks() bool {
	if !c.tags.has(tagLooks) || c.doubtful() || c.has("--rm") {
		return false
	}
	// To some of them the last mode counts, so that -t -d unpacks.
	return c.has("--stdout") || !c.has("--decompress --compress")
}

// compressor returns the program that packs what this one packs or unpacks: gzip for gunzip.
func (c *command) compressor() string { return strings.Replace(c.name, "un", "", 1) }

// writeCompressed records the file that packing or unpacking another one makes.
func (c *command) writeCompressed(file, suffix effects.Word) {
	unpacks := c.compressor() != c.name || c.has("--decompress")
	plain, hasSuffix := strings.CutSuffix(file.Text, suffix.Text)
	switch {
	case c.has("-o"):
	case file.Found != nil:
		c.backUp(file, []effects.Word{suffix})
	case !unpacks || c.has("--compress"):
		c.apply(file.Plus(suffix.Text), tagEdit)
	case hasSuffix && !c.has("--name"):
		c.apply(effects.Word{Text: plain}, tagEdit)
	default:
		c.writeBeside(file)
	}
}

func compressedSuffix(program string) string {
	switch program {
	case "bzip2":
		return ".bz2"
	case "xz", "lzma":
		return "." + program
	case "zstd":
		return ".zst"
	}
	return ".gz"
}
