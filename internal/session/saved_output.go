package session

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	pathpkg "path"
	"strings"

	"permhook/internal/system"
)

// maxSavedOutput is the size of the largest file of output that is masked.
const maxSavedOutput = 64 << 20

// rewriteSavedOutput passes the file in which a host has saved an output through edit. It leaves alone a path that
// leads to some other file: a link, a file in a linked directory, or another user's file.
func rewriteSavedOutput(path string, edit func(string) string) error {
	info, err := system.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !isOwnFile(path, info) {
		return nil
	}
	if err != nil {
		return err
	}
	if info.Size() > maxSavedOutput {
		return fmt.Errorf("%s is over the limit of 64 MiB", system.Native(path))
	}
	file, err := system.OpenFile(path, os.O_RDWR|system.NoFollow, 0)
	if err != nil {
		return err
	}
	return errors.Join(rewriteFile(file, info.Size(), edit), file.Close())
}

func rewriteFile(file *os.File, size int64, edit func(string) string) error {
	var text strings.Builder
	text.Grow(int(size))
	if _, err := io.Copy(&text, io.LimitReader(file, size)); err != nil {
		return err
	}
	edited := edit(text.String())
	if edited == text.String() {
		return nil
	}
	if _, err := file.WriteAt([]byte(edited), 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(edited)))
}

func isOwnFile(path string, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() || !system.IsOwnFile(path, info) {
		return false
	}
	dir := pathpkg.Dir(path)
	parent, err := system.Lstat(dir)
	return err == nil && parent.IsDir() || dir == pathpkg.Clean(system.TempDir()) // which is a link on macOS
}
