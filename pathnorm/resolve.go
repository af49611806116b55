package pathnorm

// maxPath is the most bytes in a path that Linux takes whole.
const maxPath = 4096

// A Resolver resolves paths, and remembers what it has seen of the disk: use one for each decision.
// The zero value is ready. It is not safe for concurrent use.
type Resolver struct {
	memory
}

// Resolve returns the real, absolute path of name, which starts from the absolute directory dir unless it is
// absolute. Elements that do not exist are kept, so the result is where a new file would be created.
// "/proc/self/cwd" is dir. On Windows, "x/.." is dropped before any link is followed, and a network path is returned
// without being opened.
//
// The error is an [fs.PathError] for a loop of links, or for a path too long to follow.
func (r *Resolver) Resolve(dir, name string) (string, error) { return r.resolve(dir, name) }
