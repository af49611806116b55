package query

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// SQL returns data.destroy, with words for the first such statement, if text drops or truncates something that holds
// data, or deletes or updates with no WHERE. Strings, comments and quoted names do not count:
//
//	SQL("drop table users")        // drops the table users
//	SQL("select 'drop table x'")   // no risk
//
// Dialects disagree on where a string or a comment ends, so a statement counts if either reading shows it.
func SQL(text string) risk.Found {
	text = strings.TrimPrefix(text, "\uFEFF")
	does := firstHarm(scanner{rest: text})
	if does == "" && strings.ContainsAny(text, `\#*`) {
		does = firstHarm(scanner{rest: text, mysql: true})
	}
	return destroys(does)
}

// firstHarm returns the words for the first statement that destroys data, or "".
func firstHarm(s scanner) string {
	for s.rest != "" {
		next := s.statement()
		if next.runsNothing() {
			continue
		}
		if does := cmp.Or(next.harm(), s.harmInStrings(next)); does != "" {
			return does
		}
	}
	return ""
}

// harm says what a statement destroys, or "". The keyword may be anywhere: T-SQL needs no semicolons.
func (s statement) harm() string {
	altering := false
	for i, word := range s {
		does := ""
		switch {
		case s.at(i-1) == ".": // a column's name
		case word.is("ALTER"):
			altering = altering || s.at(i+1).is("TABLE")
		case word.is("DROP"):
			does = s.dropped(i+1, altering)
		case word.is("REPLACE") && s.at(i-2).is("CREATE"):
			does = s.replaced(i + 1)
		case word.is("TRUNCATE"):
			does = s.truncated(i + 1)
		case s.changesRows(i):
			does = s.everyRow(i)
		}
		if does != "" {
			return does
		}
	}
	return ""
}

// runsNothing reports whether a statement only names others: to grant them, explain them or store them for later.
func (s statement) runsNothing() bool {
	head := s[:min(len(s), 5)]
	has := func(keywords string) bool {
		return slices.ContainsFunc(head, func(t token) bool { return t.is(keywords) })
	}
	switch first := s.at(0); {
	case first.is("EXPLAIN"):
		head = s[:max(len(head), slices.Index(s, ")"))] // the options may be a list of any length
		return !has("ANALYZE ANALYSE")
	case first.is("CREATE"):
		return has("TRIGGER FUNCTION PROCEDURE PROC RULE POLICY EVENT PUBLICATION")
	default:
		return first.is("GRANT REVOKE")
	}
}

// dropped gives the words for a DROP, where i is the place of the next token. An index or a view holds no data.
func (s statement) dropped(i int, altering bool) string {
	if s.at(i).is("EXTERNAL FOREIGN") && s.at(i+1).is("TABLE") {
		i++
	}
	kind := strings.ToLower(string(s.at(i)))
	switch {
	case s.at(i).is("TABLE DATABASE SCHEMA KEYSPACE TABLESPACE COLUMNFAMILY COLLECTION COLUMN PARTITION"):
		return s.naming("drops the "+kind+" ", i+1, "drops a "+kind)
	case s.at(i).is("TABLES"):
		return "drops tables"
	case s.at(i).is("OWNED"):
		return "drops everything that a role owns"
	case s.at(i).is("TYPE DOMAIN EXTENSION USER") && s.at(len(s)-1).is("CASCADE"):
		return "drops the " + kind + " and everything that depends on it"
	case altering && !s.at(i).is(partsWithoutData):
		return s.naming("drops the column ", i, "drops a column")
	}
	return ""
}

// replaced gives the words for a CREATE OR REPLACE, where i is the place of the next token.
func (s statement) replaced(i int) string {
	if s.at(i).is("TRANSIENT") {
		i++
	}
	if !s.at(i).is("TABLE DATABASE SCHEMA") {
		return ""
	}
	kind := strings.ToLower(string(s.at(i)))
	return s.naming("replaces the "+kind+" ", i+1, "replaces a "+kind)
}

const partsWithoutData = `CONSTRAINT INDEX KEY PRIMARY FOREIGN UNIQUE CHECK DEFAULT NOT IDENTITY EXPRESSION PROJECTION
	VIEW TRIGGER`

// truncated gives the words for a TRUNCATE, where i is the place of the next token.
func (s statement) truncated(i int) string {
	isFunction := s.at(i) == "("
	isColumn := s.at(i-2).is("SELECT , AS BY") || s.at(i) == "" || s.at(i).is(", ) = FROM")
	if isFunction || isColumn {
		return ""
	}
	return s.naming("empties the table ", i, "empties a table")
}

// changesRows reports whether the token at i starts a DELETE or an UPDATE, unlike that of ON DELETE or FOR UPDATE.
func (s statement) changesRows(i int) bool {
	if !s[i].is("DELETE UPDATE") || s.at(i-1).is("ON FOR DO KEY . ,") {
		return false
	}
	inMerge := s.at(i+1) == "" || s.at(i+1).is("SET WHEN")
	return !inMerge
}

// everyRow gives the words for the DELETE or UPDATE at start, unless a WHERE limits it.
func (s statement) everyRow(start int) string {
	clause := s.clause(start)
	for i, word := range clause {
		if word.is("WHERE") && !clause[i+1:].alwaysTrue() || clause.mayHideWhere(i) {
			return ""
		}
	}
	if s[start].is("UPDATE") {
		if !slices.ContainsFunc(clause, func(t token) bool { return t.is("SET =") }) {
			return "" // UPDATE STATISTICS
		}
		return s.naming("updates every row of ", start+1, "updates every row of a table")
	}
	if start > 0 && !s.at(start+1).is("FROM") {
		return "" // a column's name
	}
	return s.naming("deletes every row of ", start+1, "deletes every row of a table")
}

// clause returns the tokens of the DELETE or UPDATE at start. What is in parentheses becomes one token.
func (s statement) clause(start int) statement {
	var clause statement
	depth, opened := 0, 0
	for i := start + 1; i < len(s) && depth >= 0 && !s.changesRows(i); i++ {
		switch {
		case s[i] == "(" && depth == 0:
			depth, opened = 1, i
		case s[i] == "(":
			depth++
		case s[i] == ")" && depth == 1:
			depth, clause = 0, append(clause, s[opened+1:i].asOneToken())
		case s[i] == ")":
			depth--
		case depth > 0:
		case s[i].is("SELECT RETURNING"):
			return clause
		default:
			clause = append(clause, s[i])
		}
	}
	return clause
}

// mayHideWhere reports whether unknown text stands at i, where no table or value is due.
func (s statement) mayHideWhere(i int) bool {
	return i > 0 && strings.HasPrefix(string(s[i]), effects.Hole) && !s[i-1].is("FROM = .")
}

// naming returns words with the name at i added, or other words if that name is not fit to show.
func (s statement) naming(words string, i int, otherwise string) string {
	const longestName = 40
	for s.at(i).is("IF EXISTS TABLE ONLY FROM") {
		i++
	}
	for s.at(i+1) == "." {
		i += 2
	}
	name := strings.Trim(string(s.at(i)), "\"`[]")
	isOdd := func(b byte) bool { return !isNameByte(b) }
	if name == "" || len(name) > longestName || slices.ContainsFunc([]byte(name), isOdd) {
		return otherwise
	}
	return words + name
}
