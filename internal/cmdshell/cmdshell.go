// Package cmdshell follows a line that is given to Windows' cmd, or a batch file.
//
// It is sure only of literal words, double quotes, pipes, &, &&, || and redirects. A line with any other syntax is
// never allowed. Its likeliest commands are followed all the same, so that asks and denies see them.
package cmdshell

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
)

// Past these, the rest is unknown.
const (
	maxDirs     = 4 // possible working directories
	maxCommands = 2000
)

const doubtPrefix = "the line for cmd has "

// IsDoubt reports whether an unknown command only marks syntax that is not certain. The likeliest commands follow it.
func IsDoubt(c *effects.Command) bool { return strings.HasPrefix(c.Unknown, doubtPrefix) }

// A reader is one cmd process.
type reader struct {
	*follow.Walk
	env follow.Environment
	// dirs holds each possible working directory.
	dirs []string
	// jumped is set after a goto or an exit, which may skip all that follows.
	jumped bool
}

// Read follows a script in a new cmd. It is for [follow.FrontEnds].
func Read(w *follow.Walk, script string, env follow.Environment) {
	if !w.Spend(follow.PriceOfStmt + follow.PriceOfParse*len(script)) {
		return
	}
	r := &reader{Walk: w, env: env, dirs: []string{env.Dir}}
	commands := split(r.withFolders(script))
	if len(commands) > maxCommands {
		const why = "the script for cmd is past the limit of 2,000 commands"
		w.Unknown(why)
		w.LeaveUnread(why)
		commands = commands[:maxCommands]
	}
	r.scoped(func() {
		w.Stdin.Share()
		for len(commands) > 0 && w.Err == nil {
			end := 1
			for end < len(commands) && commands[end].after == "|" {
				end++
			}
			r.pipeline(commands[:end])
			commands = commands[end:]
		}
	})
}

// scoped follows something in a scope that it may change.
func (r *reader) scoped(run func()) {
	outer, inner := r.Scope, *r.Scope
	r.Scope = &inner
	run()
	r.Scope = outer
}

// pipeline follows commands that pipes join. Each runs in a cmd of its own.
func (r *reader) pipeline(stages []command) {
	if len(stages) == 1 {
		r.command(&stages[0])
		return
	}
	pipeline, stdin := new(effects.Pipeline), r.Stdin
	for i := range stages {
		own := *r
		_, stdin = r.Stage(pipeline, stdin, i == len(stages)-1, func() { own.command(&stages[i]) })
	}
}

// command follows one command in each directory that it may run in.
func (r *reader) command(c *command) {
	words, hasKeyword := withoutKeywords(c.words)
	if hasKeyword {
		c.doubt, c.conditional = "a condition or a loop", true
	}
	if c.doubt != "" {
		r.NeverAllow(doubtPrefix + c.doubt + ", which is not followed")
	}
	var next []string
	for _, dir := range r.dirs {
		r.scoped(func() {
			r.Doubtful = r.Doubtful || r.InScript() && (c.conditional || r.jumped)
			r.Holes |= r.originsOf(c.variables)
			r.Redirected(dir, func() { r.redirect(c.redirects, dir) }, func() {
				next = append(next, r.run(c, words, dir)...)
			})
		})
	}
	slices.Sort(next)
	if r.dirs = slices.Compact(next); len(r.dirs) > maxDirs {
		r.dirs = append(r.dirs[:maxDirs-1], effects.Hole)
	}
}

// originsOf returns where the values of some variables may have come from.
func (r *reader) originsOf(variables []string) (from follow.Origins) {
	for _, name := range variables {
		from |= follow.FromAnywhere | r.OriginsOfLoaded(name)
		if names.IsSecretName(name) {
			from |= follow.FromSecret
		}
		for _, v := range r.env.Variables {
			if strings.EqualFold(v.Name, name) {
				from |= v.From
			}
		}
	}
	return from
}

func (r *reader) redirect(list []redirect, dir string) {
	for _, one := range list {
		var to *follow.Stream
		in := follow.Input{Redirected: true}
		switch target := strings.ToLower(strings.TrimSuffix(one.target, ":")); {
		case target == "&1":
			to = r.Stdout
		case target == "&2":
			to = r.Stderr
		case target == "nul":
			to = follow.NewStream(effects.Dropped)
		case target != "con" && !strings.HasPrefix(target, "&"):
			name := r.SpelledOnDisk(dir, r.WindowsPath(dir, one.target))
			r.Open(one.op, dir, effects.Word{Text: name}, &in)
			to = r.FileStream(dir, name)
		}
		switch one.descriptor {
		case '0':
			r.Stdin = in
		case '1':
			r.Stdout = to
		case '2':
			r.Stderr = to
		}
	}
}

