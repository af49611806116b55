package setup

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/shellquote"
	"permhook/internal/winpath"
)

// A program is the binary as one host is to start it.
type program struct {
	// path is absolute. inHome is the same from the home directory, or empty if it is not to be written that way.
	path, inHome string
	home, host   string
	form         form
	// fields are added to each entry.
	fields []field
	// flags are added to a command that lacks them.
	flags []string
	// ending is added to a command that nothing follows.
	ending string
}

// ConfinedFlag tells the hook that the host is meant to confine its shell calls.
const ConfinedFlag = "--confined"

// program names the binary from the home directory where it can, so that the entry suits every machine that the
// file is copied to. A managed entry serves every user, and so is absolute.
func (s *Site) program(host string, scope Scope) *program {
	p := &program{path: s.Binary, home: s.Machine.Home, host: host}
	if scope != Managed {
		p.inHome = s.inHome(s.Binary)
	}
	if s.Confine {
		p.flags = []string{ConfinedFlag}
	}
	if s.Observe {
		p.flags = append(p.flags, ObserveFlag)
	}
	if s.Windows {
		return p.onWindows()
	}
	return p
}

// withFlags returns p with more flags.
func (p program) withFlags(flags []string) *program {
	p.flags = slices.Concat(p.flags, flags)
	return &p
}

// denyOnFailure ends a command, so that a binary that is missing or crashes blocks the call.
const denyOnFailure = "|| exit 2"

// failingClosed returns p for a host that would run a call after the hook has failed.
func (p program) failingClosed() *program {
	p.ending = cmp.Or(p.ending, " "+denyOnFailure)
	return &p
}

// missingFlags returns those of p's flags that are not among a command's words.
func (p *program) missingFlags(words []string) []string {
	return slices.DeleteFunc(slices.Clone(p.flags), func(flag string) bool {
		return slices.Contains(words, flag) || flag == WaitFlag && slices.ContainsFunc(words, isWaitFlag)
	})
}

// updatedFlags returns the flags that are to replace those of a registered command.
func (p *program) updatedFlags(old []string) []string {
	flags := slices.DeleteFunc(slices.Clone(old), p.drops)
	return append(flags, p.missingFlags(flags)...)
}

// drops reports whether a word of a registered command has to go. Each install decides again whether the hook observes.
// It also resets the host's timeout, so only an entry that gets the long one may go on waiting.
func (p *program) drops(word string) bool {
	if isWaitFlag(word) {
		return !slices.Contains(p.flags, WaitFlag)
	}
	return (isObserveFlag(word) || word == ExitZeroFlag) && !slices.Contains(p.flags, word)
}

// inHome returns a path from the home directory, or "" if it is not in there.
func (s *Site) inHome(path string) string {
	for _, home := range []string{s.Machine.Home, realPath(s.Machine.Home)} {
		if rest, ok := strings.CutPrefix(path, home+"/"); ok {
			return rest
		}
	}
	return ""
}

// PathOnTarget returns the path that a file below --root will have on the machine that the tree is installed on.
// Any other path stays as it is.
func (s *Site) PathOnTarget(path string) string {
	if s.Machine.System == "" {
		return path
	}
	for _, root := range []string{s.Machine.System, realPath(s.Machine.System)} {
		if rest, ok := strings.CutPrefix(path, root+"/"); ok {
			return "/" + rest
		}
	}
	return path
}

// BinaryIsPrivate reports whether the binary is in somebody's home directory, which does not suit a managed hook.
func (s *Site) BinaryIsPrivate() bool {
	binary := s.Binary
	if s.Windows {
		binary = strings.TrimPrefix(binary, winpath.Drive(binary))
	}
	top, _, _ := strings.Cut(binary[1:], "/")
	return s.inHome(s.Binary) != "" || top == "home" || top == "Users"
}

// updated returns a registered command line with p in place of its program. The flags that a person added stay.
func (p *program) updated(c *commandLine) string {
	c = p.inOwnForm(c).without(p.drops)
	line := c.text[:c.start] + p.word()
	isHostFlag := func(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, "-"), "host") }
	if !slices.ContainsFunc(c.words, isHostFlag) {
		line += " --host " + p.host
	}
	line += c.text[c.end:c.wordsEnd]
	for _, flag := range p.missingFlags(c.words) {
		line += " " + flag
	}
	return line + cmp.Or(c.text[c.wordsEnd:], p.ending)
}

func (p *program) updateAll(lines []string) []string {
	updated := make([]string, len(lines))
	for i, line := range lines {
		updated[i] = p.updated(parseCommand(line))
	}
	return updated
}

// startedBy reports whether a command line starts permhook as a hook, wherever the binary was then.
func (p *program) startedBy(c *commandLine) bool {
	isSubcommand := len(c.words) > 1 && !strings.HasPrefix(c.words[1], "-")
	if len(c.words) == 0 || isSubcommand {
		return false
	}
	name := programName(c.words[0])
	renamed := strings.HasPrefix(name, "permhook") && slices.Contains(c.words, "--host")
	return name == "permhook" || name == programName(p.path) || renamed
}

// programName returns the last name in a path of any system, without .exe.
func programName(file string) string {
	name := file[strings.LastIndexAny(file, `/\`)+1:]
	if bare, isExe := strings.CutSuffix(strings.ToLower(name), ".exe"); isExe {
		return bare
	}
	return name
}

// A commandLine is a hook's command as a host's file has it.
type commandLine struct {
	text string
	// isPowerShell is set if the line cannot be for sh.
	isPowerShell bool
	// words are those of its first command, unquoted. A variable is left as $NAME.
	words []string
	// start and end place the program's word in text, and wordsEnd is where the last of the words ends.
	start, end, wordsEnd uint
	// ends holds where each of the words ends.
	ends []uint
}

// without returns the line without the arguments that drop selects.
func (c *commandLine) without(drop func(word string) bool) *commandLine {
	for i := 1; i < len(c.words); i++ {
		if drop(c.words[i]) {
			start := strings.LastIndexAny(c.text[:c.ends[i]], " \t\n")
			return parseCommand(c.text[:max(start, int(c.ends[i-1]))] + c.text[c.ends[i]:]).without(drop)
		}
	}
	return c
}

// isPlain reports whether the line does nothing but run its first command, and lets the host have the answer.
func (c *commandLine) isPlain() bool {
	after := strings.Join(strings.Fields(c.text[c.wordsEnd:]), " ")
	if c.start > 0 || strings.ContainsAny(c.text[c.end:c.wordsEnd], "<>") {
		return false
	}
	return after == "" || after == denyOnFailure
}

// parseCommand finds the first command in a line. It has no words if the line starts with anything else.
func parseCommand(text string) *commandLine {
	if looksLikePowerShell(text) {
		return parsePowerShell(text)
	}
	c := &commandLine{text: text}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil || len(file.Stmts) == 0 {
		return c
	}
	first := file.Stmts[0].Cmd
	for {
		list, isList := first.(*syntax.BinaryCmd)
		if !isList {
			break
		}
		first = list.X.Cmd
	}
	if call, ok := first.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		c.start, c.end = call.Args[0].Pos().Offset(), call.Args[0].End().Offset()
		c.wordsEnd = call.Args[len(call.Args)-1].End().Offset()
		for _, word := range call.Args {
			c.words = append(c.words, shellquote.Unquote(text[word.Pos().Offset():word.End().Offset()]))
			c.ends = append(c.ends, word.End().Offset())
		}
	}
	return c
}
