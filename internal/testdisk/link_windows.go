package testdisk

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/windows"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/winpath"
)

// Symlink is [os.Symlink], which needs Developer Mode or an administrator. Wine makes no links, so there the link is
// one of the Unix system below. See [need.VisibleLinks].
func Symlink(target, name string) error {
	if !need.IsWine() {
		return os.Symlink(system.Native(target), system.Native(name))
	}
	name, err := system.Abs(name)
	if err != nil {
		return err
	}
	return runOnUnix("ln", "-sT", "--", unixPath(system.Inner(target)), unixPath(name))
}

// RemoveAll is [os.RemoveAll]. Under wine Unix does the work, since wine cannot see a dangling link, and would empty
// the directory that a link leads to.
func RemoveAll(name string) error {
	if need.IsWine() {
		return runOnUnix("rm", "-rf", "--", unixPath(name))
	}
	return system.RemoveAll(name)
}

// removeLinksFirst removes a test's directory before package testing tries to.
func removeLinksFirst(tb testing.TB, dir string) {
	tb.Cleanup(func() { _ = RemoveAll(dir) }) // package testing reports what is left
}

// unixPath returns where wine keeps the file at an inner path.
func unixPath(name string) string {
	drive := winpath.Drive(name)
	if drive == "" {
		return name
	}
	return os.Getenv("WINEPREFIX") + "/dosdevices" + drive + ":" + strings.TrimPrefix(name, drive)
}

// runOnUnix has wine run a Unix program, and waits for it.
func runOnUnix(words ...string) error {
	argv := make([]*byte, len(words)+1)
	for i, word := range words {
		argv[i] = unsafe.StringData(word + "\x00")
	}
	const wait = 1
	spawn := windows.NewLazySystemDLL("ntdll.dll").NewProc("__wine_unix_spawnvp")
	if status, _, _ := spawn.Call(uintptr(unsafe.Pointer(&argv[0])), wait); status != 0 {
		return fmt.Errorf("%q ended with status %d", words, status)
	}
	return nil
}
