package config

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"
)

// Undo is the setting `undo`: the limits on the copies that are kept of what a call would destroy.
type Undo struct {
	// Off is set if no copies are kept.
	Off bool
	// CallBytes and CallFiles limit one call's copy, and TotalBytes limits all copies together.
	CallBytes  int64
	CallFiles  int
	TotalBytes int64
	// Life is how long a copy is kept.
	Life time.Duration
}

const (
	mebibyte = 1 << 20
	day      = 24 * time.Hour
	// maxUndoLimit keeps every limit from overflowing in its unit.
	maxUndoLimit = 100_000
)

// DefaultUndo returns the limits that hold when no file sets them.
func DefaultUndo() Undo {
	return Undo{CallBytes: 100 * mebibyte, CallFiles: 5000, TotalBytes: 1024 * mebibyte, Life: 7 * day}
}

// undo reads the setting, and returns what it changes. A limit that it does not name stays as it was.
func (p *parser) undo(value gjson.Result) func(*Settings) {
	shape := `true, false, or limits such as { "call_mib": 200 }`
	if !p.is(value.IsBool() || value.IsObject(), value, BadRule, "undo", shape) {
		return func(*Settings) {}
	}
	var limits []member
	if value.IsObject() {
		limits = slices.DeleteFunc(p.distinctMembers("undo", value, BadRule), func(m member) bool {
			return !p.isUndoLimit(m)
		})
	}
	return func(s *Settings) {
		s.Undo.Off = value.Type == gjson.False
		for _, m := range limits {
			s.Undo.setLimit(m.key.Str, m.value.Int())
		}
	}
}

// isUndoLimit reports whether a member of the setting is a valid limit, and says what is wrong if it is not.
func (p *parser) isUndoLimit(m member) bool {
	keys := []string{"call_mib", "call_files", "total_mib", "days"}
	if !slices.Contains(keys, m.key.Str) {
		p.unknownKey(m.key, Ignored, keys)
		return false
	}
	n := m.value.Num
	isValid := n >= 1 && n <= maxUndoLimit && n == float64(m.value.Int())
	return p.is(isValid, m.value, BadRule, m.key.Str, "a whole number from 1 to 100000")
}

func (u *Undo) setLimit(key string, n int64) {
	switch key {
	case "call_mib":
		u.CallBytes = n * mebibyte
	case "call_files":
		u.CallFiles = int(n)
	case "total_mib":
		u.TotalBytes = n * mebibyte
	case "days":
		u.Life = time.Duration(n) * day
	}
}
