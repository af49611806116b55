package catalog

import "permhook/internal/programs/trait"

const bsdTarOptions = "-H -L:follow -I=:names -C,--cd,--directory="

// bsdForms is [programs.Table.BSD]. A hook finds any further difference by [programs.Command.BSD].
var bsdForms = []program{
	{
		Names: `cat head tail wc uniq cut nl paste join comm fold fmt expand unexpand column od hexdump cmp split csplit
			md5 sha1 sha224 sha256 sha384 sha512 rm unlink rmdir mkdir touch truncate tee chmod chown chgrp mv ln patch
			date awk`,
		Traits: trait.InOrder,
	},
	{Names: "nawk", Traits: trait.InOrder | trait.AlwaysBSD},
	{Names: "cp", Options: "-S -r:recursive:follow", Traits: trait.InOrder},
	{Names: "install", Options: "-S -M=:edit", Traits: trait.InOrder},
	{Names: "mktemp", Options: "-t="},
	{Names: "sed", Options: "-l -i,-I=:inplace", Traits: trait.InOrder},
	{Names: "script", Options: "-t= -d -k -p -r", Traits: trait.InOrder},
	{Names: "grep egrep fgrep", Options: "--context=? -J -M -O"},
	{Names: "tar", Options: bsdTarOptions},
	{Names: "bsdtar", Options: bsdTarOptions, Traits: trait.AlwaysBSD},
}
