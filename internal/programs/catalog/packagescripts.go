package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// A ScriptCall is a command's request to run scripts of a package.json.
type ScriptCall struct {
	// Manager is the package manager that runs them.
	Manager string
	Scripts []ScriptName
	// Dir is where the search for the package.json starts, from the command's directory.
	Dir string
	// Workspaces holds the names, directories or wildcards that choose other packages of the project: "*" for all.
	Workspaces []string
	// AtRoot chooses the package that holds the workspaces.
	AtRoot bool
	// Alone is set if the scripts preNAME and postNAME are left out.
	Alone bool
	// Restated is set if Use.Runs has the same call in other words, which leave some of this out.
	Restated bool
}

// ScriptsRunBy returns the package scripts that a program is asked to run, or nil if there are none.
func ScriptsRunBy(name string, args []effects.Word) *ScriptCall {
	var read func(*ScriptCall, []effects.Word)
	manager := "npm"
	switch name {
	case "npm":
		read = (*ScriptCall).readNpm
	case "pnpm", "yarn", "yarnpkg", "bun":
		manager, read = name, (*ScriptCall).readManager
	case "node", "nodejs":
		read = (*ScriptCall).readNode
	case "npm-run-all", "npm-run-all2", "run-s", "run-p":
		read = (*ScriptCall).readRunAll
	case "concurrently", "conc":
		read = (*ScriptCall).readConcurrently
	case "nr":
		read = (*ScriptCall).readScript
	case "deno":
		read = (*ScriptCall).readDeno
	case "turbo", "lerna":
		read = (*ScriptCall).readMonorepoRunner
	case "nx":
		read = (*ScriptCall).readNx
	default:
		return nil
	}
	call := &ScriptCall{Manager: manager}
	read(call, args)
	if len(call.Scripts) == 0 {
		return nil
	}
	return call
}

func (call *ScriptCall) add(name string, args []effects.Word) {
	script := ScriptName{Name: name, Args: args}
	if call.Manager == "pnpm" && strings.HasPrefix(name, "/") {
		script.style = regexpName
	}
	call.Scripts = append(call.Scripts, script)
}

// readOptions reads the options at the start of some words, and returns the words after them.
func (call *ScriptCall) readOptions(args []effects.Word) []effects.Word {
	const valued = `-C --prefix --dir --cwd --workspace -F --filter --scope --include --from --exclude --loglevel
		--registry --script-shell --node-options --userconfig --cache --reporter --workspace-concurrency --resume-from
		--env-file -j --jobs --concurrency --elide-lines --shell`
	for len(args) > 0 && programs.IsOption(args[0]) && args[0].Text != "--" {
		name, value, attached := strings.Cut(args[0].Text, "=")
		args = args[1:]
		if name == "-w" && call.Manager == "npm" {
			name = "--workspace"
		}
		if !attached && len(args) > 0 && wordlist.Among(name, valued) {
			value, args = args[0].Text, args[1:]
		}
		call.applyOption(name, value)
	}
	return args
}

func (call *ScriptCall) applyOption(name, value string) {
	switch name {
	case "-C", "--prefix", "--dir", "--cwd":
		call.Dir = value
	case "--workspace", "-F", "--filter", "--scope", "--include", "--from":
		call.Workspaces = append(slices.DeleteFunc(call.Workspaces, isEveryWorkspace), value)
	case "-ws", "--ws", "--workspaces", "--recursive", "-r":
		if value != "false" {
			call.inEveryWorkspace()
		}
	case "-w", "--workspace-root", "-T", "--top-level":
		call.AtRoot = true
	case "--ignore-scripts":
		call.Alone = value != "false"
	}
}

func isEveryWorkspace(selector string) bool { return selector == "*" }

// inEveryWorkspace chooses all workspaces, unless some are chosen already.
func (call *ScriptCall) inEveryWorkspace() {
	if len(call.Workspaces) == 0 {
		call.Workspaces = []string{"*"}
	}
}

// operandsAmong reads options wherever they stand before "--", and returns the other words before and after that.
func (call *ScriptCall) operandsAmong(args []effects.Word) (before, after []effects.Word) {
	for args = call.readOptions(args); len(args) > 0; args = call.readOptions(args[1:]) {
		if args[0].Text == "--" {
			return before, args[1:]
		}
		before = append(before, args[0])
	}
	return before, nil
}

