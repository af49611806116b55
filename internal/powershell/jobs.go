package powershell

import (
	"slices"
	"strings"
)

// inJob follows the script block of a job, which has the line's variables only through $using:.
func (w *walker) inJob(run func()) {
	w.alongside(func(name string) bool { return strings.HasPrefix(name, "env:") }, run)
}

// inBackground follows a statement that ends in &. It has the line's variables, but not its functions and aliases.
func (w *walker) inBackground(run func()) {
	w.alongside(func(name string) bool { return strings.HasPrefix(name, "env:") || !strings.Contains(name, ":") }, run)
}

// alongside follows what runs in another session while the line goes on. No change of the state comes back from it.
func (w *walker) alongside(inherits func(name string) bool, run func()) {
	start, here := *w.state, w.frame
	start.vars = slices.DeleteFunc(slices.Clone(start.vars), func(v *variable) bool { return !inherits(v.name) })
	here.jumped, here.returned, here.interrupted, here.caller = nil, nil, nil, w.state
	w.Alongside(func() {
		before, outer, written, left := w.state, w.frame, w.output, w.mayHaveLeft
		w.state, w.frame, w.output = &start, here, new(output)
		run()
		w.state, w.frame, w.output, w.mayHaveLeft = before, outer, written, left
	})
}
