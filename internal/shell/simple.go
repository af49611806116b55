package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/shell/programs"
)

// simple follows a simple command in one directory.
func (w *walker) simple(stmt *syntax.Stmt, s state) outcome {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.DeclClause:
		return w.redirected(stmt.Redirs, s, func(s state) outcome { return w.declClause(cmd, s) })
	case *syntax.CallExpr:
		first := len(w.line.Commands)
		c := &Command{Words: w.arguments(cmd.Args, &s), Dir: s.dir(), call: cmd}
		if len(c.Words) > 0 {
			w.spell(c, cmd.Args)
			return w.redirected(stmt.Redirs, s, func(s state) outcome { return w.withAssignments(cmd.Assigns, c, s) })
		}
		for _, a := range cmd.Assigns {
			v := w.assigned(a, &s)
			w.assign(&s, a.Name.Value, v, w.writtenValue(a))
			c.Env = withAssignment(c.Env, w.assignment(a.Name.Value, v.text, w.writtenValue(a)))
		}
		substituted := len(w.line.Commands) > first || strings.ContainsAny(w.written(cmd), "(`")
		if c.Quiet = true; len(c.Env) > 0 {
			w.add(c)
		}
		if substituted {
			return w.redirected(stmt.Redirs, s, either)
		}
	}
	return w.redirected(stmt.Redirs, s, succeeds)
}

func (w *walker) spell(c *Command, words []*syntax.Word) {
	both := make([]string, 2*len(words))
	c.Written, c.Unquoted = both[:len(words)], both[len(words):]
	for i, word := range words {
		c.Written[i], c.Unquoted[i] = w.written(word), w.unquoted(word.Parts, "")
	}
}

// withAssignments follows a command under the assignments in front of it.
func (w *walker) withAssignments(list []*syntax.Assign, c *Command, s state) outcome {
	inside := s
	for _, a := range list {
		v := w.assigned(a, &inside)
		v.exported = true
		w.assign(&inside, a.Name.Value, v, w.writtenValue(a))
	}
	out := w.command(c, inside, anyCommand)
	for _, after := range [...]*state{&out.ok, &out.failed} {
		for _, a := range list {
			// The old value comes back, unless the command may have set a new one or is a special builtin.
			name := a.Name.Value
			if !c.function && !setsVariables(c) || name == "IFS" && c.Words[0].Text == "read" && !c.function && !namesIFS(c) {
				after.revert(name, &s)
			} else {
				after.put(name, after.get(name).or(s.get(name)))
			}
		}
	}
	return out
}

func namesIFS(c *Command) bool { return strings.Contains(Join(c.Words), "IFS") }

// revert undoes an assignment.
func (s *state) revert(name string, to *state) {
	if s.remove(name); to.has(name) {
		s.put(name, to.get(name))
	}
	s.env = slices.DeleteFunc(slices.Clone(s.env), func(a Assignment) bool { return a.Name == name })
	if i := indexOfAssignment(to.env, name); i >= 0 {
		s.env = append(s.env, to.env[i])
	}
}

// A lookup says what a command's name may stand for.
type lookup uint8

const (
	anyCommand  lookup = iota
	noFunction         // after command or builtin
	onlyProgram        // in another program's arguments
)

// command follows a command whose words are expanded.
func (w *walker) command(c *Command, s state, find lookup) outcome {
	c.Env = s.env
	name := c.Words[0].Text
	var out outcome
	if f := s.get(name + "()"); find == anyCommand && len(f.bodies) > 0 {
		c.function = true
		called := *c
		called.Quiet = true
		w.add(&called)
		for _, body := range f.bodies {
			out = out.or(w.invoke(body, c.Words[1:], s))
		}
		if !f.maybe {
			return out
		}
	}
	if strings.HasPrefix(name, "=") && len(name) > 1 || c.Words[0].Split || !known(path.Base(name)) {
		w.add(c).Unknown = "the program is not known"
		w.vanished(c, s, find)
		return out.or(either(s))
	}
	c.Use = w.describe(c)
	if find != onlyProgram {
		if after, ok := w.builtin(c, s); ok {
			return out.or(after)
		}
	}
	return out.or(w.program(c, s, find))
}

// vanished follows what is left of a command if its first word comes to nothing, or to a wrapper.
func (w *walker) vanished(c *Command, s state, find lookup) {
	if rest := c.Words[1:]; c.Words[0] == (Word{Text: Hole, Split: true}) && len(rest) > 0 && known(rest[0].Text) {
		use := programs.Describe(path.Base(rest[0].Text), rest[1:])
		if use.Known && len(use.Files)+len(use.Runs) > 0 {
			w.apart(func() { w.command(&Command{Words: rest, Dir: c.Dir}, s, find) })
		}
	}
}

// describe looks a program up in the user's wrappers, then in the table.
func (w *walker) describe(c *Command) programs.Use {
	name := path.Base(c.Words[0].Text)
	use := programs.Describe(name, c.Words[1:])
	for _, wrapper := range w.Wrappers {
		own := strings.Fields(wrapper)
		if len(own) == 0 || len(own) >= len(c.Words) || own[0] != name || Join(c.Words[1:len(own)]) != strings.Join(own[1:], " ") {
			continue
		}
		inner := c.Words[len(own):]
		if inner[0].Text == "--" && len(inner) > 1 {
			inner = inner[1:]
		}
		// Its own options are not known, so with any it needs a rule.
		first := slices.IndexFunc(inner, func(word Word) bool { return !strings.HasPrefix(word.Text, "-") })
		if first >= 0 {
			return programs.Use{Known: true, Wrapper: first == 0, Options: use.Options, Operands: use.Operands, Runs: []programs.Run{{Words: inner[first:]}}}
		}
	}
	return use
}

// program follows a command that the walker leaves to the table.
func (w *walker) program(c *Command, s state, find lookup) outcome {
	name := c.Words[0].Text
	dir, base := path.Split(path.Clean(name))
	system := !strings.Contains(name, "/") || (dir == "/bin/" || dir == "/usr/bin/") && !strings.Contains(name, "..")
	inert := base == "true" || base == "false" || base == "test" || base == "["
	c.Quiet = system && (c.Use.Wrapper || inert)
	w.add(c)
	w.operands(c)
	loud := w.loud
	out := either(s)
	for _, run := range c.Use.Runs {
		if find != onlyProgram && (name == "command" || name == "builtin") && len(run.Words) > 0 {
			out = w.inner(c, func() outcome { return w.command(&Command{Words: run.Words, Dir: c.Dir}, s, noFunction) }, s)
		} else {
			w.apart(func() { w.inner(c, func() outcome { return w.run(c, run, s) }, s) })
		}
	}
	if c.Quiet && c.Tainted() && w.loud == loud { // the variables would count for nothing that a rule sees
		c.Quiet, w.loud = false, w.loud+1
	}
	return out
}

// inner follows what a command runs.
func (w *walker) inner(parent *Command, follow func() outcome, s state) outcome {
	defer w.restore(w.scope)
	if w.parent = parent; !w.nest() {
		return either(s)
	}
	return follow()
}
