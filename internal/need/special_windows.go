package need

import "testing"

// NamedPipe skips the test, since Windows has no FIFOs.
func NamedPipe(tb testing.TB, _ string) error {
	tb.Skip("Windows has no FIFOs")
	return nil
}

// Socket skips the test, since Windows has no socket files of Unix's kind.
func Socket(tb testing.TB, _ string) error {
	tb.Skip("Windows has no socket files")
	return nil
}
