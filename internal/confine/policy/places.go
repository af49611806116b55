package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/confine"
	"permhook/internal/disk"
	"permhook/internal/engine"
	"permhook/internal/names"
	"permhook/internal/programs/catalog"
)

// programPlaces are the places that have a meaning of their own for a confined program.
type programPlaces struct {
	// project is the project and its worktrees, and git is where their repository is kept.
	project, git                   placeList
	temp, caches, software, system placeList
	probed, mounted                placeList
	// These hold the credentials of the programs that the line runs.
	readLogins, writtenLogins placeList
}

// A placeList holds real paths, each of which stands for all that is below it.
type placeList []string

func (l placeList) hold(name string) bool { return l.holding(name) != "" }

// holding returns the first place that holds a path, or "".
func (l placeList) holding(name string) string {
	for _, place := range l {
		if isAtOrBelow(place, name) {
			return place
		}
	}
	return ""
}

// holdApartFrom is hold, except that a home directory inside /tmp or /usr is not part of that place.
func (l placeList) holdApartFrom(home, name string) bool {
	return slices.ContainsFunc(l, func(place string) bool {
		inThatHome := isAtOrBelow(place, home) && isAtOrBelow(home, name)
		return isAtOrBelow(place, name) && !inThatHome
	})
}

// isCache reports whether a path is in a tool's cache, or in a directory with which a tool probes for its cache.
func (p *programPlaces) isCache(name string) bool {
	isProbe := func(place string) bool { return strings.HasPrefix(name, place+"/"+probePrefix) }
	return p.caches.hold(name) || slices.ContainsFunc(p.probed, isProbe)
}

func (l placeList) lieBelow(dir string) bool {
	return slices.ContainsFunc(l, func(place string) bool { return isAtOrBelow(dir, place) })
}

// isAtOrBelow is [disk.IsWithin] for a directory that may end in a slash.
func isAtOrBelow(dir, name string) bool { return disk.IsWithin(strings.TrimSuffix(dir, "/"), name) }

// A placeFinder finds the real paths of places, on an engine's machine and in its project.
type placeFinder struct{ *engine.Engine }

// findAll finds the places for the programs of a line. It runs before the command starts.
func (f placeFinder) findAll(programs []string) programPlaces {
	places := programPlaces{
		project:  append(f.Disk.Worktrees(f.Config.Root), f.Config.Root),
		temp:     f.find(names.TempPlaces()),
		caches:   f.find(strings.Fields(cachePlaces)),
		probed:   f.find(strings.Fields(probedPlaces)),
		mounted:  f.find(strings.Fields(mountedSecrets)),
		software: f.find(strings.Fields(softwarePlaces)),
		system:   f.find(strings.Fields(systemPlaces)),
	}
	places.git = f.gitDirs(places.project)
	for _, program := range programs {
		reads, writes := catalog.Credentials(program)
		places.readLogins = append(places.readLogins, f.withLinkTargets(f.find(reads))...)
		places.writtenLogins = append(places.writtenLogins, f.find(writes)...)
	}
	return places
}

// find resolves a list of places. It follows no link for a place in the project, since a cloned repository can aim a
// link anywhere. It leaves out a place that a variable has made hold the whole home directory.
func (f placeFinder) find(written []string) placeList {
	var found placeList
	for _, place := range written {
		name := f.expandPlace(place)
		if !path.IsAbs(name) {
			continue
		}
		if !strings.HasPrefix(place, "./") {
			name, _ = f.Disk.Resolve("/", name)
		}
		takesHome := !path.IsAbs(place) && isAtOrBelow(name, f.Config.Home)
		if name != "" && !takesHome && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	return found
}

// withLinkTargets adds what the links in the home directory's places lead to, as for ~/.ssh/id_rsa among dotfiles.
func (f placeFinder) withLinkTargets(places placeList) placeList {
	all := slices.Clip(places)
	for _, dir := range places {
		if isAtOrBelow(f.Config.Root, dir) {
			continue
		}
		entries, _ := f.Disk.List(dir, new(disk.Budget))
		for _, entry := range entries {
			if target, err := f.Disk.Resolve(dir, entry.Name()); err == nil && !f.Disk.IsDir(target) {
				all = append(all, target)
			}
		}
	}
	return all
}

// linkObjection keeps a program from turning ~/.npm, say, into a link, which would open its target to the next line.
func (p *programPlaces) linkObjection(access confine.Access) string {
	isLinkEdit := access.Edit && access.Kind == confine.Link
	if isLinkEdit && slices.Concat(p.temp, p.caches, p.writtenLogins).lieBelow(access.Path) {
		return "a link there would change where programs may write"
	}
	return ""
}

// expandPlace returns "" for a place whose variable is not set.
func (f placeFinder) expandPlace(place string) string {
	first, rest, _ := strings.Cut(place, "/")
	switch {
	case first == "~":
		return path.Join(f.Config.Home, rest)
	case first == ".":
		return path.Join(f.Config.Root, rest)
	case !strings.HasPrefix(first, "$"):
		return place
	}
	if value := f.Machine.Getenv(first[1:]); value != "" {
		return path.Join(value, rest)
	}
	return ""
}
