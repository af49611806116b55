package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// DescribeCmd says what one of cmd's own commands does. Its name is in lower case. Known is false for any other name.
func DescribeCmd(name string, args []effects.Word) effects.Use {
	table := programs.Table{Families: [][]program{cmdCommands}}
	return table.DescribeOn(name, args, false)
}

// IsCmdCommand reports whether a name in lower case is that of one of cmd's own commands.
func IsCmdCommand(name string) bool { return programs.Find(cmdCommands, name) != nil }

// cmd covers the program. It ignores what it does not know before /c, /r or /k, and runs all that follows. It is no
// harmless wrapper, since it runs a command from the registry first, and looks for programs in the working directory.
func cmd(c *command) {
	for _, word := range c.Args {
		c.Operands = append(c.Operands, effects.Operand{Word: word})
	}
	options, letter, line := cutCmdLine(programs.CommandLine(c.Args))
	if !effects.Known(options) {
		runUnknownScript(c)
	}
	if letter != "" {
		c.RunCmd(withoutOuterQuotes(strings.TrimLeft(line, " \t"), strings.Contains(strings.ToLower(options), "/s")))
	}
	if letter == "k" || letter == "" && !strings.Contains(options, "/?") {
		c.Run(effects.Run{Stdin: true, Dialect: effects.Cmd, Windows: true})
	}
}

// cutCmdLine splits cmd's command line around the option that gives it a line to run.
func cutCmdLine(text string) (options, letter, line string) {
	for i := 1; i < len(text); i++ {
		if text[i-1] == '/' && strings.IndexByte("cCrRkK", text[i]) >= 0 {
			options, letter, line = text[:i], strings.ToLower(text[i:i+1]), text[i+1:]
			if strings.Count(options, `"`)%2 != 0 { // as in cmd "/c git status"
				line = `"` + strings.TrimLeft(line, " ")
			}
			return options, letter, line
		}
	}
	return text, "", ""
}

// withoutOuterQuotes drops the quote that starts a line, and the last one. Without /s, cmd keeps a single pair that
// is around the path of a program.
func withoutOuterQuotes(line string, always bool) string {
	parts := strings.Split(line, `"`)
	if parts[0] != "" || len(parts) == 1 {
		return line
	}
	first, _, _ := strings.Cut(parts[1], " ")
	_, extension := programs.CutExtension(parts[1])
	_, ofFirst := programs.CutExtension(first)
	isProgram := extension != "" && ofFirst == "" && strings.ContainsAny(first, `\/`)
	if !always && len(parts) == 3 && isProgram && !strings.ContainsAny(parts[1], "&<>@^|") {
		return line
	}
	if last := strings.LastIndexByte(line, '"'); last > 0 {
		return line[1:last] + line[last+1:]
	}
	return line[1:]
}

// sameAs records the Unix command that does the same, given its first words and then its paths.
func sameAs(c *command, start string, paths []effects.Word) {
	var words []effects.Word
	for text := range strings.FieldsSeq(start) {
		words = append(words, effects.Word{Text: text})
	}
	for _, word := range paths {
		words = append(words, withSlashes(word))
	}
	c.Equivalents = append(c.Equivalents, words)
}

