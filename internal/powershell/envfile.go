package powershell

import (
	"maps"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
	"permhook/internal/programs/catalog"
	"permhook/internal/wordlist"
)

// PowerShell has no command that loads an env file, so people write a loop over its lines. The files envfile*.go
// recognise such a loop, and one that lists the names. They accept only a small part of the language, in which no
// value can be printed, saved or given to a program.

// withEnvLoop follows a statement by calling run, and returns what it writes. If the statement is such a loop, its
// Get-Content is marked with what the loop may show, which the engine then tries on the file.
func (w *walker) withEnvLoop(stmt syntax.Stmt, run func() value) value {
	first, before := len(w.Commands()), w.EnvExposure()
	written := run()
	isReader := func(c *follow.Command) bool {
		return c.Use.Cmdlet && c.Use.Program == "Get-Content" && len(c.Use.Files) == 1 && w.ReadsEnvFile(c)
	}
	if len(w.Commands()) <= first || !isReader(w.Commands()[first]) || w.redefinesCommands() {
		return written
	}
	loop := envLoop{variables: map[string]envPart{}}
	if !loop.accepts(stmt) || w.Commands()[first].Node != loop.source {
		return written
	}
	for _, c := range w.Commands()[first:] { // a pipeline may be followed twice
		if c.Node == loop.source && isReader(c) {
			c.LoopShows = loop.shownOf
		}
	}
	w.RestoreEnvExposure(before) // the walk cannot tell a name from a value
	return withoutOrigins(written)
}

// redefinesCommands reports whether the line may have given another meaning to a cmdlet, or to one of its aliases.
func (w *walker) redefinesCommands() bool {
	for _, v := range w.state.vars {
		drive, name, _ := strings.Cut(v.name, ":")
		if drive != "alias" && drive != "function" {
			continue
		}
		if found, _ := catalog.Table.FindCmdlet(name, true); found != nil || !effects.Known(name) {
			return true
		}
	}
	return false
}

// An envPart says what a value holds of one line of an env file.
type envPart uint8

const (
	refused   envPart = iota // the code is not of the accepted kind
	showable                 // a literal, a verdict, or text that [envLoop.shownOf] returns
	wholeLine                // the line, perhaps trimmed
	fields                   // the line, split at "="
	private                  // any other text of the line
)

// An envLoop checks the code that gets the lines of a file.
type envLoop struct {
	// source is the command that reads the file.
	source    *syntax.Command
	variables map[string]envPart
	// matched is the pattern that has surely filled $Matches from the line, or "".
	matched string
	// cuts holds each way in which the code makes showable text of a line.
	cuts []func(line string) string
}

// shownOf returns all that the loop may show of a line.
func (l *envLoop) shownOf(line string) (shown []string) {
	for _, cut := range l.cuts {
		shown = append(shown, cut(line), cut(strings.TrimSpace(line)))
	}
	return shown
}

// accepts reports whether a statement reads a file, and at most sets variables and writes showable text.
func (l *envLoop) accepts(stmt syntax.Stmt) bool {
	switch stmt := stmt.(type) {
	case *syntax.Pipeline:
		return l.lines(stmt) == showable
	case *syntax.ForEach:
		return l.set(stmt.Var, l.lines(stmt.In)) && l.block(stmt.Body.Stmts)
	}
	return false
}

// lines returns what a pipeline that starts with the reading of a file writes for each line.
func (l *envLoop) lines(stmt syntax.Stmt) envPart {
	p, ok := stmt.(*syntax.Pipeline)
	if !ok {
		return refused
	}
	part := refused
	switch first := p.Stages[0].(type) {
	case *syntax.Command:
		if cmdletOf(first) == "get-content" && hasOnlyLiterals(first) {
			l.source, part = first, wholeLine
		}
	case *syntax.ExprStage:
		if len(first.Redirects) == 0 {
			part = l.linesIn(first.X)
		}
	}
	for _, stage := range p.Stages[1:] {
		if command, ok := stage.(*syntax.Command); ok && part != refused {
			part = l.stage(command, part)
		}
	}
	return part
}

// linesIn is [envLoop.lines] for (pipeline), and for (pipeline) -replace a, b.
func (l *envLoop) linesIn(x syntax.Expr) envPart {
	switch x := x.(type) {
	case *syntax.Paren:
		return l.lines(x.X)
	case *syntax.Binary:
		if x.Op == "-replace" {
			return l.replaced(l.linesIn(x.X), x.Y)
		}
	}
	return refused
}

