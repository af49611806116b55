package loss

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/repo"
	"permhook/internal/system"
)

// A discard finds what one git command throws away in one repository.
type discard struct {
	*Finder
	effects.GitLoss
	threat
	in *repository
	// dir is where the pathspecs start.
	dir       string
	pathspecs []string
}

// discard adds what a git command throws away. With recorded, the line may have staged or stashed files before.
func (f *Finder) discard(c *effects.Command, recorded bool) {
	d := discard{Finder: f, GitLoss: *c.Use.Git.Loses, threat: threat{part: f.partOf(c), possible: c.MayNotRun()}}
	if !d.locate(c) {
		return
	}
	d.part.Checked = true
	d.refs()
	d.stashes()
	if d.in.Top == "" {
		return
	}
	d.workingTree()
	if d.Worktree != "" && len(d.part.Staged) > 0 {
		d.part.Unknown = "the worktree's index goes with it"
	}
	d.afterEarlierCommands(recorded)
}

// afterEarlierCommands gathers the files that the line may have put within the command's reach.
func (d *discard) afterEarlierCommands(recorded bool) {
	if !d.Changes && !d.Removes && d.Clean == nil && d.Stash == "" {
		return
	}
	if recorded && d.Stash != "" { // a stash takes in what is staged
		d.stagedContent(<-d.startDiff("HEAD", true))
	}
	d.possible = true
	if recorded && (d.Staged && d.Changes || d.Removes || d.Stash != "") || d.unstaged && d.Clean != nil {
		d.GitLoss = effects.GitLoss{Changes: true, Source: "HEAD"}
		d.workingTree()
		d.clean(effects.GitClean{Untracked: true, Directories: true})
	}
	for _, m := range d.moves {
		d.editAt(d.threat, m.from, &effects.File{Tree: &effects.Tree{}})
	}
}

// locate finds the repository and the pathspecs, and reports whether there is a repository.
func (d *discard) locate(c *effects.Command) bool {
	found, known := c.Repo(d.Disk)
	workTree := c.Use.Git.WorkTree
	if at := effects.IndexOfAssignment(c.Env, "GIT_WORK_TREE"); at >= 0 {
		workTree = cmp.Or(workTree, c.Env[at].Value)
	}
	if !known || !effects.Known(workTree) || effects.IndexOfAssignment(c.Env, "GIT_INDEX_FILE") >= 0 {
		if !c.MayNotRun() {
			d.part.Unknown = unknownPaths
		}
		return false
	}
	d.dir, _ = c.WorkDir(d.Disk)
	if d.Worktree != "" {
		found = d.linkedWorktree()
	}
	if found == nil {
		return false
	}
	if workTree != "" || found.Top == "" && found.GitDir != d.dir {
		found.Top = d.resolve(d.dir, workTree)
	}
	d.in, d.pathspecs = d.open(found), effects.Texts(d.Paths)
	isUnknown := slices.ContainsFunc(d.Paths, func(w effects.Word) bool { return !w.Known() })
	isReadOtherwise := c.Use.HasOption("--icase-pathspecs --literal-pathspecs --glob-pathspecs --noglob-pathspecs")
	if isUnknown || isReadOtherwise || len(d.Paths) == 0 && d.Clean == nil || !strings.HasPrefix(d.dir, found.Top) {
		d.dir, d.pathspecs = found.Top, nil
	}
	return true
}

// linkedWorktree returns the worktree that is removed, or nil. Git also takes the end of its path for its name.
func (d *discard) linkedWorktree() *repo.Repo {
	if effects.Known(d.Worktree) {
		top := d.resolve(d.dir, d.Worktree)
		if found := repo.Find(d.Disk, top); found != nil && found.Top == top {
			return found
		}
	}
	d.part.Unknown = unknownPaths
	return nil
}

func (d *discard) workingTree() {
	if d.Clean != nil {
		d.removes = true
		d.clean(*d.Clean)
	}
	staged := d.startDiff("HEAD", d.Staged)
	other := d.startDiff(d.Source, d.Changes && d.Source != "" && (d.Source != "HEAD" || !d.Staged))
	if d.Changes || d.Removes || d.InSubmodules {
		d.removes = d.Removes
		d.changes()
	}
	d.stagedContent(<-staged)
	d.replaced(<-other)
}

// changes gathers the tracked files that differ from the index.
func (d *discard) changes() {
	entries, err := d.in.readIndex(d.dir, d.pathspecs)
	if err != nil {
		d.everything()
		return
	}
	conflicts, others := false, false
	for _, e := range entries {
		switch {
		case e.mode == submoduleMode:
			d.submodule(e.name)
		case d.Removes || d.Changes && !e.fresh:
			isChanged := d.putBack(e)
			conflicts, others = conflicts || e.inConflict, others || isChanged && !e.inConflict
		}
	}
	d.part.OnlyConflicts = d.TakesSide && conflicts && !others
}

// putBack gathers a file that git writes again or removes, and reports whether its content is lost for certain.
func (d *discard) putBack(e *indexEntry) bool {
	if d.Removes || e.inConflict || !d.isOnDisk(e.name, e.mode, e.id) {
		d.inTheWay(e.name)
		return true
	}
	if !d.Staged { // it may be staged, and come back converted
		converted := *d
		converted.possible = true
		converted.inTheWay(e.name)
	}
	return false
}

