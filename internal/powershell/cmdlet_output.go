package powershell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/winpath"
	"permhook/internal/wordlist"
)

// cmdletOutput follows what a listed cmdlet does within the shell, and returns what it writes.
func (w *walker) cmdletOutput(k *cmdletCall) value {
	if len(k.items()) > 0 && k.entry.Preset == effects.ReadOnly && !strings.HasSuffix(k.name, "-Location") {
		return w.itemsOutput(k)
	}
	for _, follow := range [...]func(*cmdletCall) (value, bool){w.runCode, w.changeShell, w.pathOutput} {
		if out, done := follow(k); done {
			return out
		}
	}
	w.runCalculations(k)
	out := w.objectOutput(k)
	if k.command.Use.Prints == effects.Relayed && len(k.command.Use.Selects) > 0 {
		return withoutOrigins(out) // its stream says if the selection may hold a secret
	}
	return out
}

// withoutOrigins returns a value that is no longer known to hold a secret or a download.
func withoutOrigins(v value) value {
	if v.kind == kindTable { // the line has made it, and any entry may hold anything
		return v
	}
	v.from, v.items = 0, slices.Clone(v.items)
	for i, item := range v.items {
		v.items[i] = withoutOrigins(item)
	}
	return v
}

// runCalculations follows the blocks of a cmdlet such as Sort-Object, which may stand in tables.
func (w *walker) runCalculations(k *cmdletCall) {
	for i, p := range k.parameters {
		if !p.Tags.Has(tag.Block) {
			continue
		}
		if slices.ContainsFunc(p.value.flattened(), func(v value) bool { return v.kind == kindAny }) {
			w.Unknown(k.name + " may be given a script block that is not known")
		}
		var results []value
		for _, block := range blocksIn(p.value) {
			w.perhaps(func() { results = append(results, w.capture(func() { w.write(w.each(k.objects(), block)) })) })
		}
		if results != nil { // what they give takes their place
			k.parameters[i].value = listValue(results...).forgotten(value{})
		}
	}
}

func blocksIn(v value) (blocks []value) {
	if v.kind == kindBlock {
		return []value{v}
	}
	for _, item := range v.items {
		blocks = append(blocks, blocksIn(item)...)
	}
	return blocks
}

// objectOutput returns what a cmdlet writes that neither runs code nor works on paths.
func (w *walker) objectOutput(k *cmdletCall) value {
	const (
		giveText = `Get-Content Out-String Join-String ConvertTo-Json ConvertTo-Csv Format-Table Format-List Format-Wide
			Format-Custom Format-Hex`
		giveData = `Select-String ConvertFrom-Json ConvertFrom-Csv ConvertFrom-StringData Import-Csv Get-FileHash Get-Date
			New-TimeSpan New-Guid Get-Member Invoke-RestMethod Invoke-WebRequest Get-ExecutionPolicy Get-NetTCPConnection`
		giveNothing = `Out-Null Start-Sleep Set-StrictMode Clear-Host Remove-Item Copy-Item Move-Item Rename-Item Set-Content
			Add-Content Clear-Content Out-File Export-Csv Export-Clixml Expand-Archive Compress-Archive Stop-Process
			Write-Progress`
	)
	objects := k.objects()
	var sources []value
	if k.command.Use.Prints == effects.Relayed {
		sources = []value{objects, k.arguments()}
	}
	switch name := k.name; {
	case writesToHost(name):
		w.show(k.arguments())
		return value{}
	case wordlist.Among(name, giveNothing) && !k.has("-PassThru"):
		return value{}
	case name == "Write-Output" && k.hasOnly("-InputObject -OutVariable"), name == "Tee-Object":
		return objects
	case name == "Where-Object":
		return w.kept(k)
	case wordlist.Among(name, "Write-Output Sort-Object Get-Unique"):
		return objects.subset()
	case name == "Select-Object":
		return w.selection(k)
	case name == "Test-Path":
		return some(kindBool)
	case name == "Get-Content" && k.hasSurely("-Raw") && !k.has("-AsByteStream") && k.readsOneFile():
		return one(kindText)
	case wordlist.Among(name, giveText):
		return some(kindText).madeFrom(sources...)
	case wordlist.Among(name, giveData), name == "Measure-Object" && !k.has("-Maximum -Minimum -AllStats"):
		return some(kindData).madeFrom(sources...)
	case wordlist.Among(name, "Group-Object Compare-Object Measure-Object Get-Random"):
		return objects.forgotten(k.arguments())
	}
	return anything().madeFrom(sources...)
}

func (k *cmdletCall) readsOneFile() bool {
	paths := k.paths("-Path -LiteralPath")
	return len(paths) == 1 && paths[0].Known()
}

// selection returns what Select-Object writes.
func (w *walker) selection(k *cmdletCall) value {
	objects := k.objects()
	if k.command.Use.Prints != effects.Relayed {
		objects = withoutOrigins(objects)
	}
	properties, picks := k.get("-Property")
	expanded, expands := k.get("-ExpandProperty")
	var out value
	switch {
	case expands && !picks && withoutWildcards(expanded.str()) == expanded.str():
		out = w.property(objects, expanded).subset()
	case !picks && !expands && !k.has("-ExcludeProperty"):
		out = objects.subset()
	case picks && !expands && areFewNames(properties):
		out = value{kind: kindTable, text: hole, many: true}
		for _, name := range properties.flattened() {
			out = out.withEntry(name.str(), w.property(objects, name).collapsed())
		}
	default:
		out = objects.forgotten(properties)
	}
	return out
}

