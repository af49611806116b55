package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

func awk(c *command) {
	scripts, files := c.Values("--source"), c.Positional
	if !c.Tags.Has(tag.Script) && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	inPlace := slices.ContainsFunc(c.Values("--include"), isInPlaceLibrary)
	awkInputs(c, files, inPlace)
	script := strings.Join(effects.Texts(scripts), "\n")
	for _, rest := range strings.Split(script, "ENVIRON")[1:] {
		if !picksHarmlessVariable(rest, `["`) {
			c.Prints = effects.Secret
		}
	}
	switch {
	case hasUnseenAwkCode(c) || strings.Contains(script, effects.Hole):
		c.RunUnknown("an awk script that is not known")
	case !awkOnlyPrints(script):
		c.RunUnknown("an awk script that may run, read or write something")
		awkRedirects(c, script, "print", ">", tag.Edit)
		awkRedirects(c, script, "getline", "<", tag.Read)
	case inPlace:
		c.WithdrawPresets()
	}
}

func isInPlaceLibrary(library effects.Word) bool {
	return wordlist.Among(library.Text, "inplace inplace.awk")
}

// awkInputs records the operands after the script, which are files unless they assign to a variable.
func awkInputs(c *command, files []effects.Word, inPlace bool) {
	role := tag.Read
	if inPlace {
		role |= tag.Edit
	}
	if c.Spilled {
		files = programs.Concat(files, effects.AnyWords)
	}
	for _, file := range files {
		if name, _, assigns := strings.Cut(file.Text, "="); !assigns || !ascii.IsIdentifier(name) {
			c.Apply(file, role)
		}
		if strings.HasPrefix(file.Text, "/inet") {
			c.WithdrawPresets() // gawk opens a socket
		}
	}
}

// hasUnseenAwkCode reports whether awk may run code besides the words that are taken for its script.
func hasUnseenAwkCode(c *command) bool {
	if c.Spilled || c.Has("--file --exec --load -W") {
		return true
	}
	return slices.ContainsFunc(c.Given, func(g given) bool {
		// BSD skips an option word that it lacks, and takes the next word for the script.
		longWithValue := g.To > g.From+1 && len(c.Args[g.From].Text) > 2
		if c.BSD && (g.Is("--source") || longWithValue) {
			return true
		}
		return g.Is("--include") && g.Valued && !isInPlaceLibrary(g.Value)
	})
}

// awkRedirects applies a role to what may be the file of each redirect after a keyword.
func awkRedirects(c *command, script, keyword, redirect string, role tag.Set) {
	_, rest, _ := strings.Cut(script, keyword)
	for _, target := range strings.Split(strings.ReplaceAll(rest, ">>", ">"), redirect)[1:] {
		c.Apply(awkTarget(target), role)
	}
}

// awkTarget returns the file that the text after a redirect names. It is known only if it is a lone, plain string.
func awkTarget(text string) effects.Word {
	before, after, _ := strings.Cut(text, `"`)
	name, after, _ := strings.Cut(after, `"`)
	after = strings.TrimLeft(after, " ")
	alone := strings.TrimSpace(before) == "" && (after == "" || ascii.IsOneOf(after[0], ";})>\n"))
	if !alone || name == "" || strings.Contains(name, `\`) {
		return effects.AnyWord
	}
	return effects.Word{Text: name}
}
