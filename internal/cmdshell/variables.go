package cmdshell

import (
	"strings"

	"permhook/internal/follow"
)

// withFolders fills in the variables that name Windows' own folders, such as %TEMP%. Like cmd, it does so before the
// script is split into words. A variable that the script may set is left unknown.
func (r *reader) withFolders(script string) string {
	if !r.Windows || !strings.Contains(script, "%") {
		return script
	}
	lower := strings.ToLower(script)
	var filled strings.Builder
	for {
		before, rest, _ := strings.Cut(script, "%")
		name, after, closed := strings.Cut(rest, "%")
		if !closed {
			return filled.String() + script
		}
		folder, known := r.WindowsFolder(r.env, name)
		if known && r.Spend(follow.PriceOfStmt+len(lower)) && !r.Spent() &&
			!strings.Contains(lower, strings.ToLower(name)+"=") {
			filled.WriteString(before + folder)
			script = after
		} else {
			filled.WriteString(before + "%")
			script = rest
		}
	}
}
