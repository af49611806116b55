package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/programs/catalog"
)

// programPlaces are the places that have a meaning of their own for a confined program.
type programPlaces struct {
	// project is the project and its worktrees, and git is where their repository is kept.
	project, git                   placeList
	temp, caches, software, system placeList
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

func (l placeList) lieBelow(dir string) bool {
	return slices.ContainsFunc(l, func(place string) bool { return isAtOrBelow(dir, place) })
}

// isAtOrBelow is [disk.IsWithin] for a directory that may end in a slash.
func isAtOrBelow(dir, name string) bool { return disk.IsWithin(strings.TrimSuffix(dir, "/"), name) }

// programPlaces finds the places before the command starts. run holds the programs of its line.
func (e *Engine) programPlaces(run []string) programPlaces {
	places := programPlaces{
		project:  append(e.Disk.Worktrees(e.Config.Root), e.Config.Root),
		temp:     e.findPlaces(catalog.TempPlaces()),
		caches:   e.findPlaces(catalog.CachePlaces()),
		software: e.findPlaces(catalog.SoftwarePlaces()),
		system:   e.findPlaces(catalog.SystemPlaces()),
	}
	places.git = e.gitDirs(places.project)
	for _, program := range run {
		reads, writes := catalog.Credentials(program)
		places.readLogins = append(places.readLogins, e.withLinkTargets(e.findPlaces(reads))...)
		places.writtenLogins = append(places.writtenLogins, e.findPlaces(writes)...)
	}
	return places
}

// findPlaces resolves places as package programs writes them. One in the project is taken as it is, since a cloned
// repository can aim a link anywhere. One that a variable makes hold the whole home directory is left out.
func (e *Engine) findPlaces(written []string) placeList {
	var found placeList
	for _, place := range written {
		name := e.expandPlace(place)
		if !path.IsAbs(name) {
			continue
		}
		if !strings.HasPrefix(place, "./") {
			name, _ = e.Disk.Resolve("/", name)
		}
		takesHome := !path.IsAbs(place) && isAtOrBelow(name, e.Config.Home)
		if name != "" && !takesHome && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	return found
}

// withLinkTargets adds what the links in the home directory's places lead to, as for ~/.ssh/id_rsa among dotfiles.
func (e *Engine) withLinkTargets(places placeList) placeList {
	all := slices.Clip(places)
	for _, dir := range places {
		if isAtOrBelow(e.Config.Root, dir) {
			continue
		}
		entries, _ := e.Disk.List(dir, new(disk.Budget))
		for _, entry := range entries {
			if target, err := e.Disk.Resolve(dir, entry.Name()); err == nil && !e.Disk.IsDir(target) {
				all = append(all, target)
			}
		}
	}
	return all
}

// linkObjection keeps a program from turning ~/.npm, say, into a link, which would open its target to the next line.
func (p *programPlaces) linkObjection(access ProgramAccess) string {
	if access.Edit && access.IsLink && slices.Concat(p.temp, p.caches, p.writtenLogins).lieBelow(access.Path) {
		return "a link there would change where programs may write"
	}
	return ""
}

// expandPlace returns "" for a place whose variable is not set.
func (e *Engine) expandPlace(place string) string {
	first, rest, _ := strings.Cut(place, "/")
	switch {
	case first == "~":
		return path.Join(e.Config.Home, rest)
	case first == ".":
		return path.Join(e.Config.Root, rest)
	case !strings.HasPrefix(first, "$"):
		return place
	}
	if value := e.Machine.Getenv(first[1:]); value != "" {
		return path.Join(value, rest)
	}
	return ""
}
