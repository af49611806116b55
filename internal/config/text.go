package config

import (
	"strings"

	"permhook/internal/system"
)

// ReadText reads another program's file, in any format, with the limits of a config. The text has no byte order
// mark, and its lines end in "\n". The error is a [Problem].
func ReadText(path string) (string, error) {
	data, err := readFile(path)
	if err != nil {
		return "", newProblem(path, 1, 1, Fatal, "the file cannot be read: "+system.Cause(err), "check the path")
	}
	text := strings.TrimPrefix(string(data), "\ufeff")
	if strings.Contains(text, "\x00") {
		return "", newProblem(path, 1, 1, Fatal, "the file is UTF-16 or is not text", "save it as UTF-8")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}
