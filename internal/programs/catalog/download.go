package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// download records the file in dir that is named after a URL, or that the server names.
func saveDownload(c *command, address, dir effects.Word, renamed bool) {
	rest := address.Text
	if _, afterScheme, found := strings.Cut(rest, "://"); found {
		rest = afterScheme
	}
	endsInName := strings.Contains(rest, "/") && !strings.HasSuffix(rest, "/")
	if renamed || !endsInName || strings.ContainsAny(address.Text, "?#%"+effects.Hole) {
		c.Apply(dir, tag.Edit|tag.Below)
		return
	}
	c.Apply(dir.Plus("/"+path.Base(rest)), tag.Edit)
}

func wget(c *command) {
	if c.Has("--post-file --body-file") && slices.ContainsFunc(c.Positional, showsOtherHost) {
		c.Risks.AddWorded(risk.Publish, risk.Words{Does: uploadsFile})
	}
	guessRequest(c, c.Values("--method"), c.Values("--post-data --body-data"))
	mayNameFile := func(setting effects.Word) bool { return !strings.HasPrefix(setting.Text, "robots") }
	if c.Has("--config") || slices.ContainsFunc(c.Values("--execute"), mayNameFile) {
		c.RunUnknown("what the settings given to wget name")
		c.Apply(effects.AnyWord, tag.Edit)
	}
	if c.Has("--background") {
		c.Apply(effects.Word{Text: "wget-log"}, tag.Edit)
	}
	for _, name := range c.Values("--warc-file") {
		c.Apply(effects.Word{Text: path.Dir(name.Text)}, tag.Edit|tag.Below) // the endings depend on other options
	}
	for _, list := range c.Values("--input-file") {
		if mayNameHost(list) {
			c.URLs = append(c.URLs, list)
		}
		c.URLs = append(c.URLs, effects.AnyWord)
	}
	if wordlist.Among(c.LastValue("--output-document", "").Text, "- /dev/stdout") {
		c.Prints = effects.Download
	}
	if !c.Has("--output-document --spider") {
		wgetOutputs(c)
	}
}

// wgetOutputs records the files that wget names by itself.
func wgetOutputs(c *command) {
	dir := c.LastValue("--directory-prefix", ".")
	if c.Has("--input-file") {
		c.Apply(dir, tag.Edit|tag.Below)
	}
	renamed := c.Unlisted || c.Has("--recursive --mirror --page-requisites --content-disposition")
	for _, address := range c.Positional {
		saveDownload(c, address, dir, renamed)
	}
}

// httpie covers http [METHOD] URL [ITEM...], where an item such as NAME@FILE or NAME=@FILE sends a file.
func httpie(c *command) {
	words := c.Positional
	const methods = "GET HEAD POST PUT PATCH DELETE OPTIONS TRACE CONNECT"
	if len(words) > 1 && wordlist.Among(strings.ToUpper(words[0].Text), methods) {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	address := words[0]
	if rest, found := strings.CutPrefix(address.Text, "://"); found {
		address.Text = rest
	} else if strings.HasPrefix(address.Text, ":") {
		address.Text = "localhost" + address.Text
	}
	c.URLs = append(c.URLs, address)
	guessRequest(c, c.Positional[:len(c.Positional)-len(words)], append(c.Values("--raw"), words[1:]...))
	for _, item := range words[1:] {
		name, file, found := strings.Cut(item.Text, "@")
		if found && !strings.ContainsAny(strings.TrimRight(name, ":="), ":=") {
			file, _, _ = strings.Cut(file, ";")
			c.Apply(effects.Word{Text: file}, tag.Read)
		}
	}
	switch {
	case c.Has("--output"):
	case c.Has("--download"):
		c.Apply(effects.Word{Text: "."}, tag.Edit|tag.Below)
	default:
		c.Prints = effects.Download
	}
}

// mayNameHost reports whether a word may be an address, and no path or name on this machine.
func mayNameHost(word effects.Word) bool { return !word.Known() || strings.Contains(word.Text, "://") }
