package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// The parts of find's expression, in GNU, BSD and bfs, by how many words they take.
const (
	findFlags = `-print -print0 -ls -prune -quit -true -false -empty -depth -d -xdev -mount -follow -daystart -noleaf
		-nouser -nogroup -readable -writable -executable -ignore_readdir_race -noignore_readdir_race -warn -nowarn
		-help --help -version --version -acl -xattr -sparse -hidden -nohidden -color -nocolor -unique -printx -L`
	findTests = `-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname -ilname -type -xtype -size -perm
		-user -group -uid -gid -links -inum -fstype -maxdepth -mindepth -amin -atime -cmin -ctime -mmin -mtime -used
		-Bmin -Btime -newer -anewer -cnewer -mnewer -Bnewer -samefile -regextype -printf -context -flags -xattrname
		-since -asince -csince -msince -files0-from -f`
	findWriters  = "-fprint -fprint0 -fprintf -fls"
	findRunners  = "-exec -execdir -ok -okdir"
	findRemovers = "-delete -rm"
)

// A finder reads the arguments of find.
type finder struct {
	*programs.Command
	roots  []string
	follow bool
	filter nameFilter
	// actions wait for the end of the expression, since bfs takes a starting point anywhere in it.
	actions []findAction
	// printed holds the names that are certain at each -print.
	printed [][]string
}

// A findAction deletes what is found, or runs a command on it.
type findAction struct {
	primary string
	// names holds patterns, one of which each path that it gets must match.
	names []string
	// emptyDirs is set if it gets nothing but empty directories.
	emptyDirs bool
	// words is the command, and batch is set if it ends with "+".
	words []effects.Word
	batch bool
}

func findFiles(c *command) {
	f := finder{Command: c}
	args := f.readRoots(f.readLeadingOptions(c.Args))
	f.filter.readOperator("(")
	for len(args) > 0 {
		args = f.readPrimary(args)
	}
	f.filter.readOperator(")")
	if len(f.actions) == 0 && !f.Has("-printf -ls") {
		c.Finds, c.PrintsPaths = f.result(f.printedNames()).Found, f.separator()
	}
	for _, action := range f.actions {
		f.act(action)
	}
	for _, root := range f.roots {
		c.Apply(effects.Word{Text: root}, tag.List)
	}
}

// readLeadingOptions reads options such as -L and -O2, and returns what follows them.
func (f *finder) readLeadingOptions(args []effects.Word) []effects.Word {
	for len(args) > 0 && programs.IsOption(args[0]) {
		text := args[0].Text
		switch {
		case text == "--":
			return args[1:]
		case wordlist.Among(text, "-D -f -S") && len(args) > 1:
			args = f.readValued(text, args[1:])
		case strings.Trim(text[1:], "HLPEXdsx") == "", ascii.IsNumber(strings.TrimPrefix(text, "-O")):
			f.follow = f.follow || strings.Contains(text, "L")
			f.note(text, nil)
			args = args[1:]
		default:
			return args
		}
	}
	return args
}

// readRoots reads the starting points, and returns the expression.
func (f *finder) readRoots(args []effects.Word) []effects.Word {
	for ; len(args) > 0 && !programs.IsOption(args[0]) && !wordlist.Among(args[0].Text, "( !"); args = args[1:] {
		f.operand(args[0])
		f.roots = append(f.roots, args[0].Text)
	}
	if len(f.roots) == 0 && !slices.Contains(args, effects.Word{Text: "-files0-from"}) {
		f.roots = []string{"."}
	}
	return args
}

func (f *finder) operand(word effects.Word) {
	// No part of the expression has a slash in its name.
	hidden := word.Split || (word.MayBeOption() || programs.IsOption(word)) && !strings.Contains(word.Text, "/")
	f.Hidden = f.Hidden || hidden
	f.Operands = append(f.Operands, effects.Operand{Word: word, MayBeOption: hidden})
}

func (f *finder) note(name string, value *effects.Word) {
	g := given{OptionSpec: programs.OptionSpec{Names: name}}
	if value != nil {
		g.Value, g.Valued = *value, true
		f.Hidden = f.Hidden || value.Split
	}
	f.Record(g, true)
}

// readPrimary reads one part of the expression and returns the rest.
func (f *finder) readPrimary(args []effects.Word) []effects.Word {
	word, rest := args[0], args[1:]
	name := word.Text
	switch {
	case wordlist.Among(name, "( ) ! ,"):
		f.operand(word)
		f.filter.readOperator(name)
	case wordlist.Among(name, "-a -and -o -or -not -exclude"):
		f.note(name, nil)
		f.filter.readOperator(name)
	case wordlist.Among(name, findRunners):
		return f.readCommand(name, rest)
	case wordlist.Among(name, findRemovers):
		f.Record(given{OptionSpec: programs.OptionSpec{Names: "-delete,-rm"}}, true)
		f.actions = append(f.actions, findAction{primary: name, names: f.filter.names, emptyDirs: f.onlyEmptyDirs()})
		f.filter.readTest(nil)
	case wordlist.Among(name, findFlags):
		f.note(name, nil)
		f.follow = f.follow || wordlist.Among(name, "-follow -L")
		if wordlist.Among(name, "-print -print0 -printx") {
			f.printed = append(f.printed, f.filter.names)
		}
		f.filter.readTest(nil)
	case len(rest) > 0 && takesFindValue(name):
		return f.readValued(name, rest)
	case programs.IsOption(word) && word.Known():
		f.Record(given{OptionSpec: programs.OptionSpec{Names: name}}, false)
		f.filter.giveUp()
	default:
		f.operand(word)
		f.filter.giveUp()
		if !ascii.IsNumber(strings.TrimPrefix(name, "+")) { // as in BSD's -depth 2
			f.roots = append(f.roots, name)
		}
	}
	return rest
}

func takesFindValue(name string) bool {
	comparesTimes := len(name) == len("-newerXY") && strings.HasPrefix(name, "-newer")
	return wordlist.Among(name, findTests) || wordlist.Among(name, findWriters) || comparesTimes
}

func (f *finder) readValued(name string, args []effects.Word) []effects.Word {
	value := args[0]
	f.note(name, &value)
	var names []string
	switch {
	case name == "-name" && programs.IsPlainPattern(value.Text):
		names = []string{value.Text}
	case name == "-iname" && programs.IsPlainPattern(value.Text) && !strings.Contains(value.Text, "["):
		names = []string{anyCase(value.Text)}
	case wordlist.Among(name, "-path -wholename"):
		names = namesAtEndOf(value.Text)
	case name == "-f":
		f.roots = append(f.roots, value.Text)
	case name == "-files0-from":
		f.Apply(value, tag.Read)
		f.roots = append(f.roots, effects.Hole)
	case wordlist.Among(name, findWriters):
		f.Apply(value, tag.Edit)
	}
	f.filter.readTest(names)
	if name == "-fprintf" && len(args) > 1 {
		return args[2:]
	}
	return args[1:]
}
