package catalog

import (
	"slices"
	"strings"
	"unicode"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// wsl covers the program that starts Linux from Windows. Without --exec, a shell reads the rest of its command line.
func wsl(c *command) {
	args, dir := c.Args, ""
	if len(args) > 0 && args[0].Text == "~" {
		args, dir = args[1:], "~"
	}
	c.Parse(args)
	c.ApplyOptions()
	for _, g := range c.Given {
		c.Risks.Add(g.Risks)
	}
	if c.Has("--user --system") {
		c.Risks.Add(risk.SystemPrivilege)
	}
	if c.Doubtful() {
		runUnknownScript(c)
	} else if !c.HasOnly("--distribution --distribution-id --user --cd --exec --shell-type --system") {
		return // it manages distributions
	}
	r := effects.Run{Dir: c.LastValue("--cd", dir).Text}
	if strings.HasPrefix(r.Dir, "~") {
		r.Dir = effects.Hole
	}
	switch {
	case len(c.Positional) == 0:
		r.Stdin = true
	case c.Has("--exec") || c.LastValue("--shell-type", "").Text == "none":
		r.Words = c.Positional
	case len(c.Positional) == 1:
		r.Script = &c.Positional[0]
	default:
		r.Script = &effects.Word{Text: wslCommandLine(c.Positional)}
	}
	c.Run(r)
}

// wslCommandLine returns the text that wsl gets for some arguments, and hands to the shell as it is.
func wslCommandLine(args []effects.Word) string {
	texts := effects.Texts(args)
	for i, text := range texts {
		if texts[i] = strings.ReplaceAll(text, `"`, `\"`); text == "" || strings.ContainsAny(text, " \t") {
			texts[i] = `"` + texts[i] + `"`
		}
	}
	return strings.Join(texts, " ")
}

func runAsUser(c *command) {
	for _, line := range c.Positional {
		c.RunCmd(line.Text)
	}
}

// forEachFile covers forfiles, which fills in names such as @path for each file.
func forEachFile(c *command) {
	fill := strings.NewReplacer("@path", "%path%", "@file", "%file%", "@relpath", "%relpath%", "@fname", "%fname%",
		"@PATH", "%path%", "@FILE", "%file%", "0x22", `"`)
	for _, line := range c.Values("-c") {
		script := effects.Word{Text: fill.Replace(line.Text)}
		c.Run(effects.Run{Script: &script, Dialect: effects.Cmd, Windows: true, Dir: c.LastValue("-p", "").Text})
	}
}

// createProcess covers wmic process call create LINE.
func createProcess(c *command) {
	if c.Fits("... call create *") {
		c.Run(effects.Run{
			Script: &c.Positional[len(c.Positional)-1], Dialect: effects.Cmd, Windows: true, Dir: effects.Hole,
		})
	}
}

func scheduleTask(c *command) {
	for _, line := range c.Values("-tr") {
		c.Run(effects.Run{Script: &line, Dialect: effects.Cmd, Windows: true, Scope: effects.Launched, Dir: effects.Hole})
	}
}

// findStrings covers findstr, which looks for its files below their directories with /s, and in others with /d.
func findStrings(c *command) {
	sameAs(c, "grep", c.Positional)
	files := c.Positional
	if !c.Tags.Has(tag.Script) && len(files) > 0 {
		files = files[1:]
	}
	for _, dirs := range c.Values("-d") {
		for dir := range strings.SplitSeq(dirs.Text, ";") {
			c.Apply(effects.Word{Text: dir}, tag.Read|tag.Tree)
		}
		c.WithdrawPresets()
	}
	if !c.Has("-s") {
		return
	}
	for _, file := range files {
		below := foundBelow(file)
		for i, name := range below.Found.Names {
			below.Found.Names[i] = inAnyCase(name)
		}
		c.Apply(below, tag.Read)
	}
}

// inAnyCase returns a pattern for a name whose letters match in both cases.
func inAnyCase(pattern string) string {
	var text strings.Builder
	for _, r := range pattern {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper {
			text.WriteString("[" + string(lower) + string(upper) + "]")
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

// killTasks covers taskkill. Filters alone may pick any number of processes.
func killTasks(c *command) {
	images, ids := c.Values("-im"), c.Values("-pid")
	if len(ids) > 0 {
		sameAs(c, "kill", ids)
	}
	for _, image := range images {
		sameAs(c, "pkill", []effects.Word{image})
		sameAs(c, "killall", []effects.Word{image})
		if isGeneralProcess(image.Text) {
			c.Risks.AddWorded(risk.SystemKill, risk.Words{Does: killsByName(image.Text).Does, Instead: killsAll().Instead})
		}
	}
	isByID := func(filter effects.Word) bool { return strings.HasPrefix(strings.ToLower(filter.Text), "pid eq") }
	if len(images)+len(ids) == 0 && c.Has("-fi") && !slices.ContainsFunc(c.Values("-fi"), isByID) {
		c.Risks.AddWorded(risk.SystemKill, killsAll())
	}
}

// robocopy copies what is in one directory to another. It may delete from either.
func robocopy(c *command) {
	if len(c.Positional) < 2 || c.Rehearses() && !c.Doubtful() {
		return
	}
	c.IgnoreRehearsal()
	source, target := c.Positional[0], c.Positional[1]
	sameAs(c, "cp -r", c.Positional[:2])
	c.Add(effects.NamedFile{Path: source, Access: effects.Read, Purpose: effects.Relocate, Tree: true})
	placeAtDestination(c, effects.NamedFile{Path: target, Tree: true}, source)
	if c.Has("-mir -purge") {
		sameAs(c, "rsync -r --delete", c.Positional[:2])
		c.Apply(target, tag.Edit|tag.Tree|tag.Remove)
		c.Risks.Add(risk.FilesDelete)
	}
	if c.Has("-mov -move") {
		sameAs(c, "mv", c.Positional[:2])
		c.Apply(source, tag.Edit|tag.Tree|tag.Relocate)
	}
}

// changeModes records a change to who may use some files.
func changeModes(c *command, files []effects.Word, recursive bool) {
	tags := tag.Edit | tag.Mode
	if recursive {
		tags |= tag.Tree
	}
	for _, file := range files {
		c.Apply(file, tags)
	}
}

// setAttributes covers attrib, where +r sets an attribute and -r clears it. With no file it takes all.
func setAttributes(c *command) {
	isSetting := func(word effects.Word) bool { return len(word.Text) == 2 && word.Text[0] == '+' }
	files := slices.DeleteFunc(slices.Clone(c.Positional), isSetting)
	switch {
	case len(c.Given) == 0 && len(files) == len(c.Positional):
		c.Offer(effects.ReadOnly)
	case len(files) == 0:
		changeModes(c, []effects.Word{{Text: "*"}}, c.Has("-s"))
	default:
		changeModes(c, files, c.Has("-s"))
	}
}

func setAccessList(c *command) {
	if len(c.Positional) == 1 && c.HasOnly("-t -c -l -q") {
		c.Offer(effects.ReadOnly)
	} else if len(c.Positional) > 0 {
		sameAs(c, "chmod", c.Positional[:1])
		changeModes(c, c.Positional[:1], c.Has("-t"))
	}
}

func takeOwnership(c *command) {
	sameAs(c, "chown", c.Values("-f"))
	changeModes(c, c.Values("-f"), c.Has("-r"))
}

// certutil covers the uses of the certificate tool that work on any file.
func certutil(c *command) {
	switch {
	case c.Has("-addstore"):
		c.Risks.AddWorded(risk.SystemPersist, risk.Words{Does: "makes the machine trust a certificate"})
	case c.Has("-urlcache"):
		download(c)
	case c.Has("-encode -decode -encodehex -decodehex") && len(c.Positional) > 1:
		c.Apply(c.Positional[0], tag.Read)
		c.Apply(c.Positional[1], tag.Edit)
	case c.Has("-hashfile") && len(c.Given) == 1:
		c.Facts |= effects.Measures
		c.Offer(effects.ReadOnly)
	}
}

// download covers a program whose operands are a URL and then the file to save it in.
func download(c *command) {
	for i, word := range c.Positional {
		if !strings.Contains(word.Text, "://") {
			continue
		}
		c.Apply(word, tag.URL)
		if i+1 < len(c.Positional) && !c.Has("-upload") {
			c.Apply(c.Positional[i+1], tag.Edit)
		}
	}
}

// runFromAddress covers the programs of Windows that run an installer, a library or a script, which may be at a URL.
func runFromAddress(c *command) {
	for _, word := range c.Args {
		switch text := strings.ToLower(word.Text); {
		case wordlist.HasPrefix(text, "javascript: vbscript:"):
			c.Risks.Add(risk.CodeHidden)
		case strings.Contains(text, "://") && c.Name != "rundll32": // that one opens it in a browser
			c.Risks.Add(risk.CodeDownload)
		}
		c.Operands = append(c.Operands, effects.Operand{Word: word})
	}
}

// showNetworkKey covers netsh wlan show profile NAME key=clear, and the export that does the same.
func showNetworkKey(c *command) {
	if strings.Contains(strings.ToLower(effects.Join(c.Args)), "key=clear") {
		c.Risks.AddWorded(risk.SecretPrint, risk.Words{Does: "shows the password of a network"})
	}
}
