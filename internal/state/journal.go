package state

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"permhook/internal/system"
)

// journalSize is the size at which the journal is set aside as the older journal, in place of the one before.
const journalSize = 4 << 20

func (s *Store) journalPath() string      { return s.dir + "/journal.jsonl" }
func (s *Store) olderJournalPath() string { return s.dir + "/journal.1.jsonl" }

// Log adds an entry to the journal. It takes no lock, so a busy machine loses no entry.
func (s *Store) Log(e *Entry) error {
	f, err := openFile(s.journalPath(), os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	if err != nil {
		return err
	}
	defer f.Close()
	record := newRecord()
	e.encode(record)
	err = f.write(record.line())
	if f.Size() >= journalSize {
		err = errors.Join(err, s.setJournalAside(f))
	}
	return err
}

// setJournalAside makes a full journal the older one. Of the processes that find it full, one gets the lock while it
// is still in its place. What the others append through their open files moves with it.
func (s *Store) setJournalAside(f *file) error {
	gotLock := f.TryLock() == nil
	if !gotLock || !f.IsAt(f.path) {
		return nil
	}
	_ = system.Remove(s.olderJournalPath()) // renaming over a file makes ext4 flush
	return system.Rename(f.path, s.olderJournalPath())
}

// A Journal reads the journal from its start, and keeps its place.
type Journal struct {
	path string
	// open holds the files that are not yet done with, oldest first.
	open []*journalFile
	// Skipped counts the lines so far that were damaged or of another version.
	Skipped int
	// Err is the first failure to read. A missing journal is empty, and no failure.
	Err error
}

// Journal starts to read the journal. The caller must close it.
func (s *Store) Journal() *Journal {
	j := &Journal{path: s.journalPath()}
	j.add(j.path)
	if len(j.open) == 0 || !j.open[0].IsAt(s.olderJournalPath()) {
		current := j.open
		j.open = nil
		j.add(s.olderJournalPath())
		j.open = append(j.open, current...)
	}
	return j
}

func (j *Journal) add(path string) {
	if f, err := openFile(path, os.O_RDONLY); err == nil {
		j.open = append(j.open, &journalFile{file: f, lines: bufio.NewReader(f)})
	} else if !errors.Is(err, fs.ErrNotExist) && j.Err == nil {
		j.Err = err
	}
}

// ReadOn returns the entries that have not been returned yet, oldest first.
func (j *Journal) ReadOn() []*Entry {
	if len(j.open) == 0 || !j.open[len(j.open)-1].IsAt(j.path) {
		j.add(j.path)
	}
	var entries []*Entry
	for {
		line, ok := j.nextLine()
		if !ok {
			return entries
		}
		if entry := new(Entry); decode(parseLine(line), entry) {
			entries = append(entries, entry)
		} else if strings.TrimSpace(line) != "" {
			j.Skipped++
		}
	}
}

// nextLine returns the next whole line, if there is one yet. The newest file stays open at its end.
func (j *Journal) nextLine() (line string, ok bool) {
	for len(j.open) > 0 {
		line, err := j.open[0].nextLine()
		switch {
		case err == nil:
			return line, true
		case !errors.Is(err, io.EOF):
			j.Err = err
			return "", false
		case len(j.open) == 1:
			return "", false
		}
		j.open[0].Close()
		j.open = j.open[1:]
	}
	return "", false
}

// Close releases the journal's files.
func (j *Journal) Close() {
	for _, f := range j.open {
		f.Close()
	}
	j.open = nil
}

// A journalFile is a file that is read while it grows.
type journalFile struct {
	*file
	lines *bufio.Reader
	// partial has been read but not returned: the start of a line whose end has not been written, or lines that an
	// editor has ended with carriage returns.
	partial string
}

// nextLine returns the next line, or io.EOF if there is none yet. A whole record needs no line end.
func (f *journalFile) nextLine() (string, error) {
	var err error
	if !strings.ContainsAny(f.partial, "\r\n") {
		var text string
		text, err = f.lines.ReadString('\n')
		f.partial += text
	}
	line, rest := f.partial, ""
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line, rest = line[:end], line[end+1:]
	} else if !parseLine(line).Exists() {
		return "", err
	}
	f.partial = rest
	return line, nil
}

// Read implements [io.Reader].
func (f *file) Read(buffer []byte) (int, error) {
	n, err := f.ReadNext(buffer)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return max(n, 0), f.failed("read", err)
}
