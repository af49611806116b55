package inline

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/system"
	"permhook/internal/wordlist"
)

// This file turns well-known calls into effects.

func (r *reader) add(e Effect) {
	if len(r.effects) < maxEffects {
		r.effects = append(r.effects, e)
	}
}

// addUnknownEdit notes, once for the whole program, that a computed path is removed or overwritten.
func (r *reader) addUnknownEdit() {
	if !slices.ContainsFunc(r.effects, func(e Effect) bool { return e.UnknownEdit }) {
		r.add(Effect{UnknownEdit: true})
	}
}

func (r *reader) print(name string, args []value) {
	for _, arg := range args {
		switch arg.kind {
		case environmentValue:
			r.add(Effect{Call: name + "(…)", Prints: effects.Environment})
		case secretValue:
			r.add(Effect{Call: name + "(…)", Prints: effects.Secret})
		case inputValue:
			r.add(Effect{Call: name + "(…)", Prints: effects.Relayed})
		default:
		}
	}
}

func (r *reader) touchFiles(does action, c call) {
	recursive, _ := c.option("recursive")
	c.keepsContent = strings.HasPrefix(c.name, "fs.appendFile")
	switch {
	case does == opens:
		r.open(c)
	case does == opensHandle:
		r.openHandle(c)
	case does == reads:
		r.actLike("cat", c, c.arg(0))
	case does == writes:
		r.actLike("tee", c, c.arg(0))
	case does == setsTime:
		r.actLike("touch", c, c.arg(0))
	case does == makesDir:
		r.actLike("mkdir -p", c, c.arg(0))
	case does == moves:
		r.actLike("mv", c, c.arg(0), c.arg(1))
	case does == copies:
		r.actLike("cp", c, c.arg(0), c.arg(1))
	case does == copiesTree:
		r.actLike("cp -R", c, c.arg(0), c.arg(1))
	case does == removesTree, recursive.isTrue():
		r.removeLike("rm -r", c)
	default:
		r.removeLike("rm", c)
	}
}

func (r *reader) readEnvFile(c call) {
	file := c.arg(0)
	if len(c.args)+len(c.options) == 0 {
		file = stringOf(".env")
	}
	r.actLike("cat", c, file)
}

// readImported covers JavaScript's import of a JSON file, which gives the file's content.
func (r *reader) readImported(c call) {
	name := c.arg(0).text
	isPath := strings.HasPrefix(name, ".") || system.IsAbs(name)
	if r.Language == effects.JavaScript && isPath && strings.HasSuffix(name, ".json") {
		r.actLike("cat", c, c.arg(0))
	}
}

// removeLike covers a removal, which in Ruby and Perl takes any number of paths.
func (r *reader) removeLike(command string, c call) {
	if match := c.arg(0); match.kind == matchValue && effects.Known(r.dir) {
		r.add(Effect{Call: c.name + "(…)", Dir: r.dir, Like: wordsOf(strings.Fields(command + " --")), Glob: match.text})
		return
	}
	if !isRubyOrPerl(r.Language) {
		r.actLike(command, c, c.arg(0))
		return
	}
	for _, target := range c.args {
		r.actLike(command, c, target)
	}
}

// actLike notes that a call touches some paths as a command would, if they are known.
func (r *reader) actLike(command string, c call, operands ...value) {
	if !slices.ContainsFunc(operands, func(v value) bool { return v.kind != temporaryValue }) {
		return // nothing was there before the code ran
	}
	paths, ok := texts(operands)
	isUnknown := func(name string) bool { return name == "" || !effects.Known(r.dir) && !system.IsAbs(name) }
	if !ok || slices.ContainsFunc(paths, isUnknown) {
		if program, _, _ := strings.Cut(command, " "); wordlist.Among(program, "rm mv cp tee") && !c.keepsContent {
			r.addUnknownEdit()
		}
		return
	}
	r.add(Effect{
		Call: c.name + `("` + strings.Join(paths, `", "`) + `")`,
		Dir:  r.dir,
		Like: wordsOf(slices.Concat(strings.Fields(command), []string{"--"}, paths)),
	})
}

func wordsOf(list []string) []effects.Word {
	words := make([]effects.Word, len(list))
	for i, text := range list {
		words[i].Text = text
	}
	return words
}

// open covers a call that takes a path and a mode such as "w".
func (r *reader) open(c call) {
	mode, given := c.option("mode")
	if len(c.args) > 1 {
		mode, given = c.arg(1), true
	}
	if given && !mode.isText() {
		return
	}
	letters, _, _ := strings.Cut(mode.text, ":") // Ruby adds an encoding
	if !strings.ContainsAny(letters, "wax") {
		r.actLike("cat", c, c.arg(0))
	}
	if strings.ContainsAny(letters, "wax+") {
		c.keepsContent = strings.ContainsAny(letters, "ax")
		r.actLike("tee", c, c.arg(0))
	}
}

// openHandle covers Perl's open(F, "<", "path"), open(F, "<path") and open(F, "command |").
func (r *reader) openHandle(c call) {
	if !c.arg(1).isText() {
		return
	}
	mode, targets := strings.TrimSpace(c.arg(1).text), c.args[2:]
	if len(targets) == 0 {
		targets = []value{stringOf(strings.Trim(mode, "+<>| "))}
	}
	switch {
	case strings.Contains(mode, "&"): // it copies a handle
	case strings.HasPrefix(mode, "|"), strings.HasSuffix(mode, "|"):
		r.runCommand(captures, call{name: c.name, args: targets})
	case strings.HasPrefix(mode, ">"), strings.HasPrefix(mode, "+"):
		c.keepsContent = strings.Contains(mode, ">>")
		r.actLike("tee", c, targets[0])
	default:
		r.actLike("cat", c, targets[0])
	}
}

func (r *reader) runCommand(does action, c call) {
	args := c.args
	switch {
	case does == spawns && c.arg(1).kind == listValue:
		args = args[:2]
	case does == spawns && len(args) > 1: // its arguments are not known
		return
	case does == runsWords:
	case !isRubyOrPerl(r.Language) || c.name == "IO.popen":
		args = []value{c.arg(0)}
	}
	words, ok := texts(args)
	if !ok || words[0] == "" {
		return
	}
	run := &effects.Run{Words: wordsOf(words), Dir: r.dir, Scope: effects.Launched}
	if shell, _ := c.option("shell"); len(words) == 1 || does == spawns && shell.isTrue() {
		run.Words, run.Script, run.Dialect = nil, &effects.Word{Text: strings.Join(words, " ")}, effects.Dash
	}
	if dir, given := c.option("cwd chdir"); given {
		run.Dir = r.dirAfter(dir)
	}
	_, redirected := c.option("capture_output stdout out")
	r.add(Effect{Call: c.name + "(…)", Run: run, Captured: does == captures || does == spawns || redirected})
}
