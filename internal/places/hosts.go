package places

import (
	"path"

	"permhook/hook"
)

// HostDir holds the user's settings for a host.
func (m Machine) HostDir(host hook.Host) string {
	dirs := host.Layout().UserDirs(m.Home, m.Getenv)
	return dirs[len(dirs)-1]
}

// HostManagedDir holds the administrator's settings for a host.
func (m Machine) HostManagedDir(host hook.Host) string {
	return m.System + hostManagedDir(host.Layout())
}

// OpenCodeDir holds the user's opencode.json, whose rules permhook reads. Unlike [Machine.HostDir], it does not follow
// OPENCODE_CONFIG_DIR, which a repository can set for a hook.
func (m Machine) OpenCodeDir() string {
	return path.Join(m.dir("XDG_CONFIG_HOME", ".config"), "opencode")
}

// WorktreeDirs returns the hidden directories of a project in which people and hosts usually keep git worktrees.
func WorktreeDirs() []string {
	dirs := []string{".worktrees"}
	for _, host := range hook.Hosts() {
		if dir := host.Layout().WorktreeDir; dir != "" {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
