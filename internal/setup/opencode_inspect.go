package setup

import "permhook/hook"

func inspectOpenCode(in *inspection) {
	findPlugins(in)
	for _, h := range in.hooks {
		id := "permhook"
		if h.observes() {
			id = "permhook-observe"
		}
		// The managed config comes last, so its plugin stays.
		if entry, file := in.pluginRemover(id); file != "" && h.scope != Managed {
			h.switchOff(`"`+entry+`" under "plugins" in `+file+" removes the plugin", "remove that entry")
		}
	}
}

// pluginRemover returns the entry that removes a plugin from OpenCode 2, and its file, or else two empty strings.
// OpenCode goes through every "plugins" list in order: "-ID" removes a plugin, and "ID" brings it back.
func (in *inspection) pluginRemover(id string) (entry, file string) {
	dirs := []string{in.Machine.HostDir(hook.OpenCode)}
	for _, dir := range in.projectDirs() {
		dirs = append(dirs, dir, dir+"/.opencode")
	}
	for _, dir := range dirs {
		for _, path := range []string{dir + "/opencode.json", dir + "/opencode.jsonc"} {
			for _, listed := range in.file(path).Get("plugins").Texts() {
				switch listed {
				case "-" + id, "-*":
					entry, file = listed, in.native(path)
				case id, "*":
					entry, file = "", ""
				}
			}
		}
	}
	return entry, file
}
