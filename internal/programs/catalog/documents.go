package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// localOperands allows a program that would also fetch an address only if it is given none.
func localOperands(c *command) {
	mayBeAddress := func(w effects.Word) bool { return w.Found == nil && mayNameHost(w) }
	if slices.ContainsFunc(c.Args, mayBeAddress) {
		c.WithdrawPresets()
	}
}

// plainFileNames is localOperands for a program to which a name may also be a protocol, a list or a pattern of files,
// as in concat:a|b, @list and a.png[0].
func plainFileNames(c *command) {
	localOperands(c)
	for _, word := range programs.Concat(c.Positional, c.Values("-i")...) {
		if strings.ContainsAny(word.Text, ":|*?[{%") || wordlist.HasPrefix(word.Text, "@ +") {
			c.WithdrawPresets()
		}
	}
}

// pdfToText records the file beside the PDF that is written if no output is named.
func pdfToText(c *command) {
	localOperands(c)
	if len(c.Positional) != 1 {
		return
	}
	output := c.Positional[0]
	if extension := path.Ext(output.Text); wordlist.Among(extension, ".pdf .PDF") {
		output.Text = strings.TrimSuffix(output.Text, extension)
	}
	if c.Has("-htmlmeta -bbox -bbox-layout") {
		c.Apply(output.Plus(".html"), tag.Edit)
	} else {
		c.Apply(output.Plus(".txt"), tag.Edit)
	}
}

// pdfToImages records the images, whose names start with the second operand.
func pdfToImages(c *command) {
	localOperands(c)
	if len(c.Positional) > 1 {
		c.Apply(effects.Word{Text: path.Dir(c.Positional[1].Text)}, tag.Edit|tag.Below)
	}
}

// qpdf records the input and the output. Options such as --pages have operands of their own, which "--" ends.
func qpdf(c *command) {
	if slices.ContainsFunc(c.Args, func(w effects.Word) bool { return wordlist.HasPrefix(w.Text, "@ "+effects.Hole) }) {
		c.WithdrawPresets() // a file of further arguments
	}
	if len(c.Positional) == 0 {
		return
	}
	c.Apply(c.Positional[0], tag.Read)
	switch {
	case c.Has("-replace-input"):
		c.Apply(c.Positional[0], tag.Edit)
	case c.Dashes >= 0 && c.Dashes < len(c.Positional):
		c.Apply(c.Positional[len(c.Positional)-1], tag.Out)
	case len(c.Positional) > 1:
		c.Apply(c.Positional[1], tag.Out)
	}
}

// ffmpeg records the last output. Which other words are outputs depends on hundreds of options.
func ffmpeg(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	if output := c.Positional[len(c.Positional)-1]; !strings.Contains(output.Text, ":") {
		c.Apply(output, tag.Out)
	}
}

// The options of exiftool, in lower case. Any other word after a dash is the name of a tag to print.
const (
	exifChanges = "*=* *<* *>* *tagsfromfile geotag geosync geotime *_original*"
	// These write other files, run Perl, or read files that no operand names.
	exifOthers = `o out w w+* w!* wext textout* tagout* efile* if if0 if1 if2 if3 if4 if5 p p- printformat* @ api
		config use userparam execute* common_args stay_open srcfile file1 file2 file3 file4 file5 fileorder* diff plot`
	exifValued = "d dateformat c coordformat x exclude ext extension i ignore sep separator charset lang password"
)

// exiftool has an option for every tag: -Title prints one, and -Title=x changes it in every file.
func exiftool(c *command) {
	var files []effects.Word
	role := tag.Read | tag.Tree
	for i := 0; i < len(c.Args); i++ {
		word := c.Args[i]
		name := strings.ToLower(strings.TrimLeft(word.Text, "-"))
		switch {
		case !programs.IsOption(word):
			files = append(files, word)
		case wordlist.Matches(name, exifChanges):
			role |= tag.Edit
		case wordlist.Matches(name, exifOthers), !isTagName(name):
			c.WithdrawPresets()
		case wordlist.Among(word.Text[1:], exifValued) && i+1 < len(c.Args) && isPlainValue(c.Args[i+1]):
			i++
		}
	}
	for _, file := range files {
		c.Apply(file, role)
		// It takes a minus sign for a dash, and older versions run a name that ends in a bar.
		if file.MayBeOption() || strings.ContainsAny(file.Text, "|−") {
			c.WithdrawPresets()
		}
	}
	if role.Has(tag.Edit) {
		c.WithdrawPresets()
	}
}

func isTagName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !ascii.IsAlphanumeric(r) && !strings.ContainsRune(":*#-", r)
	})
}

func isPlainValue(word effects.Word) bool { return word.Known() && !programs.IsOption(word) }
