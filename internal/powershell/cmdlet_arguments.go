package powershell

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// A cmdletCall is a call whose arguments are bound to a cmdlet's parameters.
type cmdletCall struct {
	*call
	entry      *programs.Cmdlet
	parameters []boundParameter
	// command is what it is listed as.
	command *follow.Command
}

// A boundParameter has its value both as words for the catalog and as objects.
type boundParameter struct {
	programs.Parameter
	value value
}

func (p *boundParameter) isPath() bool { return p.Tags.Has(tag.Wildcard | tag.Literal) }

// bindCmdlet works out what each parameter gets, from the arguments and from the pipeline.
func (w *walker) bindCmdlet(entry *programs.Cmdlet, c *call) *cmdletCall {
	if c.name == "Where-Object" {
		c = c.renamed(c.name)
		c.args = asComparison(c.args)
	}
	k := &cmdletCall{call: c, entry: entry}
	k.bind()
	for i := range k.parameters {
		if p := &k.parameters[i]; p.value.kind == kindBlock && !p.Tags.Has(tag.Block) && c.input != nil {
			block := p.value // its result for each object is the value
			w.perhaps(func() { p.value = w.capture(func() { w.write(w.each(*c.input, block)) }) })
			w.Holes |= p.value.origins()
		}
	}
	w.bindPipeline(k)
	w.bindDefaults(k)
	for i := range k.parameters {
		switch p := &k.parameters[i]; {
		case p.At < 0:
		case p.isPath():
			p.Values = w.pathsOf(k, p)
		default:
			p.Values = parameterValues(p)
		}
	}
	return k
}

func (k *cmdletCall) bind() {
	args := make([]programs.Argument, len(k.args))
	for i, arg := range k.args {
		if arg.parameter != "" {
			args[i] = programs.Argument{Name: "-" + arg.parameter, Attached: arg.attached}
		}
	}
	all := k.entry.Bind(args)
	for _, bound := range all {
		// A parameter that is written takes the place of a splatted one.
		if bound.Named && bound.Known && bound.At >= 0 && k.args[bound.At].node == nil && k.isWritten(all, &bound) {
			continue
		}
		k.parameters = append(k.parameters, boundParameter{programs.Parameter{Binding: bound}, k.valueAt(&bound)})
	}
}

// valueAt returns what a parameter is bound to. A name that fits no parameter may be text.
func (k *cmdletCall) valueAt(bound *programs.Binding) value {
	if bound.At < 0 {
		return value{}
	}
	arg := k.args[bound.At]
	switch {
	case arg.parameter != "" && !arg.attached:
		return textValue("-" + arg.parameter)
	case arg.parameter != "" && !bound.Named:
		return listValue(textValue("-"+arg.parameter+":"), arg.value)
	}
	return arg.value
}

// isWritten reports whether an argument that is not splatted names a parameter.
func (k *cmdletCall) isWritten(all []programs.Binding, parameter *programs.Binding) bool {
	return slices.ContainsFunc(all, func(other programs.Binding) bool {
		return other.Named && other.Names == parameter.Names && (other.At < 0 || k.args[other.At].node != nil)
	})
}

// add gives a value to a parameter that no argument names. Rules see it as if it were written.
func (k *cmdletCall) add(name string, v value) {
	bound := k.entry.Bind([]programs.Argument{{Name: name, Attached: true}})[0]
	bound.Named = name != "-Path"
	k.parameters = append(k.parameters, boundParameter{programs.Parameter{Binding: bound}, v})
}

// bindPipeline gives the input to the parameters that may take it.
func (w *walker) bindPipeline(k *cmdletCall) {
	input := k.input
	if given, ok := k.get("-InputObject"); ok && searchesObjects(k.name) {
		input = &given
	}
	if input == nil {
		return
	}
	for _, spec := range k.entry.PipedParameters() {
		isTaken := k.has(spec.Name()) || spec.Is("-Path") && k.has("-LiteralPath") ||
			spec.Is("-InputObject") && k.has("-Id -Name")
		if taken := takenFrom(*input, k, &spec); !isTaken && len(taken) > 0 {
			k.add(spec.Name(), listValue(taken...))
			w.Holes |= input.origins()
		}
	}
}

// searchesObjects reports whether a cmdlet reads the file of an item that it gets, and takes any other object as text.
func searchesObjects(name string) bool { return wordlist.Among(name, "Select-String Format-Hex") }

// takenFrom returns what a parameter takes of each input: the object, or a property that has the parameter's name.
func takenFrom(input value, k *cmdletCall, spec *programs.OptionSpec) (taken []value) {
	for _, object := range input.flattened() {
		isPlain := object.kind <= kindBool
		isPlace := object.kind == kindItem || object.kind == kindLocation
		switch {
		case object.kind == kindNull:
		case spec.Is("-Value -InputObject"):
			taken = append(taken, object)
		case !spec.Is("-Path"):
			if !isPlain && (!isPlace || spec.Is("-Name")) {
				taken = append(taken, one(kindText).madeFrom(object))
			}
		case searchesObjects(k.name) && object.kind != kindItem && object.kind != kindAny:
		case isPlace, isPlain && !k.entry.TakesText():
			taken = append(taken, object)
		case !isPlain:
			taken = append(taken, some(kindText).withOrigins(object.origins()))
		}
	}
	return taken
}

