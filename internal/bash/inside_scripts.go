package bash

import (
	"cmp"
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// A scriptText is what may be in a file when it is run.
type scriptText struct {
	// path is the file's real path, and is empty for text on standard input.
	path, text string
	// reach is Inside for what the line writes, and InScript for what is on the disk.
	reach effects.Reach
}

// scriptTexts returns what the line writes to a file, and what the file holds now if that may stay and matter.
func (w *walker) scriptTexts(dir, file string) []scriptText {
	written := w.writtenTo(dir, file)
	opens := !written.replaced && w.OpensScripts != nil && w.OpensScripts()
	if len(written.texts) == 0 && !opens {
		return nil
	}
	name, ok := w.resolve(dir, file)
	if !ok {
		name = savedKey(dir, file) // such as a name that mktemp made
	}
	var list []scriptText
	for _, text := range written.texts {
		list = append(list, scriptText{name, text, effects.Inside})
	}
	if !ok || !opens {
		return list
	}
	if text := w.readScriptFile(name); text != "" {
		list = append(list, scriptText{name, text, effects.InScript})
	}
	return list
}

// readScriptFile returns the text of a file. It is empty for a compiled program, and for what cannot be read.
func (w *walker) readScriptFile(name string) string {
	const maxOpened = 64
	text, tried := w.insides.scripts[name]
	if tried || len(w.insides.scripts) == maxOpened {
		return text
	}
	text, err := w.Disk.ReadFile(name)
	if err != nil || !known(text) {
		text = ""
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	if w.insides.scripts == nil {
		w.insides.scripts = map[string]string{}
	}
	w.insides.scripts[name] = text
	return text
}

// lookInShellFile follows a file that a shell runs or sources.
func (w *walker) lookInShellFile(c *command, file string, follow func(text string) outcome) {
	for _, script := range w.scriptTexts(c.Dir, file) {
		w.followShellScript(c, script, func() { follow(script.text) })
	}
}

func (w *walker) followShellScript(c *command, script scriptText, follow func()) {
	if script.reach == effects.InScript {
		w.noteOpened(c, script.path, script.text)
	}
	w.followLater(c, script.reach, cmp.Or(script.path, script.text), func() {
		if w.reach == effects.InScript { // what it prints gives the line's commands no risk
			w.stdout, w.stderr = new(stream), new(stream)
		}
		follow()
	})
}

// runAsShell follows a script in a new shell, which is started as run says.
func (w *walker) runAsShell(c *command, script scriptText, run effects.Run, s state) {
	run.Script, run.Stdin = &Word{Text: script.text}, false
	w.followShellScript(c, script, func() {
		w.within(reachOf(run.Scope), func() { w.run(c, &run, s) })
	})
}

// lookInShellInput follows a script that a shell gets from a file, from printf or from the command around it, as in
// sh <FILE and ssh HOST sh <<E.
func (w *walker) lookInShellInput(c *command, run *effects.Run, s state) {
	for _, script := range w.scriptsGivenTo(w.firstReader(c)) {
		w.runAsShell(c, script, *run, s)
	}
}

// scriptsGivenTo returns what may be on a command's standard input.
func (w *walker) scriptsGivenTo(reader *command) []scriptText {
	if reader.stdin.known {
		return []scriptText{{text: reader.stdin.text, reach: effects.Inside}}
	}
	if text, ok := w.pipedText(reader); ok {
		return []scriptText{{text: text, reach: effects.Inside}}
	}
	from, ok := reader.inputFile()
	if !ok {
		return nil
	}
	defer w.restore(w.enter())
	w.remote = false // the file of ssh HOST sh <FILE is on this machine
	return w.scriptTexts(from.Dir, from.Path)
}

// lookInProgramFile follows a script that is run by its path, in the language that its first line names.
func (w *walker) lookInProgramFile(c *command, s state) {
	for _, script := range w.scriptTexts(c.Dir, c.Words[0].Text) {
		switch use := catalog.Describe(interpreterOf(script.text), nil); {
		case len(use.Runs) == 1 && use.Runs[0].Stdin:
			w.runAsShell(c, script, effects.Run{Params: c.Words, POSIX: use.Runs[0].POSIX}, s)
		case len(use.Code) == 1 && script.reach == effects.Inside:
			w.followCode(c, use.Code[0].Language, script.text, s)
		}
	}
}

// interpreterOf returns the program that a script's first line names. A script that names none is run by the shell.
func interpreterOf(script string) string {
	line, _, _ := strings.Cut(script, "\n")
	line, named := strings.CutPrefix(line, "#!")
	if !named {
		return "bash"
	}
	for word := range strings.FieldsSeq(line) {
		belongsToEnv := path.Base(word) == "env" || word[0] == '-' || strings.Contains(word, "=")
		if !belongsToEnv {
			return path.Base(word)
		}
	}
	return "bash"
}
