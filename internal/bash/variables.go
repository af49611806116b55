package bash

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/names"
)

// A readerSyntax describes the options of a builtin whose operands name the variables that it fills.
type readerSyntax struct {
	// valued holds the letters of the options that take a value, and naming the one whose value is a variable too.
	valued string
	naming byte
	arrays bool
}

var (
	readSyntax    = readerSyntax{valued: "adinNptu", naming: 'a'}
	mapfileSyntax = readerSyntax{valued: "dnOsuCc", arrays: true}
	printfSyntax  = readerSyntax{valued: "v", naming: 'v'}
)

// readInto makes unknown the variables that a builtin's arguments name.
func (w *walker) readInto(args []Word, reader readerSyntax, s *state) {
	arrays := reader.arrays || hasFlag(args, "aA")
	for _, word := range reader.names(args) {
		if name, ok := w.checkName(word); ok {
			w.NoteInputTo(name)
			w.assign(s, name, value{text: Hole, array: arrays || name != word}, Hole)
		} else if !effects.Known(word) {
			w.assignAny(s)
		}
	}
}

// names returns the arguments that may name a variable.
func (r readerSyntax) names(args []Word) (names []string) {
	for len(args) > 0 && isKnownOption(args[0].Text) {
		cluster := args[0].Text
		args = args[1:]
		if cluster == "--" {
			break
		}
		i := strings.IndexAny(cluster, r.valued)
		if i < 0 {
			continue
		}
		given := Word{Text: cluster[i+1:]}
		if given.Text == "" && len(args) > 0 {
			given, args = args[0], args[1:]
		}
		if cluster[i] == r.naming || given.Split {
			names = append(names, given.Text)
		}
	}
	for _, arg := range args {
		names = append(names, arg.Text)
	}
	return names
}

func isKnownOption(text string) bool { return strings.HasPrefix(text, "-") && effects.Known(text) }

func (w *walker) mapfile(args []Word, s *state) {
	w.readInto(args, mapfileSyntax, s)
	if hasFlag(args, "C") {
		w.Hidden(follow.FromAnywhere, "mapfile runs a callback")
	}
}

// printf follows printf -v NAME, however unknown words may make it up.
func (w *walker) printf(args []Word, s *state) {
	switch {
	case len(args) == 0:
	case args[0].Text == "-v":
		w.readInto(args[:min(len(args), 2)], printfSyntax, s)
	case strings.HasPrefix(args[0].Text, "-v"), mayBeFlag(args[0]) && (len(args) > 1 || args[0].Split):
		w.readInto(args[:1], printfSyntax, s)
	}
}

// assignAny follows an assignment to a variable whose name is not known.
func (w *walker) assignAny(s *state) {
	*s = s.withoutValues()
	s.put("HOME", unknownValue)
	s.export(effects.Assignment{Name: Hole, Value: Hole, Written: Hole})
}

func (w *walker) unset(args []Word, s *state) {
	w.changes++
	for _, arg := range args {
		if isKnownOption(arg.Text) {
			continue
		}
		if f := arg.Text + "()"; s.has(f) {
			s.widen(f, &unknownValue)
		}
		switch name, ok := w.checkName(arg.Text); {
		case !effects.Known(arg.Text):
			w.assignAny(s)
		case !ok:
		case steersShell(name):
			w.assign(s, name, unknownValue, "")
		case s.has(name), name == "PWD", w.Getenv(name) != "":
			s.widen(name, &unknownValue)
		}
	}
}

func (w *walker) shift(args []Word, s *state) {
	w.changes++
	if len(args) > 1 {
		w.mayAbort(s)
	}
	count, err := 1, error(nil)
	if len(args) > 0 {
		count, err = strconv.Atoi(effects.Join(args))
	}
	params := s.get("@").items
	if inRange := 0 <= count && count <= len(params); err == nil && params != nil && inRange {
		s.put("@", value{text: Hole, items: params[count:], array: true})
	} else {
		s.put("@", unknownValue)
	}
}

// addBuiltin lists a builtin that the walker follows, with what it prints.
func (w *walker) addBuiltin(c *follow.Command) {
	builtin, args := c.Words[0].Text, c.Words[1:]
	onlyOptions := !slices.ContainsFunc(args, func(arg Word) bool { return !isKnownOption(arg.Text) })
	if onlyOptions && w.printsEnvironment(builtin, args) {
		c.Use.Prints = effects.Environment
	} else if w.printsOperands(builtin, args) && slices.ContainsFunc(args, isSecretsName) {
		c.Use.Prints = effects.Secret
	}
	w.Add(c)
}

func isSecretsName(arg Word) bool {
	return !strings.Contains(arg.Text, "=") && names.IsSecretName(arg.Text)
}

// printsOperands reports whether a builtin prints the variables that it is given. In zsh that needs no option.
func (w *walker) printsOperands(builtin string, args []Word) bool {
	if builtin != "declare" && builtin != "typeset" {
		return false
	}
	return hasFlag(args, "p") || w.mayBe(zsh) && w.call == nil && onlyFlags(args, "")
}

// printsEnvironment reports whether a builtin with no operands lists every variable, or every exported one.
func (w *walker) printsEnvironment(builtin string, options []Word) bool {
	switch builtin {
	case "set":
		return len(options) == 0
	case "export":
		return !hasFlag(options, "f")
	case "local":
		return w.mayBe(zsh)
	case "declare", "typeset": // these options list only functions, or variables of a kind that is not inherited
		return !hasFlag(options, "fFaAilnru")
	}
	return false
}
