package programs

import (
	"slices"
	"strings"
)

// Every cmdlet takes the common parameters, and one that can rehearse takes two more.
const (
	commonParameters = `-Verbose,-vb -Debug,-db -ErrorAction,-ea= -WarningAction,-wa= -InformationAction,-infa=
		-ProgressAction,-proga= -ErrorVariable,-ev=:variable -WarningVariable,-wv=:variable
		-InformationVariable,-iv=:variable -OutVariable,-ov=:variable -OutBuffer,-ob= -PipelineVariable,-pv=:variable`
	rehearsalParameters = " -WhatIf,-wi:rehearses -Confirm,-cf"
)

// An Argument is one element of a cmdlet's call.
type Argument struct {
	// Name is a parameter as it is typed, with a plain dash and no colon. It is empty for a value.
	Name string
	// Attached is set if a value follows the name after a colon, as in -Recurse:$false.
	Attached bool
}

// A Binding ties a parameter to its value.
type Binding struct {
	// OptionSpec holds only the name as it is typed if the parameter is not Known, and nothing for a value that no
	// parameter takes.
	OptionSpec
	// At is the place of the argument that holds the value, or -1. If that argument is a name with no value
	// attached, its own text is the value, as in -Pattern -x.
	At int
	// Named is set if the parameter's name is written.
	Named bool
	// Known is false if PowerShell would refuse the call for this argument, or if the entry lacks the parameter.
	Known bool
}

// Name returns the main name of a parameter.
func (o *OptionSpec) Name() string {
	name, _, _ := strings.Cut(o.Names, ",")
	return name
}

// Bind matches a call's arguments with the cmdlet's parameters, as PowerShell does. The result is in the order written.
func (c *Cmdlet) Bind(args []Argument) []Binding {
	b := binder{Cmdlet: c, args: args}
	for at := 0; at < len(args); at++ {
		at = b.read(at)
	}
	b.bindByPosition()
	return b.bound
}

// A binder is the progress of [Cmdlet.Bind].
type binder struct {
	*Cmdlet
	args  []Argument
	bound []Binding
	// early and late hold the places in bound of the values without a name. PowerShell binds these before it knows the
	// dynamic parameters, and at first it skips a value that follows one. So Set-Content -NoNewline a b writes to b.
	early, late []int
	// skipsNext is set after such a parameter.
	skipsNext bool
}

// read binds the argument at a place, and returns the place of the last argument that this takes.
func (b *binder) read(at int) int {
	arg, skipped := b.args[at], b.skipsNext
	b.skipsNext = false
	spec, fit := b.find(arg.Name)
	if arg.Name == "" || fit == noFit && strings.HasSuffix(b.Positions, "...") {
		if skipped {
			b.late = append(b.late, len(b.bound))
		} else {
			b.early = append(b.early, len(b.bound))
		}
		b.bound = append(b.bound, Binding{At: at})
		return at
	}
	bound := Binding{OptionSpec: spec, At: -1, Named: true, Known: fit >= dynamicFit}
	switch {
	case arg.Attached:
		bound.At = at
	case spec.Takes == noValue:
		b.skipsNext = fit != staticFit
	case at+1 < len(b.args) && b.canBeValue(b.args[at+1]):
		at++
		bound.At = at
	default:
		bound.Known = false
	}
	b.bound = append(b.bound, bound)
	return at
}

// canBeValue reports whether an argument is a value, or a name that fits no parameter and so is text.
func (b *binder) canBeValue(arg Argument) bool {
	_, fit := b.find(arg.Name)
	return arg.Name == "" || !arg.Attached && (fit == noFit || fit == dynamicFit)
}

// bindByPosition gives the values without a name to the parameters that are not named.
func (b *binder) bindByPosition() {
	values := slices.Concat(b.early, b.late)
	for position := range strings.FieldsSeq(b.Positions) {
		name, takesRest := strings.CutSuffix(position, "...")
		if len(values) == 0 || b.isNamed(name) {
			continue
		}
		count := 1
		if takesRest {
			count = len(values)
		}
		spec, _ := b.find(name)
		for _, i := range values[:count] {
			b.bound[i].OptionSpec, b.bound[i].Known = spec, true
		}
		values = values[count:]
	}
}

func (b *binder) isNamed(name string) bool {
	return slices.ContainsFunc(b.bound, func(other Binding) bool { return other.Named && fills(other.Name(), name) })
}

// fills reports whether a parameter is the one of some position, or stands in for it.
func fills(parameter, position string) bool {
	return parameter == position || parameter == "-LiteralPath" && (position == "-Path" || position == "-FilePath")
}

// A fit says which kind of parameter a typed name stands for.
type fit uint8

const (
	noFit fit = iota
	severalFit
	dynamicFit
	staticFit
)

// find returns the parameter that a name spells or abbreviates, in any case. Where several fit, the cmdlet's own come
// before the common ones.
func (c *Cmdlet) find(name string) (OptionSpec, fit) {
	if len(name) < 2 {
		return OptionSpec{Names: name}, noFit
	}
	found := matchParameters(c.Parameters, name)
	if common := matchParameters(c.common(), name); !found.whole && (common.whole || found.count == 0) {
		found = common
	}
	kind := staticFit
	if found.count == 0 {
		found, kind = matchParameters(c.Dynamic, name), dynamicFit
	}
	switch found.count {
	case 0:
		return OptionSpec{Names: name}, noFit
	case 1:
		return parseOptionSpec(found.item), kind
	}
	return OptionSpec{Names: name}, severalFit
}

func (c *Cmdlet) common() string {
	if c.WhatIf {
		return commonParameters + rehearsalParameters
	}
	return commonParameters
}

// A parameterMatch says how many items of a list a name fits, and holds one. A whole spelling counts alone.
type parameterMatch struct {
	item  string
	count int
	whole bool
}

func matchParameters(list, name string) (found parameterMatch) {
	for item := range strings.FieldsSeq(list) {
		spellings, _, _ := strings.Cut(item, ":")
		fits := false
		for spelling := range strings.SplitSeq(strings.TrimSuffix(spellings, "="), ",") {
			if strings.EqualFold(spelling, name) {
				return parameterMatch{item, 1, true}
			}
			fits = fits || len(name) < len(spelling) && strings.EqualFold(spelling[:len(name)], name)
		}
		if fits {
			found.item, found.count = item, found.count+1
		}
	}
	return found
}

// PipedParameters returns the parameters that may get their values from the pipeline.
func (c *Cmdlet) PipedParameters() (piped []OptionSpec) {
	for item := range strings.FieldsSeq(c.Parameters) {
		if strings.Contains(item, ":piped") {
			piped = append(piped, parseOptionSpec(item))
		}
	}
	return piped
}

// TakesText reports whether a string in the pipeline is the cmdlet's content, and so is not taken for a path.
func (c *Cmdlet) TakesText() bool {
	return slices.ContainsFunc([]string{"-Value", "-InputObject", "-Content"}, func(name string) bool {
		return matchParameters(c.Parameters, name).whole
	})
}
