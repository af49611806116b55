package catalog

import (
	"reflect"
	"runtime"

	"permhook/internal/effects"
)

// BSDSystem is set where the system's own tools take their BSD forms.
const BSDSystem = runtime.GOOS != "linux"

// bsdForms lists the programs whose BSD form reads its arguments in another way than the table's entry. Its options
// come before the entry's, and its traits are added. A hook finds any further difference in [command.bsd].
var bsdForms = []program{
	{
		names: `cat head tail wc uniq cut nl paste join comm fold fmt expand unexpand column od hexdump cmp split csplit
			md5 sha1 sha224 sha256 sha384 sha512 rm unlink rmdir mkdir touch truncate tee chmod chown chgrp mv ln patch
			date awk nawk`,
		traits: inOrder,
	},
	{names: "cp", options: "-S -r:recursive:follow", traits: inOrder},
	{names: "install", options: "-S -M=:edit", traits: inOrder},
	{names: "mktemp", options: "-t="},
	{names: "sed", options: "-l -i,-I=:inplace", traits: inOrder},
	{names: "script", options: "-t= -d -k -p -r", traits: inOrder},
	{names: "grep egrep fgrep", options: "--context=? -J -M -O"},
	{names: "tar bsdtar", options: "-H -L:follow -I=:names -C,--cd,--directory="},
}

// describeForms reads a command in each form that its program may have. A BSD system may have either on its PATH,
// so the effects of both count there, and a preset must vouch for both.
func describeForms(name string, args []effects.Word, onBSD bool) *command {
	c := describe(name, args, nil)
	if !onBSD && name != "bsdtar" && name != "nawk" {
		return c
	}
	form := find(bsdForms, name)
	if form == nil {
		return c
	}
	other := describe(name, args, form)
	if !reflect.DeepEqual(c.Files, other.Files) { // a tree is costly to look through twice
		c.Files = append(c.Files, other.Files...)
	}
	c.Runs = append(c.Runs, other.Runs...)
	if c.preset != other.preset {
		c.preset, c.alsoPreset = 0, 0
	}
	c.Destructive = c.Destructive || other.Destructive
	c.Risks.Merge(other.Risks)
	return c
}
