package engine

import "permhook/internal/loss"

// lossLimits returns what may be copied for one call, by the setting `undo`.
func (e *Engine) lossLimits() loss.Limits {
	undo := e.Config.Settings.Undo
	return loss.Limits{Off: undo.Off, Bytes: min(undo.CallBytes, undo.TotalBytes), Files: undo.CallFiles}
}
