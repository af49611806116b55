package document

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
)

// ParseTOML parses a TOML document into a tree that is for reading only. A table's keys are sorted.
func ParseTOML(text string) (Node, error) {
	table := map[string]any{}
	err := toml.Unmarshal([]byte(strings.TrimPrefix(text, bom)), &table)
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return Node{}, fmt.Errorf("line %d: %s", line, strings.TrimPrefix(bad.Error(), "toml: "))
	}
	if err != nil {
		return Node{}, err
	}
	root := fromTOML(table)
	return Node{value: &root}, nil
}

// fromTOML converts a decoded value. Numbers and dates become strings, which [Node.Text] reads the same.
func fromTOML(value any) hujson.Value {
	switch value := value.(type) {
	case bool:
		return hujson.Value{Value: hujson.Bool(value)}
	case []any:
		list := new(hujson.Array)
		for _, element := range value {
			list.Elements = append(list.Elements, fromTOML(element))
		}
		return hujson.Value{Value: list}
	case map[string]any:
		table := new(hujson.Object)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			table.Members = append(table.Members, hujson.ObjectMember{Name: fromTOML(key), Value: fromTOML(value[key])})
		}
		return hujson.Value{Value: table}
	default:
		return hujson.Value{Value: hujson.String(fmt.Sprint(value))}
	}
}

// HeaderEnd returns the offset in a TOML text of the line that follows the header [name], or -1 if there is none.
func HeaderEnd(text, name string) int {
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		if isHeader(line, name) && canEnd(text[:end]) {
			return end
		}
	}
	return -1
}

func isHeader(line, name string) bool {
	inside, isOpened := strings.CutPrefix(strings.TrimLeft(line, bom+" \t"), "[")
	inside, _, isClosed := strings.Cut(inside, "]")
	return isOpened && isClosed && strings.Trim(inside, " \t\"'") == name
}

// An ArrayTable is one [[name]] table of a TOML text.
type ArrayTable struct {
	Node
	// Start and End enclose its lines, from the header to the last value. Comments that follow are left out.
	Start, End int
}

// ArrayTables returns the [[name]] tables of a TOML text, in order.
func ArrayTables(text, name string) ([]ArrayTable, error) {
	root, err := ParseTOML(text)
	if err != nil {
		return nil, err
	}
	var tables []ArrayTable
	nodes, inside := root.Get(name).Elements(), false
	end := len(text) - len(strings.TrimPrefix(text, bom))
	for line := range strings.Lines(text[end:]) {
		start, bare := end, strings.TrimSpace(line)
		end += len(line)
		if strings.HasPrefix(bare, "[") && canEnd(text[:start]) {
			if inside = isHeader(bare[1:], name); inside {
				tables = append(tables, ArrayTable{Node: nodes[len(tables)], Start: start})
			}
		}
		if inside && bare != "" && bare[0] != '#' {
			tables[len(tables)-1].End = end
		}
	}
	return tables, nil
}

// canEnd reports whether the start of a TOML text is a whole document, and so is not cut inside a string or a list.
func canEnd(start string) bool {
	_, err := ParseTOML(start)
	return err == nil
}
