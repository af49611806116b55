package credential

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/wordlist"
)

// Lines returns those lines of a file of settings that hold a real credential, or "" if none does. A reference to a
// variable, a path and a placeholder such as "your-token-here" are none.
func Lines(text string) string {
	lines := slices.Collect(strings.Lines(text))
	starts := make([]int, len(lines)+1)
	var plain strings.Builder
	for i, line := range plainSettings(text) {
		plain.WriteString(line + "\n")
		starts[i+1] = plain.Len()
	}
	var found strings.Builder
	next := 0 // the first line that has not been taken or passed
	for _, span := range Find(plain.String()) {
		if !isReal(plain.String()[span.Start:span.End], span.Kind) {
			continue
		}
		for ; starts[next] < span.End; next++ {
			if starts[next+1] > span.Start {
				found.WriteString(lines[next])
			}
		}
	}
	return found.String()
}

// Starts returns the first line of each real credential in a file of settings.
func Starts(text string) (starts []string) {
	plain := strings.Join(plainSettings(text), "\n")
	for _, span := range Find(plain) {
		if value := plain[span.Start:span.End]; isReal(value, span.Kind) {
			first, _, _ := strings.Cut(value, "\n")
			starts = append(starts, first)
		}
	}
	return starts
}

// plainSettings respells each line. In a list such as ["--api-key", "VALUE"], it joins an option to its value, which
// may be on the next line.
func plainSettings(text string) (lines []string) {
	option := ""
	for line := range strings.Lines(text) {
		items := strings.SplitAfter(plainSetting(line), ",")
		for i, item := range items {
			if item = strings.TrimSpace(item); item == "" {
				continue
			}
			if option != "" && item[0] == '"' && !strings.HasPrefix(item, `"-`) {
				items[i] = " " + option + "=" + item
			}
			option = listedOption(item)
		}
		lines = append(lines, strings.Join(items, ""))
	}
	return lines
}

// listedOption returns the long option with which an item of a list ends, or "".
func listedOption(item string) string {
	item, isQuoted := strings.CutSuffix(item, `",`)
	option := item[strings.LastIndexByte(item, '"')+1:]
	if !isQuoted || !strings.HasPrefix(option, "--") || wordLength(option) < len(option) {
		return ""
	}
	return option
}

// plainSetting respells a setting that is aligned with spaces, or is an XML element, as NAME=VALUE.
func plainSetting(line string) string {
	line = strings.ReplaceAll(strings.Join(strings.Fields(line), " "), " = ", "=")
	if before, value, found := strings.Cut(line, `" value="`); found && strings.Contains(before, "<") {
		return before[strings.LastIndexByte(before, '"')+1:] + `="` + value // <add key="NAME" value="VALUE" />
	}
	if strings.HasPrefix(line, "<") && strings.Contains(line, "</") {
		return strings.Replace(line, ">", "=", 1)
	}
	return line
}

// isReal reports whether a value that stands where a credential would is likely to be one.
func isReal(value string, kind Kind) bool {
	const shortest = 8
	const placeholders = `*your-* *your_* *xxxx* *example* *changeme* *change?me* *replace* *placeholder*
		*redacted* *dummy* *...* *${* *{{* op://* env:* %*% process.env.* os.environ* system.getenv*`
	lower := strings.ToLower(value)
	switch {
	case kind == PrivateKey:
		return true
	case strings.HasPrefix(lower, "your") || wordlist.Matches(lower, placeholders) || strings.Trim(value, "*") == "":
		return false
	case ascii.IsOneOf(value[0], "<{["):
		return false
	case kind != Named:
		return !wordlist.Among(lower, "password pass postgres root secret token")
	}
	isPath := wordlist.HasPrefix(value, "~/ ./ ../") || value[0] == '/' && value == lower ||
		strings.HasPrefix(value, "/Users/")
	isVariable := strings.Contains(value, "_") && strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	return len(value) >= shortest && !isPath && !isVariable && !ascii.IsNumber(strings.TrimRight(value, ",}"))
}
