package loss

import (
	"bytes"
	"strings"
	"sync"

	"permhook/internal/system"
)

// submoduleMode is the mode that git records for a submodule.
const submoduleMode = "160000"

// An indexEntry is one file of the index.
type indexEntry struct {
	name, mode, id string
	inConflict     bool
	// stat is what git saw of the file when it last read it, as ls-files --debug prints that.
	stat string
	// fresh is set if the file has not been touched since.
	fresh bool
}

// Indexes holds what has been read of git's indexes, which takes a look at every tracked file. The finders of one call
// may share it.
type Indexes map[string][]*indexEntry

// readIndex lists the entries that some pathspecs match from a directory, and compares each with its file.
func (r *repository) readIndex(dir string, pathspecs []string) ([]*indexEntry, error) {
	key := strings.Join(append([]string{r.GitDir, r.Top, dir}, pathspecs...), "\x00")
	if entries, read := r.indexes[key]; read {
		return entries, nil
	}
	tree, err := openTree(r.Top)
	if err != nil {
		return nil, err
	}
	defer tree.close()
	reader := &indexReader{tree: tree}
	if index, err := system.Stat(r.GitDir + "/index"); err == nil { // without its time, no entry is fresh
		reader.indexTime = index.ModTime().UnixNano()
	}
	args := []string{"-C", system.Native(dir), "ls-files", "-z", "-s", "--debug", "--full-name", "--"}
	err = r.git.Stream(reader, r.Place(), append(args, pathspecs...)...)
	reader.compare(len(reader.pending))
	reader.group.Wait()
	if err != nil {
		return nil, err
	}
	if r.indexes != nil {
		r.indexes[key] = reader.entries
	}
	return reader.entries, nil
}

// An indexReader compares entries with their files, in batches, while git is still listing others.
type indexReader struct {
	tree      tree
	indexTime int64
	pending   []byte
	entries   []*indexEntry
	group     sync.WaitGroup
}

func (r *indexReader) Write(output []byte) (int, error) {
	const batch = 128 << 10
	r.pending = append(r.pending, output...)
	if len(r.pending) < batch {
		return len(output), nil
	}
	// The last entry may be cut short, so the batch ends with the one before it.
	last := bytes.LastIndexByte(r.pending, 0)
	if end := bytes.LastIndexByte(r.pending[:max(last, 0)], 0) + 1; end > 0 {
		r.compare(end + indentedLength(string(r.pending[end:])))
	}
	return len(output), nil
}

// compare takes some bytes of whole entries, and starts to look at their files.
func (r *indexReader) compare(length int) {
	batch := parseIndex(string(r.pending[:length]))
	r.pending = append(r.pending[:0], r.pending[length:]...)
	for i := range batch {
		r.entries = append(r.entries, &batch[i])
	}
	r.group.Go(func() {
		for i := range batch {
			batch[i].fresh = !batch[i].inConflict && r.tree.isFresh(&batch[i], r.indexTime)
		}
	})
}

// indentedLength returns the length of the indented lines with which a text starts.
func indentedLength(text string) int {
	rest := text
	for strings.HasPrefix(rest, " ") {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return len(text) - len(rest)
}

// parseIndex reads entries of the form "MODE ID STAGE\tNAME\x00", each followed by indented lines.
func parseIndex(output string) []indexEntry {
	entries := make([]indexEntry, 0, strings.Count(output, "\x00"))
	for output != "" {
		var e indexEntry
		e.mode, output, _ = strings.Cut(output, " ")
		e.id, output, _ = strings.Cut(output, " ")
		e.inConflict = !strings.HasPrefix(output, "0")
		_, output, _ = strings.Cut(output, "\t")
		e.name, output, _ = strings.Cut(output, "\x00")
		length := indentedLength(output)
		e.stat, output = output[:length], output[length:]
		entries = append(entries, e)
	}
	return entries
}

// The places of the numbers in [indexEntry.stat]. A time is two numbers: seconds and nanoseconds.
const ctimeAt, mtimeAt, inodeAt, sizeAt = 0, 2, 5, 8

// numbersIn returns the first decimal numbers in a text.
func numbersIn(text string) (numbers [9]uint32) {
	at, inNumber := 0, false
	for i := 0; i < len(text) && at < len(numbers); i++ {
		if digit := text[i] - '0'; digit <= 9 {
			numbers[at], inNumber = numbers[at]*10+uint32(digit), true
		} else if inNumber {
			at, inNumber = at+1, false
		}
	}
	return numbers
}

// isUnchanged reports whether the index says that a file still has the content of a blob.
func (r *repository) isUnchanged(name, id string) bool {
	if r.index == nil {
		entries, _ := r.readIndex(r.Top, nil) // with none, each file is hashed
		r.index = make(map[string]*indexEntry, len(entries))
		for _, entry := range entries {
			r.index[entry.name] = entry
		}
	}
	entry := r.index[r.rel(name)]
	return entry != nil && entry.fresh && entry.id == id
}
