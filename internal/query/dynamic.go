package query

import (
	"slices"
	"strings"

	"permhook/internal/effects"
)

// harmInStrings says what is destroyed by the SQL that the statement just read runs from a string, or "".
func (s *scanner) harmInStrings(last statement) string {
	const deepest = 4
	if s.depth >= deepest {
		return ""
	}
	inner := scanner{mysql: s.mysql, depth: s.depth + 1}
	if last.at(0).is("DO") {
		inner.rest = last.joinedStrings()
		inner.runsVariables = strings.Contains(strings.ToUpper(inner.rest), "EXECUTE")
	} else {
		inner.rest = s.executed(last).joinedStrings()
	}
	return firstHarm(inner)
}

// executed returns the expression whose value the statement just read runs as SQL, or nil.
func (s *scanner) executed(last statement) statement {
	if s.previous == `\` && strings.HasPrefix(s.rest, "gexec") {
		return last
	}
	for i, word := range last {
		isAssigned := s.runsVariables && word == "=" && last.at(i-1) == ":"
		isPrepared := word.is("FROM") && last.at(i-2).is("PREPARE")
		if !isAssigned && !isPrepared && !word.is("EXECUTE EXEC") {
			continue
		}
		start := i + 1
		for last.at(start).is("IMMEDIATE sp_executesql format concat ( N E") {
			start++
		}
		if last.at(start).isString() {
			return last[start:]
		}
	}
	return nil
}

// joinedStrings returns the text that an expression builds from its strings, with a hole for each other part.
func (s statement) joinedStrings() string {
	first := slices.IndexFunc(s, token.isString)
	if first < 0 {
		return ""
	}
	var text strings.Builder
	for _, word := range s[first:] {
		switch {
		case word.is("USING INTO FROM LANGUAGE"):
			return text.String()
		case word.isString():
			text.WriteString(word.content())
		case !word.is("| + , ( )"):
			text.WriteString(effects.Hole)
		}
	}
	return text.String()
}

func (t token) isString() bool {
	return strings.HasPrefix(string(t), "'") || dollarTag(string(t)) != ""
}

// content returns a string without its quotes.
func (t token) content() string {
	if tag := dollarTag(string(t)); tag != "" {
		return strings.TrimSuffix(string(t[len(tag):]), tag)
	}
	return strings.ReplaceAll(strings.TrimSuffix(string(t[1:]), "'"), "''", "'")
}
