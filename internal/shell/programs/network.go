package programs

import (
	"path"
	"slices"
	"strings"
)

func curl(c *command) {
	urls := concat(c.operands, c.values("--url")...)
	uploads := c.values("--upload-file")
	for _, file := range uploads {
		if file.Text != "." {
			c.apply(c.curlGlob(file, "{["), tagRead)
		}
	}
	for _, address := range urls {
		if len(address.Text) > 5 && strings.EqualFold(address.Text[:5], "file:") {
			c.curlLocal(address, len(uploads) > 0)
		}
	}
	for _, field := range c.values("--form") {
		if _, value, _ := strings.Cut(field.Text, "="); hasAnyPrefix(value, "@ < "+Hole) {
			for file := range strings.SplitSeq(strings.TrimLeft(value, "@<"), ",") {
				file, _, _ = strings.Cut(file, ";")
				c.apply(Word{Text: strings.Trim(file, `"`)}, tagRead)
			}
		}
	}
	for _, field := range c.values("--data-urlencode --url-query --variable") {
		if name, file, found := strings.Cut(field.Text, "@"); found && !strings.Contains(name, "=") {
			c.apply(Word{Text: file}, tagRead)
		}
	}
	unseen := func(format Word) bool { return strings.Contains(format.Text, "%output{") }
	if c.has("--config") || slices.ContainsFunc(c.values("--write-out"), unseen) {
		c.apply(anyWord, tagEdit)
	}
	dir := c.lastValue("--output-dir", ".")
	for _, file := range c.values("--output") {
		if file = c.curlGlob(file, "#"); dir.Text != "." && file.Text != "-" {
			file = dir.plus("/" + file.Text)
		}
		c.apply(file, tagOut)
	}
	if c.has("--remote-name --remote-name-all") {
		for _, address := range urls {
			c.download(c.curlGlob(address, "{["), dir, c.has("--remote-header-name"))
		}
	}
}

// curlGlob returns a word as far as it is known, if curl may expand it.
func (c *command) curlGlob(word Word, special string) Word {
	if i := strings.IndexAny(word.Text, special); i >= 0 && !c.has("--globoff") {
		word.Text = word.Text[:i] + Hole
	}
	return word
}

// curlLocal records the file that a file: URL names.
func (c *command) curlLocal(address Word, written bool) {
	name := c.curlGlob(address, "{[").Text[len("file:"):]
	if rest, hosted := strings.CutPrefix(name, "//"); hosted {
		name = rest[max(0, strings.IndexAny(rest, "/"+Hole)):]
	}
	file := Word{Text: name}
	if strings.ContainsAny(name, "%?#") {
		file = anyWord
	}
	if written {
		c.apply(file, tagEdit)
	} else {
		c.apply(file, tagRead)
	}
}

// download records the file in dir that is named after a URL, or that the server names.
func (c *command) download(address, dir Word, renamed bool) {
	_, rest, _ := strings.Cut(address.Text, "://")
	if renamed || !address.known() || strings.ContainsAny(rest, "?#%") || !strings.Contains(rest, "/") || strings.HasSuffix(rest, "/") {
		c.apply(dir, tagEdit|tagBelow)
		return
	}
	c.apply(dir.plus("/"+path.Base(rest)), tagEdit)
}

func wget(c *command) {
	unseen := func(setting Word) bool { return !strings.HasPrefix(setting.Text, "robots") }
	if c.has("--config") || slices.ContainsFunc(c.values("--execute"), unseen) {
		c.runUnknown("what the settings given to wget name")
		c.apply(anyWord, tagEdit)
	}
	if c.has("--background") {
		c.apply(Word{Text: "wget-log"}, tagEdit)
	}
	if c.has("--output-document --spider") {
		return
	}
	dir := c.lastValue("--directory-prefix", ".")
	if c.has("--input-file") {
		c.apply(dir, tagEdit|tagBelow)
	}
	for _, address := range c.operands {
		c.download(address, dir, c.unlisted || c.has("--recursive --mirror --page-requisites --content-disposition"))
	}
}

// remoteCopy covers rsync and scp, where a path with a colon before any slash is on another host.
func remoteCopy(c *command) {
	sshOptions(c)
	sources, target, into := c.destination()
	tree, writes := c.tags.has(tagRecursive), !c.dry() && !isRemote(target) && len(sources) > 0
	if c.has("--include --include-from --filter") {
		c.tags &^= tagExclude | tagPrune // an earlier rule may bring back what they leave out
	}
	if len(sources) == 0 && !isRemote(target) {
		c.apply(target, tagList)
	}
	for _, source := range sources {
		if !isRemote(source) {
			c.applyOperand(source, c.adjust(tagRead))
			if c.has("--remove-source-files") && !c.dry() {
				c.apply(source, c.adjust(tagEdit))
			}
		}
		if writes {
			c.receive(source, File{Path: target, Into: into, Tree: tree, FollowLinks: c.tags.has(tagFollow)})
		}
	}
	for _, batch := range c.values("--write-batch --only-write-batch") {
		c.apply(batch.plus(".sh"), tagEdit)
	}
	for _, dir := range c.values("--backup-dir") {
		c.apply(dir.within(target.Text), tagEdit|tagBelow)
	}
}

// receive records where one source of rsync or scp arrives.
func (c *command) receive(source Word, result File) {
	target := result.Path
	deletes := slices.ContainsFunc(c.given, func(g given) bool { return strings.HasPrefix(g.names, "--delete") })
	whole := target // the tree that is made equal to the source
	if !strings.HasSuffix(source.Text, "/") && !c.has("--relative") {
		whole = target.plus("/" + path.Base(source.Text[strings.LastIndexByte(source.Text, ':')+1:]))
	}
	switch {
	case isRemote(source) || c.has("--relative --files-from"):
		c.apply(target, tagEdit)
		c.apply(target, tagEdit|tagBelow)
	case c.name == "rsync" && result.Tree && strings.HasSuffix(source.Text, "/"):
		result.Into = AsNamed
		c.place(result, source)
	case c.name == "rsync" && (result.Tree || len(c.operands) > 2 || strings.HasSuffix(target.Text, "/")):
		// rsync makes a missing directory, and puts the source in it.
		c.place(result, source)
		result.Into = AlwaysInto
		c.place(result, source)
	default:
		c.place(result, source)
	}
	if deletes {
		c.apply(whole, tagEdit|tagTree)
	}
}

func isRemote(word Word) bool {
	host, _, _ := strings.Cut(word.Text, "/")
	return strings.Contains(host, ":") && !strings.HasPrefix(host, Hole) && !strings.HasPrefix(host, ":")
}

// sshOptions records the commands that options of ssh run on this host.
func sshOptions(c *command) {
	for _, option := range c.values("-o") {
		i := strings.IndexAny(option.Text, "= \t")
		if i > 0 && among(strings.ToLower(option.Text[:i]), "proxycommand localcommand knownhostscommand") {
			c.runScript(Word{Text: strings.TrimLeft(option.Text[i:], "= \t")})
		}
	}
}
