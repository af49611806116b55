package follow

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/winpath"
	"permhook/internal/wordlist"
)

// folderVariables hold the folders that Windows gives every process, or a part of their paths.
const folderVariables = `USERPROFILE APPDATA LOCALAPPDATA TEMP TMP PROGRAMDATA ALLUSERSPROFILE PUBLIC SYSTEMROOT WINDIR
	SYSTEMDRIVE PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 HOMEDRIVE HOMEPATH USERNAME ONEDRIVE`

// WindowsFolder returns the native text of a variable such as APPDATA, whose name may be in any case. It reports false
// for any other variable, for one that is empty or unknown, and unless the host runs on Windows.
func (w *Walk) WindowsFolder(env Environment, name string) (string, bool) {
	if name = strings.ToUpper(name); !w.Windows || !wordlist.Among(name, folderVariables) {
		return "", false
	}
	text := w.GetenvIn(env)(name)
	if text == "" && name == "USERPROFILE" {
		text = w.Home
	}
	return w.NativePath(text), text != "" && effects.Known(text)
}

// NativePath returns an absolute path as the host's system spells it, for a value that a shell computes with. It
// leaves any other text as it is.
func (w *Walk) NativePath(name string) string {
	if !w.Windows || !strings.HasPrefix(name, "/") {
		return name
	}
	return winpath.Native(name)
}
