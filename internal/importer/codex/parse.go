package codex

import (
	"fmt"
	"slices"
	"strings"

	"permhook/internal/importer/draft"
)

// Codex runs its rules as a Starlark program. This reads the part of the language that only declares, and refuses
// the rest, since a rule that is skipped may be a deny.

const (
	maxNesting = 8
	// maxValueSize bounds a value's characters and items, which variables could otherwise double at each line.
	maxValueSize = 1 << 16
)

type kind uint8

const (
	none kind = iota
	text
	list
)

// A value is a string or a list. The zero value is None, or an argument that is not given.
type value struct {
	kind  kind
	text  string
	items []value
	size  int
}

// A call is one statement, such as prefix_rule(…).
type call struct {
	*draft.Source
	function  string
	arguments map[string]value
}

// parameters returns a function's parameters in order, or nil if Codex has no such function.
func parameters(function string) []string {
	switch function {
	case "prefix_rule":
		return []string{"pattern", "decision", "match", "not_match", "justification"}
	case "network_rule":
		return []string{"host", "protocol", "decision", "justification"}
	case "host_executable":
		return []string{"name", "paths"}
	}
	return nil
}

type parser struct {
	scanner
	variables map[string]value
	calls     []call
}

func parse(path, source string) ([]call, error) {
	p := parser{scanner: scanner{path, source, 1, 1}, variables: map[string]value{"None": {}}}
	for !p.atEnd() {
		if err := p.statement(); err != nil {
			return nil, err
		}
		p.take(";")
	}
	return p.calls, nil
}

func (p *parser) statement() (err error) {
	if p.atString() { // it serves as a comment
		_, err = p.takeString()
		return err
	}
	if name := p.takeAssignment(); name != "" {
		p.variables[name], err = p.sum(0)
		return err
	}
	c := call{Source: p.here(), function: p.takeName(), arguments: map[string]value{}}
	if c.function != "" && parameters(c.function) == nil {
		return p.notUnderstood(c.Source, c.function)
	}
	if c.function == "" || !p.take("(") {
		return p.unexpected()
	}
	p.calls = append(p.calls, c)
	return p.itemsUpTo(")", func() error { return p.argument(c) })
}

// itemsUpTo reads items with commas between them, and the bracket that closes them.
func (p *parser) itemsUpTo(bracket string, readItem func() error) error {
	for !p.take(bracket) {
		if err := readItem(); err != nil {
			return err
		}
		if !p.take(",") && !strings.HasPrefix(p.rest, bracket) {
			return p.unexpected()
		}
	}
	return nil
}

func (p *parser) argument(c call) (err error) {
	at, names := p.here(), parameters(c.function)
	name := p.takeAssignment()
	if name == "" && len(c.arguments) < len(names) {
		name = names[len(c.arguments)]
	}
	if _, given := c.arguments[name]; given {
		return at.Fault(fmt.Sprintf("%q is given twice", name), "keep one")
	}
	if !slices.Contains(names, name) {
		return at.Fault(fmt.Sprintf("%s takes no %q", c.function, name), "it takes "+strings.Join(names, ", "))
	}
	c.arguments[name], err = p.sum(0)
	return err
}

// sum reads values with + between them.
func (p *parser) sum(depth int) (value, error) {
	at := p.here()
	total, err := p.operand(depth)
	for err == nil && total.size <= maxValueSize && p.take("+") {
		var next value
		if next, err = p.operand(depth); err == nil && next.kind != total.kind {
			return value{}, at.Fault("+ joins values of two kinds", "join two strings or two lists")
		}
		total = value{total.kind, total.text + next.text, slices.Concat(total.items, next.items), total.size + next.size}
	}
	if total.size > maxValueSize {
		return value{}, at.Fault("the value is past the limit of 64 KiB", "split the rule")
	}
	return total, err
}

func (p *parser) operand(depth int) (value, error) {
	switch {
	case depth > maxNesting:
		return value{}, p.here().Fault("the brackets nest more than 8 deep", "write a list of words")
	case p.atString():
		content, err := p.takeString()
		return value{kind: text, text: content, size: len(content) + 1}, err
	case p.take("["):
		return p.list(depth)
	case p.take("("):
		inner, err := p.sum(depth + 1)
		if err == nil && !p.take(")") {
			err = p.unexpected()
		}
		return inner, err
	}
	ahead := p.scanner
	variable, defined := p.variables[ahead.takeName()]
	if !defined {
		return value{}, p.unexpected()
	}
	p.scanner = ahead
	return variable, nil
}

func (p *parser) list(depth int) (value, error) {
	all := value{kind: list, size: 1}
	err := p.itemsUpTo("]", func() error {
		item, err := p.sum(depth + 1)
		all.items = append(all.items, item)
		all.size += item.size
		return err
	})
	return all, err
}

// strings returns a string, or a list of strings. It returns nothing for any other value.
func (v value) strings() []string {
	if v.kind == text {
		return []string{v.text}
	}
	var all []string
	for _, item := range v.items {
		if item.kind != text {
			return nil
		}
		all = append(all, item.text)
	}
	return all
}
