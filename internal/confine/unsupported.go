//go:build !linux || !(amd64 || arm64)

package confine

import (
	"errors"
	"runtime"
)

// Available says why no command can be confined here.
func Available() error {
	return errors.New("confinement needs Linux on amd64 or arm64, and this is " + runtime.GOOS + " on " + runtime.GOARCH)
}

// Run runs nothing, and says why.
func Run([]string) (int, error) { return 0, Available() }

// Supervise runs nothing, and says why.
func Supervise([]string, func([]string) (Command, error)) error { return Available() }

// FileAt identifies no file on this system.
func FileAt(string) FileID { return "" }
