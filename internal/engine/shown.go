package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/rules"
)

// The base and the presets stop only what is visible in a call. A path that is not fully known may still show enough,
// as in `cat ~/.ssh/$KEY`, `> ~/other/$NAME` and `find . -name .env | xargs cat`.

// checkWhatIsShown checks what the known parts of a touch's path, and the words around it, say of it.
func (j *judge) checkWhatIsShown(t *touch) {
	if t.Below || t.Temporary {
		return
	}
	p := j.asWritten(t)
	if t.Access != effects.List && !t.onlyBelow {
		j.checkShown(t.action(), p, t)
	}
	if t.edits() && j.startsOutside(p.Real) {
		dir := parentOf(p)
		dir.Contents = true
		j.checkShown(rules.ExternalDirectory, dir, t)
	}
	j.checkNamesAround(*t)
}

// asWritten returns a path with its holes where they stand, and its links followed up to the first.
func (j *judge) asWritten(t *touch) pattern.Place {
	name := cmp.Or(t.Unsplit, t.Path)
	if !strings.HasPrefix(name, rules.Unknown) {
		name = disk.Absolute(t.Dir, name)
	}
	start, _, _ := strings.Cut(name, rules.Unknown)
	dir, _ := path.Split(start)
	if resolved, err := j.Disk.Resolve("/", dir); dir != "" && err == nil {
		name = path.Join(resolved, name[len(dir):])
	}
	return j.placeAt(name)
}

// startsOutside reports whether the known start of a path is a directory outside the project, and not above it.
func (j *judge) startsOutside(name string) bool {
	start, _, _ := strings.Cut(name, rules.Unknown)
	dir := path.Dir(start + "x")
	mayGoOn := strings.HasPrefix(j.Config.Root+"/", start)
	return path.IsAbs(start) && !j.Paths().Holds(dir) && !mayGoOn
}

// checkShown lists a check if the base or a preset restricts a place whatever its unknown parts are.
func (j *judge) checkShown(action string, p pattern.Place, t *touch) {
	c := j.checkOf(p, t)
	c.Action = action
	c.Verdict = j.set.Decide(j.question(action, p, t, onlyCertain|withoutOutsideRead))
	if c.Effect.Restricts() && c.Rule != nil && c.Rule.NeedsCause() {
		c.Firm = true
		j.addFileCheck(c, p, t)
	}
}

// checkNamesAround takes each name of a secret that an earlier command looks for, or prints, as the unknown path.
func (j *judge) checkNamesAround(t touch) {
	if t.Access == effects.List || t.By == nil || j.protectingRules() == nil {
		return
	}
	t.indirect = true
	for _, c := range j.feeders(t.By) {
		for _, word := range c.Use.SoughtNames() {
			for _, star := range []string{"", "x"} {
				name := strings.ReplaceAll(path.Base(word), "*", star)
				if j.isSecretName(name) {
					j.checkShown(t.action(), j.placeAt(rules.Unknown+"/"+name), &t)
					return
				}
			}
		}
	}
}

// feeders returns the commands from which another may take its paths: the earlier stages of its pipelines, and the
// line's earlier searches for files, as in `cat $(find . -name .env)`.
func (j *judge) feeders(c *effects.Command) []*effects.Command {
	var found []*effects.Command
	for outer := c; outer != nil; outer = outer.Parent {
		if outer.Pipeline == nil {
			continue
		}
		for _, stage := range outer.Pipeline.Stages {
			if slices.Contains(stage, outer) {
				break
			}
			found = append(found, stage...)
		}
	}
	for _, earlier := range j.line.Commands[:max(slices.Index(j.line.Commands, c), 0)] {
		if earlier.Pipeline == nil && earlier.Use.FindsByName() {
			found = append(found, earlier)
		}
	}
	return found
}

func (j *judge) isSecretName(name string) bool {
	return slices.ContainsFunc(j.protectingRules(), func(rule *rules.Rule) bool {
		return slices.ContainsFunc(config.FileKindsOf(rule), func(kind config.FileKind) bool {
			return !kind.ByContent && hasNameOf(&kind, name) && !isTestEnvFile(name)
		})
	})
}
