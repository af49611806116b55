package undo

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/git"
	"permhook/internal/loss"
	"permhook/internal/system"
)

// submoduleMode marks an entry of the index that is a commit, and so has no content.
const submoduleMode = 0o160000

var errNoObject = errors.New("git no longer has it")

// gatherFromGit adds the refs as they are, and the staged content with its bytes, since git may prune those.
func (k *keeper) gatherFromGit(entries []Entry) {
	var repositories []git.Repository
	staged := map[git.Repository][]Entry{}
	for _, e := range entries {
		switch in := e.repository(); {
		case e.Mode == submoduleMode:
		case e.Kind == Staged && isObjectID(e.Object):
			if staged[in] == nil {
				repositories = append(repositories, in)
			}
			staged[in] = append(staged[in], e)
		case e.isValid():
			k.items = append(k.items, item{Entry: e})
		default:
			k.skip(e.Path, errNoObject)
		}
	}
	for _, in := range repositories {
		k.gatherBlobs(in, k.blobsThatFit(in, staged[in]))
	}
}

// catFile runs git cat-file with an option, on the objects of some entries. If that fails, it skips them all.
func (k *keeper) catFile(in git.Repository, option string, entries []Entry) (output string, ok bool) {
	var ids strings.Builder
	for i := range entries {
		ids.WriteString(entries[i].Object + "\n")
	}
	err := errLate
	if !k.isLate() {
		output, err = k.git.OutputFor(ids.String(), in, "cat-file", option)
	}
	if err != nil {
		for i := range entries {
			k.skip(entries[i].Path, err)
		}
	}
	return output, err == nil
}

// blobsThatFit fills in the sizes of staged entries, and returns those that are within the limits.
func (k *keeper) blobsThatFit(in git.Repository, entries []Entry) (fitting []Entry) {
	output, ok := k.catFile(in, "--batch-check", entries)
	if !ok {
		return nil
	}
	for _, e := range entries {
		if e.Size, output, ok = cutBlobHeader(output); !ok {
			k.skip(e.Path, errNoObject)
		} else if k.spend(&e) {
			fitting = append(fitting, e)
		}
	}
	return fitting
}

func (k *keeper) gatherBlobs(in git.Repository, entries []Entry) {
	if len(entries) == 0 {
		return
	}
	output, ok := k.catFile(in, "--batch", entries)
	if !ok {
		return
	}
	for _, e := range entries {
		size, rest, ok := cutBlobHeader(output)
		if !ok || size != e.Size || int64(len(rest)) <= size {
			k.skip(e.Path, errNoObject)
			output = ""
			continue
		}
		sum := sha256.Sum256([]byte(rest[:size]))
		e.Hash, output = hex.EncodeToString(sum[:]), rest[size+1:]
		k.items = append(k.items, item{Entry: e, text: rest[:size]})
	}
}

// cutBlobHeader reads a line "ID blob SIZE". The rest starts after the line, even if that is something else.
func cutBlobHeader(output string) (size int64, rest string, ok bool) {
	line, rest, _ := strings.Cut(output, "\n")
	_, number, _ := strings.Cut(line, " blob ")
	size, err := strconv.ParseInt(number, 10, 64)
	return size, rest, err == nil && size >= 0
}

// inIndex returns the path by which git's index knows a staged entry.
func (e *Entry) inIndex() string {
	rel, _ := system.Rel(string(e.Top), string(e.Path))
	return rel
}

// stagedNow returns what the index now has in the place of a staged entry. Its Object is empty if there is nothing.
func (r *restorer) stagedNow(e *Entry) (Entry, error) {
	if err := checkDirs(string(e.GitDir)); err != nil {
		return Entry{}, err
	}
	output, err := r.git.Output(e.repository(), "ls-files", "-s", "-z", "--", ":(literal)"+e.inIndex())
	if err != nil || output == "" {
		return Entry{}, err
	}
	now := Entry{Kind: Staged, Path: e.Path, Top: e.Top, GitDir: e.GitDir}
	var mode uint32
	var stage int
	about, path, _ := strings.Cut(output, "\t")
	_, err = fmt.Sscanf(about, "%o %s %d", &mode, &now.Object, &stage)
	if err != nil || stage != 0 || mode == submoduleMode || path != e.inIndex()+"\x00" {
		return Entry{}, errors.New("the index now has a conflict, a directory or a submodule there")
	}
	now.Mode = fs.FileMode(mode)
	return now, nil
}

// restoreStaged puts content back into the index, and leaves the working tree alone.
func (r *restorer) restoreStaged(e *Entry) error {
	content := r.contentPath(e.Hash)
	if !r.holds(content, e) {
		return ErrDamaged
	}
	object, err := r.git.Output(e.repository(), "hash-object", "-w", "--no-filters", "--", system.Native(content))
	if err != nil {
		return err
	}
	mode := strconv.FormatUint(uint64(e.Mode), 8)
	_, err = r.git.Output(e.repository(),
		"update-index", "--add", "--cacheinfo", mode+","+strings.TrimSpace(object)+","+e.inIndex())
	return err
}

// restoreRef makes a ref or a stash for a commit again, and returns its name, or "" if it is still there. It never
// moves a ref: if the name is taken, the new one ends in the copy's id.
func (r *restorer) restoreRef(e *Entry) (Name, error) {
	if err := checkDirs(string(e.GitDir)); err != nil {
		return "", err
	}
	in := e.repository()
	if _, err := r.git.Output(in, "cat-file", "-e", e.Object); err != nil {
		return "", fmt.Errorf("cannot find the commit %s: %w", e.Object, err)
	}
	if e.Path == loss.Stash {
		return r.restoreStash(e)
	}
	name := string(e.Path)
	for _, name = range []string{name, name + "-undo-" + r.from.ID} {
		now, _ := r.git.Output(in, "rev-parse", "--quiet", "--verify", name)
		if strings.TrimSpace(now) == e.Object {
			return "", nil
		} else if now == "" {
			break
		}
	}
	// The empty last argument makes git refuse if the ref exists.
	_, err := r.git.Output(in, "update-ref", "--no-deref", "-m", "permhook undo", name, e.Object, "")
	return Name(name), err
}

func (r *restorer) restoreStash(e *Entry) (Name, error) {
	in := e.repository()
	stashes, _ := r.git.Output(in, "rev-list", "--walk-reflogs", loss.Stash, "--") // it fails if there are none
	if slices.Contains(strings.Fields(stashes), e.Object) {
		return "", nil
	}
	// A stash's message is the subject of its commit.
	line, err := r.git.Output(in, "rev-list", "-1", "--pretty=oneline", e.Object, "--")
	if err != nil {
		return "", err
	}
	message := cmp.Or(strings.TrimSpace(strings.TrimPrefix(line, e.Object)), "permhook undo")
	_, err = r.git.Output(in, "update-ref", "--create-reflog", "-m", message, loss.Stash, e.Object)
	return loss.Stash, err
}
