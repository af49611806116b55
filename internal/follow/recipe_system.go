package follow

import (
	"errors"
	"io/fs"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/recipe"
)

// A recipeSystem is the [recipe.System] that one command sees.
type recipeSystem struct {
	walk *Walk
	by   *Command
	// dir is where the command works.
	dir string
	// files holds those that have been read, since each pass of a reader asks again.
	files map[string]recipeFile
}

type recipeFile struct {
	recipe.File
	err error
}

// Read implements [recipe.System].
func (s *recipeSystem) Read(name string) (recipe.File, error) {
	file, done := s.files[name]
	if !done {
		file.File, file.err = s.read(name)
		s.files[name] = file
	}
	return file.File, file.err
}

// read returns a file as it is by the time that the command runs.
func (s *recipeSystem) read(name string) (recipe.File, error) {
	w := s.walk
	if name == recipe.Join(s.dir, "-") || isStdin(name) {
		return recipe.File{Text: s.by.Stdin.Text}, errors.New("it is standard input")
	}
	file, err := s.readStored(name)
	if !w.disturbed("/", name) {
		return file, err
	}
	written := w.contentOfFile(s.by, "/", name)
	if written.stored[len(written.stored)-1].overwritten {
		file.Text = ""
	}
	file.Text += strings.Join(written.allTexts(), "\n")
	return file, errors.New("the line may change it")
}

func (s *recipeSystem) readStored(name string) (recipe.File, error) {
	w := s.walk
	resolved, ok := w.resolve("/", name)
	if !ok {
		return recipe.File{}, errors.New("it is not known where it is")
	}
	text, cut, err := w.Disk.ReadStart(resolved)
	if disk.IsMissing(err) {
		return recipe.File{}, fs.ErrNotExist
	}
	if err != nil {
		return recipe.File{}, errors.New("it cannot be read")
	}
	file := recipe.File{Text: text, Private: w.IsPrivate != nil && w.IsPrivate(name)}
	w.noteOpened(s.by, resolved, text)
	if cut {
		file.Text = text[:strings.LastIndexByte(text, '\n')+1]
		return file, errors.New("it is larger than the limit of 1 MiB")
	}
	return file, nil
}

// Exists implements [recipe.System].
func (s *recipeSystem) Exists(name string) bool {
	if s.walk.exists("/", name) {
		return true
	}
	return effects.Known(name) && len(s.walk.contentOfFile(s.by, "/", name).texts) > 0
}

// Stays implements [recipe.System]. A link counts only if it leads to something.
func (s *recipeSystem) Stays(name string) bool {
	resolved, ok := s.walk.resolve("/", name)
	return ok && s.walk.Stays("/", name) && s.walk.Stays("/", resolved)
}

// List implements [recipe.System].
func (s *recipeSystem) List(dir string) (names []string, complete bool) {
	s.walk.StartWord()
	return s.walk.List("/", dir)
}

// Getenv implements [recipe.System]. A value that permhook's own environment gives stays out of the recipes if it may
// be a secret, since a reason may quote them.
func (s *recipeSystem) Getenv(name string) string {
	if s.by.Getenv == nil {
		return recipe.Unknown
	}
	value := s.by.Getenv(name)
	if value != "" && value == s.walk.Getenv(name) && (names.IsSecretName(name) || strings.Contains(value, "://")) {
		return recipe.Variable(name)
	}
	return value
}
