package system

import (
	"path"
	"sync"
	"time"

	"golang.org/x/sys/windows"

	"permhook/internal/winpath"
)

// leavesMachine reports whether an inner path leads to a network path or a device, through a link or a mapped drive.
func leavesMachine(name string) bool {
	if !path.IsAbs(name) {
		name, _ = abs(name)
	}
	if name = path.Clean(name); winpath.Drive(name) == "" || !mayHaveLink(name) {
		return false
	}
	resolved, err := new(Links).RealPath(name)
	return err == nil && winpath.Drive(resolved) == ""
}

// mayHaveLink is a quick test of a clean path on a drive, which spares most from being resolved. It looks at nothing
// behind a link.
func mayHaveLink(name string) bool {
	if plainDirs.has(name) {
		return false
	}
	if name == winpath.Drive(name) {
		isLink := driveTarget(name) != ""
		if !isLink {
			plainDirs.add(name)
		}
		return isLink
	}
	if mayHaveLink(path.Dir(name)) {
		return true
	}
	text, err := windows.UTF16PtrFromString(`\\?\` + Native(name))
	if err != nil {
		return false
	}
	attributes, err := windows.GetFileAttributes(text)
	if err != nil || isReparsePoint(attributes) {
		return err == nil
	}
	if attributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		plainDirs.add(name)
	}
	return false
}

// plainDirs holds the directories that have no link on the way to them.
var plainDirs recentSet

// A recentSet holds names for about as long as one call takes, since a Go program may outlive a change to the disk.
type recentSet struct {
	mutex sync.Mutex
	names map[string]bool
	until time.Time
}

func (s *recentSet) has(name string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.names[name] && time.Now().Before(s.until)
}

func (s *recentSet) add(name string) {
	const lifetime = 2 * time.Second
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if now := time.Now(); !now.Before(s.until) {
		s.names, s.until = map[string]bool{}, now.Add(lifetime)
	}
	s.names[name] = true
}
