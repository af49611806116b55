package filter

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
)

// IsExcerptHarmless reports whether a command prints only a part of a text that passes a test. It knows head, sed -n
// with line numbers, jq with a path of fields or keys, and checks of JSON that drop their output. The count of files is
// 1 if the command names the text's file, and 0 if the text is its input.
func IsExcerptHarmless(c *effects.Command, files int, text string, isHarmless func(part string) bool) bool {
	if !IsPlain(c) {
		return false
	}
	isDropped := c.Outlet != nil && c.Outlet.Kind == effects.Dropped
	switch u := &c.Use; u.Program {
	case "json.tool":
		return isDropped && len(u.Operands) == files
	case "head":
		last, known := headCount(c, files)
		return known && isHarmless(firstLines(text, last))
	case "sed", "gsed":
		last, known := sedLastLine(u, files)
		return known && isHarmless(firstLines(text, last))
	case "jq", "gojq":
		part, known := jqPart(u, files, text)
		return known && (isDropped || isHarmless(part))
	}
	return false
}

func firstLines(text string, count int) string {
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(lines[:min(count, len(lines))], "")
}

// headCount returns how many lines head prints.
func headCount(c *effects.Command, files int) (int, bool) {
	const byDefault = 10
	words := effects.Texts(c.Words)
	if len(c.Use.Operands) != files || files > 0 && words[len(words)-1] != c.Use.Operands[0].Text {
		return 0, false
	}
	options := strings.Join(words[1:len(words)-files], "")
	if options == "" {
		return byDefault, true
	}
	number := strings.TrimPrefix(strings.TrimPrefix(options, "-"), "n")
	count, err := strconv.Atoi(number)
	return count, err == nil && ascii.IsNumber(number) && count >= 0
}

// sedLastLine returns the last line that sed -n 'FIRST,LASTp' may print.
func sedLastLine(u *effects.Use, files int) (last int, known bool) {
	scripts, named := scriptsOf(u)
	if len(scripts) != 1 || named != files || !u.HasOption("-n") || !hasOnly(u, "-n -e") {
		return 0, false
	}
	numbers, prints := strings.CutSuffix(scripts[0], "p")
	for number := range strings.SplitSeq(numbers, ",") {
		line, err := strconv.Atoi(number)
		if err != nil || !ascii.IsNumber(number) || strings.HasPrefix(number, "+") {
			return 0, false
		}
		last = max(last, line)
	}
	return last, prints
}

// jqPart returns the names that jq prints of a JSON text, or the text of the object that it prints. A single value is
// given under its name, by which a credential is recognised.
func jqPart(u *effects.Use, files int, text string) (string, bool) {
	if len(u.Operands) != 1+files || !hasOnly(u, "-r -c -e -S -M") || !json.Valid([]byte(text)) {
		return "", false
	}
	form := regexp.MustCompile(`^\s*((?:\.\w+)*|\.)\s*\|?\s*(keys|keys_unsorted|keys\[\]|length|type|empty)?\s*$`)
	match := form.FindStringSubmatch(u.Operands[0].Text)
	if match == nil {
		return "", false
	}
	name, value := "", json.RawMessage(text)
	for name = range strings.FieldsFuncSeq(match[1], func(r rune) bool { return r == '.' }) {
		var fields map[string]json.RawMessage
		if json.Unmarshal(value, &fields) != nil { // jq's error may quote the value
			return "", false
		}
		value = fields[name]
	}
	if match[2] == "" {
		return strconv.Quote(name) + ": " + string(value), true
	}
	var fields map[string]json.RawMessage
	err := json.Unmarshal(value, &fields)
	return strings.Join(slices.Sorted(maps.Keys(fields)), "\n"), err == nil
}
