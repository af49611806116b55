package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// This file turns the parsed arguments of a package manager into the package scripts that it runs.

// scriptCall returns a call with no scripts yet, in the packages that some of a command's options choose.
func scriptCall(c *command, manager string, options []programs.Given) effects.ScriptCall {
	call := effects.ScriptCall{Manager: manager}
	everywhere := false
	for _, g := range options {
		switch {
		case g.Is("--prefix --dir --cwd"):
			call.Dir = g.Value.Text
		case g.Valued && g.Is("--workspace --filter --filter-prod --scope --include"):
			call.Workspaces = append(call.Workspaces, g.Value.Text)
		case g.Is("--workspaces --ws --recursive"):
			everywhere = isOn(c, g)
		case g.Is("--workspace-root --top-level --include-workspace-root"):
			call.AtRoot = isOn(c, g)
		case g.Is("--ignore-scripts --no-ignore-scripts"):
			call.Alone = g.Is("--ignore-scripts") && isOn(c, g)
		}
	}
	if everywhere {
		return inWorkspaces(call)
	}
	return call
}

// isOn reports whether a switch is not followed by the value false.
func isOn(c *command, g programs.Given) bool {
	return g.Value.Text != "false" && (g.To >= len(c.Args) || c.Args[g.To].Text != "false")
}

// inWorkspaces returns a call that chooses all workspaces, unless it chooses some already.
func inWorkspaces(call effects.ScriptCall) effects.ScriptCall {
	if len(call.Workspaces) == 0 {
		call.Workspaces = []string{effects.EveryWorkspace}
	}
	return call
}

// runScripts records that a command runs some scripts. No preset covers it if their package cannot be found.
func runScripts(c *command, call effects.ScriptCall, names ...effects.ScriptName) {
	if len(names) == 0 {
		return
	}
	if !effects.Known(call.Dir) {
		c.WithdrawPresets()
	}
	call.Names = names
	c.Scripts = append(c.Scripts, call)
}

// runFirstScript records the script that the first of some words names. The others are its arguments.
func runFirstScript(c *command, call effects.ScriptCall, words []effects.Word, style effects.NameStyle) {
	if len(words) == 0 {
		return
	}
	if call.Manager == "pnpm" && strings.HasPrefix(words[0].Text, "/") {
		style = effects.RegexpName
	}
	runScripts(c, call, effects.ScriptName{Name: words[0].Text, Args: programs.WithoutDashes(words[1:]), Style: style})
}

// scriptsNamed returns some scripts that all get the same arguments.
func scriptsNamed(args []effects.Word, names ...string) []effects.ScriptName {
	scripts := make([]effects.ScriptName, len(names))
	for i, name := range names {
		scripts[i] = effects.ScriptName{Name: name, Args: args}
	}
	return scripts
}

// npmScripts covers the subcommands of npm that run scripts.
func npmScripts(c *command) {
	call := scriptCall(c, "npm", c.Given)
	switch name := c.Entry().Name(); name {
	case "run":
		runFirstScript(c, call, c.Positional, effects.ExactName)
	case "test", "start", "stop":
		runScripts(c, call, scriptsNamed(c.Positional, name)...)
	case "restart": // without a script of that name, it runs the other two
		runScripts(c, call, append(scriptsNamed(c.Positional, name), scriptsNamed(nil, "stop", "start")...)...)
	case "install-test", "install-ci-test":
		runScripts(c, call, scriptsNamed(nil, "test")...)
	case "version":
		if len(c.Positional) > 0 && !call.Alone {
			runScripts(c, call, scriptsNamed(nil, name)...)
		}
	case "pack":
		if !call.Alone {
			call.Alone = true
			runScripts(c, call, scriptsNamed(nil, "prepack", "prepare", "postpack")...)
		}
	}
}

// A package manager's own commands take precedence over scripts of the same name.
const (
	managersOwn = "add audit create exec info init install link outdated pack patch publish remove unlink why "
	bunsOwn     = managersOwn + "build test x pm update upgrade"
	pnpmsOwn    = managersOwn + "bin config deploy dlx env fetch import list ls prune rebuild root setup store update"
	yarnsOwn    = managersOwn + "bin cache config dlx global import list node set up upgrade version"
)

