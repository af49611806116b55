package shell

import (
	"slices"
	"strconv"
	"strings"
)

// setsVariables reports whether a command may assign in the shell itself, or keep the assignments in front of it.
func setsVariables(c *Command) bool {
	switch c.Words[0].Text {
	case "read", "mapfile", "readarray", "getopts", "printf", "let", "eval", "source", ".", "command", "builtin", "wait",
		"export", "readonly", "declare", "typeset", "local", "unset", "set", "shift", ":", "exec", "trap", "times", "cd":
		return true
	}
	return false
}

// builtin follows the builtins that change the shell or steer it. It reports false for any other command.
func (w *walker) builtin(c *Command, s state) (outcome, bool) {
	name, args := c.Words[0].Text, c.Words[1:]
	if w.fromStdin && !w.stdin.redirected && slices.Contains([]string{"read", "mapfile", "readarray", "head", "dd"}, name) {
		w.unknown("a command can take part of the script that its shell is reading")
	}
	switch name {
	case "cd", "pushd", "popd", "test", "[", "true", "false", ":", "read", "set", "shift", "unset", "exit", "break",
		"continue", "return", "export", "local", "declare", "typeset", "readonly":
		c.Quiet = true
	case "eval", "source", ".", "trap", "printf", "mapfile", "readarray", "getopts", "wait", "let", "shopt", "setopt",
		"unsetopt", "alias", "hash", "enable", "fc", "compgen", "complete", "bind", "jobs", "emulate":
	default:
		return outcome{}, false
	}
	w.add(c)
	switch name {
	case "cd", "pushd", "popd":
		return w.changeDir(c, s), true
	case "true", ":":
		return succeeds(s), true
	case "exit":
		s.dead = s.dead || len(args) == 0 || len(args) == 1 && value{text: args[0].Text}.isNumber()
	case "break", "continue":
		return w.jump(s), true
	case "return":
		return w.leave(s), true
	case "eval":
		if len(args) > 0 && args[0].Text == "--" {
			args = args[1:]
		}
		return w.inner(c, func() outcome { return w.script(Join(args), s, w.posix) }, s), true
	case "source", ".":
		if args = slices.DeleteFunc(slices.Clone(args), func(arg Word) bool { return arg.Text == "--" }); len(args) > 0 {
			return w.inner(c, func() outcome { return w.scriptFile(c, args[0], s, false) }, s), true
		}
	case "trap":
		w.inner(c, func() outcome { w.setTrap(args, s); return either(s) }, s)
	case "test", "[":
		w.checkTest(args)
	default:
		w.changeVariables(name, args, &s)
	}
	return either(s), true
}

func (w *walker) changeVariables(name string, args []Word, s *state) {
	switch name {
	case "export", "local", "declare", "typeset", "readonly":
		w.declareWords(name, args, s)
	case "read":
		w.readInto(args, "adinNptu", 'a', s)
	case "mapfile", "readarray":
		if w.readInto(args, "dnOsuCc", 0, s); hasFlag(args, "C") {
			w.unknown("mapfile runs a callback")
		}
	case "getopts":
		if len(args) > 1 {
			w.readInto(args[1:2], "", 0, s)
		}
	case "printf":
		if len(args) > 0 && (strings.HasPrefix(args[0].Text, "-v") || mayBeFlag(args[0]) && (len(args) > 1 || args[0].Split)) {
			w.readInto(args[:min(len(args), 1+strings.Count(args[0].Text+"$", "-v$"))], "v", 'v', s)
		}
	case "wait":
		if hasFlag(args, "p") {
			w.unknown(subscripted)
		}
	case "unset":
		w.unset(args, s)
	case "shift":
		w.shift(args, s)
	case "set":
		w.set(args, s)
	case "shopt":
		w.shopt(args, s)
	case "alias":
		if strings.ContainsAny(Join(args), "="+Hole) {
			w.unknown("an alias changes what later words mean")
		}
	case "hash", "jobs":
		if hasFlag(args, "px") {
			w.unknown(name + " can run or rename a command")
		}
	case "compgen":
		if hasFlag(args, "CFW") {
			w.unknown("compgen can run commands")
		}
	case "false":
	default:
		w.unknown(name + " can run commands or change what later words mean")
	}
}

func mayBeFlag(arg Word) bool { return strings.HasPrefix(strings.TrimPrefix(arg.Text, "-"), Hole) }

// hasFlag reports whether some argument is a cluster with one of the letters.
func hasFlag(args []Word, letters string) bool {
	return slices.ContainsFunc(args, func(arg Word) bool {
		return strings.HasPrefix(arg.Text, "-") && strings.ContainsAny(arg.Text, letters+Hole)
	})
}

// readInto makes unknown the variables that a builtin's operands name. Its options in valued take a value, and
// that of the option naming is a variable too.
func (w *walker) readInto(args []Word, valued string, naming byte, s *state) {
	fill := func(word string) {
		if name, ok := w.checkName(word); ok {
			w.assign(s, name, value{text: Hole, array: true}, Hole)
		} else if !known(word) {
			w.assignAny(s)
		}
	}
	for options := true; len(args) > 0; args = args[1:] {
		text := args[0].Text
		if options = options && strings.HasPrefix(text, "-") && known(text); !options {
			fill(text)
			continue
		}
		i := strings.IndexAny(text, valued)
		if options = text != "--"; i < 0 {
			continue
		}
		given := Word{Text: text[i+1:]}
		if given.Text == "" && len(args) > 1 {
			args = args[1:]
			given = args[0]
		}
		if text[i] == naming || given.Split {
			fill(given.Text)
		}
	}
}

// assignAny follows an assignment to a variable whose name is not known.
func (w *walker) assignAny(s *state) {
	*s = s.withoutValues()
	s.put("HOME", unknownValue)
	s.env = withAssignment(s.env, Assignment{Name: Hole, Value: Hole, Written: Hole})
}

func (w *walker) unset(args []Word, s *state) {
	for _, arg := range args {
		if strings.HasPrefix(arg.Text, "-") && known(arg.Text) {
			continue
		}
		if f := arg.Text + "()"; s.has(f) {
			s.put(f, s.get(f).or(unknownValue))
		}
		switch name, ok := w.checkName(arg.Text); {
		case !known(arg.Text):
			w.assignAny(s)
		case ok && steersShell(name):
			w.assign(s, name, unknownValue, "")
		case ok && s.has(name):
			s.put(name, s.get(name).or(unknownValue))
		}
	}
}

func (w *walker) shift(args []Word, s *state) {
	count, params := 1, s.get("@")
	var err error
	if len(args) > 0 {
		count, err = strconv.Atoi(args[0].Text)
	}
	if err != nil || len(args) > 1 || count < 0 || count > len(params.items) || params.items == nil {
		s.put("@", unknownValue)
	} else {
		s.put("@", value{text: Hole, items: params.items[count:], array: true})
	}
}