// isOnDisk reports whether the working tree has a blob at a path.
func (d *discard) isOnDisk(rel, mode, id string) bool {
	name := path.Join(d.in.Top, rel)
	info, err := system.Lstat(name)
	return err == nil && hasMode(info, mode) && d.hasContent(name, info, id)
}

// everything gathers all the files that the command could reach, since git cannot say which it does.
func (d *discard) everything() {
	possible := d.possible
	d.possible, d.part.Unknown = true, gitFailed
	d.gather(d.in.Top)
	d.possible = possible
}

// submodule gathers the changes in one. A setting can make any discard reach them.
func (d *discard) submodule(rel string) {
	top := path.Join(d.in.Top, rel)
	if d.Removes || d.RemovesSubmodules {
		d.gather(top)
		return
	}
	if in := d.repositoryAt(top); in != nil && in.Top == top && d.resolve("/", top) == top {
		inner := discard{Finder: d.Finder, threat: d.threat, in: in, dir: top}
		inner.GitLoss = effects.GitLoss{Changes: true, Staged: true, Source: "HEAD", InSubmodules: d.InSubmodules}
		inner.possible = d.possible || !d.InSubmodules
		inner.workingTree()
	}
}

// inTheWay gathers what git removes to write a file: the file, a directory of its name, or a file above it.
func (d *discard) inTheWay(rel string) {
	name := d.in.Top
	for element := range strings.SplitSeq(rel, "/") {
		if name = path.Join(name, element); !d.Disk.IsDir(name) {
			break
		}
	}
	d.gather(name)
}

func (d *discard) gather(name string) {
	if info, err := system.Lstat(name); err == nil {
		w := walk{Finder: d.Finder, threat: d.threat, byGit: true}
		w.root = name
		w.start(info)
	}
}

// A difference holds the entries in which the index differs from a revision, as the index has them.
type difference struct {
	entries []*indexEntry
	failed  bool
}

// startDiff compares the index with a revision while other work goes on. If that is not wanted, nothing differs.
func (d *discard) startDiff(revision string, wanted bool) <-chan difference {
	result := make(chan difference, 1)
	if !wanted || !effects.Known(revision) || strings.HasPrefix(revision, "-") {
		result <- difference{failed: wanted}
		return result
	}
	runner := *d.Git // a runner is not for concurrent use
	in := repository{Repo: d.in.Repo, git: &runner}
	args := []string{"-C", system.Native(d.dir), "diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules"}
	args = slices.Concat(args, []string{revision, "--"}, d.pathspecs)
	go func() {
		records, err := in.records(args...)
		found := difference{failed: err != nil}
		for ; len(records) > 1; records = records[2:] {
			if fields := strings.Fields(records[0]); len(fields) == 5 { // :MODE MODE ID ID STATUS
				entry := &indexEntry{name: records[1], mode: fields[1], id: fields[3]}
				found.entries = append(found.entries, entry)
			}
		}
		result <- found
	}()
	return result
}

// stagedContent lists what is staged and does not stay in the working tree. It also gathers the files that are put back
// for being staged.
func (d *discard) stagedContent(staged difference) {
	if staged.failed { // as before the first commit
		staged.entries, _ = d.in.readIndex(d.dir, d.pathspecs)
	}
	for _, e := range staged.entries {
		isBlob := strings.Trim(e.id, "0") != "" && e.mode != submoduleMode
		isBlob = isBlob && !isEmptyBlob(e.id)
		if isBlob && !d.possible && (d.Changes || d.Removes || !d.isOnDisk(e.name, e.mode, e.id)) {
			d.part.Staged = append(d.part.Staged, Staged{d.in.Place(), e.name, e.mode, e.id})
		}
		if d.Changes {
			d.inTheWay(e.name)
		}
	}
}

// isEmptyBlob reports whether an ID is that of no content, which git add --intent-to-add records.
func isEmptyBlob(id string) bool {
	return id == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" ||
		id == "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
}

// replaced gathers the files that another revision overwrites. If that is not known, it may be any file.
func (d *discard) replaced(other difference) {
	for _, e := range other.entries {
		d.inTheWay(e.name)
	}
	if other.failed {
		guess := *d
		guess.possible = true
		guess.clean(effects.GitClean{Untracked: true, Ignored: true, Directories: true})
	}
}

// clean gathers files that git does not track.
func (d *discard) clean(which effects.GitClean) {
	args := []string{"-C", system.Native(d.dir), "ls-files", "-z", "--others", "--full-name"}
	onlyFiles := !which.Directories && which.Untracked && d.dir == d.in.Top
	if onlyFiles || which.Ignored && len(d.pathspecs) == 0 { // git then need not list node_modules
		args = append(args, "--directory")
	}
	if !which.Untracked {
		args = append(args, "--ignored", "--exclude-standard")
	} else if !which.Ignored {
		args = append(args, "--exclude-standard")
	}
	untracked, err := d.in.records(slices.Concat(args, []string{"--"}, d.pathspecs)...)
	if err != nil {
		d.everything()
	}
	for _, rel := range untracked {
		name, isDir := path.Join(d.in.Top, rel), strings.HasSuffix(rel, "/")
		if !isDir || !onlyFiles && (which.Repositories || !d.Disk.Exists(name+"/.git")) {
			d.gather(name)
		}
	}
}
