//go:build unix

package testdisk

import (
	"os"
	"testing"
)

// Symlink is [os.Symlink].
func Symlink(target, name string) error { return os.Symlink(target, name) }

func removeLinksFirst(testing.TB, string) {}
