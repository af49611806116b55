package hook_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"permhook/hook"
)

// openPipe stands for a host that has sent everything and keeps the pipe open.
type openPipe struct{ t *testing.T }

func (p openPipe) Read([]byte) (int, error) {
	p.t.Error("Read waited for more input")
	return 0, io.EOF
}

func TestReadStopsAtTheEndOfTheObject(t *testing.T) {
	long := `{"a":"` + strings.Repeat(`\"}`, 200_000) + `"}`
	for _, c := range []struct{ before, object, after string }{
		{"", `{}`, ""},
		{"\ufeff", `{"a":1}`, "\r\n"},
		{"\ufeff\ufeff", `{"a":1}`, "\r\n"},
		{"\ufeff \r\n\t", `{"a":[{},"}"]}`, `{"next":1}`},
		{"", `{"a":"\\"}`, `"}`},
		{"", `{"a":"\"}"}`, ""},
		{"\n", long, "\n"},
	} {
		input := c.before + c.object + c.after
		for _, r := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
			if got, err := hook.Read(io.MultiReader(r, openPipe{t})); err != nil || string(got) != c.object {
				t.Errorf("Read(%.40q) = %.40q, %v", input, got, err)
			}
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for input, want := range map[string]string{
		"":                   "is empty",
		"\ufeff \n":          "is empty",
		"git push":           "not a JSON object",
		`[{"action":"x"}]`:   "not a JSON object",
		"null":               "not a JSON object",
		`{"a":"}`:            "ends before its object is closed",
		"\xff\xfe{\x00}\x00": "UTF-16",
	} {
		_, err := hook.Read(strings.NewReader(input))
		wantError(t, input, err, want)
	}
	_, err := hook.Read(iotest.ErrReader(io.ErrClosedPipe))
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed read gave %v", err)
	}
}

// endless repeats one byte.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestPayloadLimit(t *testing.T) {
	const limit = 64 << 20
	for _, start := range []string{"", `{"a":"`} {
		_, err := hook.Read(io.MultiReader(strings.NewReader(start), endless(' ')))
		wantError(t, start+"…", err, "limit of 64 MiB")
	}

	atLimit := write(limit - len(write(0)))
	payload, err := hook.Read(bytes.NewReader(atLimit))
	if err == nil {
		_, err = hook.Parse(payload, options(""))
	}
	if err != nil {
		t.Errorf("at the limit: %v", err)
	}
	_, err = hook.Parse(append(atLimit, ' '), options(""))
	wantError(t, "a byte over", err, "limit of 64 MiB")
}

// write returns the payload of a Write of source code that takes size bytes as JSON.
func write(size int) []byte {
	const line = `\tif err != nil { return fmt.Errorf(\"cannot go on: %w\", err) }\n`
	content := strings.Repeat(line, size/len(line)) + strings.Repeat("x", size%len(line))
	return []byte(claude("Write", `{"file_path":"/a","content":"`+content+`"}`))
}

func TestLargeWriteIsNotCopied(t *testing.T) {
	payload := write(20 << 20)
	borrowing := options("")
	borrowing.Borrow = true
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call, err := hook.Parse(payload, borrowing)
	runtime.ReadMemStats(&after)
	if got := requests(call); err != nil || got != `edit "/a"` {
		t.Fatalf("got %s, %v", got, err)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("Parse allocated %d bytes", allocated)
	}

	payload[len(payload)-len(`x"}}`)]++
	if other, _ := hook.Parse(payload, options("")); other.Input == call.Input {
		t.Errorf("another content has the same input, %s", call.Input)
	}
}

func BenchmarkPayload(b *testing.B) {
	run := func(name string, input []byte) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			b.ReportAllocs()
			for b.Loop() {
				payload, err := hook.Read(bytes.NewReader(input))
				if err == nil {
					_, err = hook.Parse(payload, options(""))
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("shell", readFile(b, recorded(b, "claude/pre-bash")[0]))
	for _, size := range []int{200 << 10, 2 << 20, 20 << 20} {
		run(fmt.Sprintf("write-%dKiB", size>>10), write(size))
	}
}
