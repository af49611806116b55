// Package recorded reads files of shell commands that agents have issued.
package recorded

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// A Record is a command, and the directory that it was issued in.
type Record struct {
	Command string `json:"command"`
	Dir     string `json:"cwd"`
}

// Read returns the records of a file that holds one JSON object a line. A relative directory is taken from /.
func Read(file string) ([]Record, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var records []Record
	for i, line := range bytes.Split(data, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var r Record
		if err := json.Unmarshal(line, &r); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
		if r.Command == "" || r.Dir == "" {
			return nil, fmt.Errorf(`%s:%d: a record needs "command" and "cwd"`, file, i+1)
		}
		r.Dir = filepath.Join("/", r.Dir)
		records = append(records, r)
	}
	if len(records) == 0 {
		return nil, errors.New(file + " holds no record")
	}
	return records, nil
}
