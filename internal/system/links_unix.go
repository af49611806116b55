//go:build unix

package system

// TrueName returns the name of an entry in a real directory. Only on Windows has an entry other names.
func TrueName(_, name string) string { return name }
