package bash

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// options says which of the shell's options may be on.
type options uint8

const (
	oddGlobs options = 1 << iota // one that changes what globs match
	nullGlob                     // a glob with no match comes to no word
	exportAll
	lastPipe
	exitsOnError // followed only in a script on disk
)

const oddOption = "a shell option changes what later words mean"

// set follows the set builtin.
func (w *walker) set(args []Word, s *state) {
	w.changes++
	for len(args) > 0 {
		cluster := args[0].Text
		args = args[1:]
		switch {
		case cluster == "--":
			s.put("@", listValue(args))
			return
		case strings.HasPrefix(cluster, Hole):
			w.Unknown(oddOption)
			fallthrough
		case len(cluster) < 2 || strings.IndexAny(cluster, "-+") != 0:
			s.put("@", unknownValue)
			return
		}
		for _, letter := range cluster[1:] {
			option := string(letter)
			if letter == 'o' && len(args) > 0 {
				option, args = args[0].Text, args[1:]
			}
			w.option(option, w.mayBe(zsh), s)
			w.setExitOnError(option, cluster[0] == '-', s)
		}
	}
}

func (w *walker) shopt(args []Word, s *state) {
	if !hasFlag(args, "su") && effects.Known(effects.Join(args)) {
		return
	}
	for _, arg := range args {
		if !isKnownOption(arg.Text) {
			w.option(arg.Text, false, s)
		}
	}
}

// startingOptions follows the options that a shell is started with.
func (w *walker) startingOptions(c *follow.Command, s *state) {
	name := path.Base(c.Words[0].Text)
	if !c.Use.Interpreter || !strings.HasSuffix(name, "sh") {
		return
	}
	for i := range c.Use.Options {
		switch o := &c.Use.Options[i]; {
		case len(o.Names[0]) != 2 || strings.ContainsAny(o.Names[0], "cslirn"):
		case o.Valued:
			w.option(o.Value, name == "zsh", s)
		default:
			w.option(o.Names[0][1:], name == "zsh", s)
		}
	}
}

// option follows the turning on or off of one option, by its letter or its name.
func (w *walker) option(name string, inZsh bool, s *state) {
	w.changes++
	switch name {
	case "e", "u", "x", "v", "E", "C", "m", "h", "o", "errexit", "nounset", "xtrace", "verbose", "pipefail",
		"errtrace", "functrace", "noclobber", "monitor", "notify", "hashall", "inherit_errexit":
	case "T", "b": // in zsh, the one lets cd take a variable's name, and the other ends the options
		if inZsh {
			w.Unknown(oddOption)
		}
	case "lastpipe":
		s.edit().options |= lastPipe
	case "nullglob":
		s.edit().options |= nullGlob
	case "a", "allexport":
		s.edit().options |= exportAll
	case "f", "noglob", "dotglob", "globstar", "nocaseglob", "nocasematch", "extglob":
		s.edit().options |= oddGlobs
	default:
		w.Unknown(oddOption)
	}
}
