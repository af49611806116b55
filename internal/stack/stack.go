// Package stack grows the main goroutine's stack at start-up, while there is almost nothing on it.
//
// Otherwise the runtime doubles the stack three times during a decision, and each time looks up every frame in the
// binary's function tables. Paging those in costs about a seventh of the hook's memory and a twentieth of its time.
// The package imports nothing, so that it starts before the libraries that compile regular expressions.
package stack

func init() { reserve(false) }

// reserve has a large frame, which it never touches. Inlining it, or keep, would drop the frame.
//
//go:noinline
func reserve(touch bool) {
	if touch {
		var frame [48 << 10]byte
		keep(frame[:])
	}
}

//go:noinline
func keep([]byte) {}
