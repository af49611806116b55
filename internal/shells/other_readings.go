package shells

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/cmdshell"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// Some hosts on Windows do not say which shell gets a line. It is most likely PowerShell. This file says what Bash and
// cmd would do with it, and leaves out what is only the debris of PowerShell's syntax.

// A Reading is what another shell would do with a line that has been read as PowerShell.
type Reading struct {
	// Shell is "Bash" or "cmd".
	Shell string
	// Line holds the commands that can run, and the files that they can reach.
	Line *effects.Line
	// Further holds those of its commands whose programs PowerShell would not run.
	Further []*effects.Command
	// Differs is set if it may run or change something else that PowerShell would not.
	Differs bool
}

// OtherReadings follows a line as Bash and as cmd would, given what PowerShell does with it. The error names the limit
// that the line is past.
func OtherReadings(text string, usual *effects.Line, o Options) ([]Reading, error) {
	asBash, err := Walk(text, effects.Bash, o)
	if err != nil {
		return nil, err
	}
	asCmd, err := Walk(partForCmd(text), effects.Cmd, o)
	if err != nil {
		return nil, err
	}
	c := comparison{disk: o.Disk, programs: map[string]bool{}, edited: map[string]bool{}, seen: map[deed]bool{}}
	c.isParsed = usual.Unread+usual.Unparsed == ""
	c.note(usual)
	return []Reading{c.reading("Bash", asBash), c.reading("cmd", asCmd)}, nil
}

// ExcuseCmdRemovals takes the files and their risk from each command of a PowerShell line that is like rd /s /q dist.
// PowerShell refuses such a command for its second operand, so only cmd's reading says what it removes.
func ExcuseCmdRemovals(usual *effects.Line) {
	for _, c := range usual.Commands {
		if isCmdRemoval(c) {
			c.Risks.Remove(risk.FilesDelete)
			usual.Files = slices.DeleteFunc(usual.Files, func(f effects.File) bool {
				return f.By == c && f.Purpose == effects.Remove
			})
		}
	}
}

func isCmdRemoval(c *effects.Command) bool {
	if !c.Use.Cmdlet || c.Parent != nil || len(c.Written) < 3 {
		return false
	}
	mayBind := func(word string) bool { return !effects.IsASCII(word) || strings.ContainsAny(word, ",$@(`") }
	return wordlist.Among(strings.ToLower(c.Written[0]), "rd rmdir del erase") &&
		wordlist.Among(strings.ToLower(c.Written[1]), "/s /q /f") && !strings.HasPrefix(c.Written[2], "-") &&
		!slices.ContainsFunc(c.Written[:3], mayBind)
}

// partForCmd returns what cmd /c reads of a text: its first line, unless that is continued.
func partForCmd(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if strings.HasSuffix(strings.TrimSpace(first), "^") || strings.Count(first, "(") > strings.Count(first, ")") {
		return text
	}
	return first
}

// A comparison holds what PowerShell does with a line.
type comparison struct {
	disk *disk.View
	// isParsed is set if it can read all of the line.
	isParsed bool
	// programs holds the names of its commands, and edited those of the files that it changes, in lower case.
	programs, edited map[string]bool
	// seen holds what it or an earlier reading does, so that no loss is counted twice.
	seen map[deed]bool
}

// A deed is a command or the change of a file, as far as two readings can agree on it.
type deed struct {
	dir, text string
	risks     risk.Set
	purpose   effects.Purpose
	isTree    bool
}

func deedOf(c *effects.Command) deed {
	return deed{dir: c.Dir, text: c.Taint() + strings.Join(effects.Texts(c.Words), "\n"), risks: c.Risks.Set}
}

func deedOn(f *effects.File) deed {
	return deed{text: disk.Absolute(f.Dir, f.Path), purpose: f.Purpose, isTree: f.Tree != nil}
}

// noteDeeds adds a line's commands and edits to those that are seen.
func (c comparison) noteDeeds(line *effects.Line) {
	for _, command := range line.Commands {
		c.seen[deedOf(command)] = true
	}
	for i := range line.Files {
		if f := &line.Files[i]; f.Access == effects.Edit && f.Known() && !f.Appends {
			c.seen[deedOn(f)] = true
		}
	}
}

// dropRepeats leaves out the edits that are seen already, and the discards of git.
func (c comparison) dropRepeats(line *effects.Line) {
	line.Files = slices.DeleteFunc(line.Files, func(f effects.File) bool {
		return f.Access == effects.Edit && c.seen[deedOn(&f)]
	})
	line.Commands = slices.DeleteFunc(line.Commands, func(command *effects.Command) bool {
		return command.Use.Git != nil && command.Pipeline == nil && c.seen[deedOf(command)]
	})
	c.noteDeeds(line)
}

func (c comparison) note(usual *effects.Line) {
	c.noteDeeds(usual)
	for _, command := range usual.Commands {
		if len(command.Words) > 0 {
			c.programs[withoutSeparators(command.Words[0].Text)] = true
		}
		if len(command.Unquoted) > 0 {
			c.programs[withoutSeparators(command.Unquoted[0])] = true
		}
	}
	for _, f := range usual.Files {
		if f.Access == effects.Edit {
			c.edited[withoutSeparators(f.Path)] = true
		}
	}
}

