package query

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Decode returns a file's content as UTF-8 with no byte order mark. SQL Server's tools save scripts as UTF-16.
func Decode(content string) string {
	var order binary.ByteOrder
	switch {
	case strings.HasPrefix(content, "\xff\xfe"):
		order = binary.LittleEndian
	case strings.HasPrefix(content, "\xfe\xff"):
		order = binary.BigEndian
	default:
		return strings.TrimPrefix(content, "\uFEFF")
	}
	data := []byte(content[2:])
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

// An Include is a file that a client's own command runs, as psql's \i FILE does.
type Include struct {
	Name string
	// BesideScript is set if a relative name starts at the including file's folder, not the working directory.
	BesideScript bool
}

// Includes returns the files that SQL text has its client run.
func Includes(text string) []Include {
	var found []Include
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line[strings.LastIndex(strings.TrimRight(line, "; \t\r\n"), ";")+1:])
		end := strings.IndexAny(line, " \t")
		if end < 0 {
			continue
		}
		beside := isAnyOf(line[:end], `\ir \include_relative`)
		if beside || isAnyOf(line[:end], `\i \include \. source .read :r`) {
			found = append(found, Include{strings.Trim(line[end:], "'\"; \t"), beside})
		}
	}
	return found
}
