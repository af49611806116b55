package follow

import (
	"strings"

	"permhook/internal/effects"
)

// patched adds the files that a patch in the format of Codex's apply_patch changes.
func (w *Walk) patched(c *Command, code effects.Code) {
	patch := effects.Hole
	if code.Text != nil {
		patch = code.Text.Text
	} else if w.Stdin.Known {
		patch = w.Stdin.Text
	}
	edit := func(name string, purpose effects.Purpose) {
		w.Touch(&effects.File{Dir: c.Dir, Path: name, Access: effects.Edit, Purpose: purpose, By: &c.Command})
	}
	if !effects.Known(patch) { // a hole may hold further lines
		edit(effects.Hole, effects.Plain)
	}
	for line := range strings.Lines(patch) {
		switch header, name, _ := strings.Cut(strings.TrimSpace(line), ":"); header {
		case "*** Add File", "*** Update File", "*** Delete File", "*** Move to":
			// Tools differ on whether further spaces are part of the name.
			name = strings.TrimPrefix(name, " ")
			purpose := effects.Plain
			if header == "*** Delete File" {
				purpose = effects.Remove
			}
			edit(name, purpose)
			if trimmed := strings.TrimSpace(name); trimmed != name {
				edit(trimmed, purpose)
			}
		}
	}
}