// bindDefaults adds the paths that a cmdlet works on if it is given none.
func (w *walker) bindDefaults(k *cmdletCall) {
	switch paths, given := k.get("-Path -LiteralPath"); {
	case k.name == "Get-ChildItem" && (!given || k.input == nil && mayBeEmpty(paths)):
		k.add("-Path", textValue("."))
	case k.name == "Expand-Archive" && !k.has("-DestinationPath"):
		k.add("-DestinationPath", textValue(".")) // in fact a directory in it that is named after the archive
	}
}

// mayBeEmpty reports whether a path is $null or "", which Get-ChildItem takes for the working directory.
func mayBeEmpty(v value) bool {
	return v.kind == kindList && len(v.items) == 0 ||
		slices.ContainsFunc(v.flattened(), func(element value) bool { return element.text == "" })
}

// parameterValues returns the words of a value that is no path.
func parameterValues(p *boundParameter) (words []effects.Word) {
	if p.Takes != programs.OneValue && p.Known {
		if on, known := p.value.truth(); known && p.value.kind != kindText {
			return boolValue(on).words()
		}
		return []effects.Word{effects.AnyWord}
	}
	for _, element := range p.value.flattened() {
		switch {
		case element.kind == kindBlock && len(element.blocks) == 1:
			words = append(words, effects.Word{Text: "{" + element.blocks[0].text() + "}"})
		case element.kind == kindTable:
			words = append(words, tableWords(element, p.Name())...)
		default:
			words = append(words, element.words()...)
		}
	}
	return words
}

// tableWords returns KEY: VALUE for each entry of a table. Those of a form are KEY=VALUE, or KEY=@FILE.
func tableWords(table value, parameter string) (words []effects.Word) {
	for i, key := range table.keys {
		separator, entry := ": ", table.items[i]
		if parameter == "-Form" && entry.isData() {
			separator = "="
		} else if parameter == "-Form" {
			separator = "=@"
		}
		words = append(words, effects.Word{Text: key + separator + entry.str()})
	}
	return words
}

// has reports whether one of some space-separated parameters is given, and is not surely off.
func (k *cmdletCall) has(names string) bool {
	return slices.ContainsFunc(k.parameters, func(p boundParameter) bool {
		isOn, known := p.value.truth()
		return p.Known && p.Is(names) && (p.Takes == programs.OneValue || p.At < 0 || isOn || !known)
	})
}

// hasSurely is [cmdletCall.has] for a switch that must be on.
func (k *cmdletCall) hasSurely(name string) bool {
	return slices.ContainsFunc(k.parameters, func(p boundParameter) bool {
		isOn, _ := p.value.truth()
		return p.Known && p.Is(name) && (p.At < 0 || isOn)
	})
}

// hasOnly reports whether the call has no parameters but some, and those that only say how errors are shown.
func (k *cmdletCall) hasOnly(names string) bool {
	return !slices.ContainsFunc(k.parameters, func(p boundParameter) bool { return !p.Is(names + " -ErrorAction") })
}

func (k *cmdletCall) hasAnyArguments() bool {
	return slices.ContainsFunc(k.args, func(arg argument) bool { return arg.anyArguments })
}

// get returns the value of one of some space-separated parameters, and whether there is one. Several make a list.
func (k *cmdletCall) get(names string) (value, bool) {
	var values []value
	for _, p := range k.parameters {
		if p.Known && p.At >= 0 && p.Is(names) {
			values = append(values, p.value)
		}
	}
	if len(values) == 0 {
		return value{}, false
	}
	return unwrapped(listValue(values...)), true
}

// value is [cmdletCall.get] where a missing parameter counts as $null.
func (k *cmdletCall) value(names string) value {
	v, _ := k.get(names)
	return v
}

// valueOrInput returns the value of a parameter that takes the pipeline's objects if it is not given.
func (k *cmdletCall) valueOrInput(names string) value {
	if v, ok := k.get(names); ok || k.input == nil {
		return v
	}
	return *k.input
}

// objects returns what a cmdlet such as Sort-Object works on.
func (k *cmdletCall) objects() value { return k.valueOrInput("-InputObject") }

// arguments returns the values of all parameters.
func (k *cmdletCall) arguments() value {
	values := make([]value, len(k.parameters))
	for i, p := range k.parameters {
		values[i] = p.value
	}
	return listValue(values...)
}

// paths returns the paths that some space-separated parameters have come to.
func (k *cmdletCall) paths(names string) (words []effects.Word) {
	for _, p := range k.parameters {
		if p.Known && p.Is(names) {
			words = append(words, p.Values...)
		}
	}
	return words
}

// items returns those of the call's paths that are on a drive such as Env:.
func (k *cmdletCall) items() []effects.Word {
	return slices.DeleteFunc(k.paths("-Path -LiteralPath"), func(word effects.Word) bool {
		return programs.DriveOf(word.Text) == ""
	})
}

// texts returns each string that a parameter is given.
func (k *cmdletCall) texts(name string) []string { return effects.Texts(k.value(name).words()) }

// withoutWildcards returns a name with a hole for all that follows its first wildcard.
func withoutWildcards(name string) string {
	if at := strings.IndexAny(name, wildcardCharacters); at >= 0 {
		return name[:at] + hole
	}
	return name
}