// mostParts is how many properties, or parts of a path, are followed one by one.
const mostParts = 16

func areFewNames(properties value) bool {
	return properties.isKnown() && len(properties.flattened()) <= mostParts &&
		!strings.ContainsAny(properties.str(), wildcardCharacters)
}

// pathOutput returns what a cmdlet writes that gives paths, and reports whether it is one.
func (w *walker) pathOutput(k *cmdletCall) (value, bool) {
	switch k.name {
	case "Get-ChildItem":
		return w.children(k), true
	case "Get-Item":
		return w.itemsAt(k.paths("-Path -LiteralPath"), kindItem).subset(), true
	case "Resolve-Path", "Convert-Path":
		return w.resolvedPaths(k), true
	case "New-Item":
		var made []effects.Word
		for _, f := range k.command.Use.Files {
			made = append(made, f.Path)
		}
		return w.itemsAt(made, kindItem).subset(), true
	case "Get-Command":
		return commandInfo(k), true
	case "New-TemporaryFile":
		return one(kindItem), true
	case "Get-Location":
		return locationValue(w.NativePath(w.state.dir())), k.hasOnly("")
	case "Join-Path":
		return w.withOwnSeparators(joinedPaths(k)), true
	case "Split-Path":
		return w.withOwnSeparators(splitPaths(k)), true
	}
	return value{}, false
}

// commandInfo returns what Get-Command writes. A program's path is its name in a directory that is not known.
func commandInfo(k *cmdletCall) value {
	name := k.value("-Name")
	isPlain := name.isKnownText() && name.text != "" && !strings.ContainsAny(name.text, wildcardCharacters+`/\:`)
	if !isPlain || !k.hasOnly("-Name -CommandType -ErrorAction") {
		return anything()
	}
	file := textValue(hole + "/" + name.text)
	return value{kind: kindTable, text: hole, class: "commandinfo"}.withEntry("Source", file).withEntry("Path", file)
}

// itemsAt returns an object of some kind for each path. Its text is absolute.
func (w *walker) itemsAt(paths []effects.Word, of kind) value {
	items := make([]value, len(paths))
	for i, word := range paths {
		word = word.Within(w.state.dir())
		if word.Known() {
			word.Text = path.Clean(word.Text)
		}
		word.Text = w.NativePath(word.Text)
		items[i] = value{kind: of, text: word.Text, found: word.Found, many: word.Split || word.Found != nil}
	}
	return listValue(items...).withOrigins(w.Holes)
}

// resolvedPaths returns what Resolve-Path and Convert-Path write, which is nothing for a path that is not there.
func (w *walker) resolvedPaths(k *cmdletCall) value {
	paths, of := k.paths("-Path -LiteralPath"), kindLocation
	if k.name == "Convert-Path" {
		of = kindText
	}
	mayLack := func(word effects.Word) bool { return !word.Known() || !w.Stays(w.state.dir(), word.Text) }
	switch {
	case !k.hasOnly("-Path -LiteralPath"):
		return some(kindText).madeFrom(k.arguments())
	case slices.ContainsFunc(paths, mayLack):
		return w.itemsAt(paths, of).subset()
	}
	return w.itemsAt(paths, of)
}

// joinedPaths returns what Join-Path writes: the children after each parent.
func joinedPaths(k *cmdletCall) value {
	parents, children := k.valueOrInput("-Path"), k.value("-ChildPath -AdditionalChildPath")
	if !k.hasOnly("-Path -ChildPath -AdditionalChildPath") || children.kind == kindNull ||
		len(children.flattened()) > mostParts {
		return some(kindText).madeFrom(parents, children)
	}
	var all []value
	for _, parent := range parents.flattened() {
		joined := asSlashText(parent)
		for _, child := range children.flattened() {
			joined.text = strings.TrimSuffix(joined.text, "/")
			part := asSlashText(child)
			part.text = strings.TrimPrefix(part.text, "/")
			joined = concatenated(joined, textValue("/"), part)
			joined.many = parent.many
		}
		all = append(all, joined)
	}
	return listValue(all...)
}

// asSlashText returns one of the strings that a value stands for, with slashes for backslashes.
func asSlashText(v value) value {
	if v.many && v.kind <= kindItem {
		v.many = false
	}
	v = v.asText()
	v.text, v.found = strings.ReplaceAll(v.text, `\`, "/"), nil
	return v
}

// splitPaths returns what Split-Path writes.
func splitPaths(k *cmdletCall) value {
	paths := k.valueOrInput("-Path -LiteralPath")
	text := strings.TrimSuffix(asSlashText(paths).text, "/")
	rest := text
	if winpath.HasDrive(text) && strings.HasPrefix(text[len("C:"):], "/") {
		rest = text[len("C:"):]
	}
	isPlain := unwrapped(paths).isScalar() && effects.Known(rest) && path.Clean(rest) == rest &&
		!strings.ContainsAny(rest, ":~") && !strings.Contains(rest, "..") && path.Dir(rest) != "/" && rest != "."
	switch {
	case isPlain && k.hasOnly("-Path -LiteralPath -Parent"):
		return textValue(text[:max(0, strings.LastIndexByte(text, '/'))])
	case isPlain && k.hasOnly("-Path -Leaf") && k.hasSurely("-Leaf"):
		return textValue(path.Base(text))
	}
	return value{kind: kindText, text: hole, many: !unwrapped(paths).isScalar()}.madeFrom(paths)
}
