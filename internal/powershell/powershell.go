// Package powershell turns a PowerShell line into the commands that it can run and the files that they touch.
//
// [Read] follows the line as PowerShell 7 would, but down every branch, and keeps what can be known of values and the
// working directory. It runs nothing and sees no rule. It hands each command to package follow, which says what it
// does. An expression that only computes a value lists no command. Anything that is not understood, such as a call of
// an unlisted .NET method, is an unknown command.
package powershell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// hole stands for text that cannot be known.
const hole = effects.Hole

// Past these, the rest is unknown.
const (
	maxDirs      = 8 // possible working directories
	maxChoices   = 4 // possible strings in a variable
	maxVariables = 256
	maxRounds    = 8       // of a loop, until its state stops changing
	maxRange     = 32      // numbers that a range is spelled out to
	maxText      = 1 << 20 // bytes in a computed string
)

// Read follows a script in a new PowerShell process, as part of a walk. The script may have holes.
func Read(walk *follow.Walk, script string, env follow.Environment) {
	w := &walker{Walk: walk, start: env, scriptHoles: walk.Holes, output: new(output)}
	w.state = &state{
		dirs: []string{env.Dir}, env: env.Assignments, lastSwitch: env.LastSwitch, unseenCode: env.Unknown,
	}
	defer w.restore(w.enter())
	for _, v := range env.Variables {
		w.store(w.envKey(v.Name), 0, textValue(v.Text).withOrigins(v.From))
	}
	if w.InScript() && len(env.Params) > 0 {
		file := env.Params[0].Within(env.Dir).Text
		w.store("pscommandpath", 0, textValue(w.NativePath(file)))
		w.store("psscriptroot", 0, textValue(w.NativePath(path.Dir(file))))
	}
	if from := w.Stdin.Origins(); from != follow.FromAnywhere {
		w.store("input", 0, anything().withOrigins(from))
	}
	w.Stdin.Share()
	first := len(w.Commands())
	written := w.script(script, scriptArguments(env.Params, w.Holes))
	w.followUnusedBlocks()
	needsRule := func(c *follow.Command) bool { return !c.Quiet }
	if !written.isEmpty() && !slices.ContainsFunc(w.Commands()[first:], needsRule) {
		w.addEcho(written, false, nil) // so that a rule can allow a line that only prints
	}
}

// scriptArguments returns the arguments of a script, given its name and its words.
func scriptArguments(params []effects.Word, from follow.Origins) []argument {
	if len(params) == 0 {
		return []argument{{anyArguments: true, value: anything()}}
	}
	args := make([]argument, len(params)-1)
	for i, word := range params[1:] {
		args[i] = argumentOf(word, from)
	}
	return args
}

// argumentOf returns the argument that a word from outside PowerShell is taken for.
func argumentOf(word effects.Word, from follow.Origins) argument {
	name, dashed := strings.CutPrefix(word.Text, "-")
	name, attached, hasColon := strings.Cut(name, ":")
	switch {
	case word.Split:
		return argument{anyArguments: true, value: anything().withOrigins(from)}
	case !dashed || name == "" || name[0] == '-' || !effects.Known(name):
		return argument{value: textValue(word.Text).withOrigins(from)}
	case hasColon:
		return named(name, textValue(attached).withOrigins(from))
	}
	return argument{parameter: name}
}
