package recipe

import (
	"path"
	"strings"
)

// Unknown stands in a text for a part that cannot be known without running something.
const Unknown = "\x00"

// Known reports whether a text has no [Unknown].
func Known(text string) bool { return !strings.Contains(text, Unknown) }

// Variable returns an unknown text that stands for the value of a variable of the environment.
func Variable(name string) string {
	if !IsName(name) {
		return Unknown
	}
	return Unknown + "{" + name + "}"
}

// IsName reports whether a shell can have a variable of some name.
func IsName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	return name != "" && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789") == ""
}

// CutUnknown returns the text around the first unknown part, and the name that [Variable] gave that part, or "_".
func CutUnknown(text string) (before, name, after string, found bool) {
	before, after, found = strings.Cut(text, Unknown)
	if inner, named := strings.CutPrefix(after, "{"); named {
		if name, rest, closed := strings.Cut(inner, "}"); closed && IsName(name) {
			return before, name, rest, true
		}
	}
	return before, "_", after, found
}

// Unnamed returns a text with a bare [Unknown] for each unknown part.
func Unnamed(text string) string {
	var out strings.Builder
	for {
		before, _, after, found := CutUnknown(text)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		out.WriteString(Unknown)
		text = after
	}
}

// ShellText returns a command with a shell's variable in place of each unknown part. So what is unknown counts as
// data, and not as further commands.
func ShellText(text string) string {
	var out strings.Builder
	var quote byte
	text = withRemovalsAsGlobs(text)
	for {
		before, name, after, found := CutUnknown(text)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if quote = quoteAfter(quote, before); quote == '\'' {
			out.WriteString(`'"${` + name + `}"'`)
		} else {
			out.WriteString("${" + name + "}")
		}
		text = after
	}
}

// withRemovalsAsGlobs puts * for the unknown parts in the middle of a file's name, in a plain command such as
// "rm -f app-VERSION.tar". The files that it may remove can then be listed.
func withRemovalsAsGlobs(text string) string {
	if !strings.HasPrefix(text, "rm ") || strings.ContainsAny(text, ";&|<>`$'\"(){}\n") {
		return text
	}
	words := strings.Split(text, " ")
	for i, word := range words {
		dir, name := path.Split(word)
		extension := path.Ext(name)
		if Known(dir+extension) && len(extension) > 1 && !strings.ContainsAny(name[:1], "-."+Unknown) {
			words[i] = strings.ReplaceAll(word, Unknown, "*")
		}
	}
	return strings.Join(words, " ")
}

// quoteAfter returns the quotation mark that is open after some shell text, given the one that is open before it.
func quoteAfter(open byte, text string) byte {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && open != '\'':
			i++
		case c == open:
			open = 0
		case open == 0 && (c == '\'' || c == '"'):
			open = c
		}
	}
	return open
}

// Join returns the path that a name has in a directory. It leaves ".." in place, since a link may come before it.
func Join(dir, name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, Unknown) {
		return name
	}
	if name == "" || name == "." {
		return dir
	}
	return strings.TrimSuffix(dir, "/") + "/" + strings.TrimPrefix(name, "./")
}

// FileNames is an unknown text that holds only the names of existing files.
const FileNames = Unknown + "{_}"

// Output returns what a shell command prints in a directory, as far as its text shows that.
func Output(command, dir string) string {
	words := strings.Fields(strings.TrimSuffix(strings.TrimSpace(command), "2>/dev/null"))
	plain := strings.Join(words, " ")
	isSimple := !strings.ContainsAny(plain, ";&|<>`$\\'\"*?[~#(){}"+Unknown)
	switch {
	case len(words) == 0:
		return ""
	case plain == "pwd":
		return dir
	case isSimple && (words[0] == "mkdir" || words[0] == "touch"):
		return ""
	case isSimple && words[0] == "echo" && !strings.HasPrefix(plain, "echo -"):
		return strings.Join(words[1:], " ")
	case words[0] == "find" || words[0] == "ls" || strings.HasPrefix(plain, "git ls-files"):
		return FileNames
	case isSimple && (plain == "which "+words[len(words)-1] || plain == "command -v "+words[len(words)-1]):
		return Unknown + "/" + path.Base(words[len(words)-1])
	}
	return Unknown
}
