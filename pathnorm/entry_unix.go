//go:build unix

package pathnorm

import "syscall"

// readEntry asks the kernel for a link's target. Most paths are no links, and for each of those [os.Readlink] would
// leave a buffer and an error on the heap.
func readEntry(name string) entry {
	var target [maxPath]byte
	switch length, err := syscall.Readlink(name, target[:]); err {
	case nil:
		return entry{target: string(target[:length])}
	case syscall.EINTR:
		return readEntry(name)
	case syscall.EINVAL: // it exists, and is no link
		return entry{}
	case syscall.ENAMETOOLONG:
		return entry{tooLong: true}
	}
	return entry{missing: true}
}
