package document

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/tailscale/hujson"
)

// ParseTOML parses a TOML document into a tree that is for reading only. It uses go-toml's parser without its
// decoder, which would make the binary a third of a megabyte larger.
func ParseTOML(text string) (Node, error) {
	text = strings.TrimPrefix(text, bom)
	var parser unstable.Parser
	parser.Reset([]byte(text))
	root := Node{value: newTable()}
	for current := root; parser.NextExpression(); {
		var err error
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			err = current.assign(expression)
		} else {
			current, err = root.open(expression)
		}
		if err != nil {
			return Node{}, err
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return Node{}, syntaxError(text, int(parser.Range(bad.Highlight).Offset), bad.Message)
	}
	return root, parser.Error()
}

// HeaderEnd returns the offset in a TOML text of the line that follows the header [name], or -1 if there is none.
func HeaderEnd(text, name string) int {
	body := strings.TrimPrefix(text, bom)
	var parser unstable.Parser
	parser.Reset([]byte(body))
	for parser.NextExpression() {
		if header := parser.Expression(); header.Kind == unstable.Table {
			if key := header.Key(); key.Next() && key.IsLast() && string(key.Node().Data) == name {
				_, rest, _ := strings.Cut(body[key.Node().Raw.Offset:], "\n")
				return len(text) - len(rest)
			}
		}
	}
	return -1
}

// open returns the table that a header names.
func (n Node) open(header *unstable.Node) (Node, error) {
	holder, name, err := n.holderOf(header.Key())
	if err != nil {
		return Node{}, err
	}
	if header.Kind == unstable.ArrayTable {
		if list, ok := as[*hujson.Array](holder.child(name, &hujson.Value{Value: &hujson.Array{}})); ok {
			list.Elements = append(list.Elements, *newTable())
		}
	}
	return holder.table(name)
}

// assign adds a "key = value" line to the table n.
func (n Node) assign(line *unstable.Node) error {
	holder, name, err := n.holderOf(line.Key())
	if err != nil {
		return err
	}
	if holder.Get(name).Exists() {
		return fmt.Errorf("%q is set twice", name)
	}
	value, err := fromTOML(line.Value())
	holder.child(name, value)
	return err
}

// holderOf follows all but the last part of a dotted key, and returns the table reached with that last part.
func (n Node) holderOf(key unstable.Iterator) (holder Node, name string, err error) {
	for holder = n; err == nil && key.Next() && !key.IsLast(); {
		holder, err = holder.table(string(key.Node().Data))
	}
	return holder, string(key.Node().Data), err
}

// table returns the table under a key, or the last of a list of them. It adds one if the key is missing.
func (n Node) table(key string) (Node, error) {
	n = n.child(key, newTable())
	if all := n.Elements(); len(all) > 0 {
		n = all[len(all)-1]
	}
	if _, ok := as[*hujson.Object](n); !ok {
		return Node{}, fmt.Errorf("%q is not a table", key)
	}
	return n, nil
}

// child returns the value under a key of the table n, after adding initial if the key is missing.
func (n Node) child(key string, initial *hujson.Value) Node {
	if !n.Get(key).Exists() {
		table, _ := as[*hujson.Object](n)
		table.Members = append(table.Members, hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(key)}, Value: *initial})
	}
	return n.Get(key)
}

func newTable() *hujson.Value { return &hujson.Value{Value: &hujson.Object{}} }

// fromTOML converts a value. Numbers and dates become strings, which [Node.Text] reads the same.
func fromTOML(value *unstable.Node) (*hujson.Value, error) {
	var err error
	switch children := value.Children(); value.Kind {
	case unstable.Bool:
		return &hujson.Value{Value: hujson.Literal(value.Data)}, nil
	case unstable.InlineTable:
		table := Node{value: newTable()}
		for err == nil && children.Next() {
			err = table.assign(children.Node())
		}
		return table.value, err
	case unstable.Array:
		list := &hujson.Array{}
		for err == nil && children.Next() {
			var element *hujson.Value
			element, err = fromTOML(children.Node())
			list.Elements = append(list.Elements, *element)
		}
		return &hujson.Value{Value: list}, err
	default:
		return &hujson.Value{Value: hujson.String(string(value.Data))}, nil
	}
}