// pnpmOrYarn is the hook of both programs.
func pnpmOrYarn(c *command) {
	scriptOrTool(c)
	switch {
	case c.Name != "pnpm":
		managerScripts(c, yarnsOwn)
	case c.Entry().Name() == "test":
		// Options after the subcommand are the script's or pnpm's, depending on the version.
		args := programs.WithoutDashes(c.Args[c.SubAt+1:])
		before, all := scriptCall(c, c.Name, c.Given[:c.Globals]), scriptCall(c, c.Name, c.Given)
		runScripts(c, before, scriptsNamed(args, "test")...)
		if all.Dir != before.Dir || all.AtRoot != before.AtRoot || !slices.Equal(all.Workspaces, before.Workspaces) {
			runScripts(c, all, scriptsNamed(c.Positional, "test")...)
		}
	default:
		managerScripts(c, pnpmsOwn)
	}
}

// bun is the hook of bun. After --filter, even build and test are the names of scripts.
func bun(c *command) {
	bunFile(c)
	if len(scriptCall(c, c.Name, c.Given[:c.Globals]).Workspaces) > 0 {
		managerScripts(c, managersOwn)
	} else {
		managerScripts(c, bunsOwn)
	}
}

// managerScripts covers a package manager that takes a script's name after "run", or in place of a subcommand.
func managerScripts(c *command, ownCommands string) {
	words, options := c.Positional, c.Given
	isRun := c.Entry().Name() == "run" && len(c.Path) == 2
	if len(c.Path) > 1 && !isRun { // the subcommand may be one that only another package manager has
		words, options = c.Args[c.SubAt:], c.Given[:c.Globals]
	}
	if isRun || len(words) > 0 && !wordlist.Among(words[0].Text, ownCommands) {
		runFirstScript(c, scriptCall(c, c.Name, options), words, effects.ExactName)
	}
}

// delegateScripts records the workspaces in which a package manager starts itself again. Those are the ones given, or
// else those that its options choose, or else all.
func delegateScripts(c *command, workspaces ...string) {
	call := scriptCall(c, c.Name, c.Given)
	call.Workspaces, call.Delegated = append(call.Workspaces, workspaces...), true
	c.Scripts = append(c.Scripts, inWorkspaces(call))
}

// denoTask covers deno task, which also runs the scripts of a package.json.
func denoTask(c *command) {
	firstTask(c)
	call := scriptCall(c, "npm", c.Given)
	call.Runner = effects.Deno
	runFirstScript(c, call, c.Positional, effects.WildcardName)
}

// nr covers the program that runs a script with whichever package manager the project uses.
func nr(c *command) {
	runFirstScript(c, scriptCall(c, "npm", c.Given), c.Positional, effects.ExactName)
}

// runAll covers npm-run-all, each of whose operands is a pattern and its arguments.
func runAll(c *command) {
	tasks, _ := splitAtDashes(c)
	for _, task := range tasks {
		runTaskLine(c, task.Text, effects.GlobName)
	}
}

// concurrently covers the short form npm:NAME. Any other operand is shell text.
func concurrently(c *command) {
	for _, word := range c.Positional {
		if manager, task, _ := strings.Cut(word.Text, ":"); wordlist.Among(manager, "npm pnpm yarn bun node deno") {
			runTaskLine(c, task, effects.WildcardName)
		}
	}
}

// runTaskLine records a script that is given in one word with its arguments.
func runTaskLine(c *command, task string, style effects.NameStyle) {
	var words []effects.Word
	for field := range strings.FieldsSeq(task) {
		words = append(words, effects.Word{Text: field})
	}
	runFirstScript(c, effects.ScriptCall{Manager: "npm"}, words, style)
}

// splitAtDashes returns the operands before and after "--".
func splitAtDashes(c *command) (before, after []effects.Word) {
	if c.Dashes < 0 {
		return c.Positional, nil
	}
	return c.Positional[:c.Dashes], c.Positional[c.Dashes:]
}
