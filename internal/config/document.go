package config

import (
	"github.com/tidwall/gjson"

	"permhook/internal/system"
)

// A Document is another program's JSON file, read with the leniency and the limits of a config.
type Document struct {
	// Top is the file's value. It does not exist if the file is empty.
	Top    gjson.Result
	source *source
}

// ReadDocument reads a file. The error is a [Problem].
func ReadDocument(path string) (*Document, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, newProblem(path, 1, 1, Fatal, "the file cannot be read: "+system.Cause(err), "check the path")
	}
	text, bad := newSource(data)
	if bad != nil {
		line, column := text.position(bad.offset)
		return nil, newProblem(path, line, column, Fatal, bad.text, bad.hint)
	}
	return &Document{gjson.Parse(text.json), text}, nil
}

// Position returns the line and column of a value that was reached from Top by ForEach.
func (d *Document) Position(value gjson.Result) (line, column int32) {
	return d.source.position(value.Index)
}
