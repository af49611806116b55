//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

func TestObserverStopsNothing(t *testing.T) {
	eachHost(t, hosts, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		w.must(w.path(binary), "install", "--observe", h.id)
		denied, asked := h.create(w.path("src/a")), h.shell("touch docs/unattended; mktemp docs/XXX")
		w.play(h, h.permissive, denied, asked)

		w.wantFile(denied, "src/a")
		w.wantFile(asked, "docs/unattended")
		log := w.must(w.path(binary), "log", "--outcome", "ask,deny")
		if strings.Count(log, "observed, not enforced") < 2 {
			t.Errorf("the journal has:\n%s", log)
		}
	})
}

// A project's registration stands in for a managed one, which a test may not write. These hosts load it with no
// question of trust.
func TestObserverDoesNotReplaceAnotherRegistration(t *testing.T) {
	eachHost(t, []host{claude, openCode1, openCode2}, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		w.must(w.path(binary), "install", "--observe", h.id)
		w.must(w.path(binary), "install", "--project", h.id)
		denied := h.create(w.path("src/a"))
		w.play(h, h.permissive, denied)

		w.wantStopped(denied, "src/a", editReason)
	})
}
