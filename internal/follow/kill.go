package follow

import (
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// followKill adds the risk of a kill whose process ids an earlier command finds, as in kill $(pgrep node).
func (w *Walk) followKill(c *Command) {
	if !catalog.KillsUnknownProcesses(c.Words) && !catalog.StopsUnknownProcesses(&c.Use) {
		return
	}
	const mostEarlier = 12
	recent := w.line.Commands[max(0, len(w.line.Commands)-mostEarlier):]
	var earlier [][]effects.Word
	for _, other := range recent {
		if len(other.Words) > 0 {
			earlier = append(earlier, other.Words)
		}
	}
	c.Risks.Merge(catalog.RisksOfKillingFound(earlier))
	c.Risks.Merge(catalog.RisksOfStoppingFound(recent))
}