func withSlashes(word effects.Word) effects.Word {
	word.Text = strings.ReplaceAll(word.Text, `\`, "/")
	return word
}

// foundBelow returns what a path stands for under /s: its last name, in its directory and in all below that.
func foundBelow(word effects.Word) effects.Word {
	dir, name := path.Split(withSlashes(word).Text)
	found := &effects.Found{Roots: []string{dir + "."}}
	name = strings.NewReplacer("?", "*", "<", "*", ">", "*", "[", "?", effects.Hole, "*").Replace(name)
	if name = strings.TrimRight(name, ". "); strings.HasSuffix(name, ".*") {
		name = name[:len(name)-2] + "*" // it matches a name with no dot too
	}
	if strings.Trim(name, "*") != "" && !strings.ContainsAny(name, "~:") {
		found.Names = []string{name}
	}
	return effects.Word{Text: effects.Hole, Found: found}
}

func removeDirectory(c *command) {
	if c.Has("-s") {
		sameAs(c, "rm -r -f", c.Positional)
	} else {
		sameAs(c, "rmdir", c.Positional)
	}
}

// deleteFiles covers del. Given a directory, it deletes the files in it.
func deleteFiles(c *command) {
	for _, word := range c.Positional {
		name := path.Base(withSlashes(word).Text)
		isPattern := strings.ContainsAny(name, "*?")
		if c.Has("-s") && (isPattern || path.Ext(name) != "") {
			c.Apply(foundBelow(word), tag.Edit|tag.Entry|tag.Remove)
		}
		if strings.Trim(path.Ext(name), ".*") == "" && (!isPattern || strings.Trim(name, "*.") == "") {
			c.Risks.Add(risk.FilesDelete)
		}
	}
	if c.Has("-s") {
		sameAs(c, "rm -r -f", c.Positional)
	} else {
		sameAs(c, "rm -f", c.Positional)
	}
}

func typeFiles(c *command)     { sameAs(c, "cat", c.Positional) }
func listDirectory(c *command) { sameAs(c, "ls", c.Positional) }
func makeDirectory(c *command) { sameAs(c, "mkdir -p", c.Positional) }

// copyOrMoveHere gives a lone source the working directory as its destination.
func copyOrMoveHere(c *command) {
	if len(c.Positional) == 1 {
		c.Positional = programs.Concat(c.Positional, effects.Word{Text: "."})
	}
}

// copyOnWindows covers copy and xcopy. The first joins its sources at a plus sign, and copies what is in a directory.
func copyOnWindows(c *command) {
	copyOrMoveHere(c)
	if c.Tags.Has(tag.Recursive) {
		sameAs(c, "cp -r", c.Positional)
	} else {
		sameAs(c, "cp", c.Positional)
	}
	sources, target, _ := splitDestination(c)
	for _, source := range sources {
		if strings.EqualFold(strings.TrimSuffix(target.Text, ":"), "con") {
			c.ApplyOperand(source, tag.Read|tag.Tree)
			continue
		}
		c.Add(effects.NamedFile{Path: source, Access: effects.Read, Purpose: effects.Relocate, Tree: true})
		placeAtDestination(c, effects.NamedFile{Path: target, Into: effects.IfDir}, source)
		if c.Tags.Has(tag.Recursive) {
			placeAtDestination(c, effects.NamedFile{Path: target, Tree: true}, source)
		}
	}
}

func moveOnWindows(c *command) {
	copyOrMoveHere(c)
	sameAs(c, "mv", c.Positional)
	moveFiles(c)
}

// renameFile covers ren, whose new name is in the directory of the old one.
func renameFile(c *command) {
	if len(c.Positional) == 2 {
		dir, _ := path.Split(withSlashes(c.Positional[0]).Text)
		name := strings.NewReplacer("*", effects.Hole, "?", effects.Hole).Replace(c.Positional[1].Text)
		c.Positional = []effects.Word{c.Positional[0], {Text: dir + name}}
	}
	moveOnWindows(c)
}

// makeLink covers mklink, which takes the link first.
func makeLink(c *command) {
	c.Positional = slices.Clone(c.Positional)
	slices.Reverse(c.Positional)
	if c.Has("-h") {
		sameAs(c, "ln", c.Positional)
	} else {
		sameAs(c, "ln -s", c.Positional)
		c.Record(given{OptionSpec: programs.OptionSpec{Names: "--symbolic"}}, true)
	}
	sources, target, _ := splitDestination(c)
	makeLinks(c, sources, target, effects.AsNamed)
}

// callCommand covers call, which has cmd read its words again.
func callCommand(c *command) {
	if len(c.Args) > 0 {
		c.RunCmd(programs.CommandLine(c.Args))
	}
}

// startCommand covers start. A quoted first word is the window's title, and the words do not show their quotes, so one
// that may be a title is read both ways.
func startCommand(c *command) {
	args, dir := c.Args, ""
	for len(args) > 0 {
		text := args[0].Text
		switch {
		case wordlist.Among(strings.ToLower(text), "/d /node /affinity /machine") && len(args) > 1:
			if args = args[1:]; strings.EqualFold(text, "/d") {
				dir = args[0].Text
			}
		case text == "" || text[0] == '/':
		default:
			c.Run(effects.Run{Script: &effects.Word{Text: programs.CommandLine(args)}, Dialect: effects.Cmd, Dir: dir})
			if len(args) < len(c.Args) {
				return
			}
		}
		args = args[1:]
	}
}

// showVariables covers set, which without an assignment prints the variables whose names start with its operand.
func showVariables(c *command) {
	switch text := effects.Join(c.Args); {
	case strings.TrimSpace(text) == "":
		c.Prints = effects.Environment
	case !strings.Contains(text, "=") && names.MaySelectSecret(strings.ToUpper(text)):
		c.Prints = effects.Secret
	}
}
