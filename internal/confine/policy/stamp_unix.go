//go:build unix

package policy

import (
	"fmt"

	"golang.org/x/sys/unix"

	"permhook/internal/confine"
)

// stampOf identifies a file and the time of its last change, which no program can set. It returns "" for no file.
func stampOf(name string) string {
	var stat unix.Stat_t
	id := confine.FileAt(name)
	if id == "" || unix.Lstat(name, &stat) != nil {
		return ""
	}
	return fmt.Sprint(id, " ", stat.Ctim.Nano())
}
