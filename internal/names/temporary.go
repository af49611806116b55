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
	return ofMacUser || wordlist.Among(name, tempDirs) || isSystemTempDir(name)
}

// IsTemporary reports whether a clean absolute path is below one of the system's temporary directories.
func IsTemporary(name string) bool {
	for dir := path.Dir(name); len(dir) > 1; dir = path.Dir(dir) {
		if IsTempDir(dir) {
			return true
		}
	}
	return false
}

// TempPlaces returns the directories in which programs keep files for a moment.
func TempPlaces() []string {
	return strings.Fields(tempDirs + " $TMPDIR $GOTMPDIR $CLAUDE_CODE_TMPDIR")
}
