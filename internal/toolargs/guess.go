package toolargs

import (
	"slices"
	"strings"
	"unicode"

	"permhook/internal/pattern"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// The words by which an MCP tool's argument is guessed.
const (
	// pathNames end the name of a path, and pathWords may stand anywhere in it.
	pathNames = `file files filename filenames filepath filepaths pathname dir dirs directory directories folder folders
		source sources src destination dest dst target targets output location`
	pathWords   = "path paths"
	sourceNames = "source sources src input from"
	urlNames    = "url urls uri uris link links href endpoint"

	writeVerbs = `write edit create update append prepend save put patch replace insert apply mkdir copy cp touch
		modify overwrite download export truncate chmod ` + removeVerbs
	removeVerbs = "delete remove move rename rm rmdir mv unlink trash erase"
	// The "from" and "to" of a tool with one of these in its name are paths.
	transferVerbs = "move rename copy mv cp"
	// A "query" is SQL only for a tool or a server that has one of these in its name.
	databaseWords = `sql query execute exec db database postgres postgresql pg mysql mariadb sqlite duckdb supabase neon
		bigquery snowflake clickhouse mssql migration d1 statement planetscale dbhub`
)

// guessKind says what an argument is by the words of its name, or returns "".
func (c *classifier) guessKind(name, value string) Kind {
	words := wordsOf(strings.TrimRight(name[strings.LastIndexByte(name, '.')+1:], "0123456789"))
	last := words[max(len(words)-1, 0):]
	isWebAddress := hasScheme(value, "https://") || hasScheme(value, "http://")
	switch isURL, isPath := wordlist.AnyAmong(last, urlNames), c.namesPath(words); {
	case isURL && !hasScheme(value, "file:"), isPath && isWebAddress:
		return URL
	case isURL || isPath:
		return c.guessAccess(words)
	case slices.Contains(words, "sql"):
		return SQL
	case wordlist.AnyAmong(last, "query queries statement statements"):
		tool := wordsOf(c.tool)
		if wordlist.AnyAmong(tool, databaseWords) && !wordlist.AnyAmong(tool, "search docs") {
			return SQL
		}
	}
	return ""
}

// namesPath reports whether the words of an argument's name say that it is a path.
func (c *classifier) namesPath(words []string) bool {
	switch strings.Join(words, " ") {
	case "file name", "file names":
		return true
	case "from", "to":
		return wordlist.AnyAmong(c.toolWords(), transferVerbs)
	}
	return wordlist.AnyAmong(words[max(len(words)-1, 0):], pathNames) || wordlist.AnyAmong(words, pathWords)
}

// guessAccess says whether the tool reads or edits a path, by the words of the argument's name and of its own.
func (c *classifier) guessAccess(name []string) Kind {
	tool := c.toolWords()
	onlyCopied := wordlist.AnyAmong(name, sourceNames) && !wordlist.AnyAmong(tool, removeVerbs)
	if saysItWrites(tool) && !onlyCopied {
		return EditPath
	}
	return ReadPath
}

// saysItWrites judges the words of a tool's name, such as write_file, writefile or set_file_contents.
func saysItWrites(tool []string) bool {
	if slices.Contains(tool, "set") && wordlist.AnyAmong(tool, "content contents text") {
		return true
	}
	return slices.ContainsFunc(tool, func(word string) bool {
		return wordlist.Among(strings.TrimSuffix(word, "file"), writeVerbs)
	})
}

// toolWords returns the words of the tool's own name, without its server's.
func (c *classifier) toolWords() []string {
	server := rules.Unpunctuated(pattern.ServerName(c.call.Server))
	name := strings.TrimPrefix(c.tool, server+"_")
	if asSent := c.call.Tool[max(len(c.call.Tool)-len(name), 0):]; strings.EqualFold(asSent, name) {
		name = asSent // its capitals may separate its words
	}
	return wordsOf(name)
}

// wordsOf splits a name such as file_path, filePath, file-path or SQLText into words in lower case.
func wordsOf(name string) []string {
	var spaced strings.Builder
	letters := []rune(name)
	isLower := func(i int) bool { return 0 <= i && i < len(letters) && unicode.IsLower(letters[i]) }
	for i, r := range letters {
		startsWord := isLower(i-1) || isLower(i+1) && isLower(i+2) // the s of "URLs" is no word
		if unicode.IsUpper(r) && startsWord {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