// withoutSeparators returns what all the shells agree on in a path. Bash drops its backslashes, and cmd keeps the
// quotes around it and a semicolon after it.
func withoutSeparators(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:';`, r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// reading trims a line, and says how it differs from PowerShell's.
func (c comparison) reading(shell string, line *effects.Line) Reading {
	r := Reading{Shell: shell, Line: line}
	debris := map[*effects.Command]bool{}
	for _, command := range line.Commands {
		if c.onlySeemsHidden(command) {
			command.Risks.Remove(risk.CodeHidden)
		}
		switch {
		case isDebris(command):
			debris[command] = true
			r.Differs = r.Differs || isCutFromQuotes(command)
		case command.Unknown != "":
			r.Differs = true
		case command.Reach == effects.InLine && !command.Quiet && !c.programs[withoutSeparators(command.Words[0].Text)]:
			r.Further = append(r.Further, command)
		}
	}
	line.Commands = slices.DeleteFunc(line.Commands, func(one *effects.Command) bool { return debris[one] })
	line.Files = slices.DeleteFunc(line.Files, func(f effects.File) bool { return debris[f.By] || c.isMisread(&f) })
	r.Differs = r.Differs || slices.ContainsFunc(line.Files, func(f effects.File) bool {
		return f.Access == effects.Edit && !c.edited[withoutSeparators(f.Path)]
	})
	excuseEmptyRemovals(line)
	c.dropRepeats(line)
	return r
}

// onlySeemsHidden reports whether a command's code is unknown only because the shell misreads a string of PowerShell:
// one that is printed, as "count: $n" is, or piped to an interpreter, or that has a bar in it.
func (c comparison) onlySeemsHidden(command *effects.Command) bool {
	if command.Unknown != "" && command.Written != nil {
		return true
	}
	for command.Parent != nil {
		command = command.Parent
	}
	if !c.isParsed || len(command.Words) == 0 || !command.IsPipedInto() {
		return false
	}
	return len(command.Words) == 1 || c.programs[withoutSeparators(command.Words[0].Text)]
}

// excuseEmptyRemovals takes files.delete from each command that has no file left to remove.
func excuseEmptyRemovals(line *effects.Line) {
	edits := map[*effects.Command]bool{}
	for _, f := range line.Files {
		edits[f.By] = edits[f.By] || f.Access == effects.Edit
	}
	for _, command := range line.Commands {
		if !edits[command] && slices.ContainsFunc(command.Use.Files, isRemoved) {
			command.Risks.Remove(risk.FilesDelete)
		}
	}
}

func isRemoved(f effects.NamedFile) bool { return f.Purpose == effects.Remove }

// isDebris reports whether a command is a piece of PowerShell that another shell would refuse, or not find.
func isDebris(c *effects.Command) bool {
	if len(c.Words) == 0 || cmdshell.IsDoubt(c) || strings.HasPrefix(c.Unknown, "the line does not parse as Bash") {
		return true
	}
	if len(c.Written) > 0 && strings.HasPrefix(c.Written[0], "$") && c.Unknown != "" {
		return isExpression(c.Written)
	}
	name := c.Words[0].Text
	return c.Unknown == "" && !c.Use.Known && !strings.Contains(name, "/") &&
		(strings.ContainsAny(name, `${}()[]@=%?*'"`) || catalog.CmdletName(name, true) != "")
}

// isCutFromQuotes reports whether cmd has taken the last word between single quotes for a command, as in 'a & b'.
func isCutFromQuotes(c *effects.Command) bool {
	return len(c.Words) > 0 && strings.HasSuffix(c.Words[0].Text, "'") && strings.Count(c.Words[0].Text, "'") == 1
}

// isExpression reports whether words that start with a variable name no program, whatever value Bash has for it.
// Such are $a = 1, $_.Name and $env:CI='1'.
func isExpression(words []string) bool {
	const own = "$env: $_. $global: $script:"
	name, _, assigns := strings.Cut(words[0], "=")
	if strings.ContainsAny(name, "/({") {
		return false
	}
	return assigns || wordlist.HasPrefix(name, own) || len(words) == 1 || wordlist.Among(words[1], "= +=")
}

// isMisread reports whether a file is only what the other shell makes of a path or a variable of PowerShell.
func (c comparison) isMisread(f *effects.File) bool {
	switch {
	case !f.Known(): // $env:TEMP, $null and C:Usersdev in Bash
		return f.By == nil || f.By.Written != nil && f.Likely == nil || !effects.Known(f.Dir)
	case f.Access == effects.Edit && f.Purpose != effects.Remove:
		return strings.HasPrefix(path.Base(f.Path), "$null") || strings.HasPrefix(f.Path, "$env") ||
			strings.ContainsAny(f.Path, "?*") // no file has such a name
	}
	return !c.disk.Exists(disk.Absolute(f.Dir, f.Path)) && !c.hasProgramOfItsOwn(f)
}

// hasProgramOfItsOwn reports whether a file is read by a command that PowerShell would not run.
func (c comparison) hasProgramOfItsOwn(f *effects.File) bool {
	return f.By != nil && f.By.Use.Known && f.Access == effects.Read && !c.programs[withoutSeparators(f.By.Words[0].Text)]
}
