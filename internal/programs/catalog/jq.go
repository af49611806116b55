package catalog

import (
	"iter"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

func jq(c *command) {
	// The operands after --args are values.
	if i := c.Index("--args --jsonargs"); i >= 0 {
		c.Positional = c.Positional[:min(len(c.Positional), max(1, c.Given[i].After))]
		c.Reapply()
	}
	if c.Tags.Has(tag.Script) {
		c.WithdrawPresets() // a filter in a file may print the environment, or load any other file
		return
	}
	if len(c.Positional) == 0 {
		return
	}
	filter := c.Positional[0]
	if !filter.Known() {
		c.WithdrawPresets()
	}
	if jqReadsEnvironment(filter.Text) {
		c.Prints = effects.Secret
	}
	for name := range jqNames(filter.Text) {
		if wordlist.Among(name, "import include modulemeta") {
			c.Apply(effects.AnyWord, tag.Read)
			c.WithdrawPresets()
		}
	}
}

// yq covers both programs of that name. One takes a subcommand, and a file in place of its expression.
func yq(c *command) {
	operands := c.Positional
	if len(operands) > 0 && wordlist.Among(operands[0].Text, "e eval ea eval-all") {
		operands = operands[1:]
	}
	expressions := c.Values("--expression")
	if len(operands) > 0 && !c.Tags.Has(tag.Script) {
		expressions = operands[:1]
		c.Apply(operands[0], tag.May)
		if c.Tags.Has(tag.InPlace) {
			c.Add(effects.NamedFile{Path: operands[0], Access: effects.Edit, IfExists: true})
		}
		operands = operands[1:]
	}
	for _, file := range operands {
		c.Apply(file, c.Adjust(tag.Read))
	}
	for _, expression := range expressions {
		yqExpression(c, expression)
	}
	if c.Has("--split-exp --split-exp-file") {
		c.Apply(effects.AnyWord, tag.Edit)
	}
	if c.Has("--security-enable-system-operator") {
		c.RunUnknown("what the expression given to yq names")
	}
}

func yqExpression(c *command, expression effects.Word) {
	loads := !expression.Known() || strings.Contains(expression.Text, "load") || strings.Contains(expression.Text, "eval")
	for name := range jqNames(expression.Text) {
		loads = loads || wordlist.Among(name, "import include modulemeta")
	}
	if loads {
		c.Apply(effects.AnyWord, tag.Read)
	}
	if jqReadsEnvironment(expression.Text) && !c.Tags.Has(tag.InPlace) {
		c.Prints = effects.Secret
	}
}

// jqReadsEnvironment reports whether a filter takes the whole environment, or a variable that is named as a secret.
func jqReadsEnvironment(filter string) bool {
	for name, rest := range jqNames(filter) {
		if wordlist.Among(name, "env $ENV strenv envsubst") && !picksHarmlessVariable(rest, `. ( ["`) {
			return true
		}
	}
	return false
}

// picksHarmlessVariable reports whether text starts with one of some openings, and then the name of a variable that is
// no secret's.
func picksHarmlessVariable(text, openings string) bool {
	for opening := range strings.FieldsSeq(openings) {
		rest, opened := strings.CutPrefix(text, opening)
		if !opened {
			continue
		}
		name := ascii.LeadingIdentifier(rest)
		// In brackets, more than one string could make up another name.
		whole := !strings.HasSuffix(opening, `"`) || strings.HasPrefix(rest[len(name):], `"]`)
		return name != "" && whole && !names.IsSecretName(name)
	}
	return false
}

// jqNames yields each function and variable that a filter names, with the text after it. It leaves out fields, an
// object's keys and what is in strings, so the filter `{env: .env, a: "env"}` has none.
func jqNames(filter string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		s := jqScanner{rest: filter}
		for s.rest != "" {
			if name := s.next(); name != "" && !yield(name, s.rest) {
				return
			}
		}
	}
}

type jqScanner struct {
	rest string
	// open holds the brackets and quotes that are open, and last is the byte before rest, less white space.
	open string
	last byte
	// unsure is set after a comment, whose quotes open no string. Every word then counts.
	unsure bool
}

// next reads one token, and returns it if it is a name.
func (s *jqScanner) next() string {
	if strings.HasSuffix(s.open, `"`) {
		s.readInString()
		return ""
	}
	first := s.rest[0]
	if first != '$' && first != '.' && !ascii.IsIdentifier(s.rest[:1]) {
		s.readPunctuation(first)
		return ""
	}
	token := s.rest[:1] + ascii.LeadingIdentifier(s.rest[1:])
	isKey := strings.HasSuffix(s.open, "{") && ascii.IsOneOf(s.last, "{,") && first != '$'
	s.rest, s.last = s.rest[len(token):], first
	if first == '.' || isKey && !s.unsure {
		return ""
	}
	return token
}

func (s *jqScanner) readPunctuation(b byte) {
	s.rest = s.rest[1:]
	switch {
	case ascii.IsOneOf(b, wordlist.Space):
		return
	case b == '#':
		s.unsure = true
	case s.unsure:
	case ascii.IsOneOf(b, `([{"`):
		s.open += string(b)
	case ascii.IsOneOf(b, ")]}") && s.open != "":
		s.open = s.open[:len(s.open)-1]
	}
	s.last = b
}

func (s *jqScanner) readInString() {
	size := 1
	switch {
	case strings.HasPrefix(s.rest, `\(`):
		s.open, size = s.open+"(", 2
	case s.rest[0] == '\\':
		size = min(2, len(s.rest))
	case s.rest[0] == '"':
		s.open = s.open[:len(s.open)-1]
	}
	s.rest = s.rest[size:]
}
