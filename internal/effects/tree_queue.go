package effects

import (
	"cmp"
	"container/heap"

	"permhook/internal/names"
)

// A dirQueue holds the directories that a walk has yet to read, and gives the likeliest place for a person's own files
// first. It orders by rank, and then by share, so that no large part of a tree uses up the budget of the small ones.
type dirQueue []queuedDir

type queuedDir struct {
	// prefix is its path from the top, with a slash at the end. It is empty for the top itself.
	prefix string
	// allFound is set if all that is in it counts as a result of the search.
	allFound bool
	rank     dirRank
	// share is 1 for the top. Each directory divides its share equally among itself and the directories in it.
	share float64
}

// A dirRank says how late a directory, and all below it, is read.
type dirRank uint8

const (
	ordinary  dirRank = iota
	crowded           // it has very many entries
	generated         // build output or installed packages
)

// child returns one of the count directories in a directory.
func (d queuedDir) child(name string, count int) queuedDir {
	child := queuedDir{prefix: d.prefix + name + "/", rank: d.rank, share: d.share / float64(count+1)}
	if d.rank != generated && (names.IsBuildOutput(name) || names.IsInstalledPackages(name)) {
		child.rank = generated
	}
	return child
}

func (q *dirQueue) push(dir queuedDir) { heap.Push(q, dir) }

func (q *dirQueue) pop() queuedDir { return heap.Pop(q).(queuedDir) }

// Len is for [heap.Interface].
func (q *dirQueue) Len() int { return len(*q) }

// Less is for [heap.Interface].
func (q *dirQueue) Less(i, j int) bool {
	a, b := &(*q)[i], &(*q)[j]
	return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.share, a.share), cmp.Compare(a.prefix, b.prefix)) < 0
}

// Swap is for [heap.Interface].
func (q *dirQueue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

// Push is for [heap.Interface].
func (q *dirQueue) Push(dir any) { *q = append(*q, dir.(queuedDir)) }

// Pop is for [heap.Interface].
func (q *dirQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
