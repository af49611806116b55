package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/query"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// readQueries adds the risks of the queries among the arguments. Those in files are left to the caller.
func readQueries(c *command) {
	if c.Rehearses() {
		c.Code = nil
	}
	for _, code := range c.Code {
		if code.Text != nil {
			c.Risks.Merge(query.Risks(code.Language, code.Text.Text))
			clientCommand(c, code.Text.Text)
		}
	}
}

// clientCommand records the file or the shell command in a client's own command, such as \i FILE or .shell TEXT.
func clientCommand(c *command, text string) {
	name, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	switch {
	case wordlist.Among(name, `\i \ir \include \. source SOURCE .read :r`):
		c.Apply(effects.Word{Text: strings.Trim(rest, `'"; `)}, tag.Read|tag.SQL)
	case wordlist.Among(name, `\! system .shell .system`):
		c.Run(effects.Run{Script: &effects.Word{Text: rest}, Dialect: effects.Dash, Scope: effects.Launched})
	}
}

// sqlClient covers a client that reads standard input, as it may even after the SQL among its arguments.
func sqlClient(c *command) {
	c.Code = append(c.Code, effects.Code{Language: effects.SQL, Stdin: true})
	readQueries(c)
}

// sqlInOperands covers a client that takes SQL as an operand, or else on standard input.
func sqlInOperands(c *command) {
	for _, operand := range c.Positional {
		c.Apply(operand, tag.SQL)
	}
	sqlClient(c)
}

// sqlite lets the SQL among its arguments do anything to a database in memory, unless that may open a file.
// With no operand, the database is in memory too.
func sqlite(c *command) {
	sqlClient(c)
	mayOpenFile := func(arg effects.Word) bool {
		return wordlist.Matches(strings.ToLower(arg.Text), "*attach* *.op* *.read* -init -f")
	}
	switch {
	case c.Doubtful() || slices.ContainsFunc(c.Args, mayOpenFile):
	case c.Fits(":memory:") || len(c.Positional) == 0:
		c.Risks.Remove(risk.DataDestroy)
	default:
		c.Facts |= effects.OneDatabase
	}
}

func mongoClient(c *command) {
	for _, operand := range c.Positional {
		if strings.HasSuffix(operand.Text, ".js") {
			c.Apply(operand, tag.Read|tag.Mongo)
		}
	}
	c.Code = append(c.Code, effects.Code{Language: effects.Mongo, Stdin: true})
	readQueries(c)
}

func redisClient(c *command) {
	addKeyFacts(c)
	c.Code = append(c.Code, effects.Code{Language: effects.Redis, Stdin: true})
	words := c.Positional
	if c.LastValue("--cluster", "").Text == "call" && len(words) > 0 {
		words = words[1:] // the address of a node
	}
	c.Apply(*programs.Joined(words), tag.Redis)
	if len(words) > 1 && c.Unlisted { // the first may be an option's value
		start := slices.IndexFunc(words, func(w effects.Word) bool {
			return wordlist.HasPrefix(strings.ToLower(w.Text), "flush")
		})
		c.Apply(*programs.Joined(words[max(start, 0):]), tag.Redis)
	}
	readQueries(c)
}

// mysqladmin takes several commands in a row.
func mysqladmin(c *command) {
	if slices.ContainsFunc(c.Positional, func(w effects.Word) bool { return strings.EqualFold(w.Text, "drop") }) {
		c.ApplyUsage(usage{Risks: risk.DataDestroy, Does: dropsDatabase})
	}
}

// addKeyFacts notes the two halves of a pipeline that empties a Redis database.
func addKeyFacts(c *command) {
	verb, keys := "", ""
	if len(c.Operands) > 1 {
		verb, keys = strings.ToLower(c.Operands[0].Text), c.Operands[1].Text
	}
	narrows := func(o effects.Option) bool { return strings.HasSuffix(o.Names[0], "pattern") && o.Value != "*" }
	if c.SwitchedOn("--scan") && !slices.ContainsFunc(c.Options, narrows) || verb == "keys" && keys == "*" {
		c.Facts |= effects.ListsEveryKey
	}
	if wordlist.Among(verb, "del unlink") && keys == effects.Hole {
		c.Facts |= effects.DeletesUnnamedKeys
	}
}
