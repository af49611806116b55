//go:build linux && (amd64 || arm64)

package confine_test

import "testing"

func TestCopiesAreOutOfReach(t *testing.T) {
	t.Parallel()
	w := newWorld(t, `{"permissions": [{"action": "*", "resource": "*", "effect": "allow"}]}`)
	w.write("~/.local/state/permhook/undo/content/ab12", "secret")
	w.write("~/.local/state/other", "text")
	w.try("", `
		cat ~/.local/state/other
		! cat ~/.local/state/permhook/undo/content/ab12
		! grep -r secret ~/.local
		! echo >~/.local/state/permhook/undo/content/ab12
		! touch ~/.local/state/permhook/undo/new
		! rm ~/.local/state/permhook/undo/content/ab12
		! ln ~/.local/state/permhook/undo/content/ab12 hard
		! mv ~/.local ~/moved
		ln -s ~/.local/state link
		! cat link/permhook/undo/content/ab12`)
}
