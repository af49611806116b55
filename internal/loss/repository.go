package loss

import (
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/git"
	"permhook/internal/names"
	"permhook/internal/repo"
	"permhook/internal/system"
	"permhook/internal/wordlist"
)

// A repository is a working tree, with what git has said of it so far.
type repository struct {
	*repo.Repo
	git     *git.Runner
	places  names.Places
	indexes Indexes
	// tracked holds the sorted paths of the index, once listed is set. If git failed, it is nil.
	tracked []string
	listed  bool
	// roots holds the paths that HEAD is yet to be asked about, and head what it has said.
	roots map[string]bool
	head  map[string]blob
	// index holds the entries of the index, once they are needed.
	index map[string]*indexEntry
	// doomed is set if the call removes the repository itself, which can then give nothing back.
	doomed bool
}

// A blob is a file as a commit has it.
type blob struct {
	mode, id string
	size     int64
}

// repositoryAt returns the working tree that holds a real directory, or nil.
func (f *Finder) repositoryAt(dir string) *repository {
	found := repo.Find(f.Disk, dir)
	if found == nil || found.Top == "" {
		return nil
	}
	return f.open(found)
}

func (f *Finder) open(found *repo.Repo) *repository {
	if f.repositories == nil {
		f.repositories = map[string]*repository{}
	}
	key := found.Top + "\x00" + found.GitDir
	if f.repositories[key] == nil {
		f.repositories[key] = &repository{
			Repo: found, git: f.Git, places: names.Places{Project: found.Top, Home: f.Places.Home},
			roots: map[string]bool{}, head: map[string]blob{}, indexes: f.Indexes,
		}
	}
	return f.repositories[key]
}

// noteRemoval marks the repositories that cannot work without a file.
func (f *Finder) noteRemoval(name string) {
	if !strings.HasSuffix(name, "/HEAD") && !strings.Contains(name, "/objects/") {
		return
	}
	for _, r := range f.repositories {
		r.doomed = r.doomed || name == r.GitDir+"/HEAD" || disk.IsWithin(r.GitDir+"/objects", name)
	}
}

// records runs git, and splits what it prints at each NUL.
func (r *repository) records(args ...string) ([]string, error) {
	output, err := r.git.Output(r.Place(), args...)
	records := strings.Split(output, "\x00")
	return records[:len(records)-1], err
}

// rel returns a path in the working tree from its top. The top itself is ".".
func (r *repository) rel(name string) string {
	if len(name) <= len(r.Top) {
		return "."
	}
	return strings.TrimPrefix(name[len(r.Top):], "/")
}

// tracks reports whether the index may have a file, or a file below a directory that is more than a placeholder.
func (r *repository) tracks(name string) bool {
	if !r.listed {
		if !r.MayTrack(name) {
			return false
		}
		r.listed = true
		if tracked, err := r.records("ls-files", "-z"); err == nil {
			r.tracked = tracked
		}
	}
	if _, isFile := slices.BinarySearch(r.tracked, r.rel(name)); isFile || r.tracked == nil {
		return true
	}
	prefix := r.rel(name) + "/"
	at, _ := slices.BinarySearch(r.tracked, prefix)
	for ; at < len(r.tracked) && strings.HasPrefix(r.tracked[at], prefix); at++ {
		if !isPlaceholder(r.tracked[at]) {
			return true
		}
	}
	return false
}

// isPlaceholder reports whether a file is of the kind that is committed only so that its directory exists.
func isPlaceholder(name string) bool {
	return wordlist.Among(path.Base(name), ".gitkeep .keep .gitignore")
}

// isNamedLikeOutput reports whether a directory's own name says that a tool fills it.
func (r *repository) isNamedLikeOutput(dir string) bool {
	base := path.Base(dir)
	return names.IsBuildOutput(base) && r.places.IsDisposable(dir, true) ||
		names.IsOftenBuildOutput(base) && r.Ignores(dir)
}

// isOutput reports whether a directory is named like build output, and git tracks at most placeholders in it.
func (r *repository) isOutput(dir string) bool { return r.isNamedLikeOutput(dir) && !r.tracks(dir) }

// isInTrackedOutput reports whether a gathered file is in a directory that only its name made look disposable. The
// repository may be nil.
func (r *repository) isInTrackedOutput(name string) bool {
	if r == nil || r.tracked == nil {
		return false
	}
	for dir := path.Dir(name); len(dir) > len(r.Top); dir = path.Dir(dir) {
		if r.isNamedLikeOutput(dir) && r.tracks(dir) {
			return true
		}
	}
	return false
}

// expect notes that HEAD will be asked about a file.
func (r *repository) expect(c candidate) { r.roots[r.rel(c.root)] = true }

// readHead lists what HEAD has at the expected paths. If git fails it lists nothing, so that all is unsaved.
func (r *repository) readHead() {
	const mostPathspecs = 200
	args := []string{"--literal-pathspecs", "ls-tree", "-r", "-l", "-z", "HEAD", "--"}
	if len(r.roots) <= mostPathspecs && !r.roots["."] {
		for root := range r.roots {
			args = append(args, root)
		}
	}
	clear(r.roots)
	records, _ := r.records(args...)
	for _, record := range records {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 4 {
			size, err := strconv.ParseInt(fields[3], 10, 64)
			if err != nil { // a partial clone lacks the content
				size = -1
			}
			r.head[name] = blob{fields[0], fields[2], size}
		}
	}
}

// isCommitted reports whether HEAD has a file byte for byte, and whether it has any file of that name. A filter or a
// conversion of line ends makes the two differ, but for the conversion that git makes by default on Windows.
func (f *Finder) isCommitted(r *repository, name string, info fs.FileInfo) (same, tracked bool) {
	const worthHashing = 4 << 20 // past this, the index is quicker
	if r.doomed {
		return false, false
	}
	if len(r.roots) > 0 {
		r.readHead()
	}
	committed, tracked := r.head[r.rel(name)]
	if !tracked || !mayBeCheckout(info, committed.size) || !hasMode(info, committed.mode) {
		return false, tracked
	}
	if f.hashed+info.Size() > worthHashing && r.isUnchanged(name, committed.id) {
		return true, true
	}
	return f.hasContent(name, info, committed.id), true
}

// mayBeCheckout reports whether a file has a size that git may give a blob in the working tree.
func mayBeCheckout(info fs.FileInfo, blobSize int64) bool {
	return info.Size() == blobSize || system.IsWindows && blobSize < info.Size() && info.Size() <= 2*blobSize
}

// hasMode reports whether a file is what git makes of an entry with a mode. On Windows that is most often a plain file.
func hasMode(info fs.FileInfo, gitMode string) bool {
	switch mode := info.Mode(); {
	case mode&fs.ModeSymlink != 0:
		return gitMode == "120000"
	case !system.HasModes:
		return gitMode != submoduleMode
	case mode&0o100 != 0:
		return gitMode == "100755"
	}
	return gitMode == "100644"
}
