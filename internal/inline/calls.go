package inline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A call is a well-known function with its arguments.
type call struct {
	name string
	// args holds the arguments that have no key. A method's first is what it is called on.
	args []value
	// options holds those that have one, and the members of an object among the arguments.
	options []item
	// keepsContent is set if it only appends to a file, or only creates one.
	keepsContent bool
}

func newCall(function value, items []item) call {
	c := call{name: function.text}
	for _, arg := range slices.Concat(function.items, items) {
		switch {
		case wordlist.Among(arg.key, "file path args src dst dotenv_path"):
			c.args = append(c.args, arg.value)
		case arg.key != "":
			c.options = append(c.options, arg)
		case arg.kind == listValue && len(arg.items) > 0 && arg.items[0].key != "":
			c.options = append(c.options, arg.items...)
		default:
			c.args = append(c.args, arg.value)
		}
	}
	return c
}

// arg returns an argument, which is unknown if it is missing.
func (c call) arg(i int) value {
	if i < len(c.args) {
		return c.args[i]
	}
	return value{}
}

// option returns the option that has one of some keys.
func (c call) option(keys string) (v value, given bool) {
	for _, option := range c.options {
		if wordlist.Among(cmp.Or(option.key, option.variable), keys) {
			return option.value, true
		}
	}
	return value{}, false
}

// givesInput reports whether a call returns text from standard input.
func (c call) givesInput(does action) bool {
	source := c.arg(0)
	isInput := source.kind == inputValue || source.kind == namedValue && source.text == "0" ||
		source.isText() && wordlist.Among(source.text, "/dev/stdin php://stdin")
	return does == readsInput || isInput && (does == reads || does == parses)
}

// call notes what a call does, and returns its value.
func (r *reader) call(function value, items []item) value {
	if function.kind == environmentValue || function.kind == inputValue { // os.environ.copy(), sys.stdin.read()
		return function
	}
	if function.kind != namedValue {
		return value{}
	}
	c := newCall(function, items)
	does := r.actionOf(c.name)
	if c.givesInput(does) {
		return value{kind: inputValue}
	}
	switch does {
	case noAction:
	case opens, opensHandle, reads, writes, setsTime, makesDir, moves, copies, copiesTree,
		removes, removesTree, removesByOption:
		r.touchFiles(does, c)
	case readsEnvFile:
		r.readEnvFile(c)
	case runs, runsWords, captures, spawns:
		r.runCommand(does, c)
	case changesDir:
		r.dir = r.dirAfter(c.arg(0))
	case prints:
		r.print(c.name, c.args)
	default:
		return r.result(does, c)
	}
	return value{}
}

// result returns the value of a call that does nothing else.
func (r *reader) result(does action, c call) value {
	switch does {
	case passesOn:
		if len(c.args) == 0 && len(c.options) > 0 { // it was given an object
			return value{kind: listValue, items: c.options}
		}
		if c.name != "str.split" || len(c.args) == 1 {
			return c.arg(0)
		}
	case imports:
		if c.arg(0).isText() {
			r.readImported(c)
			return r.named(c.arg(0).text)
		}
	case getsVariable:
		return r.environmentVariable(c.arg(0))
	case getsHome:
		return stringOf(r.Home)
	case getsHomePath:
		return stringOf(r.Home).asPath()
	case getsDir:
		return stringOf(".")
	case getsDirPath:
		return stringOf(".").asPath()
	case expandsHome:
		return r.expandHome(c)
	case joins, resolves:
		return joinPaths(c.args, does == resolves)
	case makesPath:
		return joinPaths(c.args, true).asPath()
	case makesTemporary:
		return value{kind: temporaryValue}
	case globs:
		return globOf(c)
	default:
	}
	return value{}
}

// globOf returns the value of a call that lists paths. It is unknown if the pattern is not in the last element alone.
func globOf(c call) value {
	parts := c.args
	if c.name == "Path.iterdir" {
		parts = append(slices.Clip(parts), stringOf("*"))
	}
	pattern := joinPaths(parts, true)
	if !pattern.isText() || len(c.options) > 0 || strings.ContainsAny(path.Dir(pattern.text), "*?[") {
		return value{}
	}
	return value{kind: globValue, text: pattern.text}
}

func (r *reader) expandHome(c call) value {
	v := c.arg(0)
	if len(c.args) != 1 || !v.isText() || !effects.Known(r.Home) {
		return value{}
	}
	if v.text == "~" || strings.HasPrefix(v.text, "~/") {
		v.text = r.Home + v.text[1:]
	}
	return v
}

// dirAfter returns the working directory after a move to another.
func (r *reader) dirAfter(target value) string {
	joined := joinPaths([]value{{kind: stringValue, text: r.dir}, target}, true)
	if !joined.isText() {
		return effects.Hole
	}
	return joined.text
}
