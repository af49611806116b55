package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A program is the binary as one host is to start it.
type program struct {
	// path is absolute. inHome is the same from the home directory, or empty if it is not to be written that way.
	path, inHome string
	host         string
}

// program names the binary from the home directory where it can, so that the entry suits every machine that the
// file is copied to. A managed entry serves every user, and so is absolute.
func (s *Site) program(host string, scope Scope) *program {
	p := &program{path: s.Binary, host: host}
	if scope != Managed {
		p.inHome = s.inHome(s.Binary)
	}
	return p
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

// BinaryIsPrivate reports whether the binary is in somebody's home directory, which does not suit a managed hook.
func (s *Site) BinaryIsPrivate() bool {
	top, _, _ := strings.Cut(s.Binary[1:], "/")
	return s.inHome(s.Binary) != "" || top == "home" || top == "Users"
}

// word returns the program as one word for a shell.
func (p *program) word() string {
	if p.inHome == "" {
		return shellWord(p.path)
	}
	if !strings.ContainsAny(p.inHome, "\"$`\\") {
		return `"$HOME/` + p.inHome + `"`
	}
	return `"$HOME"/` + shellWord(p.inHome)
}

// line returns the command line for a new entry.
func (p *program) line() string { return p.word() + " --host " + p.host }

// updated returns a registered command line with p in place of its program. The flags that a person added stay.
func (p *program) updated(c *commandLine) string {
	if slices.ContainsFunc(c.words, func(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, "-"), "host") }) {
		return c.text[:c.start] + p.word() + c.text[c.end:]
	}
	return c.text[:c.start] + p.line() + c.text[c.end:]
}

// startedBy reports whether a command line starts permhook as a hook, wherever the binary was then.
func (p *program) startedBy(c *commandLine) bool {
	if len(c.words) == 0 || len(c.words) > 1 && !strings.HasPrefix(c.words[1], "-") {
		return false
	}
	name := filepath.Base(c.words[0])
	renamed := strings.HasPrefix(name, "permhook") && slices.Contains(c.words, "--host")
	return name == "permhook" || name == filepath.Base(p.path) || renamed
}

// A commandLine is a hook's command as a host's file has it.
type commandLine struct {
	text string
	// words are those of its first command, unquoted. A variable is left as $NAME.
	words []string
	// start and end place the program's word in text.
	start, end uint
}

// parseCommand finds the first command in a line. It has no words if the line starts with anything else.
func parseCommand(text string) *commandLine {
	c := &commandLine{text: text}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil || len(file.Stmts) == 0 {
		return c
	}
	first := file.Stmts[0].Cmd
	for list, ok := first.(*syntax.BinaryCmd); ok; list, ok = first.(*syntax.BinaryCmd) {
		first = list.X.Cmd
	}
	if call, ok := first.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		c.start, c.end = call.Args[0].Pos().Offset(), call.Args[0].End().Offset()
		for _, word := range call.Args {
			c.words = append(c.words, unquote(text, word.Parts))
		}
	}
	return c
}

// unquote returns the text of a word in line without its quotes. What it does not know stays as it is written.
func unquote(line string, parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquote(line, part.Parts))
		default:
			text.WriteString(strings.ReplaceAll(line[part.Pos().Offset():part.End().Offset()], `\ `, " "))
		}
	}
	return text.String()
}

// shellLine returns a command line that gives these words.
func shellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word)
	}
	return strings.Join(quoted, " ")
}

func shellWord(text string) string {
	if word, err := syntax.Quote(text, syntax.LangPOSIX); err == nil {
		return word
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" // control characters, which Quote refuses
}
