package engine

import "permhook/internal/loss"

// lossLimits returns what may be copied before one call.
func (e *Engine) lossLimits() loss.Limits { return loss.Limits{Bytes: 100 << 20, Files: 5000} }
