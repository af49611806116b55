package state

import (
	"os"
	"sort"
	"time"
)

const (
	// sweepEvery is how many asks there are to one sweep, on average. Only asks and their answers add files.
	sweepEvery = 32
	// maxFiles is how many files a sweep leaves in one folder.
	maxFiles = 1000
	// rejectionLife outlasts any host session that is still in use.
	rejectionLife = 30 * 24 * time.Hour
)

// sweep removes the files that have had their time.
func (s *Store) sweep() {
	s.sweepFolder(pendings, askLife)
	s.sweepFolder(tickets, askLife)
	s.sweepFolder(stubs, stubLife)
	s.sweepFolder(rejections, rejectionLife)
}

func (s *Store) sweepFolder(f folder, life time.Duration) {
	type aged struct {
		path string
		age  time.Duration
	}
	var files []aged
	now := s.now()
	for _, path := range s.files(f) {
		if info, err := os.Lstat(path); err == nil {
			files = append(files, aged{path, now.Sub(info.ModTime())})
		}
	}
	sort.Slice(files, func(i, j int) bool { return files[i].age < files[j].age })
	for i, file := range files {
		if (i >= maxFiles || file.age > life) && !holdsNewer(readOrEmpty(file.path)) {
			_ = os.Remove(file.path)
		}
	}
}
