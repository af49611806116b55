package state

import (
	"cmp"
	"slices"
	"time"

	"permhook/internal/system"
)

const (
	// sweepEvery is how many asks there are to one sweep, on average. Only asks and their answers add files.
	sweepEvery = 32
	// maxFiles is how many files a sweep leaves in one folder.
	maxFiles = 1000
	// sessionLife outlasts any host session that is still in use.
	sessionLife = 30 * 24 * time.Hour
)

// sweep removes the files that have had their time.
func (s *Store) sweep() {
	s.sweepFolder(pendingAsks, askLife)
	s.sweepFolder(waitingHooks, askLife)
	s.sweepFolder(onceApprovals, askLife)
	s.sweepFolder(receipts, receiptLife)
	s.sweepFolder(rejections, sessionLife)
	s.SweepApprovals()
}

func (s *Store) sweepFolder(f folder, life time.Duration) {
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
