package powershell

import (
	"errors"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// The catalog says what a cmdlet does to files and to the machine. The files cmdlet*.go give it the cmdlet's arguments,
// and follow the rest: the objects that the cmdlet writes, the code that it runs and its changes to the shell.

// builtinAlias returns the command that one of PowerShell's own aliases stands for, or "". Case does not matter.
func (w *walker) builtinAlias(name string) string {
	if strings.EqualFold(name, "md") {
		return "mkdir"
	}
	if strings.Contains(name, "-") {
		return ""
	}
	return catalog.CmdletName(name, w.OnWindows)
}

// cmdletNamed returns the main name of the cmdlet that has a name, or "". Case does not matter, and aliases do not
// count. A name that only looks like a cmdlet's is returned as it is.
func (w *walker) cmdletNamed(name string) string {
	if !strings.Contains(name, "-") {
		return ""
	}
	switch found, sure := catalog.Table.FindCmdlet(name, w.OnWindows); {
	case sure:
		return found.Name()
	case found == nil && catalog.LooksLikeCmdlet(name):
		return name
	}
	return ""
}

// cmdlet follows a call of a cmdlet in one directory, and returns its output.
func (w *walker) cmdlet(c *call) value {
	if hasTooManyValues(c) {
		w.Err = errors.New("the command is past the limit of 1,000 arguments for a cmdlet")
		return anything()
	}
	entry, sure := catalog.Table.FindCmdlet(c.name, w.OnWindows)
	if !sure {
		return w.unlistedCmdlet(c)
	}
	k := w.bindCmdlet(entry, c)
	w.listCmdlet(k)
	w.changeItems(k)
	w.followKey(k)
	out := w.cmdletOutput(k)
	w.setOutVariables(k, out)
	return out
}

// hasTooManyValues limits the work for one call, in which a value may be paired with each of the others.
func hasTooManyValues(c *call) bool {
	const most = 1000
	count := 0
	for _, arg := range c.args {
		count += max(1, len(arg.value.flattened()))
	}
	return count > most
}

// unlistedCmdlet follows a cmdlet that the catalog lacks as it does a program, which it may also be.
func (w *walker) unlistedCmdlet(c *call) value {
	first := len(w.Commands())
	out := w.program(c)
	for _, command := range w.Commands()[first:] {
		if command.Node == c.node && len(command.Words) > 0 {
			command.Use.Cmdlet = true
			command.Risks.Add(catalog.GuessOfCmdlet(command.Words))
			w.touchPossiblePaths(c, command)
		}
	}
	k := &cmdletCall{call: c, entry: new(programs.Cmdlet)}
	k.bind()
	w.setOutVariables(k, out)
	return out
}

// touchPossiblePaths adds the files that a cmdlet would find in arguments which mean something else to a program.
func (w *walker) touchPossiblePaths(c *call, by *follow.Command) {
	for _, arg := range c.args {
		for _, element := range arg.value.flattened() {
			if element.kind != kindText || !effects.Known(element.text) || strings.Contains(element.text, "\n") {
				continue
			}
			for _, file := range w.filePaths(element) {
				if file.Known() && !slices.Contains(by.Words, file) {
					w.Touch(&effects.File{Dir: by.Dir, Path: file.Text, Access: effects.MayRead, By: &by.Command})
				}
			}
		}
	}
}

// listCmdlet lists a call as a command, and follows what the catalog says of it.
func (w *walker) listCmdlet(k *cmdletCall) {
	// These do no more than a keyword or a redirect does.
	const quiet = "ForEach-Object Out-Null Set-Location Push-Location Pop-Location"
	defer w.restore(w.enter())
	parameters := make([]programs.Parameter, len(k.parameters))
	for i, p := range k.parameters {
		parameters[i] = p.Parameter
	}
	c := w.newCommand(k.call, k.entry.Words(parameters))
	c.Use = catalog.Table.DescribeCmdlet(k.entry, parameters)
	c.Risks, k.command = c.Use.Risks, c
	c.Quiet = c.Use.Presets != 0 && wordlist.Among(k.name, quiet)
	w.addFactsOfObjects(k)
	w.connectStreams(k)
	w.followCommand(c)
	if k.name == "Remove-Item" && k.has("-WhatIf") {
		w.removeLinksToDirs(c)
	}
	if w.Windows && k.has("-Stream") && len(c.Use.Files) > 0 {
		w.LeaveUnread("it names a stream of a file")
	}
	if k.hasAnyArguments() {
		w.Unknown("splatting gives " + k.name + " parameters that are not known")
		w.forgetVariables()
	}
}

// removeLinksToDirs covers a bug in PowerShell 7, whose Remove-Item removes a symlink to a directory under -WhatIf too.
func (w *walker) removeLinksToDirs(c *follow.Command) {
	for _, named := range c.Use.Files {
		name := path.Clean(disk.Absolute(c.Dir, named.Path.Text))
		if effects.Known(name) && w.Disk.LeadsToDir(name) && !w.Disk.IsDir(name) {
			w.Touch(&effects.File{
				Dir: c.Dir, Path: name, Access: effects.Edit, Purpose: effects.Remove, Entry: true, By: &c.Command,
			})
		}
	}
}

// addFactsOfObjects adds to a command what its words do not show.
func (w *walker) addFactsOfObjects(k *cmdletCall) {
	c := k.command
	switch {
	case k.name == "Get-ChildItem" && len(k.items()) == 0:
		c.Use.Finds = w.searchOf(k)
	case k.name == "Set-Content" && k.input != nil && unwrapped(*k.input).isScalar(): // the first object opens the file
		c.Use.Facts |= effects.OpensLast
	case k.name == "Remove-Item" && c.Use.Destructive:
		c.Unquoted = slices.Clone(c.Unquoted)
		for i, word := range c.Unquoted { // so that "$dir\*" is seen to take all of a directory
			c.Unquoted[i] = strings.ReplaceAll(strings.Trim(word, `"`), `\`, "/")
		}
		isList := func(word effects.Word) bool { return word.Split && word.Text == hole }
		if k.input != nil && slices.ContainsFunc(k.paths("-Path -LiteralPath"), isList) { // as under xargs
			c.Risks.Add(risk.FilesDelete)
		}
	}
}

// connectStreams gives a cmdlet the objects among its arguments as its input, and sends its output where it goes.
func (w *walker) connectStreams(k *cmdletCall) {
	c := k.command
	if given, ok := k.get("-InputObject -Value -Object -StringData"); ok && k.input == nil {
		w.Stdin = follow.TextInput(given.joined("\n")+"\n", given.origins())
	}
	isEdit := func(f effects.NamedFile) bool { return f.Access == effects.Edit }
	saved := slices.IndexFunc(c.Use.Files, isEdit)
	switch {
	case writesToHost(k.name):
		w.Stdout = nil
	case saved < 0 || !c.Use.Is(effects.SavesInput) || k.entry.Prints == effects.Relayed || k.has("-PassThru"):
	case !strings.HasPrefix(c.Use.Files[saved].Path.Text, "/dev/"):
		w.Stdout = w.FileStream(c.Dir, c.Use.Files[saved].Path.Text)
	case c.Use.Files[saved].Path.Text == "/dev/null":
		w.Stdout = follow.NewStream(effects.Dropped)
	default:
		w.Stdout = nil
	}
}

// writesToHost reports whether a cmdlet prints to the agent wherever the pipeline leads.
func writesToHost(name string) bool {
	return wordlist.Among(name, `Write-Host Write-Error Write-Warning Write-Verbose Write-Debug Write-Information Out-Host
		Out-Default`)
}

// setOutVariables follows parameters such as -OutVariable NAME.
func (w *walker) setOutVariables(k *cmdletCall, out value) {
	if k.command != nil && (k.command.Use.Prints == effects.Secret || k.command.Use.Prints == effects.Environment) {
		out = out.withOrigins(follow.FromSecret)
	}
	for _, p := range k.parameters {
		if !p.Tags.Has(tag.Variable) || p.At < 0 {
			continue
		}
		name, appends := strings.CutPrefix(p.value.str(), "+")
		assigned := anything().madeFrom(out, k.objects(), k.arguments())
		switch {
		case appends:
			assigned = assigned.madeFrom(w.variable(name))
		case p.Name() == "-OutVariable", p.Name() == "-Variable":
			assigned = out.subset().madeFrom(out, k.objects())
		case p.Name() == "-PipelineVariable":
			assigned = out.single().madeFrom(out, k.objects())
		}
		w.perhaps(func() { w.setVariable(name, assigned) })
	}
}
