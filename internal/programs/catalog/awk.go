package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

func awk(c *command) {
	scripts, files := c.values("--source"), c.operands
	if !c.tags.has(tagScript) && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	inPlace := slices.ContainsFunc(c.values("--include"), isInPlaceLibrary)
	c.awkInputs(files, inPlace)
	script := strings.Join(texts(scripts), "\n")
	for _, rest := range strings.Split(script, "ENVIRON")[1:] {
		if !picksHarmlessVariable(rest, `["`) {
			c.Prints = effects.Secret
		}
	}
	switch {
	case c.hasUnseenAwkCode() || strings.Contains(script, effects.Hole):
		c.runUnknown("an awk script that is not known")
	case !awkOnlyPrints(script):
		c.runUnknown("an awk script that may run, read or write something")
		c.awkRedirects(script, "print", ">", tagEdit)
		c.awkRedirects(script, "getline", "<", tagRead)
	case inPlace:
		c.veto()
	}
}

func isInPlaceLibrary(library effects.Word) bool {
	return wordlist.Among(library.Text, "inplace inplace.awk")
}

// awkInputs records the operands after the script, which are files unless they assign to a variable.
func (c *command) awkInputs(files []effects.Word, inPlace bool) {
	role := tagRead
	if inPlace {
		role |= tagEdit
	}
	if c.spilled {
		files = concat(files, anyWords)
	}
	for _, file := range files {
		if name, _, assigns := strings.Cut(file.Text, "="); !assigns || !ascii.IsIdentifier(name) {
			c.apply(file, role)
		}
		if strings.HasPrefix(file.Text, "/inet") {
			c.veto() // gawk opens a socket
		}
	}
}

// hasUnseenAwkCode reports whether awk may run code besides the words that are taken for its script.
func (c *command) hasUnseenAwkCode() bool {
	if c.spilled || c.has("--file --exec --load -W") {
		return true
	}
	return slices.ContainsFunc(c.given, func(g given) bool {
		// BSD skips an option word that it lacks, and takes the next word for the script.
		longWithValue := g.to > g.from+1 && len(c.args[g.from].Text) > 2
		if c.bsd != nil && (g.is("--source") || longWithValue) {
			return true
		}
		return g.is("--include") && g.valued && !isInPlaceLibrary(g.value)
	})
}

// awkRedirects applies a role to what may be the file of each redirect after a keyword.
func (c *command) awkRedirects(script, keyword, redirect string, role tag) {
	_, rest, _ := strings.Cut(script, keyword)
	for _, target := range strings.Split(strings.ReplaceAll(rest, ">>", ">"), redirect)[1:] {
		c.apply(awkTarget(target), role)
	}
}

// awkTarget returns the file that the text after a redirect names. It is known only if it is a lone, plain string.
func awkTarget(text string) effects.Word {
	before, after, _ := strings.Cut(text, `"`)
	name, after, _ := strings.Cut(after, `"`)
	after = strings.TrimLeft(after, " ")
	alone := strings.TrimSpace(before) == "" && (after == "" || ascii.IsOneOf(after[0], ";})>\n"))
	if !alone || name == "" || strings.Contains(name, `\`) {
		return anyWord
	}
	return effects.Word{Text: name}
}
