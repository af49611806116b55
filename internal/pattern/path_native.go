package pattern

import (
	"strings"

	"permhook/internal/system"
	"permhook/internal/winpath"
)

// inner returns a pattern for paths with the form that paths have inside permhook.
func (p Pattern) inner() Pattern {
	if system.IsWindows {
		p.Text = fromWindows(p.Text)
	}
	return p
}

// fromWindows converts the text of a pattern on Windows, where a backslash separates names and escapes nothing. A
// pattern that starts with one backslash, or has a wildcard for its drive, is for every drive.
func fromWindows(typed string) string {
	text := strings.ReplaceAll(typed, `\`, "/")
	switch first, _, _ := strings.Cut(text, "/"); {
	case strings.HasPrefix(text, "//"), strings.HasPrefix(text, "/??/"):
		return winpath.Inner(text) + text[len(strings.TrimRight(text, "/")):]
	case winpath.HasDrive(text):
		return "/" + strings.ToLower(text[:1]) + "/" + text[2:]
	case strings.HasPrefix(text, "/") && winpath.HasDrive(text[1:]):
		return fromWindows(text[1:])
	case first == "*:", first == "?:":
		return "/?" + text[2:]
	case strings.HasPrefix(typed, `\`):
		return "/?" + text
	case strings.EqualFold(first, "%USERPROFILE%"), strings.EqualFold(first, "$env:USERPROFILE"):
		return "~" + text[len(first):]
	}
	return text
}
