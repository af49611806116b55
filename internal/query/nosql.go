package query

import (
	"slices"
	"strings"

	"permhook/internal/risk"
)

// Redis returns data.destroy if one of the commands in text, one a line, flushes a database. So does a script that
// is given to EVAL and names such a command.
func Redis(text string) risk.Found {
	for line := range strings.Lines(strings.ToLower(strings.TrimPrefix(text, "\uFEFF"))) {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		command := strings.Trim(words[0], `"';`)
		runs := func(name string) bool { return command == name || command == "eval" && strings.Contains(line, name) }
		switch {
		case runs("flushall"):
			return destroys("deletes every key of every database")
		case runs("flushdb"):
			return destroys("deletes every key of the database")
		}
	}
	return risk.Found{}
}

// mongoCalls are the calls that destroy data, as they read with no white space.
var mongoCalls = [...]struct{ call, does string }{
	{".dropDatabase(", "drops the database"},
	{"({dropDatabase:", "drops the database"},
	{`Command("dropDatabase"`, "drops the database"},
	{`["dropDatabase"](`, "drops the database"},
	{`["drop"](`, "drops a collection"},
	{"deletes:[{q:{},limit:0", "deletes every document of a collection"},
	{"updates:[{q:{},", "updates the documents of a collection with no filter"},
	{".drop(", "drops a collection"},
	{"Command({drop:", "drops a collection"},
	{".deleteMany({})", "deletes every document of a collection"},
	{".deleteMany({},", "deletes every document of a collection"},
	{".deleteMany()", "deletes every document of a collection"},
	{".remove({})", "deletes every document of a collection"},
	{".updateMany({},", "updates every document of a collection"},
}

// Mongo returns data.destroy if a script for the MongoDB shell drops a database or a collection, or deletes or
// updates with an empty filter. Strings and comments do not count.
func Mongo(text string) risk.Found {
	code := bareJavaScript(text)
	for _, known := range mongoCalls {
		if strings.Contains(code, known.call) {
			return destroys(known.does)
		}
	}
	return risk.Found{}
}

// bareJavaScript returns a script with no comments, no white space, and only those strings that are names.
func bareJavaScript(text string) string {
	var code strings.Builder
	for text != "" {
		switch {
		case strings.HasPrefix(text, "//"):
			text = after(text, "\n")
		case strings.HasPrefix(text, "/*"):
			text = after(text[2:], "*/")
		case strings.ContainsAny(text[:1], "'\"`"):
			rest := afterQuoted(text, true)
			code.WriteString(bareString(text[:len(text)-len(rest)], rest))
			text = rest
		case strings.ContainsAny(text[:1], " \t\r\n"):
			text = text[1:]
		default:
			code.WriteByte(text[0])
			text = text[1:]
		}
	}
	return code.String()
}

// bareString returns a quoted key without its quotes, another name in double quotes, and any other string empty.
func bareString(quoted, rest string) string {
	name := strings.Trim(quoted, quoted[:1])
	switch {
	case slices.ContainsFunc([]byte(name), func(b byte) bool { return !isNameByte(b) }):
		return `""`
	case strings.HasPrefix(strings.TrimSpace(rest), ":"):
		return name
	}
	return `"` + name + `"`
}