func (call *ScriptCall) readNpm(args []effects.Word) {
	words := slices.Concat(call.operandsAmong(args))
	if len(words) == 0 {
		return
	}
	command, rest := words[0].Text, words[1:]
	if wordlist.HasPrefix(command, "run- runS") { // npm takes run-script cut short, and in camel case
		command = "run"
	}
	switch command {
	case "run", "rum", "urn":
		if len(rest) > 0 {
			call.add(rest[0].Text, rest[1:])
		}
	case "test", "t", "tst":
		call.add("test", rest)
	case "install-test", "it", "install-ci-test", "cit":
		call.add("test", nil)
	case "start", "stop":
		call.add(command, rest)
	case "restart": // without a script of that name, it runs the other two
		call.add("restart", rest)
		call.add("stop", nil)
		call.add("start", nil)
	case "version":
		if len(rest) > 0 && !call.Alone {
			call.add("version", nil)
		}
	}
}

// readManager covers pnpm, yarn and bun. They take a script's name in place of a subcommand, and pass on all after it.
func (call *ScriptCall) readManager(args []effects.Word) {
	args = call.readOptions(args)
	for len(args) > 1 && wordlist.Among(args[0].Text, "workspace workspaces foreach recursive multi m") {
		call.Restated = true
		if args[0].Text == "workspace" {
			call.Workspaces, args = []string{args[1].Text}, args[1:]
		}
		call.inEveryWorkspace()
		args = call.readOptions(args[1:])
	}
	switch {
	case len(args) == 0, call.isOwnCommand(args[0].Text):
	case wordlist.Among(args[0].Text, "run run-script"):
		call.readScript(args[1:])
	case call.Manager == "pnpm" && wordlist.Among(args[0].Text, "test t tst"):
		call.readNpm(args)
	default:
		call.readScript(args)
	}
}

// readScript reads options, a script's name, and then that script's arguments.
func (call *ScriptCall) readScript(args []effects.Word) {
	if args = call.readOptions(args); len(args) > 0 {
		call.add(args[0].Text, programs.WithoutDashes(args[1:]))
	}
}

// readDeno covers deno task, which also runs the scripts of a package.json.
func (call *ScriptCall) readDeno(args []effects.Word) {
	if len(args) > 0 && args[0].Text == "task" {
		call.readScript(args[1:])
	}
}

// isOwnCommand reports whether the package manager has a subcommand, which then goes before a script of that name.
func (call *ScriptCall) isOwnCommand(name string) bool {
	const ofAll = "add audit create exec info init install link outdated pack patch publish remove unlink why"
	switch call.Manager {
	case "bun":
		return wordlist.Among(name, ofAll+" build test x pm update upgrade")
	case "pnpm":
		return wordlist.Among(name, ofAll+" bin config deploy dlx env fetch import list ls prune rebuild root setup store update")
	}
	return wordlist.Among(name, ofAll+" bin cache config dlx global import list node set up upgrade version")
}

func (call *ScriptCall) readNode(args []effects.Word) {
	if len(args) == 0 || !programs.IsOption(args[0]) {
		return
	}
	call.Alone, call.Restated = true, true
	for i, word := range args {
		if name, attached := strings.CutPrefix(word.Text, "--run="); attached {
			call.add(name, programs.WithoutDashes(args[i+1:]))
		} else if word.Text == "--run" && i+1 < len(args) {
			call.add(args[i+1].Text, programs.WithoutDashes(args[i+2:]))
		}
	}
}

// readRunAll covers npm-run-all, each of whose operands is a pattern and its arguments.
func (call *ScriptCall) readRunAll(args []effects.Word) {
	tasks, _ := new(ScriptCall).operandsAmong(args) // its options mean other things
	for _, task := range tasks {
		call.addTask(task.Text, globName)
	}
}

// readConcurrently covers the short form npm:NAME. Its other operands are shell text, which is in Use.Runs.
func (call *ScriptCall) readConcurrently(args []effects.Word) {
	for _, word := range args {
		if manager, task, _ := strings.Cut(word.Text, ":"); wordlist.Among(manager, "npm pnpm yarn bun node") {
			call.addTask(task, wildcardName)
		}
	}
}

// addTask adds a script that is given in one word with its arguments.
func (call *ScriptCall) addTask(task string, style nameStyle) {
	var words []effects.Word
	for field := range strings.FieldsSeq(task) {
		words = append(words, effects.Word{Text: field})
	}
	if len(words) > 0 {
		call.Scripts = append(call.Scripts, ScriptName{words[0].Text, programs.WithoutDashes(words[1:]), style})
	}
}

// Variables returns the NAME=VALUE that the package manager gives a script, if it was called in dir.
func (call *ScriptCall) Variables(dir string) []string {
	return []string{"npm_execpath=" + call.Manager, "npm_node_execpath=node", "INIT_CWD=" + dir}
}
