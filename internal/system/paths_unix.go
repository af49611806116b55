//go:build unix

package system

import "path/filepath"

// IsWindows says which system the program was built for.
const IsWindows = false

// HomeVariable names the environment variable that holds the home directory.
const HomeVariable = "HOME"

// Inner returns the inner form of a path from the system, a person or a program. A relative path stays relative.
func Inner(native string) string { return native }

// Native returns a path as the system's people and programs write it.
func Native(inner string) string { return inner }

// local returns the path to give to the system, or the error of an operation that must not be tried.
func local(_, name string) (string, error) { return name, nil }

func abs(name string) (string, error) { return filepath.Abs(name) }

func evalSymlinks(name string) (string, error) { return filepath.EvalSymlinks(name) }
