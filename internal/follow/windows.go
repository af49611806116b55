package follow

import (
	"strings"
	"unicode"

	"permhook/internal/effects"
)

// WindowsPath returns the slash path for one that a Windows program is given. A drive is under /mnt if WSL has it
// there. Any other drive, a network path and a path from the root of the current drive start at an unknown place.
func (w *Walk) WindowsPath(text string) string {
	text = strings.ReplaceAll(text, `\`, "/")
	for _, prefix := range [...]string{"//?/", "//./", "/??/"} {
		if rest, ok := strings.CutPrefix(text, prefix); ok && hasDrive(rest) {
			text = rest
		}
	}
	switch {
	case strings.HasPrefix(text, "/"):
		return effects.Hole + text
	case !hasDrive(text):
		return text
	}
	mount, rest := "/mnt/"+strings.ToLower(text[:1]), text[2:]
	if strings.HasPrefix(rest, "/") && !w.Remote && w.Disk.Exists(mount) {
		return mount + rest
	}
	return effects.Hole + "/" + strings.TrimPrefix(rest, "/")
}

func hasDrive(text string) bool {
	return len(text) >= 2 && text[1] == ':' && unicode.IsLetter(rune(text[0]))
}
