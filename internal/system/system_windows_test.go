package system

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

// The test asks local alone, so that not even a fault could reach the network.
func TestOnlyDrivesAreReached(t *testing.T) {
	for name, want := range map[string]error{
		`\\host\share\x`: ErrNotLocal, "//host/share": ErrNotLocal, `\\?\UNC\host\share\x`: ErrNotLocal,
		"/unc/host/share/x": ErrNotLocal, `\\.\pipe\x`: ErrNotLocal, "/c/dir/COM1": ErrNotLocal, "con": ErrNotLocal,
		"/": fs.ErrNotExist, "/etc/permhook": fs.ErrNotExist,
		"/c": nil, "/c/x": nil, `C:\x`: nil, `\\?\C:\x`: nil, "a/b": nil,
	} {
		if _, err := local("open", name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func TestStdoutHasReader(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	defer func(stdout windows.Handle) { windows.Stdout = stdout }(windows.Stdout)
	windows.Stdout = windows.Handle(writer.Fd())
	before := StdoutHasReader()
	_ = reader.Close()
	if after := StdoutHasReader(); !before || after {
		t.Errorf("got %t with a reader and %t without", before, after)
	}
}
