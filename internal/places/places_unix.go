//go:build unix

package places

import (
	"runtime"

	"permhook/hook"
)

func (m Machine) stateHome() string { return m.dir("XDG_STATE_HOME", ".local/state") }

func managedDir() string { return "/etc/permhook" }

func hostManagedDir(layout hook.Layout) string {
	if runtime.GOOS == "darwin" {
		return layout.MacDir
	}
	return layout.LinuxDir
}
