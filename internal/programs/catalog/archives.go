package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
)

func zip(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	c.Files = nil
	c.ApplyOptions()
	archive := c.Positional[0]
	for _, file := range append(c.Values("--out"), archive) {
		c.Apply(withExtension(file, ".zip"), tag.Out)
	}
	for _, file := range c.Values("-lf") {
		c.Apply(withExtension(file, ".log"), tag.Edit)
	}
	if c.Has("--delete") {
		return // the operands are members of the archive
	}
	files, role := zippedFiles(c), c.Adjust(tag.Read)
	if c.Has("--recurse-patterns") {
		files, role = []effects.Word{{Text: "."}}, role|tag.Tree
	}
	if c.Has("-@") || c.Spilled || archive.Split {
		files = append(files, effects.AnyWords)
	}
	if c.Has("--move") {
		role |= tag.Edit | tag.Remove
	}
	for _, file := range files {
		c.ApplyOperand(file, role)
	}
}

// zippedFiles returns the operands after the archive, less the patterns that follow -x or -i up to the next option.
func zippedFiles(c *command) []effects.Word {
	var files []effects.Word
	for i := 1; i < len(c.Positional); i++ {
		var last given // the option nearest before the operand
		for _, g := range c.Given {
			if g.After <= i {
				last = g
			}
		}
		isPattern := last.Is("--exclude --include") && last.After > 0 && !c.AfterDashes(i)
		if !isPattern {
			files = append(files, c.Positional[i])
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
	looks := slices.ContainsFunc(c.Given, func(g given) bool { return g.After == 0 && g.Is("-l -t -p -c -v -z -Z") })
	certain := !c.Doubtful() && c.Dashes < 0
	if looks && certain && !c.Has("-T") {
		return
	}
	c.WithdrawPresets()
	dirs := c.Values("-d")
	if len(dirs) == 0 {
		dirs = []effects.Word{{Text: "."}}
	}
	for _, dir := range dirs {
		c.Apply(dir, tag.Edit|tag.Below)
	}
	if c.Unlisted {
		c.Apply(effects.AnyWord, tag.Edit) // -: lets names leave the directory
	}
	if c.Has("-T") && len(c.Positional) > 0 {
		c.Apply(c.Positional[0], tag.Edit)
	}
}

// compress covers gzip and similar programs, which replace a file by one with a suffix added or taken away.
func compress(c *command) {
	if compressOnlyLooks(c) {
		if c.Has("--stdout") {
			c.Prints = effects.Relayed
		}
		return
	}
	c.WithdrawPresets()
	c.Facts |= effects.Repacks
	suffixes := c.Values("--suffix")
	if len(suffixes) == 0 {
		suffixes = []effects.Word{{Text: compressedSuffix(compressorOf(c))}}
	}
	removes := c.Has("--rm") || !c.Has("--keep") && compressorOf(c) != "zstd"
	for _, file := range c.Positional {
		if file.Text == "-" {
			continue
		}
		if removes {
			c.Apply(file, c.Adjust(tag.Edit))
		}
		if c.Tags.Has(tag.Recursive) {
			c.Apply(file, tag.Edit|tag.Below)
		}
		for _, suffix := range suffixes {
			writeCompressed(c, file, suffix)
		}
	}
}

// compressOnlyLooks reports whether gzip or a similar program surely changes no file.
func compressOnlyLooks(c *command) bool {
	if !c.Tags.Has(tag.ReadOnly) || c.Doubtful() || c.Has("--rm") {
		return false
	}
	// To some of them the last mode counts, so that -t -d unpacks.
	return c.Has("--stdout") || !c.Has("--decompress --compress")
}

// compressor returns the program that packs what this one packs or unpacks: gzip for gunzip.
func compressorOf(c *command) string { return strings.Replace(c.Name, "un", "", 1) }

// writeCompressed records the file that packing or unpacking another one makes.
func writeCompressed(c *command, file, suffix effects.Word) {
	unpacks := compressorOf(c) != c.Name || c.Has("--decompress")
	plain, hasSuffix := strings.CutSuffix(file.Text, suffix.Text)
	switch {
	case c.Has("-o"):
	case file.Found != nil:
		backUp(c, file, []effects.Word{suffix})
	case !unpacks || c.Has("--compress"):
		c.Apply(file.Plus(suffix.Text), tag.Edit)
	case hasSuffix && !c.Has("--name"):
		c.Apply(effects.Word{Text: plain}, tag.Edit)
	default:
		writeBeside(c, file)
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
