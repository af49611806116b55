package mask

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/names"
)

// Sources says where the secrets of a call's output may come from. All paths are real and absolute.
type Sources struct {
	Disk *disk.View
	// Root is the top of the project, and Dirs are the directories in which the call works.
	Root, Home string
	Dirs       []string
	// Environ is the hook's environment, as NAME=VALUE.
	Environ []string
	// Files holds the files that the call names.
	Files []File
	// OnlyOrdinary is set if the call did no more than read or edit ordinary files of the project.
	OnlyOrdinary bool
}

// A File is one that a call names.
type File struct {
	Path string
	// HoldsSecrets is set if that is what the file is for.
	HoldsSecrets bool
}

// secrets reads the sources. What cannot be read is left out.
func (s Sources) secrets() (found []secret) {
	var templates []string
	for _, file := range s.envFiles() {
		if text := s.read(file); names.IsTemplate(path.Base(file)) {
			templates = append(templates, text)
		} else {
			found = append(found, inEnvFile(text)...)
		}
	}
	for _, file := range s.Files {
		found = append(found, s.inFile(file)...)
	}
	for _, assignment := range s.Environ {
		name, value, _ := strings.Cut(assignment, "=")
		found = append(found, inVariable(name, value)...)
	}
	return withoutPublished(found, templates)
}

func (s Sources) read(file string) string {
	text, _, _ := s.Disk.ReadStart(file)
	return text
}

// inFile returns the secrets in a file that the call names. Source code, prose and test data have none.
func (s Sources) inFile(file File) []secret {
	base := path.Base(file.Path)
	switch {
	case names.IsTemplate(base):
		return nil
	case names.IsEnvFile(base):
		return inEnvFile(s.read(file.Path))
	case file.HoldsSecrets:
		text := s.read(file.Path)
		return append(inEnvFile(text), inSettings(text, true)...)
	case !names.IsSettingsFile(base) || names.IsTestOrProse(strings.TrimPrefix(file.Path, s.Root)):
		return nil
	}
	const largest = 64 << 10 // a larger file is data
	return inSettings(s.Disk.Header(file.Path, largest), false)
}

// withoutPublished drops the values that templates such as .env.example hold too.
func withoutPublished(found []secret, templates []string) []secret {
	published := map[string]bool{}
	for _, text := range templates {
		for _, s := range inEnvFile(text) {
			published[s.value] = true
		}
	}
	return slices.DeleteFunc(found, func(s secret) bool { return published[s.value] })
}
