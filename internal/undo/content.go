package undo

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"time"

	"permhook/internal/system"
)

var (
	errNotRegular = errors.New("it is not a regular file")
	errChanged    = errors.New("it changed in the meantime")
)

// openRegular opens a regular file, and nothing else.
func openRegular(path string) (*os.File, error) {
	file, err := system.OpenFile(path, os.O_RDONLY|system.NoFollow|system.NonBlock, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		_ = file.Close()
		return nil, errNotRegular
	}
	return file, nil
}

// A copier copies content and hashes it on the way.
type copier struct {
	// until is when it gives up. Zero means never.
	until  time.Time
	buffer []byte
}

func (c *copier) isLate() bool { return !c.until.IsZero() && time.Now().After(c.until) }

// copy returns the hash and the size of what it copied.
func (c *copier) copy(to io.Writer, from io.Reader) (hash string, size int64, err error) {
	const bufferSize, step = 64 << 10, 1 << 20
	if c.buffer == nil {
		c.buffer = make([]byte, bufferSize)
	}
	sum := sha256.New()
	both := io.MultiWriter(sum, to)
	for !c.isLate() {
		n, err := io.CopyBuffer(both, io.LimitReader(from, step), c.buffer)
		size += n
		if err != nil || n < step {
			return hex.EncodeToString(sum.Sum(nil)), size, err
		}
	}
	return "", size, errLate
}

// copyFile copies the first bytes of a regular file, up to limit of them.
func (c *copier) copyFile(to io.Writer, path string, limit int64) (hash string, size int64, err error) {
	if c.isLate() { // opening thousands of files can take long by itself
		return "", 0, errLate
	}
	file, err := openRegular(path)
	if err != nil {
		return "", 0, err
	}
	defer func() { _ = file.Close() }()
	return c.copy(to, io.LimitReader(file, limit))
}

// copyExactly copies a file, and returns ErrDamaged unless it holds just the content of an entry.
func (c *copier) copyExactly(to io.Writer, path string, e *Entry) error {
	hash, _, err := c.copyFile(to, path, e.Size+1)
	if errors.Is(err, os.ErrNotExist) || err == nil && hash != e.Hash {
		return ErrDamaged
	}
	return err
}

// holds reports whether a file holds just the content of an entry.
func (c *copier) holds(path string, e *Entry) bool { return c.copyExactly(io.Discard, path, e) == nil }
