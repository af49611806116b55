package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/query"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// readQueries adds the risks of the queries among the arguments. Those in files are left to the caller.
func readQueries(c *command) {
	if c.rehearses() {
		c.Code = nil
	}
	for _, code := range c.Code {
		if code.Text != nil {
			c.Risks.Merge(query.Risks(code.Language, code.Text.Text))
			c.clientCommand(code.Text.Text)
		}
	}
}

// clientCommand records the file or the shell command in a client's own command, such as \i FILE or .shell TEXT.
func (c *command) clientCommand(text string) {
	name, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	switch {
	case wordlist.Among(name, `\i \ir \include \. source SOURCE .read :r`):
		c.apply(effects.Word{Text: strings.Trim(rest, `'"; `)}, tagRead|tagSQL)
	case wordlist.Among(name, `\! system .shell .system`):
		c.run(effects.Run{Script: &effects.Word{Text: rest}, POSIX: true, Scope: effects.Launched})
	}
}

// sqlClient covers a client that reads standard input, as it may even after the SQL among its arguments.
func sqlClient(c *command) {
	c.Code = append(c.Code, effects.Code{Language: effects.SQL, Stdin: true})
	readQueries(c)
}

// sqlInOperands covers a client that takes SQL as an operand, or else on standard input.
func sqlInOperands(c *command) {
	for _, operand := range c.operands {
		c.apply(operand, tagSQL)
	}
	sqlClient(c)
}

// sqlite lets the SQL among its arguments do anything to a database in memory, unless that may open a file.
func sqlite(c *command) {
	sqlClient(c)
	mayOpenFile := func(arg effects.Word) bool { return fitsAny(strings.ToLower(arg.Text), "*attach* *.op* *.read* -init") }
	if fits(&c.Use, ":memory:") && !c.doubtful() && !slices.ContainsFunc(c.args, mayOpenFile) {
		c.Risks.Remove(risk.DataDestroy)
	}
}

func mongoClient(c *command) {
	for _, operand := range c.operands {
		if strings.HasSuffix(operand.Text, ".js") {
			c.apply(operand, tagRead|tagMongo)
		}
	}
	c.Code = append(c.Code, effects.Code{Language: effects.Mongo, Stdin: true})
	readQueries(c)
}

func redisClient(c *command) {
	c.Code = append(c.Code, effects.Code{Language: effects.Redis, Stdin: true})
	words := c.operands
	if c.lastValue("--cluster", "").Text == "call" && len(words) > 0 {
		words = words[1:] // the address of a node
	}
	c.apply(*joined(words), tagRedis)
	if len(words) > 1 && c.unlisted { // the first may be an option's value
		start := slices.IndexFunc(words, func(w effects.Word) bool { return wordlist.HasPrefix(strings.ToLower(w.Text), "flush") })
		c.apply(*joined(words[max(start, 0):]), tagRedis)
	}
	readQueries(c)
}

// mysqladmin takes several commands in a row.
func mysqladmin(c *command) {
	if slices.ContainsFunc(c.operands, func(w effects.Word) bool { return strings.EqualFold(w.Text, "drop") }) {
		c.applyUsage(usage{risks: risk.DataDestroy, does: dropsDatabase})
	}
}

const redisClients = "redis-cli valkey-cli keydb-cli"

// ListsEveryKey reports whether a command prints the name of every key in a Redis database.
func ListsEveryKey(name string, use *effects.Use) bool {
	if !wordlist.Among(name, redisClients) {
		return false
	}
	narrows := func(o effects.Option) bool { return strings.HasSuffix(o.Names[0], "pattern") && o.Value != "*" }
	if switchedOn(use, "--scan") {
		return !slices.ContainsFunc(use.Options, narrows)
	}
	return len(use.Operands) == 2 && strings.EqualFold(use.Operands[0].Text, "keys") && use.Operands[1].Text == "*"
}

// DeletesUnnamedKeys reports whether a command deletes Redis keys that the line does not show, as it does under xargs.
func DeletesUnnamedKeys(name string, use *effects.Use) bool {
	if !wordlist.Among(name, redisClients) || len(use.Operands) < 2 {
		return false
	}
	return wordlist.Among(strings.ToLower(use.Operands[0].Text), "del unlink") && use.Operands[1].Text == effects.Hole
}