// stage returns what a later stage of the pipeline writes, given what it gets.
func (l *envLoop) stage(c *syntax.Command, input envPart) envPart {
	name := cmdletOf(c)
	if input == showable && hasOnlyLiterals(c) && wordlist.Among(name, "sort-object select-object select-string") {
		return showable
	}
	if len(c.Args) != 1 {
		return refused
	}
	script, ok := c.Args[0].(*syntax.Script)
	if !ok || len(script.Params) > 0 {
		return refused
	}
	l.variables["_"] = input
	defer delete(l.variables, "_")
	switch {
	case name == "where-object" && l.expression(onlyExpression(script)) != refused:
		return input
	case name == "foreach-object" && l.block(script.Stmts):
		return showable
	}
	return refused
}

// block reports whether some statements are accepted. The variables that they add are not known after them.
func (l *envLoop) block(stmts []syntax.Stmt) bool {
	outer := l.variables
	l.variables = maps.Clone(outer)
	defer func() { l.variables, l.matched = outer, "" }()
	return !slices.ContainsFunc(stmts, func(stmt syntax.Stmt) bool { return !l.statement(stmt) })
}

func (l *envLoop) statement(stmt syntax.Stmt) bool {
	switch stmt := stmt.(type) {
	case *syntax.Flow:
		return stmt.Value == nil && (stmt.Keyword == "return" || stmt.Keyword == "continue")
	case *syntax.Assign:
		return stmt.Op == "=" && l.assign(stmt.Target, l.expression(expressionOf(stmt.Value)))
	case *syntax.If:
		return l.branches(stmt)
	}
	if c, ok := onlyStage(stmt).(*syntax.Command); ok {
		return l.command(c)
	}
	return l.expression(expressionOf(stmt)) == showable
}

func (l *envLoop) branches(stmt *syntax.If) bool {
	for _, clause := range stmt.Clauses {
		test := expressionOf(clause.Cond)
		if l.expression(test) == refused {
			return false
		}
		if match, ok := test.(*syntax.Binary); ok && match.Op == "-match" && l.expression(match.X) == wholeLine {
			l.matched, _ = literalOf(match.Y)
		}
		if !l.block(clause.Body.Stmts) {
			return false
		}
	}
	return stmt.Else == nil || l.block(stmt.Else.Stmts)
}

func (l *envLoop) assign(target syntax.Expr, part envPart) bool {
	list, ok := target.(*syntax.List)
	if !ok {
		return l.set(target, part)
	}
	return part == fields && len(list.Elems) == 2 && l.set(list.Elems[0], l.name()) && l.set(list.Elems[1], private)
}

// set gives a variable its part. A variable keeps one part, so it does not matter which branch or round has set it.
func (l *envLoop) set(target syntax.Expr, part envPart) bool {
	v, ok := target.(*syntax.Variable)
	if !ok || v.Prefix != "" || part == refused {
		return false
	}
	name := strings.ToLower(v.Name)
	if old, exists := l.variables[name]; exists && old != part || name == "matches" || name == "psitem" {
		return false
	}
	l.variables[name] = part
	return true
}

// command accepts Set-Item env:NAME VALUE and its equivalents, and the printing of showable text.
func (l *envLoop) command(c *syntax.Command) bool {
	args := c.Args
	switch cmdletOf(c) {
	case "write-output", "write-host":
		return len(args) == 1 && l.expression(args[0]) == showable
	case "set-item", "set-content":
		args = slices.DeleteFunc(slices.Clone(args), func(x syntax.Expr) bool { return isParameter(x, "force") })
		if len(args) > 0 && isParameter(args[0], "path literalpath") {
			args = args[1:]
		}
		if len(args) == 3 && isParameter(args[1], "value") {
			args = []syntax.Expr{args[0], args[2]}
		}
		return len(args) == 2 && isOnEnvDrive(args[0]) && l.setsVariable(args[0], args[1])
	}
	return false
}

// setsVariable accepts the name and the value of a variable of the environment. An error may show the name.
func (l *envLoop) setsVariable(name, value syntax.Expr) bool {
	return l.expression(name) == showable && l.expression(value) != refused
}
