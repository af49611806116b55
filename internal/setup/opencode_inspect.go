package setup

import "permhook/hook"

func inspectOpenCode(in *inspection) {
	findPlugins(in)
	if len(in.hooks) == 0 {
		return
	}
	dirs := []string{in.Machine.HostDir(hook.OpenCode)}
	for _, dir := range in.projectDirs() {
		dirs = append(dirs, dir, dir+"/.opencode")
	}
	// Version 2 goes through every "plugins" list in order: "-ID" removes a plugin, and "ID" brings it back.
	// The managed config comes last, so its plugin stays.
	remover, entry := "", ""
	for _, dir := range dirs {
		for _, path := range []string{dir + "/opencode.json", dir + "/opencode.jsonc"} {
			for _, listed := range in.file(path).Get("plugins").Texts() {
				switch listed {
				case "-permhook", "-*":
					remover, entry = in.native(path), listed
				case "permhook", "*":
					remover = ""
				}
			}
		}
	}
	if remover != "" {
		in.switchOff(`"`+entry+`" under "plugins" in `+remover+" removes the plugin", "take that entry out", User, Project)
	}
}
