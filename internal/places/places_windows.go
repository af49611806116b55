package places

import (
	"permhook/hook"
	"permhook/internal/system"
	"permhook/internal/winpath"
)

// stateHome does not roam with the profile, and only the user and the administrators can read it.
func (m Machine) stateHome() string {
	return m.named("XDG_STATE_HOME", m.dir("LOCALAPPDATA", "AppData/Local"))
}

// managedDir is in Program Files, since any user may create a folder in ProgramData. No variable moves it.
func managedDir() string { return winpath.Drive(system.WindowsDir()) + "/Program Files/permhook" }

func hostManagedDir(layout hook.Layout) string {
	dir, _ := winpath.Reader{Dir: system.WindowsDir()}.Read(layout.WindowsDir)
	return dir
}
