package names

import (
	"path"
	"strings"

	"permhook/internal/wordlist"
)

// tempDirs are the temporary directories that all users share.
const tempDirs = "/tmp /var/tmp /dev/shm"

// IsTempDir reports whether a clean path is one of the system's temporary directories.
func IsTempDir(name string) bool {
	name = strings.TrimPrefix(name, "/private") // where macOS really has them
	ofMacUser, _ := path.Match("/var/folders/*/*/T", name)
	return ofMacUser || wordlist.Among(name, tempDirs)
}

// TempPlaces returns the directories in which programs keep files for a moment.
func TempPlaces() []string {
	return strings.Fields(tempDirs + " $TMPDIR $GOTMPDIR $CLAUDE_CODE_TMPDIR")
}
