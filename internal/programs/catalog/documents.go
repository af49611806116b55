package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// localOperands allows a program that would also fetch an address only if it is given none.
func localOperands(c *command) {
	mayBeAddress := func(w effects.Word) bool { return w.Found == nil && mayNameHost(w) }
	if slices.ContainsFunc(c.args, mayBeAddress) {
		c.veto()
	}
}

// plainFileNames is localOperands for a program to which a name may also be a protocol, a list or a pattern of files,
// as in concat:a|b, @list and a.png[0].
func plainFileNames(c *command) {
	localOperands(c)
	for _, word := range concat(c.operands, c.values("-i")...) {
		if strings.ContainsAny(word.Text, ":|*?[{%") || wordlist.HasPrefix(word.Text, "@ +") {
			c.veto()
		}
	}
}

// pdfToText records the file beside the PDF that is written if no output is named.
func pdfToText(c *command) {
	localOperands(c)
	if len(c.operands) != 1 {
		return
	}
	output := c.operands[0]
	if extension := path.Ext(output.Text); wordlist.Among(extension, ".pdf .PDF") {
		output.Text = strings.TrimSuffix(output.Text, extension)
	}
	if c.has("-htmlmeta -bbox -bbox-layout") {
		c.apply(output.Plus(".html"), tagEdit)
	} else {
		c.apply(output.Plus(".txt"), tagEdit)
	}
}

// pdfToImages records the images, whose names start with the second operand.
func pdfToImages(c *command) {
	localOperands(c)
	if len(c.operands) > 1 {
		c.apply(effects.Word{Text: path.Dir(c.operands[1].Text)}, tagEdit|tagBelow)
	}
}

// qpdf records the input and the output. Options such as --pages have operands of their own, which "--" ends.
func qpdf(c *command) {
	if slices.ContainsFunc(c.args, func(w effects.Word) bool { return wordlist.HasPrefix(w.Text, "@ "+effects.Hole) }) {
		c.veto() // a file of further arguments
	}
	if len(c.operands) == 0 {
		return
	}
	c.apply(c.operands[0], tagRead)
	switch {
	case c.has("-replace-input"):
		c.apply(c.operands[0], tagEdit)
	case c.dashes >= 0 && c.dashes < len(c.operands):
		c.apply(c.operands[len(c.operands)-1], tagOut)
	case len(c.operands) > 1:
		c.apply(c.operands[1], tagOut)
	}
}

// ffmpeg records the last output. Which other words are outputs depends on hundreds of options.
func ffmpeg(c *command) {
	if len(c.operands) == 0 {
		return
	}
	if output := c.operands[len(c.operands)-1]; !strings.Contains(output.Text, ":") {
		c.apply(output, tagOut)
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
	role := tagRead | tagTree
	for i := 0; i < len(c.args); i++ {
		word := c.args[i]
		name := strings.ToLower(strings.TrimLeft(word.Text, "-"))
		switch {
		case !isOption(word):
			files = append(files, word)
		case fitsAny(name, exifChanges):
			role |= tagEdit
		case fitsAny(name, exifOthers), !isTagName(name):
			c.veto()
		case wordlist.Among(word.Text[1:], exifValued) && i+1 < len(c.args) && isPlainValue(c.args[i+1]):
			i++
		}
	}
	for _, file := range files {
		c.apply(file, role)
		// It takes a minus sign for a dash, and older versions run a name that ends in a bar.
		if file.MayBeOption() || strings.ContainsAny(file.Text, "|−") {
			c.veto()
		}
	}
	if role.has(tagEdit) {
		c.veto()
	}
}

func isTagName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !ascii.IsAlphanumeric(r) && !strings.ContainsRune(":*#-", r)
	})
}

func isPlainValue(word effects.Word) bool { return word.Known() && !isOption(word) }
