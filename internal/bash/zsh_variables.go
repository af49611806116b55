package bash

import "strings"

// A zshVariable says what zsh does with a variable of some name.
type zshVariable uint8

const (
	zshOrdinary zshVariable = iota
	zshNumeric              // it evaluates a value as arithmetic, and so runs cmd in 'path[$(cmd)]'
	zshOwn                  // it sets the variable itself, or refuses a value
	zshSteering             // a value changes what later words mean or run
)

// classifyZshVariable knows the special variables of zsh and of its modules, less those that are the same in Bash.
func classifyZshVariable(name string) zshVariable {
	switch name {
	case "BAUD", "COLUMNS", "DIRSTACKSIZE", "EGID", "ERRNO", "EUID", "FUNCNEST", "GID", "HISTSIZE", "KEYTIMEOUT", "LINES",
		"LISTMAX", "LOGCHECK", "MAILCHECK", "MBEGIN", "MEND", "OPTIND", "PERIOD", "RANDOM", "REPORTMEMORY", "REPORTTIME",
		"SAVEHIST", "SECONDS", "SHLVL", "TMOUT", "TRY_BLOCK_ERROR", "TRY_BLOCK_INTERRUPT", "UID", "ZLE_RPROMPT_INDENT":
		return zshNumeric
	case "ARGC", "MATCH", "PROMPT", "PROMPT2", "PROMPT3", "PS1", "PS2", "PS3", "PSVAR", "TTYIDLE", "USERNAME", "WATCH",
		"ZSH_EVAL_CONTEXT", "ZSH_SUBSHELL", "builtins", "epochtime", "errnos", "funcfiletrace", "funcsourcetrace",
		"funcstack", "functions_source", "functrace", "history", "historywords", "jobdirs", "jobstates", "jobtexts",
		"keymaps", "langinfo", "match", "mbegin", "mend", "modules", "parameters", "patchars", "pipestatus", "prompt",
		"psvar", "reply", "reswords", "signals", "status", "sysparams", "termcap", "terminfo", "userdirs", "usergroups",
		"watch", "widgets", "zle_bracketed_paste", "zsh_eval_context", "zsh_scheduled_events":
		return zshOwn
	case "ARGV0", "FPATH", "HISTCHARS", "KEYBOARD_HACK", "MODULE_PATH", "NULLCMD", "OLDPWD", "PROMPT4", "PWD",
		"READNULLCMD", "STTY", "TMPPREFIX", "aliases", "argv", "cdpath", "commands", "dirstack", "fignore", "fpath",
		"functions", "galiases", "histchars", "mailpath", "manpath", "mapfile", "module_path", "nameddirs", "options",
		"path", "saliases":
		return zshSteering
	}
	// The first are disabled aliases and functions, and the second the lists of hooks, such as chpwd_functions.
	if strings.HasPrefix(name, "dis_") || strings.HasSuffix(name, "_functions") {
		return zshSteering
	}
	return zshOrdinary
}

// zshNumbers holds what one zsh process needs to find text that is given to a numeric variable.
type zshNumbers struct {
	// A variable that arithmetic creates is numeric from then on, so no name may be in both of these.
	calculated, givenText nameSet
}

type nameSet map[string]bool

func (set *nameSet) add(name string) {
	if *set == nil {
		*set = nameSet{}
	}
	(*set)[name] = true
}

// checkZshAssignment looks for an assignment that does more in zsh than store a value.
func (w *walker) checkZshAssignment(s *state, name string, v *value) {
	if !w.mayBe(zsh) {
		return
	}
	kind := classifyZshVariable(name)
	switch {
	case kind == zshSteering:
		w.Unknown("in zsh, " + name + " changes what later words mean")
	case kind == zshOwn:
		w.mayAbort(s)
	case v.isNumber() && (!v.array || kind == zshOrdinary):
	case kind == zshNumeric, w.process.numbers.calculated[name]:
		w.Unknown("zsh evaluates the value of " + name + ", and " + notANumber)
	default:
		w.process.numbers.givenText.add(name)
	}
}

// noteCalculated notes a variable that arithmetic assigns.
func (w *walker) noteCalculated(name string) {
	if !w.mayBe(zsh) {
		return
	}
	w.process.numbers.calculated.add(name)
	if w.process.numbers.givenText[name] {
		w.Unknown("zsh may evaluate the value of " + name + ", and " + notANumber)
	}
}

// changedByZsh reports whether a variable may not hold in zsh what the line has given it.
func (w *walker) changedByZsh(name string, s *state) bool {
	if !w.mayBe(zsh) || !s.has(name) {
		return false
	}
	kind := classifyZshVariable(name)
	return kind == zshOwn || kind == zshNumeric || name == "0" && w.call != nil
}
