package setup

import (
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

var (
	//go:embed starter-user.jsonc
	userStarter string
	//go:embed starter-project.jsonc
	projectStarter string
	//go:embed config.schema.json
	schema string
)

// schemaMark is in the schema of every release.
const schemaMark = `"title": "permhook config"`

// Init writes the user's or the project's starter config, unless there is a config already. It returns the config's
// path, and the text if it wrote it. Where the config names the schema beside it, that is brought up to date.
func (s *Site) Init(scope Scope) (path, written string, err error) {
	stem := scope.pick(s.Machine.ConfigDir()+"/config", s.Root+"/.permhook", "")
	if path = stem + ".jsonc"; !exists(path) && exists(stem+".json") {
		path = stem + ".json"
	}
	if !exists(path) {
		written = scope.pick(userStarter, projectStarter, "")
		if err := create(path, written, scope); err != nil {
			return "", "", err
		}
	}
	schemaPath := stem + ".schema.json"
	config, _ := read(path)
	old, _ := read(schemaPath)
	// A link may lead anywhere, if it came with a repository.
	outdated := !isLink(schemaPath) && strings.Contains(old.Text, schemaMark) && old.Text != schema
	if strings.Contains(config.Text, filepath.Base(schemaPath)) && (outdated || !exists(schemaPath)) {
		err = write(schemaPath, Content{schema, true}, scope)
	}
	return path, written, err
}

// create writes a new file, and leaves none if it fails.
func create(path, text string, scope Scope) error {
	if err := makeDirs(filepath.Dir(path), scope); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