// run follows a command's words in one directory, and returns the directories that cmd may be in after it.
func (r *reader) run(c *command, words []word, dir string) []string {
	if len(words) == 0 || !r.Spend(follow.PriceOfStmt*len(words)) {
		return []string{dir}
	}
	if first := words[0].text; len(first) == 2 && first[1] == ':' { // it changes the drive
		return []string{dir, effects.Hole}
	}
	own := builtinWords(words)
	if own == nil {
		r.program(words, dir)
		return []string{dir}
	}
	listed := r.builtin(own, dir, c.hasUnsureWords)
	switch own[0].Text {
	case "cd", "chdir", "pushd":
		return r.changeDir(listed, c.after == "&" && !c.conditional)
	case "goto", "exit":
		r.jumped = true
	case "popd":
		return []string{dir, r.env.Dir}
	case "set":
		r.set(own[1:])
	}
	return []string{dir}
}

func (r *reader) newCommand(words []effects.Word, dir string) *follow.Command {
	c := follow.NewCommand(words, dir)
	c.Node = r // its words are the script's own
	c.Env, c.Getenv, c.Switches = r.env.Assignments, r.GetenvIn(r.env), r.Switches(r.env.LastSwitch)
	return c
}

func (r *reader) follow(c *follow.Command) {
	if r.Program(c, r.ShellIn(r.env), nil) != 0 {
		r.env.LastSwitch = follow.UnsureSwitch
	}
}

// builtin follows one of cmd's own commands. If its words are in doubt, one that deletes may get any other path: an
// empty variable or a stray backslash names the root of the drive.
func (r *reader) builtin(words []effects.Word, dir string, inDoubt bool) *follow.Command {
	c := r.newCommand(words, dir)
	c.Use = catalog.DescribeCmd(words[0].Text, words[1:])
	if inDoubt && c.Use.Destructive {
		c.Use = catalog.DescribeCmd(words[0].Text, programs.Concat(words[1:], effects.AnyWord))
	}
	c.Risks = c.Use.Risks
	r.PlaceWindowsPaths(c)
	r.follow(c)
	return c
}

// program follows any other command. cmd looks for it in the working directory first.
func (r *reader) program(words []word, dir string) {
	list := make([]effects.Word, len(words))
	for i, one := range words {
		list[i] = effects.Word{Text: one.text, Split: !one.quoted && !effects.Known(one.text) && i > 0}
	}
	list[0].Text = r.localProgram(dir, r.WindowsPath(dir, list[0].Text))
	c := r.newCommand(list, dir)
	if name := list[0].Text; !effects.Known(name[strings.LastIndexByte(name, '/')+1:]) {
		r.UnknownProgram(c, nil)
		return
	}
	r.Describe(c)
	r.follow(c)
}

// localProgram returns the path of the file that a name stands for, if there is one, or else the name.
func (r *reader) localProgram(dir, name string) string {
	extensions := []string{"", ".com", ".exe", ".bat", ".cmd"}
	if r.Windows {
		extensions = append(extensions, ".vbs", ".vbe", ".js", ".jse", ".wsf", ".wsh", ".msc")
	}
	for _, extension := range extensions {
		file := name + extension
		_, runs := programs.CutExtension(file)
		if runs+extension == "" || !effects.KnownPath(dir, file) || r.Remote || !r.MayExist(dir, file) {
			continue
		}
		if strings.Contains(file, "/") {
			return file
		}
		return "./" + file
	}
	return name
}

// changeDir returns where cmd may be after a cd. The name of a directory needs no quotes around its spaces.
func (r *reader) changeDir(c *follow.Command, surelyRuns bool) []string {
	var operands []effects.Word
	for _, operand := range c.Use.Operands {
		operands = append(operands, operand.Word)
	}
	target := r.SpelledOnDisk(c.Dir, r.WindowsPath(c.Dir, effects.Join(operands)))
	dirs := []string{effects.Hole}
	if effects.KnownPath(c.Dir, target) && len(c.Dir)+len(target) < follow.MaxPath {
		dirs = r.Destinations(c.Dir, target, false)
	}
	if r.ChangeDir(c, target, dirs) && surelyRuns {
		return dirs
	}
	return append(dirs, c.Dir)
}

// set follows an assignment. Its value counts as unknown, since cmd keeps spaces and quotes that the words lack.
func (r *reader) set(args []effects.Word) {
	args = slices.DeleteFunc(slices.Clone(args), func(arg effects.Word) bool { return strings.HasPrefix(arg.Text, "/") })
	name, text, assigns := strings.Cut(effects.Join(args), "=")
	if !assigns {
		return
	}
	name = strings.ToUpper(name)
	r.env.Assignments = follow.WithAssignment(r.env.Assignments, r.Assignment(name, text, text))
	others := slices.DeleteFunc(slices.Clone(r.env.Variables), func(v follow.Variable) bool { return v.Name == name })
	if r.Spend(len(others)) {
		others = append(others, follow.Variable{Name: name, Text: effects.Hole, From: r.Holes})
		r.env.Variables = others
	}
}
