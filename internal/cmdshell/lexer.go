package cmdshell

import (
	"bytes"
	"cmp"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A command is one simple command of a script.
type command struct {
	words     []word
	redirects []redirect
	// after is the operator before it: "&", "&&", "||" or "|". It is "&" at the start of a line.
	after string
	// conditional is set if it may be skipped although nothing has failed.
	conditional bool
	// doubt names syntax in it whose meaning is not certain, if there is any.
	doubt string
	// hasUnsureWords is set if it may get other words than these.
	hasUnsureWords bool
	// variables holds the names of those in its words.
	variables []string
}

// A word has no quotes or carets, and has a Hole in place of each variable.
type word struct {
	text   string
	quoted bool
}

// A redirect is written as in 2>>log. The target of 2>&1 is "&1".
type redirect struct {
	descriptor byte
	op, target string
}

// A lexer splits a script into commands. It never fails: past what it is sure of, it gives the likeliest reading.
type lexer struct {
	rest     string
	commands []command
	// current is the command being read, and text its unfinished word.
	current          command
	text             []byte
	quoted, inQuotes bool
	// pending is a redirect that waits for its target.
	pending redirect
	// depth counts the open parentheses.
	depth int
}

// split returns the commands of a script.
func split(script string) []command {
	l := lexer{rest: strings.ReplaceAll(script, "\r", ""), current: command{after: "&"}}
	l.skipComments()
	for l.rest != "" {
		b := l.rest[0]
		l.rest = l.rest[1:]
		l.read(b)
	}
	l.endLine()
	return l.commands
}

func (l *lexer) doubt(why string) { l.current.doubt = cmp.Or(l.current.doubt, why) }

func (l *lexer) doubtWords(why string) {
	l.doubt(why)
	l.current.hasUnsureWords = true
}

// take consumes a prefix of the rest, and reports whether it is there.
func (l *lexer) take(prefix string) (found bool) {
	l.rest, found = strings.CutPrefix(l.rest, prefix)
	return found
}

// read reads one byte, and all that belongs with it.
func (l *lexer) read(b byte) {
	switch {
	case b == '\n':
		l.endLine()
	case b == '%' || b == '!':
		l.variable(b)
	case b == '\\' && l.take(`"`): // whoever wrote it meant a quote, and cmd sees a backslash too
		l.doubtWords(`\"`)
		fallthrough
	case b == '"':
		l.quoted, l.inQuotes = true, !l.inQuotes
	case b == effects.Hole[0]:
		l.doubtWords("text that is not known")
		l.text = append(l.text, b)
	case l.inQuotes:
		l.text = append(l.text, b)
	default:
		l.readUnquoted(b)
	}
}

func (l *lexer) readUnquoted(b byte) {
	switch b {
	case ' ', '\t', '\v', '\f':
		l.endWord()
	case '^':
		l.doubt("a caret")
		l.take("\n")
		if l.rest != "" && l.rest[0] != '%' {
			l.text, l.rest = append(l.text, l.rest[0]), l.rest[1:]
		}
	case '&', '|':
		op := string(b)
		if l.take(op) {
			op += op
		}
		l.endCommand(op)
	case '<', '>':
		l.startRedirect(string(b))
	case '(', ')':
		l.parenthesis(b)
	default:
		switch inName := len(l.current.words) == 0 && l.pending.op == ""; {
		case inName && ascii.IsOneOf(b, ",;="):
			l.endWord()
		case !inName || b != '@' || len(l.text) > 0:
			l.text = append(l.text, b)
		}
	}
}

// variable reads %NAME% or !NAME!, or a parameter such as %1, %%i and %~dp0.
func (l *lexer) variable(mark byte) {
	const longestName = 256
	name, _, closed := strings.Cut(l.rest[:min(len(l.rest), longestName)], string(mark))
	isParameter := name == "" || ascii.IsOneOf(name[0], "0123456789~*") || strings.ContainsAny(name, " \n\"&|")
	switch {
	case closed && !isParameter:
		l.rest = l.rest[len(name)+1:]
		if strings.EqualFold(name, "USERPROFILE") {
			l.text = append(l.text, effects.Hole+`\Users\`...)
		}
		l.current.variables = append(l.current.variables, strings.ToUpper(ascii.LeadingIdentifier(name)))
	case mark == '%' && l.rest != "" && !ascii.IsOneOf(l.rest[0], " \n\"&|"):
		l.rest = strings.TrimLeft(l.rest, "%~*")
		l.rest = l.rest[len(l.rest)-len(strings.TrimLeftFunc(l.rest, ascii.IsAlphanumeric)):]
	default:
		l.text = append(l.text, mark)
		return
	}
	l.doubtWords("a variable")
	l.text = append(l.text, effects.Hole...)
}

// parenthesis reads one that may start or end a group. Elsewhere it is text.
func (l *lexer) parenthesis(b byte) {
	l.doubt("parentheses")
	first := string(l.text)
	if len(l.current.words) > 0 {
		first = l.current.words[0].text
	}
	switch {
	case b == '(' && (first == "" || wordlist.Among(strings.ToLower(first), "if else for do")):
		l.depth++
	case b == ')' && l.depth > 0:
		l.depth--
		l.text = bytes.TrimRight(l.text, "'`") // the end of what for /f runs
	default:
		l.text = append(l.text, b)
		return
	}
	before := l.current.words
	l.endCommand("&")
	l.doubt("parentheses")
	if b == '(' && strings.EqualFold(first, "for") {
		l.startList(before)
	}
}

// startList starts the list of a for loop as a command that does the same with it. With /f, the loop reads the files
// in it, or runs it if it is in single quotes.
func (l *lexer) startList(loop []word) {
	readsLines := len(loop) > 1 && strings.EqualFold(loop[1].text, "/f")
	switch {
	case readsLines && (l.take("'") || l.take("`")):
	case readsLines:
		l.current.words = []word{{text: "type"}}
	default:
		l.current.words = []word{{text: "rem"}}
	}
}

func (l *lexer) startRedirect(op string) {
	r := redirect{descriptor: '1', op: op}
	if op == "<" {
		r.descriptor = '0'
	} else if l.take(">") {
		r.op = ">>"
	}
	if len(l.text) == 1 && !l.quoted && ascii.IsNumber(string(l.text)) {
		r.descriptor, l.text = l.text[0], nil
	}
	l.endWord()
	l.pending = r
	if len(l.rest) > 1 && l.rest[0] == '&' && ascii.IsNumber(l.rest[1:2]) {
		l.text, l.rest = []byte(l.rest[:2]), l.rest[2:]
		l.endWord()
	}
}

func (l *lexer) endWord() {
	switch {
	case len(l.text) == 0 && !l.quoted:
	case l.pending.op != "":
		l.pending.target = string(l.text)
		l.current.redirects, l.pending = append(l.current.redirects, l.pending), redirect{}
	default:
		l.current.words = append(l.current.words, word{string(l.text), l.quoted})
	}
	l.text, l.quoted = nil, false
}

func (l *lexer) endLine() {
	if l.inQuotes {
		l.doubtWords("a quote that is not closed")
	}
	l.endCommand("&")
	l.inQuotes = false
	l.skipComments()
}

// endCommand ends a command at an operator.
func (l *lexer) endCommand(op string) {
	l.endWord()
	if l.pending.op != "" {
		l.doubt("a redirect with no file")
	}
	if len(l.current.words)+len(l.current.redirects) > 0 || l.current.doubt != "" {
		l.commands = append(l.commands, l.current)
	}
	l.current, l.pending = command{after: op, conditional: op == "||" || l.depth > 0}, redirect{}
}

// skipComments skips the comments and labels of a batch file, from the start of a line.
func (l *lexer) skipComments() {
	for {
		line, rest, ends := strings.Cut(l.rest, "\n")
		first, _, _ := strings.Cut(strings.TrimLeft(line, " \t@"), " ")
		if !ends || !strings.EqualFold(first, "rem") && !strings.HasPrefix(first, ":") {
			return
		}
		l.rest = rest
	}
}
