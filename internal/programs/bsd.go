package programs

import (
	"reflect"
	"runtime"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
)

// BSDSystem is set where the system's own tools take their BSD forms. Git Bash has the GNU ones.
const BSDSystem = runtime.GOOS != "linux" && runtime.GOOS != "windows"

// readForms reads a command in each form that its program may have. A BSD system may have either on its PATH, so
// the effects of both count there, and a preset must cover both.
func (t *Table) readForms(name string, args []effects.Word, onBSD bool) *Command {
	c := t.Read(name, args)
	form := Find(t.BSD, name)
	if form == nil || !onBSD && form.Traits&trait.AlwaysBSD == 0 {
		return c
	}
	other := t.read(name, args, form)
	if !reflect.DeepEqual(c.Files, other.Files) { // a tree is costly to look through twice
		c.Files = append(c.Files, other.Files...)
	}
	c.Runs = append(c.Runs, other.Runs...)
	if c.Presets != other.Presets {
		c.WithdrawPresets()
	}
	c.Destructive = c.Destructive || other.Destructive
	c.Risks.Merge(other.Risks)
	return c
}
