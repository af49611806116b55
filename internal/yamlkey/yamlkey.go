// Package yamlkey reads the keys of a YAML file. It works on the syntax tree and expands no alias, so a small
// file cannot stand for a large one.
package yamlkey

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// The parser's time grows faster than the length or the depth of its input, so both are limited.
const (
	maxTokens = 50_000
	maxDepth  = 100
)

// ErrUnread is returned for a file that is invalid or past a limit, and for a value that needs an alias or a tag to be
// resolved. It holds none of the file's text.
var ErrUnread = errors.New("the YAML cannot be read")

// Strings returns a key's value in the first document: one string for a scalar, one for each item of a list, and none
// if it is null or missing. If the key is repeated, the last one counts.
func Strings(text, key string) ([]string, error) {
	pairs, err := topLevel(text)
	if err != nil {
		return nil, err
	}
	var values []string
	for _, pair := range pairs {
		name, ok := scalar(pair.Key)
		switch {
		case !ok: // a merge key, for one, may bring in any key
			values, err = nil, ErrUnread
		case name == key:
			values, err = stringsOf(pair.Value)
		}
	}
	return values, err
}

func topLevel(text string) ([]*ast.MappingValueNode, error) {
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return nil, ErrUnread
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	tokens := lexer.Tokenize(text)
	if !isWithinLimits(tokens) {
		return nil, ErrUnread
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, ErrUnread
	}
	for _, document := range file.Docs {
		switch body := document.Body.(type) {
		case nil, *ast.DirectiveNode:
		case *ast.MappingNode:
			return body.Values, nil
		default:
			return nil, ErrUnread
		}
	}
	return nil, nil
}

func isWithinLimits(tokens token.Tokens) bool {
	brackets, dashes := 0, 0 // the open brackets, and the markers of nested blocks in a row
	for _, t := range tokens {
		dashes++
		if t.Type != token.SequenceEntryType && t.Type != token.MappingKeyType {
			dashes = 0
		}
		if t.Type == token.SequenceStartType || t.Type == token.MappingStartType {
			brackets++
		}
		if t.Type == token.SequenceEndType || t.Type == token.MappingEndType {
			brackets = max(0, brackets-1)
		}
		if brackets+dashes > maxDepth {
			return false
		}
	}
	return len(tokens) <= maxTokens
}

func stringsOf(node ast.Node) ([]string, error) {
	items := []ast.Node{node}
	if list, ok := node.(*ast.SequenceNode); ok {
		items = list.Values
	}
	var values []string
	for _, item := range items {
		if item == nil || item.Type() == ast.NullType {
			continue
		}
		value, ok := scalar(item)
		if !ok {
			return nil, ErrUnread
		}
		values = append(values, value)
	}
	return values, nil
}

func scalar(node ast.Node) (string, bool) {
	switch n := node.(type) {
	case *ast.StringNode:
		return n.Value, true
	case *ast.LiteralNode:
		return n.Value.Value, true
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return n.GetToken().Value, true
	}
	return "", false
}

// A Node is a scalar, a list or a mapping. An alias, and anything else that needs to be resolved, is an empty node.
type Node struct {
	// Key is set in a mapping, and Text for a scalar.
	Key, Text string
	Line      int
	// Items holds the members of a list or a mapping.
	Items []Node
}

// Get returns the value of a key, which is empty if the key is missing.
func (n Node) Get(key string) Node {
	for _, item := range slices.Backward(n.Items) {
		if item.Key == key {
			return item
		}
	}
	return Node{}
}

// Tree returns the mapping at the top of the first document.
func Tree(text string) (Node, error) {
	pairs, err := topLevel(text)
	return mappingOf(pairs), err
}

func mappingOf(pairs []*ast.MappingValueNode) (mapping Node) {
	for _, pair := range pairs {
		item := nodeOf(pair.Value)
		item.Key, _ = scalar(pair.Key)
		mapping.Items = append(mapping.Items, item)
	}
	return mapping
}

func nodeOf(node ast.Node) (result Node) {
	switch n := node.(type) {
	case nil:
		return result
	case *ast.AnchorNode:
		return nodeOf(n.Value)
	case *ast.MappingNode:
		result = mappingOf(n.Values)
	case *ast.SequenceNode:
		for _, item := range n.Values {
			result.Items = append(result.Items, nodeOf(item))
		}
	default:
		result.Text, _ = scalar(node)
	}
	result.Line = node.GetToken().Position.Line
	return result
}
