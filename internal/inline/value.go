package inline

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/system"
	"permhook/internal/wordlist"
)

// A value is what is known of an expression. The zero value is unknown.
type value struct {
	kind valueKind
	// text is a string's or a path's value, or the full name of a module or a function.
	text string
	// items holds what is in a list or an object, or what a method is called on.
	items []item
}

type valueKind uint8

const (
	unknownValue valueKind = iota
	stringValue
	partialValue // a string with holes
	pathValue    // one of Python's pathlib
	listValue    // or an object
	namedValue
	globValue        // the paths that the pattern in text matches
	matchValue       // each of those in turn
	secretValue      // text that holds a secret variable
	environmentValue // all variables
	inputValue       // standard input, or a part of its text
	temporaryValue   // a path in a temporary directory that the code has made
)

// An item is an argument, or a member of a list or an object.
type item struct {
	value
	// key is the name in front of it, if it has one.
	key string
	// variable is the last name in it. Where a list is assigned to, that is what gets a value.
	variable string
}

// stringOf returns the value of some text, which is unknown if the text has a hole.
func stringOf(text string) value {
	if !effects.Known(text) {
		return value{}
	}
	return value{kind: stringValue, text: text}
}

func (v value) isText() bool { return v.kind == stringValue || v.kind == pathValue }

func (v value) holdsSecret() bool { return v.kind == secretValue || v.kind == environmentValue }

func (v value) isTrue() bool { return v.kind == namedValue && wordlist.Among(v.text, "true True") }

// plus returns the sum of two values.
func (v value) plus(other value) value {
	switch {
	case v.holdsSecret():
		return v
	case other.holdsSecret():
		return other
	case v.kind == inputValue, other.kind == inputValue:
		return value{kind: inputValue}
	case v.isText() && other.isText() && len(v.text)+len(other.text) <= maxText:
		return stringOf(v.text + other.text)
	case len(v.text)+len(other.text) <= maxText:
		return value{kind: partialValue, text: v.partialText() + other.partialText()}
	}
	return value{}
}

// partialText returns a value as text, with a hole for each part that is not known.
func (v value) partialText() string {
	if v.isText() || v.kind == partialValue {
		return v.text
	}
	return effects.Hole
}

// joinPaths returns the path that some parts make. With restarts, an absolute part drops those before it.
func joinPaths(parts []value, restarts bool) value {
	if len(parts) > 0 && parts[0].kind == temporaryValue && !slices.ContainsFunc(parts[1:], mayLeaveDir) {
		return parts[0]
	}
	joined := ""
	for _, part := range parts {
		switch {
		case !part.isText(), len(joined)+len(part.text) > maxText:
			return value{}
		case joined == "", restarts && system.IsAbs(part.text):
			joined = part.text
		default:
			joined = strings.TrimSuffix(joined, "/") + "/" + part.text
		}
	}
	return stringOf(joined)
}

// mayLeaveDir reports whether a part of a path may lead out of the directory that it is joined to.
func mayLeaveDir(part value) bool {
	return !part.isText() || system.IsAbs(part.text) || strings.Contains(part.text, "..")
}

// asPath returns a string as one of pathlib's paths.
func (v value) asPath() value {
	if v.isText() {
		v.kind = pathValue
	}
	return v
}

// texts returns the strings that some values are or list, if all are known.
func texts(values []value) (list []string, ok bool) {
	for _, v := range values {
		members := []item{{value: v}}
		if v.kind == listValue {
			members = v.items
		}
		for _, member := range members {
			if !member.isText() || member.key != "" || len(list) == maxEffects {
				return nil, false
			}
			list = append(list, member.text)
		}
	}
	return list, len(list) > 0
}

// named returns the value of a module, or of a name that the code has not assigned.
func (r *reader) named(name string) value {
	switch name {
	case "os.environ", "process.env", "Bun.env", "Deno.env", "ENV", "$ENV", "%ENV":
		return value{kind: environmentValue}
	case "sys.stdin", "STDIN", "$stdin", "ARGF":
		return value{kind: inputValue}
	case "sys.executable":
		return stringOf("python")
	case "__dirname":
		return stringOf(".")
	case "node:fs", "fs/promises", "node:fs/promises", "fs-extra", "fs.promises", "fs.default":
		name = "fs"
	}
	if len(name) > maxText {
		return value{}
	}
	return value{kind: namedValue, text: strings.TrimPrefix(name, "node:")}
}

// member returns the value of v.name.
func (r *reader) member(v value, name string) value {
	const viewsOfAll = "items values copy toObject to_h to_hash to_a inspect"
	const summaries = "keys length size count startswith startsWith endswith endsWith includes isatty"
	method := value{kind: namedValue, items: []item{{value: v}}}
	// In Python, only a path has these methods, so the value need not be known to be one.
	isOfPath := r.Language == effects.Python && wordlist.Among(name, "unlink write_text write_bytes")
	switch {
	case v.kind == namedValue && (!isOfPath || r.actionOf(v.text+"."+name) != noAction):
		return r.named(v.text + "." + name)
	case v.kind == pathValue, v.kind == matchValue, isOfPath:
		method.text = "Path." + name
	case name == "encode" && (v.kind == stringValue || v.kind == listValue):
		method.text = "str"
	case v.kind == stringValue && name == "split":
		method.text = "str.split"
	case v.kind == inputValue && !wordlist.Among(name, summaries):
		return v
	case v.kind != environmentValue:
		return value{}
	case wordlist.Among(name, viewsOfAll):
		return v
	case wordlist.Among(name, "get fetch"):
		return value{kind: namedValue, text: "getenv"}
	default:
		return r.environmentVariable(stringOf(name))
	}
	return method
}

// environmentVariable returns what is known of the variable that a value names.
func (r *reader) environmentVariable(name value) value {
	switch {
	case name.kind != stringValue:
	case name.text == "HOME":
		return stringOf(r.Home)
	case names.IsSecretName(name.text), r.IsLoaded != nil && r.IsLoaded(name.text):
		return value{kind: secretValue}
	}
	return value{}
}
