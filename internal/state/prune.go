package state

import (
	"cmp"
	"slices"
	"time"

	"permhook/internal/system"
)

const (
	// pruneEvery is how many asks there are to one pruning, on average. Only asks and their answers add files.
	pruneEvery = 32
	// maxFiles is how many files pruning leaves in one folder.
	maxFiles = 1000
	// sessionLife outlasts any host session that is still in use.
	sessionLife = 30 * 24 * time.Hour
)

// prune removes the files that have had their time.
func (s *Store) prune() {
	s.pruneFolder(pendingAsks, askLife)
	s.pruneFolder(waitingHooks, askLife)
	s.pruneFolder(onceApprovals, askLife)
	s.pruneFolder(receipts, receiptLife)
	s.pruneFolder(rejections, sessionLife)
	s.PruneApprovals()
}

func (s *Store) pruneFolder(f folder, life time.Duration) {
	type aged struct {
		path string
		age  time.Duration
	}
	var files []aged
	now := s.now()
	for _, path := range s.files(f) {
		if info, err := system.Lstat(path); err == nil {
			files = append(files, aged{path, now.Sub(info.ModTime())})
		}
	}
	slices.SortStableFunc(files, func(a, b aged) int { return cmp.Compare(a.age, b.age) })
	for i, file := range files {
		unwanted := i >= maxFiles || file.age > life
		if unwanted && !holdsNewer(readOrEmpty(file.path)) {
			_ = system.Remove(file.path)
		}
	}
}
