// Package syntax parses the part of PowerShell 7 that people and agents type at a prompt.
package syntax

import "fmt"

// Error says where and why a text was not parsed.
type Error struct {
	Offset    int // in bytes
	Line, Col int // from 1; Col counts bytes
	Text      string
}

// Error returns the error as "line:col: text".
func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Col, e.Text) }

// Parse reads src. If src is not valid, or is outside the subset, it returns nil and an [*Error].
func Parse(src string) (*Script, error) {
	return nil, &Error{Line: 1, Col: 1, Text: "PowerShell is not parsed yet"}
}
