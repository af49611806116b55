package engine

import "permhook/internal/effects"

// isPrivate reports whether the text of a file must stay out of reasons: it is a secret, or a rule denies reading it.
func (j *judge) isPrivate(name string) bool {
	t := &touch{File: effects.File{Dir: "/", Path: name, Access: effects.Read}}
	p, err := j.resolve(&t.File)
	return err != nil || j.envFileAt("/", name) != "" || j.possibleRead(p, t, 0).Effect.Restricts()
}
