package engine

import "permhook/internal/effects"

// A NeedFinder returns the edits outside the project that a line can be foreseen to make.
type NeedFinder func(*Engine, *effects.Line) []effects.File

// isConfined reports whether the line will run confined.
func (j *judge) isConfined() bool { return j.Needs != nil }

// neededFiles returns what the line that is being judged needs. It needs nothing unless it is confined.
func (j *judge) neededFiles() []effects.File {
	if !j.isConfined() {
		return nil
	}
	return j.Needs(j.Engine, j.line)
}
