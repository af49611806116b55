package bash

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// steersShell reports whether a variable changes what later words mean, exported or not.
func steersShell(name string) bool {
	switch name {
	case "PATH", "IFS", "HOME", "CDPATH", "GLOBIGNORE", "EXECIGNORE", "ENV", "BASH_ENV", "BASH_LOADABLES_PATH":
		return true
	}
	return false
}

// setByShell reports whether the shell gives a variable values of its own, and whether they are numbers.
func setByShell(name string) (set, numeric bool) {
	switch name {
	case "?", "#", "$", "!", "RANDOM", "SRANDOM", "SECONDS", "LINENO", "OPTIND", "HISTCMD", "UID", "EUID", "PPID",
		"BASHPID", "BASH_SUBSHELL", "EPOCHSECONDS", "PIPESTATUS", "MAILCHECK":
		return true, true
	case "_", "-", "REPLY", "OPTARG", "MAPFILE", "COPROC", "FUNCNAME", "GROUPS", "DIRSTACK", "SHELLOPTS",
		"EPOCHREALTIME":
		return true, false
	}
	return strings.HasPrefix(name, "BASH"), false
}

// assign gives a variable a value, by whatever means the line does it.
func (w *walker) assign(s *state, name string, v value, written string) {
	w.changes++
	w.Spend(priceOfNode + len(s.vars)/4 + len(s.env))
	w.checkAssignment(name, &v)
	w.checkZshAssignment(s, name, &v)
	w.NoteAssignment(name, v.from)
	old := s.get(name)
	v.exported = v.exported || old.exported || s.options&exportAll != 0
	v.array = v.array || old.array
	if old.fixed {
		w.mayAbort(s)
		v = v.or(old)
	}
	w.store(s, name, v)
	if name == "GLOBIGNORE" {
		s.edit().options |= oddGlobs
	}
	if v.exported || steersShell(name) || w.isInEnvironment(name, s) {
		s.export(w.Assignment(name, v.text, written))
	}
}

// store keeps a variable's value, unless it is the shell's own.
func (w *walker) store(s *state, name string, v value) {
	if set, _ := setByShell(name); set {
		w.mayAbort(s) // it may be read-only
		return
	}
	s.put(name, v)
	if !s.has(name) {
		w.PastLimit("it is past the limit of 128 variables")
	}
}

// isInEnvironment reports whether commands get a variable already, so that assigning it changes what they get.
func (w *walker) isInEnvironment(name string, s *state) bool {
	keptByShell := name == "_" || name == "PWD" || name == "OLDPWD"
	return w.Getenv(name) != "" && !keptByShell || effects.IndexOfAssignment(s.env, name) >= 0
}

// checkAssignment looks for the assignments that make the shell run text.
func (w *walker) checkAssignment(name string, v *value) {
	switch name {
	case "PS4", "PS0", "PS1", "PS2", "PROMPT_COMMAND", "BASH_ENV", "ENV":
		if strings.ContainsAny(v.text, "$`\\"+Hole) || name == "PROMPT_COMMAND" {
			w.Unknown("the shell expands or runs the value of " + name)
		}
	case "BASH_CMDS", "BASH_ALIASES", "BASH_COMPAT", "POSIXLY_CORRECT", "SHELLOPTS", "BASHOPTS", "FUNCNEST",
		"BASH_ARGV0", "DIRSTACK", "NULLCMD", "READNULLCMD":
		w.Unknown(name + " changes what the shell runs")
	default:
		if _, numeric := setByShell(name); numeric && !v.isNumber() {
			w.Unknown(notANumber)
		}
	}
}

// export makes an assignment count for every later command.
func (s *state) export(a effects.Assignment) { s.edit().env = follow.WithAssignment(s.env, a) }

// child returns the state in which a program that s starts in dir begins. With reset, it may not get s's environment.
func (s state) child(dir string, reset bool) state {
	child := &facts{dirs: []string{dir}, env: s.env}
	child.lastSwitch, child.environmentUnknown = max(s.lastSwitch, 0), s.environmentUnknown || reset
	for _, v := range s.vars {
		passed := value{text: v.text, numeric: v.numeric, exported: v.exported, from: v.from}
		switch {
		case v.bodies != 0:
			passed = value{bodies: v.bodies, maybe: true} // it may have been exported
		case v.name == "CDPATH":
			passed = unknownValue
		case v.name == "IFS", v.name == "PWD", v.name == "OLDPWD": // a new shell sets these itself
			continue
		case reset || !v.exported || v.array:
			continue
		}
		child.vars = append(child.vars, &variable{v.name, passed})
	}
	return state{child, s.dead}
}

// afterUnseenCode returns s after code that is not followed, which may have exported anything.
func (s state) afterUnseenCode() state {
	s.edit().environmentUnknown = true
	return s
}

// environment returns a function that gives a variable as a command in state s would see it.
func (w *walker) environment(s state) func(name string) string {
	inherited, unassigned := w.Getenv, w.GetenvIn(follow.Environment{Assignments: s.env, Unknown: s.environmentUnknown})
	return func(name string) string {
		passedOn := effects.IndexOfAssignment(s.env, name) >= 0
		if v := s.get(name); s.has(name) && (v.exported || passedOn || inherited(name) != "") {
			return v.text
		}
		return unassigned(name)
	}
}
