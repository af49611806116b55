//go:build unix

package need

// IsWine reports whether the test runs under wine.
func IsWine() bool { return false }
