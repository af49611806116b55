//go:build unix

package setup

import (
	"permhook/internal/shellquote"
	"permhook/internal/system"
)

// othersMayWrite reports whether a file's group, or anyone, may write to it.
func othersMayWrite(path string) bool {
	info, err := system.Stat(path)
	return err == nil && info.Mode()&0o022 != 0
}

// restrictAdvice says how to keep others from writing to a file.
func restrictAdvice(path string) string {
	return "run `" + shellquote.Readable("sudo", "chmod", "go-w", path) + "`"
}
