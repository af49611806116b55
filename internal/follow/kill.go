package follow

import (
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// followKill adds the risk of a kill whose process ids an earlier command finds, as in kill $(pgrep node).
func (w *Walk) followKill(c *Command) {
	if !catalog.KillsUnknownProcesses(c.Words) {
		return
	}
	const mostEarlier = 12
	var earlier [][]effects.Word
	for _, other := range w.commands[max(0, len(w.commands)-mostEarlier):] {
		if len(other.Words) > 0 {
			earlier = append(earlier, other.Words)
		}
	}
	c.Risks.Merge(catalog.RisksOfKillingFound(earlier))
}
