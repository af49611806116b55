package filter

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
)

// An awkItem is a part of what print is given, worked out from the fields of a line.
type awkItem func(fields []string) string

// awk knows one print of fields, their lengths and literal text, for the lines that some patterns pick. The separator
// must be an equals sign.
func awk(u *effects.Use) Filter {
	assigns := func(o effects.Operand) bool { return strings.Contains(o.Text, "=") }
	if !hasOnly(u, "-F") || !slices.Equal(valuesOf(u, "-F"), []string{"="}) ||
		len(u.Operands) == 0 || slices.ContainsFunc(u.Operands[1:], assigns) {
		return nil
	}
	s := script{rest: u.Operands[0].Text, syntax: effects.ExtendedSyntax}
	conditions := s.awkConditions()
	items := s.awkPrint()
	if s.failed || strings.TrimSpace(s.rest) != "" {
		return nil
	}
	return func(line string) []string {
		if slices.ContainsFunc(conditions, func(a address) bool { return !a.picks(line) }) {
			return nil
		}
		fields := append([]string{line}, strings.Split(line, "=")...)
		var printed strings.Builder
		for _, item := range items {
			printed.WriteString(item(fields))
		}
		return []string{printed.String()}
	}
}

// awkConditions reads conditions that && joins. Those on the count of fields are left out, so more lines are picked.
func (s *script) awkConditions() (conditions []address) {
	for more := true; more; more = s.skip("&&") {
		switch {
		case s.skip("!/"):
			conditions = append(conditions, address{pattern: s.pattern('/'), negated: true})
		case s.skip("/"):
			conditions = append(conditions, address{pattern: s.pattern('/')})
		case s.skip("NF"):
			_ = s.skip(">1") || s.skip("> 1")
		}
	}
	return conditions
}

func (s *script) awkPrint() (items []awkItem) {
	s.failed = s.failed || !s.skip("{") || !s.skip("print")
	for !s.failed && !s.skip("}") && !s.skip(";}") && !s.skip("; }") {
		items = append(items, s.awkItem())
	}
	s.failed = s.failed || len(items) == 0
	return items
}

func (s *script) awkItem() awkItem {
	text := " "
	switch {
	case s.skip("$"):
		return s.awkField()
	case s.skip("length($"):
		field := s.awkField()
		s.failed = s.failed || !s.skip(")")
		return func(fields []string) string { return strconv.Itoa(len(field(fields))) }
	case s.skip(`"`):
		text = s.until('"')
		s.failed = s.failed || strings.Contains(text, `\`)
	case !s.skip(","):
		s.failed = true
	}
	return func([]string) string { return text }
}

// awkField reads the number after a dollar sign.
func (s *script) awkField() awkItem {
	rest := strings.TrimLeft(s.rest, "0123456789")
	n, err := strconv.Atoi(strings.TrimSuffix(s.rest, rest))
	s.rest, s.failed = rest, s.failed || err != nil
	return func(fields []string) string {
		if n < len(fields) {
			return fields[n]
		}
		return ""
	}
}
