package powershell

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/wordlist"
)

// runCode follows a cmdlet that runs code, and reports whether it is one.
func (w *walker) runCode(k *cmdletCall) (value, bool) {
	switch k.name {
	case "ForEach-Object":
		return w.forEachObject(k), true
	case "Invoke-Expression":
		return w.invokeExpression(k), true
	case "Invoke-Command":
		return w.invokeCommand(k), true
	case "Start-Job", "Start-ThreadJob":
		w.startJob(k)
		return one(kindAny), true
	case "Measure-Command":
		w.test(k.objects(), k.value("-Expression"))
		return one(kindData), true
	case "Import-Module":
		w.importModule(k)
		return anything(), true
	case "New-Object":
		return w.construct(k.call, k.value("-TypeName"), elementsOf(k, "-ArgumentList")), true
	case "Add-Type":
		w.addType(k)
		return anything(), true
	}
	return value{}, false
}

// elementsOf returns the objects that a parameter is given, or nil.
func elementsOf(k *cmdletCall, names string) []value {
	if v, ok := k.get(names); ok {
		return v.elements()
	}
	return nil
}

func (w *walker) forEachObject(k *cmdletCall) value {
	objects, process := k.objects(), k.value("-Process -RemainingScripts").flattened()
	if block, ok := k.get("-Parallel"); ok {
		return w.inParallel(objects, block)
	}
	if name, ok := k.get("-MemberName"); ok {
		return w.member(k, name, elementsOf(k, "-Process -ArgumentList"))
	}
	if len(process) > 0 && process[0].kind == kindText {
		return w.member(k, process[0], slices.Concat(process[1:], elementsOf(k, "-ArgumentList")))
	}
	// Of several blocks without a name, the first runs before the objects and the last after them.
	begin, end := k.value("-Begin"), k.value("-End")
	if len(process) > 1 && !k.has("-Begin") {
		begin, process = process[0], process[1:]
	}
	if last := len(process) - 1; last > 0 && !k.has("-End") {
		end, process = process[last], process[:last]
	}
	once := func(block value) {
		if block.kind != kindNull {
			w.write(w.invoke(block, &call{dotted: true}))
		}
	}
	return w.collect(func() {
		once(begin)
		w.write(w.each(objects, slices.DeleteFunc(process, func(v value) bool { return v.kind == kindNull })...))
		once(end)
	})
}

// member follows ForEach-Object NAME.
func (w *walker) member(k *cmdletCall, name value, args []value) value {
	objects := k.objects()
	if catalog.IsNameOrSize(effects.Word{Text: name.str()}) {
		objects = withoutOrigins(objects)
	}
	return w.memberOrMethod(k.call, objects, name, args).subset()
}

// inParallel follows a block that runs for each object, with variables of its own.
func (w *walker) inParallel(objects, block value) value {
	out := anything().madeFrom(objects)
	w.inJob(func() { out = out.madeFrom(w.each(objects, block)) })
	return out
}

// invokeExpression runs each string that it is given.
func (w *walker) invokeExpression(k *cmdletCall) value {
	defer w.restore(w.enter())
	w.Parent = k.command
	if code, ok := k.get("-Command"); ok || k.input == nil {
		return w.evaluate(asCode(code))
	}
	return w.collect(func() {
		for _, code := range k.input.flattened() {
			if code.many {
				code.many = false
				w.perhaps(func() { w.write(w.evaluate(asCode(code))) })
			} else {
				w.write(w.evaluate(asCode(code)))
			}
		}
	})
}

// asCode returns a value as the text that is run.
func asCode(v value) value {
	if v.kind == kindBlock && len(v.blocks) == 1 {
		return textValue(v.blocks[0].text())
	}
	return v
}

// invokeCommand follows a block or a file. One that runs on another machine is judged as if it ran here.
func (w *walker) invokeCommand(k *cmdletCall) value {
	if k.hasOnly("-ScriptBlock -ArgumentList -InputObject -NoNewScope") && k.value("-ScriptBlock").kind != kindList {
		c := &call{args: splatted(k.value("-ArgumentList")), input: k.input, dotted: k.has("-NoNewScope")}
		return w.invoke(k.value("-ScriptBlock"), c)
	}
	out := anything()
	w.inJob(func() {
		w.edit().dirs = []string{hole}
		out = out.madeFrom(w.runJob(k))
	})
	return out
}

// startJob follows a block or a file in another process. What that prints is shown when the job is received.
func (w *walker) startJob(k *cmdletCall) {
	defer w.restore(w.enter())
	w.Stdout = nil
	w.inJob(func() {
		for _, dir := range k.paths("-WorkingDirectory") {
			w.changeDir(k.command, dir.Text)
		}
		if start, ok := k.get("-InitializationScript"); ok {
			w.invoke(start, &call{dotted: true})
		}
		w.runJob(k)
	})
}

// runJob follows the script that a job or another machine is given.
func (w *walker) runJob(k *cmdletCall) value {
	c := &call{args: splatted(k.value("-ArgumentList")), input: k.input, node: k.node}
	for _, file := range k.paths("-FilePath -LiteralPath") {
		return w.runScriptFile(c, file)
	}
	given := k.value("-ScriptBlock").flattened()
	if len(given) == 0 || given[len(given)-1].kind == kindNull {
		return w.notUnderstood("a job that is defined elsewhere is started")
	}
	return w.invoke(given[len(given)-1], c) // a machine's name may come first
}

func (w *walker) runScriptFile(c *call, file effects.Word) value {
	defer w.restore(w.enter())
	if !strings.Contains(file.Text, "/") {
		file.Text = "./" + file.Text
	}
	return w.command(c.renamed(file.Text))
}

// importModule follows a module that is a script, and adds the file of any other that is named by its path.
func (w *walker) importModule(k *cmdletCall) {
	for _, module := range k.valueOrInput("-Name -FullyQualifiedName").flattened() {
		if !strings.ContainsAny(module.text, `/\`) && !wordlist.Matches(strings.ToLower(module.text), "*.ps*1 *.dll") {
			continue
		}
		for _, file := range w.filePaths(module) {
			w.Touch(&effects.File{
				Dir: k.command.Dir, Path: file.Text, Access: effects.Read, Purpose: effects.Load, By: &k.command.Command,
			})
			if catalog.IsPowerShellScript(file.Text) {
				w.runScriptFile(&call{node: k.node, dotted: true}, file)
			}
		}
	}
	w.afterUnseenCode()
}

// addType notes code that is compiled. Loading one of the system's assemblies runs none.
func (w *walker) addType(k *cmdletCall) {
	const why = "Add-Type compiles code that permhook does not read"
	switch code := k.arguments(); {
	case code.isTraced():
		w.Hidden(code.origins(), why)
	case !k.hasOnly("-AssemblyName"):
		w.Unknown(why)
	}
}
