package shell

import "strings"

const oddOption = "a shell option changes what later words mean"

// set follows the set builtin.
func (w *walker) set(args []Word, s *state) {
	for i := 0; i < len(args); i++ {
		text := args[i].Text
		switch {
		case text == "--":
			s.put("@", listValue(args[i+1:]))
			return
		case strings.HasPrefix(text, Hole):
			w.unknown(oddOption)
			fallthrough
		case len(text) < 2 || text[0] != '-' && text[0] != '+':
			s.put("@", unknownValue)
			return
		}
		for _, letter := range text[1:] {
			option := string(letter)
			if letter == 'o' && i+1 < len(args) {
				i++
				option = args[i].Text
			}
			w.option(option, s)
		}
	}
}

func (w *walker) shopt(args []Word, s *state) {
	if !hasFlag(args, "su") && known(Join(args)) {
		return
	}
	for _, arg := range args {
		if !strings.HasPrefix(arg.Text, "-") || !known(arg.Text) {
			w.option(arg.Text, s)
		}
	}
}

// option follows the turning on or off of one option, by its letter or its name.
func (w *walker) option(name string, s *state) {
	switch name {
	case "e", "u", "x", "v", "E", "T", "C", "m", "b", "h", "o", "errexit", "nounset", "xtrace", "verbose", "pipefail",
		"errtrace", "functrace", "noclobber", "monitor", "notify", "hashall", "inherit_errexit", "nocasematch", "lastpipe":
	case "a", "allexport":
		s.exportAll = true
	case "f", "noglob", "nullglob", "dotglob", "globstar", "nocaseglob", "extglob":
		s.oddGlobs = true
	default:
		w.unknown(oddOption)
	}
}
