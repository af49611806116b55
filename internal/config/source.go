package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"

	"permhook/internal/system"
)

const (
	maxFileSize = 4 << 20
	// shallow is how many brackets a file may hold and still be sure to fit a recursive parser's stack.
	shallow = 10_000
)

// readFile reads a regular file of a permitted size. It never waits on a pipe or a device.
func readFile(path string) ([]byte, error) {
	info, err := system.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxFileSize:
		return nil, errors.New("it is larger than the limit of 4 MiB for a config file")
	}
	file, err := system.OpenFile(path, os.O_RDONLY|system.NonBlock, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

// A source is a file's text as plain JSON, with a cursor that turns offsets into positions.
type source struct {
	json string
	// text is the original, of the same length. Columns count its characters.
	text         []byte
	offset       int
	line, column int32
}

// A syntaxError says where a text stops being JSON.
type syntaxError struct {
	offset     int
	text, hint string
}

// newSource takes comments, trailing commas and a BOM out of data, and checks what is left.
func newSource(data []byte) (*source, *syntaxError) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if bytes.IndexByte(data, '\r') >= 0 { // a lone CR would not end a comment
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	s := &source{text: data, line: 1, column: 1}
	if bytes.IndexByte(data, 0) >= 0 {
		return s, &syntaxError{0, "the file is UTF-16 or is not text", "save it as UTF-8"}
	}
	plain := jsonc.ToJSONInPlace(bytes.Clone(data))
	s.json = unsafe.String(unsafe.SliceData(plain), len(plain)) // nothing changes plain from here on
	if !utf8.ValidString(s.json) {
		return s, &syntaxError{firstInvalid(s.json), "the text is not UTF-8", "save the file as UTF-8"}
	}
	few := strings.Count(s.json, "[")+strings.Count(s.json, "{") <= shallow
	if few && gjson.Valid(s.json) || strings.TrimSpace(s.json) == "" {
		return s, nil
	}
	bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(plain, new(json.RawMessage)))
	if !ok {
		return s, nil
	}
	offset := max(int(bad.Offset)-1, 0)
	if r, size := utf8.DecodeRuneInString(s.json[offset:]); size > 1 {
		text := "unexpected character " + strconv.QuoteRuneToASCII(r)
		return s, &syntaxError{offset, text, `use plain quotes (") and plain spaces`}
	}
	const hint = "look for a missing comma, quote or bracket at or just before this place"
	return s, &syntaxError{offset, bad.Error(), hint}
}

func firstInvalid(text string) int {
	for offset, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[offset:], "\ufffd") {
			return offset
		}
	}
	return 0
}

// position returns the line and column of an offset. It is quickest when asked in ascending order.
func (s *source) position(offset int) (line, column int32) {
	offset = min(offset, len(s.text))
	if offset < s.offset {
		back := s.text[offset:s.offset]
		if bytes.IndexByte(back, '\n') < 0 { // a minified file is one line, too long to count again for each rule
			s.offset, s.column = offset, s.column-int32(utf8.RuneCount(back))
			return s.line, s.column
		}
		s.line -= int32(bytes.Count(back, []byte("\n")))
		s.offset, s.column = bytes.LastIndexByte(s.text[:offset], '\n')+1, 1
	}
	passed := s.text[s.offset:offset]
	if end := bytes.LastIndexByte(passed, '\n'); end >= 0 {
		s.line += int32(bytes.Count(passed, []byte("\n")))
		s.column, passed = 1, passed[end+1:]
	}
	s.offset, s.column = offset, s.column+int32(utf8.RuneCount(passed))
	return s.line, s.column
}
