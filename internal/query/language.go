package query

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// Risks returns the risks of a text that a database reads. Text in another language has none.
func Risks(l effects.Language, text string) risk.Found {
	switch l {
	case effects.SQL:
		return SQL(text)
	case effects.Redis:
		return Redis(text)
	case effects.Mongo:
		return Mongo(text)
	default:
		return risk.Found{}
	}
}
