package bash

import (
	"slices"

	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

// followKill adds the risk of a kill whose process ids an earlier command finds, as in kill $(pgrep node).
func (w *walker) followKill(c *command) {
	if !catalog.KillsUnknownProcesses(c.Words) {
		return
	}
	if slices.ContainsFunc(c.Unquoted, func(word string) bool { return word == "$PPID" || word == "${PPID}" }) {
		c.Risks.AddWorded(risk.SystemKill, catalog.KillsAgent())
	}
	const mostEarlier = 12
	var earlier [][]Word
	for _, other := range w.commands[max(0, len(w.commands)-mostEarlier):] {
		if len(other.Words) > 0 {
			earlier = append(earlier, other.Words)
		}
	}
	c.Risks.Merge(catalog.RisksOfKillingFound(earlier))
}
