package policy

import (
	"path"
	"slices"

	"permhook/internal/config"
	"permhook/internal/confine"
	"permhook/internal/places"
)

// A key that a test has generated, and a fixture, still belong to scripts in the next command. They stop doing so as
// soon as anything else changes them.

type generated struct {
	// files holds each file that the programs have created or taken over from an earlier command, by its path.
	files map[string]confine.FileID
	// madeDirs holds the directories that they have created, and the git directories of earlier fixtures.
	madeDirs map[string]bool
}

func newGenerated() generated {
	return generated{files: map[string]confine.FileID{}, madeDirs: map[string]bool{}}
}

// noteGenerated takes what [Policy.Made] was told.
func (p *Policy) noteGenerated(access confine.Access) {
	switch {
	case !access.IsNew:
	case access.Kind == confine.Directory:
		p.madeDirs[access.Path] = true
	case access.Kind == confine.File && access.File != "":
		p.files[access.Path] = access.File
	}
}

// isGenerated reports whether this command or an earlier one made a file, and the project does not track it.
func (p *Policy) isGenerated(access confine.Access) bool {
	name := access.Path
	if p.isLeftByEarlierCommand(name) {
		p.files[name] = access.File
	}
	return access.File != "" && p.files[name] == access.File && !p.isTrackedByProject(name)
}

// isLeftByEarlierCommand reports whether a file is just as the confined command that made it left it.
func (p *Policy) isLeftByEarlierCommand(name string) bool {
	return p.engine.Store.WasGenerated(name, stampOf(name))
}

// Ended records the files that the next command may need to know as generated. A repository that the line's own git
// has made is the user's, and no fixture.
func (p *Policy) Ended() {
	stamps := map[string]string{}
	for name, id := range p.files {
		if p.isWorthRecording(name) && confine.FileAt(name) == id {
			stamps[name] = stampOf(name)
		}
	}
	for dir := range p.madeDirs {
		if path.Base(dir) == ".git" && !p.work.runsGit && p.places.project.hold(dir) {
			stamps[dir+"/config"] = stampOf(dir + "/config")
		}
	}
	_ = p.engine.Store.NoteGenerated(stamps) // without the record, the next command is refused
}

// isWorthRecording leaves out what a line has made that was given a secret, since that may be a copy.
func (p *Policy) isWorthRecording(name string) bool {
	switch {
	case !p.isWorkspace(name):
		return false
	case p.byCaller[name] && places.GuardedName(name): // git has checked it out
		return !p.isLoadedByNoHost(name) && !p.engine.LoadsSettingsFrom(name)
	case !p.mayBeProtected(confine.Access{Path: name}):
		return false
	case slices.ContainsFunc(p.answered, func(ask PathAsk) bool { return ask.Asker == askerOfSecrets && !ask.Edit }):
		return false
	}
	return slices.ContainsFunc(config.SecretFiles(), func(kind config.FileKind) bool {
		return kind.Keys && p.engine.IsOfKind(&kind, name, "")
	})
}
