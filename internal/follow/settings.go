package follow

import (
	"path"

	"permhook/internal/effects"
)

// checkSettings takes a command out of read-only unless all the project's settings that it loads are harmless.
func (w *Walk) checkSettings(c *Command) {
	for _, file := range c.Use.Settings {
		if c.Use.Presets.Has(effects.ReadOnly) && !w.areHarmless(c.Dir, file) {
			c.Use.Presets &^= effects.ReadOnly
		}
	}
}

// areHarmless checks each place in which a program looks for a file of settings.
func (w *Walk) areHarmless(dir string, file effects.SettingsFile) bool {
	if file.Variable != "" && w.Getenv != nil && w.Getenv(file.Variable) != "" {
		return false
	}
	parent, name := path.Split(file.Path)
	if dir = w.physical(dir, parent+"."); !effects.Known(dir) || !effects.Known(name) {
		return false
	}
	home := w.physical("/", w.Home)
	for {
		isUsersOwn := dir == home
		if !isUsersOwn && !w.isHarmlessFile(dir, name, file.IsHarmless) {
			return false
		}
		if !file.Upward || dir == "/" {
			return true
		}
		dir = path.Dir(dir)
	}
}

// isHarmlessFile reports whether a file is missing or has a harmless text, and the line leaves it so.
func (w *Walk) isHarmlessFile(dir, name string, isHarmless func(string) bool) bool {
	if w.disturbed(dir, name) {
		return false
	}
	if !w.exists(dir, name) || w.isDir(dir, name) {
		return true
	}
	text, err := w.Disk.ReadFile(path.Join(dir, name))
	return err == nil && w.Spend(len(text)/PriceOfNode) && isHarmless(text)
}
