package hook

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	maxPayload = 64 << 20
	firstChunk = 4 << 10
	maxCopied  = 256 << 10

	byteOrderMark = "\ufeff"
	jsonSpace     = " \t\r\n"
)

var (
	errTooLarge  = errors.New("the payload is over the limit of 64 MiB")
	errEmpty     = errors.New("the payload is empty: expected a JSON object")
	errNotObject = errors.New("the payload is not a JSON object")
	errUTF16     = errors.New("the payload is in UTF-16: expected UTF-8")
	errCutShort  = errors.New("the payload is not valid JSON: it ends before its object is closed")
)

// Read returns the JSON object at the start of r, without a byte order mark or space before it. It returns as soon
// as the object is closed, since a host may keep the pipe open, and refuses an object over 64 MiB.
// It only finds the end: whether the object is valid is for [Parse] to say.
func Read(r io.Reader) ([]byte, error) {
	var scan objectScanner
	data := make([]byte, 0, firstChunk)
	for {
		if len(data) == cap(data) {
			data = grow(data)
		}
		n, readErr := r.Read(data[len(data):cap(data)])
		n, err := scan.feed(data[len(data):][:n])
		data = data[:len(data)+n]
		switch {
		case err != nil:
			return nil, err
		case len(data) > maxPayload:
			return nil, errTooLarge
		case scan.closed():
			return data[scan.skipped:], nil
		case readErr == io.EOF && !scan.opened:
			return nil, errEmpty
		case readErr == io.EOF:
			return nil, errCutShort
		case readErr != nil:
			return nil, fmt.Errorf("cannot read the payload: %w", readErr)
		}
	}
}

// grow makes room for more. A large payload gets room up to the limit at once, so that it is not copied again:
// the pages that it does not reach take no memory.
func grow(data []byte) []byte {
	size := 4 * len(data)
	if size > maxCopied {
		size = maxPayload + 1
	}
	return append(make([]byte, 0, size), data...)
}

// An objectScanner finds the end of a JSON object that arrives in pieces.
type objectScanner struct {
	skipped, depth            int
	opened, inString, escaped bool
}

func (s *objectScanner) closed() bool { return s.opened && s.depth == 0 }

// feed returns how many bytes of piece come before the end of the object.
func (s *objectScanner) feed(piece []byte) (int, error) {
	for i, b := range piece {
		switch {
		case s.escaped:
			s.escaped = false
		case s.inString:
			s.inString, s.escaped = b != '"', b == '\\'
		case !s.opened && b != '{':
			if err := s.skip(b); err != nil {
				return i, err
			}
		case b == '"':
			s.inString = true
		case b == '{' || b == '[':
			s.opened = true
			s.depth++
		case b == '}' || b == ']':
			s.depth--
			if s.depth == 0 {
				return i + 1, nil
			}
		}
	}
	return len(piece), nil
}

// skip accepts a byte that may come before the object. A pipe through PowerShell can add a second byte order mark.
func (s *objectScanner) skip(b byte) error {
	switch {
	case s.skipped < 2*len(byteOrderMark) && b == byteOrderMark[s.skipped%len(byteOrderMark)], isJSONSpace(b):
		s.skipped++
		return nil
	case s.skipped == 0 && b >= 0xfe:
		return errUTF16
	}
	return errNotObject
}

func isJSONSpace(b byte) bool { return strings.IndexByte(jsonSpace, b) >= 0 }
