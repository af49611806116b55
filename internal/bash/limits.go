package bash

import "permhook/internal/follow"

// Past these, the rest is unknown.
const (
	maxDirs      = 8 // possible working directories
	maxVariables = 128
	maxFunctions = 64
)

// The prices of work, in the units of [follow.Walk.Spend].
const (
	priceOfNode   = follow.PriceOfNode
	priceOfStmt   = follow.PriceOfStmt
	priceOfParse  = follow.PriceOfParse
	priceOfRegexp = 512
)
