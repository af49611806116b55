//go:build unix

package testdisk

import "os"

// Symlink is [os.Symlink].
func Symlink(target, name string) error { return os.Symlink(target, name) }
