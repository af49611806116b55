package document

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	space = " \t\r\n"
	// maxBrackets keeps the parser, which is recursive, within its stack.
	maxBrackets = 100_000
)

// A layout is how a JSON file is written, so that what is added looks like the rest.
type layout struct {
	bom, newline, indent string
}

// ParseJSON parses a JSON object, which may have comments, trailing commas and a BOM.
// A text with no value in it is an empty object.
func ParseJSON(text string) (Node, error) {
	if strings.Contains(text, "\x00") {
		return Node{}, errors.New("it is UTF-16, or is not text")
	}
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return Node{}, errors.New("it is past the limit of 100,000 lists and objects, nested or not")
	}
	body := strings.TrimPrefix(text, bom)
	style := &layout{bom: text[:len(text)-len(body)], newline: Newline(text)}
	root, err := hujson.Parse([]byte(body + "\n")) // the parser wants a last comment ended
	if err != nil {
		if body != "" && !strings.HasSuffix(body, "\n") {
			body += style.newline
		}
		filled, again := hujson.Parse([]byte(body + "{}" + style.newline + "\n"))
		if again != nil || filled.StartOffset != len(body) {
			return Node{}, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
		}
		root = filled
	}
	root.AfterExtra = root.AfterExtra[:len(root.AfterExtra)-1]
	n := Node{value: &root, layout: style}
	if root.Value.Kind() != '{' {
		return Node{}, syntaxError(body, root.StartOffset, "the top level is not an object")
	}
	if items, _ := n.items(); len(items) > 0 {
		style.indent, _ = indentOf(*items[0].before)
	}
	style.indent = cmp.Or(style.indent, "  ")
	return n, nil
}

