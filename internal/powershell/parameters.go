package powershell

import (
	"slices"
	"strings"

	"permhook/internal/powershell/syntax"
)

// A scriptBinding gives the arguments of a call to the parameters of a script block.
type scriptBinding struct {
	params []*syntax.Param
	// given holds the value of each parameter that has one.
	given map[*syntax.Param]value
	// rest holds the arguments that no name has taken.
	rest []value
}

// bindParameters sets the variables for a block's parameters, and $args.
func (w *walker) bindParameters(params []*syntax.Param, args []argument) {
	b := scriptBinding{params: params, given: map[*syntax.Param]value{}}
	w.Spend(len(params) * len(args))
	rest := anything().withOrigins((&call{args: args}).origins().Changed())
	if b.bindNames(args) {
		b.bindPositions()
		rest = listValue(b.rest...)
	} else {
		for _, param := range params {
			w.defaultOf(param)
			b.given[param] = rest
		}
	}
	w.noteSharing(b.rest...)
	w.store("args", w.level, rest)
	for _, param := range params {
		v, ok := b.given[param]
		if !ok {
			v = w.defaultOf(param)
		}
		w.noteSharing(v)
		v, declared := w.convertAll(param.Types, v)
		w.declare(param.Name, v, declared)
	}
}

func (w *walker) defaultOf(param *syntax.Param) value {
	if param.Default == nil {
		return value{}
	}
	return w.eval(param.Default)
}

// bindNames binds the named arguments, and reports whether it is clear how.
func (b *scriptBinding) bindNames(args []argument) bool {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		matches := b.matching(arg.parameter)
		switch {
		case arg.anyArguments, arg.parameter == "-", len(matches) > 1, len(matches) == 0 && arg.attached:
			return false
		case arg.parameter == "":
			b.rest = append(b.rest, arg.value)
		case len(matches) == 0:
			b.rest = append(b.rest, value{kind: kindText, text: arg.spelling(), isParameter: true})
		case arg.attached:
			b.given[matches[0]] = arg.value
		case isSwitchParam(matches[0]):
			b.given[matches[0]] = boolValue(true)
		case i+1 < len(args) && args[i+1].parameter == "" && !args[i+1].anyArguments:
			i++
			b.given[matches[0]] = args[i].value
		default:
			return false
		}
	}
	// An unknown name may take the value after it, which then has no position.
	return len(b.given) == len(b.params) || !slices.ContainsFunc(b.rest, func(v value) bool { return v.isParameter })
}

// matching returns the parameter that has a name, or else those whose names start with it.
func (b *scriptBinding) matching(name string) (matches []*syntax.Param) {
	for _, param := range b.params {
		switch full := param.Name.Name; {
		case strings.EqualFold(full, name):
			return []*syntax.Param{param}
		case name != "" && len(name) < len(full) && strings.EqualFold(full[:len(name)], name):
			matches = append(matches, param)
		}
	}
	return matches
}

func (b *scriptBinding) bindPositions() {
	for _, param := range b.params {
		if _, isGiven := b.given[param]; !isGiven && !isSwitchParam(param) && len(b.rest) > 0 {
			b.given[param], b.rest = b.rest[0], b.rest[1:]
		}
	}
}

func isSwitchParam(param *syntax.Param) bool {
	return slices.ContainsFunc(param.Types, func(t *syntax.Type) bool { return typeName(t.Name) == "switch" })
}
