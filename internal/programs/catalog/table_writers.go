package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

const (
	targetOptions = "-t,--target-directory= -T,--no-target-directory -b:no --backup=?:no -S,--suffix=:no -v,--verbose "
	ownerOptions  = `-R,--recursive:recursive -c,--changes -f,--silent,--quiet -v,--verbose --reference=:list:script
		--preserve-root --no-preserve-root `
)

// writerPrograms create, change and remove files.
var writerPrograms = []program{
	{
		names: "rm grm", operands: "edit:entry:remove...", preset: effects.FileEdits, traits: destructive, hook: removeFiles,
		options: `-r,-R,--recursive:recursive:no:files.delete -f,--force -i -I --interactive=? -d,--dir -v,--verbose
			--one-file-system --no-preserve-root:no --preserve-root=? -P:no -W:no -x`,
	},
	{names: "unlink", operands: "edit:entry:remove...", traits: destructive, hook: removeFiles},
	{names: "trash trash-put", operands: "edit:entry:tree:remove...", traits: destructive},
	{
		names: "rimraf del del-cli", options: "--dry-run:rehearses", operands: "edit:entry:tree:remove...",
		risks: risk.FilesDelete,
	},
	{
		names: "rmdir", options: "-p,--parents -v,--verbose --ignore-fail-on-non-empty", operands: "edit:entry:remove...",
		preset: effects.FileEdits, hook: removeParents,
	},
	{
		names: "shred gshred srm", operands: "edit:remove...", hook: shred,
		options: `-f,--force -n,--iterations= --random-source=:read -s,--size= -u --remove=? -v,--verbose -x,--exact
			-z,--zero -r,-R,--recursive:recursive`,
	},
	{
		names: "mkdir", options: "-p,--parents -m,--mode=:no -v,--verbose -Z:no --context=?:no", operands: "edit...",
		preset: effects.FileEdits,
	},
	{names: "mkfifo", options: "-m,--mode= -Z --context=?", operands: "edit..."},
	{names: "mknod", options: "-m,--mode= -Z --context=?", operands: "edit text..."},
	{
		names: "mktemp", operands: "text...", preset: effects.FileEdits, hook: makeTemporary,
		options: "-d,--directory -u,--dry-run -q,--quiet --suffix= -p= --tmpdir=? -t",
	},
	{
		names: "touch", operands: "edit:mode...", preset: effects.FileEdits,
		options: "-a -m -c,--no-create -f -h,--no-dereference -d,--date= -t= -r,--reference=:list --time= -A=",
	},
	{
		names: "truncate", options: "-s,--size= -r,--reference=:list -c,--no-create -o,--io-blocks",
		operands: "edit...", traits: destructive,
	},
	{
		names: "tee", prints: effects.Relayed, options: "-a,--append -i,--ignore-interrupts -p --output-error=? --help --version",
		operands: "edit...", preset: effects.ReadOnly, traits: editsText, hook: overwritesDisks,
		facts: effects.Copies | effects.SavesInput,
	},
	{names: "sponge", prints: effects.Relayed, options: "-a", operands: "edit..."},
	{
		names: "chmod", options: ownerOptions + "-H -L:follow -P -h", operands: "text edit:mode...",
		traits: argumentsMatter, hook: dashMode,
	},
	{
		names: "chown chgrp", operands: "text edit:mode...", traits: argumentsMatter,
		options: ownerOptions + "-H -L:follow -P -h,--no-dereference --dereference --from=",
	},
	{names: "chflags", options: "-R:recursive -H -L:follow -P -f -h -v", operands: "text edit:mode..."},
	{
		names: "cp", operands: "text...", preset: effects.FileEdits, hook: copyFiles,
		options: targetOptions + `-r,-R,--recursive:recursive -a,--archive:recursive -f,--force -i,--interactive -H
			-L,--dereference:follow -d:no -P,--no-dereference:no -l,--link:no -s,--symbolic-link:no -n,--no-clobber -p
			--preserve=? --no-preserve= --parents --attributes-only:no --copy-contents:no --reflink=? --sparse=
			--remove-destination --strip-trailing-slashes -u --update=? -x,--one-file-system -Z:no --context=?:no -c -X`,
	},
	{
		names: "mv", operands: "text...", preset: effects.FileEdits, hook: moveFiles,
		options: targetOptions + `-f,--force -i,--interactive -n,--no-clobber -u --update=? --strip-trailing-slashes
			-Z,--context:no -h:no --exchange:no`,
	},
	{
		names: "ln link", operands: "text...", hook: linkFiles,
		options: targetOptions + `-s,--symbolic -f,--force -i,--interactive -n,-h,--no-dereference -r,--relative
			-L,--logical -P,--physical -d,-F,--directory`,
	},
	{
		names: "install", operands: "text...", hook: installFiles,
		options: targetOptions + `-d,--directory -D -c -C,--compare -g,--group= -m,--mode= -o,--owner=
			-p,--preserve-timestamps -s,--strip --strip-program=:program -Z --context=? --preserve-context`,
	},
	{names: "dd gdd dcfldd", prints: effects.Relayed, operands: "text...", traits: destructive, hook: ddFiles, facts: effects.TakesPartOfInput},
	{
		names: "split", operands: "read text", hook: splitFiles,
		options: `-NUM -a,--suffix-length= --additional-suffix= -b,--bytes= -C,--line-bytes= -d --numeric-suffixes=? -x
			--hex-suffixes=? -e,--elide-empty-files --filter=:shell -l,--lines= -n,--number= -t,--separator=
			-u,--unbuffered --verbose -p=`,
	},
	{
		names: "csplit", operands: "read text...", hook: splitFiles,
		options: `-b,--suffix-format= -f,--prefix= -k,--keep-files --suppress-matched -n,--digits= -s,--quiet,--silent
			-z,--elide-empty-files`,
	},
	{
		names: "patch", operands: "text read", hook: patchFiles,
		options: `-p,--strip= -F,--fuzz= -l,--ignore-whitespace -c,--context -e,--ed -n,--normal -u,--unified -N,--forward
			-R,--reverse -i,--input=:read -o,--output=:out -r,--reject-file=:out -D,--ifdef= --merge=?
			-E,--remove-empty-files -Z,--set-utc -T,--set-time -b,--backup --backup-if-mismatch --no-backup-if-mismatch
			-V,--version-control= -B,--prefix= -Y,--basename-prefix= -z,--suffix= -g,--get= -t,--batch -f,--force
			-s,--quiet,--silent --verbose --dry-run,-C,--check:dry --posix -d,--directory=:dir --reject-format= --binary`,
	},
	{
		names: "dos2unix unix2dos", options: "-i,--info=?:dry -c,--convmode= -q,--quiet -k,--keepdate",
		operands: "read:edit...",
	},
	{
		names: "vi vim nvim nano emacs ed ex", options: "-c,--cmd,--eval= -u,-S=:read", operands: "read:edit...",
		traits: interpreter,
	},
}
