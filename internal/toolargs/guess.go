package toolargs

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/names"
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
	// A "command" is a command line only for a tool that has one of these in its name.
	runnerWords = "execute exec run shell terminal process bash powershell pwsh"
	// A "query" is SQL only for a tool or a server that has one of these in its name.
	databaseWords = `sql query execute exec db database postgres postgresql pg mysql mariadb sqlite duckdb supabase neon
		bigquery snowflake clickhouse mssql migration d1 statement planetscale dbhub`
)

// guessKind says what an argument is by the words of its name, or returns "".
func (c *classifier) guessKind(name, value string) Kind {
	words := names.Words(strings.TrimRight(name[strings.LastIndexByte(name, '.')+1:], "0123456789"))
	last := words[max(len(words)-1, 0):]
	isWebAddress := hasScheme(value, "https://") || hasScheme(value, "http://")
	switch isURL, isPath := wordlist.AnyAmong(last, urlNames), c.namesPath(words); {
	case isURL && !hasScheme(value, "file:"), isPath && isWebAddress:
		return URL
	case isURL || isPath:
		return c.guessAccess(words)
	case slices.Contains(words, "sql"):
		return SQL
	case wordlist.Among(strings.Join(words, ""), "command commands cmd commandline"):
		if wordlist.AnyAmong(c.toolWords(), runnerWords) {
			return CommandLine
		}
	case wordlist.AnyAmong(last, "query queries statement statements"):
		tool := names.Words(c.tool)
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
	return names.Words(name)
}

// SaysItDestroys reports whether an MCP tool's verb says that it destroys something. A tool with several operations
// may take its verb from an argument such as "action".
func SaysItDestroys(call *hook.Call) bool {
	if !call.IsMCP() || len(call.Requests) == 0 {
		return false
	}
	c := classifier{call: call, tool: call.Requests[0].Action}
	words := c.toolWords()
	for name, value := range gjson.Parse(call.Arguments).ForEach {
		switch key := strings.Join(names.Words(name.Str), ""); {
		case key == "dryrun" && value.Type == gjson.True:
			return false
		case wordlist.Among(key, "action method operation") && !strings.Contains(value.Str, " "):
			words = append(words, names.Words(value.Str)...)
		}
	}
	return names.WordsSayDestroy(words)
}
