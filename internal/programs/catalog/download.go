package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// download records the file in dir that is named after a URL, or that the server names.
func (c *command) download(address, dir effects.Word, renamed bool) {
	rest := address.Text
	if _, afterScheme, found := strings.Cut(rest, "://"); found {
		rest = afterScheme
	}
	endsInName := strings.Contains(rest, "/") && !strings.HasSuffix(rest, "/")
	if renamed || !endsInName || strings.ContainsAny(address.Text, "?#%"+effects.Hole) {
		c.apply(dir, tagEdit|tagBelow)
		return
	}
	c.apply(dir.Plus("/"+path.Base(rest)), tagEdit)
}

func wget(c *command) {
	mayNameFile := func(setting effects.Word) bool { return !strings.HasPrefix(setting.Text, "robots") }
	if c.has("--config") || slices.ContainsFunc(c.values("--execute"), mayNameFile) {
		c.runUnknown("what the settings given to wget name")
		c.apply(anyWord, tagEdit)
	}
	if c.has("--background") {
		c.apply(effects.Word{Text: "wget-log"}, tagEdit)
	}
	for _, name := range c.values("--warc-file") {
		c.apply(effects.Word{Text: path.Dir(name.Text)}, tagEdit|tagBelow) // the endings depend on other options
	}
	for _, list := range c.values("--input-file") {
		if mayNameHost(list) {
			c.URLs = append(c.URLs, list)
		}
		c.URLs = append(c.URLs, anyWord)
	}
	if wordlist.Among(c.lastValue("--output-document", "").Text, "- /dev/stdout") {
		c.Prints = effects.Download
	}
	if !c.has("--output-document --spider") {
		c.wgetOutputs()
	}
}

// wgetOutputs records the files that wget names by itself.
func (c *command) wgetOutputs() {
	dir := c.lastValue("--directory-prefix", ".")
	if c.has("--input-file") {
		c.apply(dir, tagEdit|tagBelow)
	}
	renamed := c.unlisted || c.has("--recursive --mirror --page-requisites --content-disposition")
	for _, address := range c.operands {
		c.download(address, dir, renamed)
	}
}

// httpie covers http [METHOD] URL [ITEM...], where an item such as NAME@FILE or NAME=@FILE sends a file.
func httpie(c *command) {
	words := c.operands
	if len(words) > 1 && wordlist.Among(strings.ToUpper(words[0].Text), "GET HEAD POST PUT PATCH DELETE OPTIONS TRACE CONNECT") {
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
	for _, item := range words[1:] {
		name, file, found := strings.Cut(item.Text, "@")
		if found && !strings.ContainsAny(strings.TrimRight(name, ":="), ":=") {
			file, _, _ = strings.Cut(file, ";")
			c.apply(effects.Word{Text: file}, tagRead)
		}
	}
	switch {
	case c.has("--output"):
	case c.has("--download"):
		c.apply(effects.Word{Text: "."}, tagEdit|tagBelow)
	default:
		c.Prints = effects.Download
	}
}
