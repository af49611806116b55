package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// substitutedFile stands for the path that a process substitution gives.
const substitutedFile = "/dev/fd/63"

// subshell follows the commands of a substitution.
func (w *walker) subshell(list []*syntax.Stmt, s state, piped bool) {
	w.apart(func() {
		w.inSubst = true
		if piped {
			w.stdin = input{redirected: true}
		}
		if w.nest() {
			w.stmts(list, s)
		}
	})
}

// substitution follows $(commands), and returns what is known of their output.
func (w *walker) substitution(subst *syntax.CmdSubst, s *state, inQuotes bool) value {
	first := len(w.line.Commands)
	switch {
	case subst.TempFile || subst.ReplyVar:
		w.unparsed("the line holds a substitution that runs in the shell itself")
		w.subshell(subst.Stmts, *s, false)
		return unknownValue
	case subst.Backquotes:
		script := w.backquoted(subst, inQuotes)
		w.apart(func() { w.nested(script, *s, false) })
	default:
		w.subshell(subst.Stmts, *s, false)
	}
	commands := w.line.Commands[first:]
	if len(subst.Stmts) != 1 || len(commands) == 0 {
		return unknownValue
	}
	last := commands[len(commands)-1]
	if text, ok := w.printed(subst.Stmts[0], commands); ok {
		if last.name() == "cat" && !last.Quiet {
			last.Quiet, w.loud = true, w.loud-1
		}
		return value{text: strings.TrimRight(text, "\n")}
	}
	return value{text: Hole, numeric: endsIn(subst.Stmts[0], last) && printsNumbers(last)}
}

// name returns the program of a command that is known to be the real one of that name, or "".
func (c *Command) name() string {
	if len(c.Words) == 0 || c.Tainted() || !c.Use.Known || c.function {
		return ""
	}
	return c.Words[0].Text
}

// endsIn reports whether all that a statement prints comes from its last command, c.
func endsIn(stmt *syntax.Stmt, c *Command) bool {
	if pipe, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && isPipe(pipe) {
		stages := appendStages(nil, pipe)
		stmt = stages[len(stages)-1]
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && c.call == call && !slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
		return r.Op == syntax.DplOut || r.Op == syntax.DplIn || r.N == nil && r.Op.String()[0] != '<' ||
			r.N != nil && (r.N.Value != "2" || r.Word.Lit() != "/dev/null")
	})
}

// printed returns what a statement prints, if it is one command and that is known. The text may have holes.
func (w *walker) printed(stmt *syntax.Stmt, commands []*Command) (string, bool) {
	if _, simple := stmt.Cmd.(*syntax.CallExpr); !simple || len(commands) == 0 {
		return "", false
	}
	c := commands[len(commands)-1]
	if !endsIn(stmt, c) || slices.ContainsFunc(commands[:len(commands)-1], func(o *Command) bool { return o.call == c.call }) {
		return "", false
	}
	switch args := c.Words[min(1, len(c.Words)):]; c.name() {
	case "cat":
		return c.stdin.text, len(args) == 0 && c.stdin.known && len(stmt.Redirs) > 0
	case "pwd":
		return c.Dir, len(args) == 0 && len(stmt.Redirs) == 0
	case "echo":
		text := Join(args)
		return text + "\n", known(text) && !strings.HasPrefix(text, "-") && !strings.Contains(text, `\`)
	}
	return "", false
}

// printsNumbers reports whether a command prints nothing but whole numbers.
func printsNumbers(c *Command) bool {
	switch args := Join(c.Words[min(1, len(c.Words)):]); c.name() {
	case "wc":
		return args == "-l" || args == "-c" || args == "-w"
	case "date":
		return args == "+%s" || args == "+%s%N"
	case "nproc":
		return args == ""
	}
	return false
}

// Join gives words as one text, with spaces between them.
func Join(words []Word) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(word.Text)
	}
	return text.String()
}
