package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	targetOptions = `-t,--target-directory= -T,--no-target-directory -b:no-preset --backup=?:no-preset
		-S,--suffix=:no-preset -v,--verbose `
	ownerOptions = `-R,--recursive:recursive -c,--changes -f,--silent,--quiet -v,--verbose --reference=:list:script
		--preserve-root --no-preserve-root `
)

// writerPrograms create, change and remove files.
var writerPrograms = []program{
	{
		Names: "rm grm",
		Options: `-r,-R,--recursive:recursive:no-preset:files.delete -f,--force -i -I --interactive=? -d,--dir -v,--verbose
			--one-file-system --no-preserve-root:no-preset --preserve-root=? -P:no-preset -W:no-preset -x`,
		Operands: "edit:entry:remove...", Preset: effects.FileEdits, Traits: trait.Destructive, Hook: removeFiles,
		HookRisks: risk.FilesDelete,
	},
	{
		Names: "unlink", Operands: "edit:entry:remove...", Traits: trait.Destructive, Hook: removeFiles,
		HookRisks: risk.FilesDelete,
	},
	{Names: "trash trash-put", Operands: "edit:entry:tree:remove...", Traits: trait.Destructive},
	{
		Names: "rimraf del del-cli", Options: "--dry-run:rehearses", Operands: "edit:entry:tree:remove...",
		Risks: risk.FilesDelete,
	},
	{
		Names: "rmdir", Options: "-p,--parents -v,--verbose --ignore-fail-on-non-empty", Operands: "edit:entry:remove...",
		Preset: effects.FileEdits, Hook: removeParents,
	},
	{
		Names: "shred gshred srm", Operands: "edit:remove...", Hook: shred, HookRisks: risk.FilesDelete | risk.SystemDisk,
		Options: `-f,--force -n,--iterations= --random-source=:read -s,--size= -u --remove=? -v,--verbose -x,--exact
			-z,--zero -r,-R,--recursive:recursive`,
	},
	{
		Names: "mkdir", Options: "-p,--parents -m,--mode=:no-preset -v,--verbose -Z:no-preset --context=?:no-preset",
		Operands: "edit...", Preset: effects.FileEdits,
	},
	{Names: "mkfifo", Options: "-m,--mode= -Z --context=?", Operands: "edit..."},
	{Names: "mknod", Options: "-m,--mode= -Z --context=?", Operands: "edit text..."},
	{
		Names: "mktemp", Operands: "text...", Preset: effects.FileEdits, Hook: makeTemporary,
		Options: "-d,--directory -u,--dry-run -q,--quiet --suffix= -p= --tmpdir=? -t",
	},
	{
		Names: "touch", Operands: "edit:mode...", Preset: effects.FileEdits,
		Options: "-a -m -c,--no-create -f -h,--no-dereference -d,--date= -t= -r,--reference=:list --time= -A=",
	},
	{
		Names: "truncate", Options: "-s,--size= -r,--reference=:list -c,--no-create -o,--io-blocks",
		Operands: "edit...", Traits: trait.Destructive,
	},
	{
		Names: "tee", Options: "-a,--append -i,--ignore-interrupts -p --output-error=? --help --version",
		Operands: "edit...", Preset: effects.ReadOnly, Traits: trait.EditsText,
		Facts: effects.Copies | effects.SavesInput, Prints: effects.Relayed, Hook: tee, HookRisks: risk.SystemDisk,
		More: &more{
			Forms: []programs.Form{
				{Preset: effects.FileEdits, Arguments: "*"},
			},
		},
	},
	{Names: "sponge", Prints: effects.Relayed, Options: "-a", Operands: "edit..."},
	{
		Names: "chmod", Options: ownerOptions + "-H -L:follow -P -h", Operands: "text edit:mode...",
		Traits: trait.ArgumentsMatter, Hook: dashMode,
	},
	{
		Names: "chown chgrp", Operands: "text edit:mode...", Traits: trait.ArgumentsMatter,
		Options: ownerOptions + "-H -L:follow -P -h,--no-dereference --dereference --from=",
	},
	{Names: "chflags", Options: "-R:recursive -H -L:follow -P -f -h -v", Operands: "text edit:mode..."},
	{
		Names: "cp",
		Options: targetOptions + `-r,-R,--recursive:recursive -a,--archive:recursive -f,--force -i,--interactive -H
			-L,--dereference:follow -d:no-preset -P,--no-dereference:no-preset -l,--link:no-preset
			-s,--symbolic-link:no-preset -n,--no-clobber -p --preserve=? --no-preserve= --parents
			--attributes-only:no-preset --copy-contents:no-preset --reflink=? --sparse= --remove-destination
			--strip-trailing-slashes -u --update=? -x,--one-file-system -Z:no-preset --context=?:no-preset -c -X`,
		Operands: "text...", Preset: effects.FileEdits, Hook: copyFiles, HookRisks: risk.SystemDisk,
	},
	{
		Names: "mv", Operands: "text...", Preset: effects.FileEdits, Hook: moveFiles,
		Options: targetOptions + `-f,--force -i,--interactive -n,--no-clobber -u --update=? --strip-trailing-slashes
			-Z,--context:no-preset -h:no-preset --exchange:no-preset`,
	},
	{
		Names: "ln link", Operands: "text...", Hook: linkFiles,
		Options: targetOptions + `-s,--symbolic -f,--force -i,--interactive -n,-h,--no-dereference -r,--relative
			-L,--logical -P,--physical -d,-F,--directory`,
	},
	{
		Names: "install", Operands: "text...", Hook: installFiles, HookRisks: risk.SystemDisk,
		Options: targetOptions + `-d,--directory -D -c -C,--compare -g,--group= -m,--mode= -o,--owner=
			-p,--preserve-timestamps -s,--strip --strip-program=:program -Z --context=? --preserve-context`,
	},
	{
		Names: "dd gdd dcfldd", Operands: "text...", Traits: trait.Destructive, Facts: effects.TakesPartOfInput,
		Prints: effects.Relayed, Hook: ddFiles, HookRisks: risk.SystemDisk,
	},
	{
		Names: "split", Operands: "read text", Hook: splitFiles,
		Options: `-NUM -a,--suffix-length= --additional-suffix= -b,--bytes= -C,--line-bytes= -d --numeric-suffixes=? -x
			--hex-suffixes=? -e,--elide-empty-files --filter=:shell -l,--lines= -n,--number= -t,--separator=
			-u,--unbuffered --verbose -p=`,
	},
	{
		Names: "csplit", Operands: "read text...", Hook: splitFiles,
		Options: `-b,--suffix-format= -f,--prefix= -k,--keep-files --suppress-matched -n,--digits= -s,--quiet,--silent
			-z,--elide-empty-files`,
	},
	{
		Names: "patch", Operands: "text read", Hook: patchFiles,
		Options: `-p,--strip= -F,--fuzz= -l,--ignore-whitespace -c,--context -e,--ed -n,--normal -u,--unified -N,--forward
			-R,--reverse -i,--input=:read -o,--output=:out -r,--reject-file=:out -D,--ifdef= --merge=?
			-E,--remove-empty-files -Z,--set-utc -T,--set-time -b,--backup --backup-if-mismatch --no-backup-if-mismatch
			-V,--version-control= -B,--prefix= -Y,--basename-prefix= -z,--suffix= -g,--get= -t,--batch -f,--force
			-s,--quiet,--silent --verbose --dry-run,-C,--check:dry --posix -d,--directory=:dir --reject-format= --binary`,
	},
	{
		Names: "dos2unix unix2dos", Options: "-i,--info=?:dry -c,--convmode= -q,--quiet -k,--keepdate",
		Operands: "read:edit...",
	},
	{
		Names: "vi vim nvim nano emacs ed ex", Options: "-c,--cmd,--eval= -u,-S=:read", Operands: "read:edit...",
		Traits: trait.Interpreter,
	},
}