// Newline returns the line end that text uses.
func Newline(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// String returns the text of the JSON document whose top level is n.
func (n Node) String() string { return n.layout.bom + n.value.String() }

// Standard reports whether the JSON document whose top level is n has no comment and no trailing comma.
func (n Node) Standard() bool { return n.value.IsStandard() }

// Object returns the object under a key of the object n, and adds an empty one if the key is missing.
func (n Node) Object(key string) (Node, error) { return n.ensure(key, "{}", "an object") }

// List returns the list under a key of the object n, and adds an empty one if the key is missing.
func (n Node) List(key string) (Node, error) { return n.ensure(key, "[]", "a list") }

func (n Node) ensure(key, empty, kind string) (Node, error) {
	if !n.Get(key).Exists() {
		n.Set(key, empty)
	}
	found := n.Get(key)
	if found.value.Value.Kind() != hujson.Kind(empty[0]) {
		return Node{}, fmt.Errorf("%q is not %s", key, kind)
	}
	return found, nil
}

// Set gives a key of the object n a value, which must be valid JSON. A new key goes last.
// A string or a list of strings that is only spelled differently is left as it is.
func (n Node) Set(key, value string) {
	if old := n.Get(key); old.Exists() {
		parsed := mustParse(value)
		given := Node{value: &parsed}
		sameTexts := old.Text() == given.Text() && slices.Equal(old.Texts(), given.Texts())
		if old.value.Value.Kind() != parsed.Value.Kind() || !sameTexts {
			old.value.Value = parsed.Value
		}
		return
	}
	before, parsed := n.makeRoom(value)
	parsed.BeforeExtra = hujson.Extra(" ")
	object, _ := as[*hujson.Object](n)
	name := hujson.Value{BeforeExtra: before, Value: hujson.String(key)}
	object.Members = append(object.Members, hujson.ObjectMember{Name: name, Value: parsed})
}

// Append adds a value, which must be valid JSON, to the end of the list n.
func (n Node) Append(value string) {
	before, parsed := n.makeRoom(value)
	parsed.BeforeExtra = before
	list, _ := as[*hujson.Array](n)
	list.Elements = append(list.Elements, parsed)
}

// makeRoom lays a value out as a new last item of n, and returns it with what goes before it.
// A comment that follows the present last item stays with that item.
func (n Node) makeRoom(value string) (hujson.Extra, hujson.Value) {
	items, closing := n.items()
	comments, gap := splitExtra(*closing)
	indent, ownLine := n.indent()
	if len(items) > 0 {
		indent, ownLine = indentOf(*items[len(items)-1].before)
	} else {
		if ownLine && !strings.Contains(gap, "\n") {
			gap = n.layout.newline + indent
		}
		indent += n.layout.indent
	}
	if ownLine || strings.Contains(gap, "\n") {
		var text bytes.Buffer
		_ = json.Indent(&text, []byte(value), indent, n.layout.indent) // on an error it is empty, and mustParse says so
		value = strings.ReplaceAll(text.String(), "\n", n.layout.newline)
		comments += n.layout.newline + indent
	} else if len(items) > 0 {
		comments += " "
	}
	*closing = hujson.Extra(gap)
	parsed := mustParse(value)
	if len(items) > 0 && items[len(items)-1].value.AfterExtra != nil {
		parsed.AfterExtra = hujson.Extra{} // a trailing comma
	}
	return hujson.Extra(comments), parsed
}

// Remove takes n out of the list or object that holds it, and keeps the comments around it.
// It does nothing to a missing value.
func (n Node) Remove() {
	items, next := n.Parent().items()
	i := slices.IndexFunc(items, func(it item) bool { return it.value == n.value })
	if i < 0 {
		return
	}
	if i+1 < len(items) {
		next = items[i+1].before
	} else if i > 0 && n.value.AfterExtra != nil && items[i-1].value.AfterExtra == nil {
		items[i-1].value.AfterExtra = hujson.Extra{} // the trailing comma stays
	}
	kept, gap := splitExtra(*items[i].before)
	following := string(n.value.AfterExtra) + string(*next)
	if kept != "" && strings.Contains(gap, "\n") && !strings.HasPrefix(strings.TrimLeft(following, " \t\r"), "\n") {
		kept += gap // a line comment must still end
	}
	*next = hujson.Extra(kept + following)
	switch holder := n.parent.value.Value.(type) {
	case *hujson.Object:
		holder.Members = slices.Delete(holder.Members, i, i+1)
	case *hujson.Array:
		holder.Elements = slices.Delete(holder.Elements, i, i+1)
	}
}

// An item is a member or an element, with the comments and space that come before it.
type item struct {
	before *hujson.Extra
	value  *hujson.Value
}

// items returns what a list or an object holds, and the comments and space before its closing bracket.
func (n Node) items() (all []item, closing *hujson.Extra) {
	if object, ok := as[*hujson.Object](n); ok {
		for i := range object.Members {
			all = append(all, item{&object.Members[i].Name.BeforeExtra, &object.Members[i].Value})
		}
		closing = &object.AfterExtra
	} else if list, ok := as[*hujson.Array](n); ok {
		for i := range list.Elements {
			all = append(all, item{&list.Elements[i].BeforeExtra, &list.Elements[i]})
		}
		closing = &list.AfterExtra
	}
	return all, closing
}

// indent returns the indentation of n, if it starts a line of its own.
func (n Node) indent() (indent string, ownLine bool) {
	siblings, _ := n.Parent().items()
	for _, sibling := range siblings {
		if sibling.value == n.value {
			return indentOf(*sibling.before)
		}
	}
	return "", true
}

func indentOf(before hujson.Extra) (indent string, ownLine bool) {
	_, gap := splitExtra(before)
	return strings.TrimLeft(gap, "\r\n"), strings.Contains(gap, "\n")
}

// splitExtra cuts off the last line end and the indentation after it, or else the space that follows any comment.
func splitExtra(extra hujson.Extra) (comments, gap string) {
	text := string(extra)
	cut := len(strings.TrimRight(text, space))
	if end := strings.LastIndexByte(text, '\n'); end >= cut {
		cut = len(strings.TrimSuffix(text[:end], "\r"))
	}
	return text[:cut], text[cut:]
}

func mustParse(value string) hujson.Value {
	parsed, err := hujson.Parse([]byte(value))
	if err != nil {
		panic("document: a value to be added is not JSON: " + err.Error())
	}
	return parsed
}
