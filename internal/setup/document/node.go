// Package document reads the hosts' JSON and TOML files as one kind of tree, and edits JSON in place.
//
// An edit changes only the text that it must: comments, key order, indentation and line ends stay, and removing
// what was just added to a list or an object that had other items gives back the same bytes.
package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const bom = "\ufeff"

// A Node is one value in a document. The zero Node stands for a missing value, and can be read like any other.
// Adding to or removing from a list or an object invalidates the Nodes below it.
type Node struct {
	value  *hujson.Value
	parent *Node
	layout *layout
}

// Exists reports whether n is a value at all.
func (n Node) Exists() bool { return n.value != nil }

// Parent returns the list or object that holds n.
func (n Node) Parent() Node {
	if n.parent == nil {
		return Node{}
	}
	return *n.parent
}

// Get follows keys down through objects. Of a repeated key the last counts, as it does in the hosts.
func (n Node) Get(keys ...string) Node {
	for _, key := range keys {
		var found Node
		for _, member := range n.Members() {
			if member.Key == key {
				found = member.Value
			}
		}
		n = found
	}
	return n
}

// A Member is one key of an object, with its value.
type Member struct {
	Key   string
	Value Node
}

// Members returns an object's keys and values, and nothing for any other value.
func (n Node) Members() []Member {
	var all []Member
	if object, ok := as[*hujson.Object](n); ok {
		for i := range object.Members {
			member := &object.Members[i]
			all = append(all, Member{Node{value: &member.Name}.Text(), Node{&member.Value, &n, n.layout}})
		}
	}
	return all
}

// Elements returns a list's values, and nothing for any other value.
func (n Node) Elements() []Node {
	var all []Node
	if list, ok := as[*hujson.Array](n); ok {
		for i := range list.Elements {
			all = append(all, Node{&list.Elements[i], &n, n.layout})
		}
	}
	return all
}

// Texts returns the [Node.Text] of each of a list's values.
func (n Node) Texts() []string {
	var all []string
	for _, element := range n.Elements() {
		all = append(all, element.Text())
	}
	return all
}

// Text returns a string's content, or a number, true, false or null as it is written. It is empty otherwise.
func (n Node) Text() string {
	if literal, ok := as[hujson.Literal](n); ok {
		return literal.String()
	}
	return ""
}

// Is reports whether n is the boolean b. A missing value is neither true nor false.
func (n Node) Is(b bool) bool {
	literal, _ := as[hujson.Literal](n)
	return slices.Equal(literal, hujson.Bool(b))
}

// Empty reports whether n is a list or an object with nothing in it, not even a comment.
func (n Node) Empty() bool {
	items, closing := n.items()
	return closing != nil && len(items) == 0 && closing.IsStandard()
}

func as[T hujson.ValueTrimmed](n Node) (value T, ok bool) {
	if n.Exists() {
		value, ok = n.value.Value.(T)
	}
	return value, ok
}

// Quote returns text as a JSON string.
func Quote(text string) string { return string(hujson.String(text)) }

// syntaxError words an error at an offset in text as "line 3: what is wrong".
func syntaxError(text string, offset int, problem string) error {
	return fmt.Errorf("line %d: %s", 1+strings.Count(text[:offset], "\n"), problem)
}
