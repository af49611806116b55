package follow

import (
	"path"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/system"
	"permhook/pathnorm"
)

func deletesHistory(target effects.Word) string {
	if target.Found != nil || isHistory("/"+target.Text) {
		return "deletes a git repository's history"
	}
	return "deletes a whole git repository, with its history"
}

// deletes returns the words for the loss of a target.
func (w *Walk) deletes(dir string, target effects.Word) risk.Words {
	const listFirst = "List them first, and remove them by name"
	resolved, _ := w.resolve(dir, target.Text)
	switch {
	case target.Found != nil:
		return risk.Words{Does: "deletes everything that the search finds", Instead: listFirst}
	case !effects.Known(target.Text):
		return risk.Words{Does: "deletes files that cannot be known beforehand", Instead: listFirst}
	case w.globbed[target.Text] != "":
		return risk.Words{Does: "deletes everything that `" + system.Shown(w.globbed[target.Text]) + "` matches"}
	case resolved == w.realPath(w.Home):
		return risk.Words{Does: "deletes everything in your home directory"}
	}
	return risk.Words{Does: "deletes everything in `" + w.shortName(target.Text) + "`"}
}

// shortName gives an absolute path from the project or the home directory, if it is in one of them.
func (w *Walk) shortName(name string) string {
	if rel, inside := pathnorm.Within(w.project(), name); inside {
		return rel
	}
	if rel, inside := pathnorm.Within(w.Home, name); inside && w.Home != "/" {
		return path.Join("~", rel)
	}
	return system.Shown(name)
}
