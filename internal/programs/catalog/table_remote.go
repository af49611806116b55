package catalog

import (
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// remotePrograms run commands on another machine, or copy files to and from it.
var remotePrograms = []program{
	// Options may also follow the host's name, so the hook finds the command.
	{
		Names: "ssh", Options: sshOptionList, Operands: "text...", Hook: ssh,
		More:   &more{Login: &sshLogin},
		Traits: launcher | trait.Sends | trait.NamesHost,
	},
	{
		Names: "autossh", Options: "-M= " + sshOptionList, Operands: "text...", Traits: launcher | trait.NamesHost,
		Hook: ssh,
	},
	{
		Names: "tailscale", Options: "--socket=", Operands: "may...", Traits: trait.WholeNames,
		Subs: []program{{Names: "ssh", Operands: "text...", Traits: launcher, Hook: ssh}},
	},
	{
		Names: "adb", Options: "-a -d -e -s= -t= -H= -P= -L=", Operands: "may...",
		Subs: []program{
			{Names: "shell exec-out", Options: "-e= -n -T -t -x", Operands: "text...", Traits: launcher, Hook: remoteShell},
		},
	},
	{
		Names: "ddev", Operands: "may...", Traits: trait.WholeNames,
		Subs: []program{
			{Names: "exec .", Options: "-s,--service= -d,--dir=", Operands: "text...", Traits: launcher, Hook: remoteShell},
			{Names: "artisan", Operands: "text...", Traits: launcher, Hook: ddevArtisan},
		},
	},
	{
		Names: "sshpass", Options: "-p=:credential -f=:read:load -d= -P= -e -v", Operands: "command:launched",
		Traits: trait.InOrder,
	},
	{
		Names: "mosh", Options: "--ssh=:shell -p,--port= --server=", Operands: "text command:remote",
		Traits: trait.InOrder | trait.Interpreter | trait.NamesHost,
		More:   &more{Login: &sshLogin},
	},
	{
		Names: "lxc incus multipass limactl", Traits: trait.WholeNames, Operands: "may...",
		Subs: []program{{Names: "exec shell", Operands: "text command:remote", Traits: trait.Interpreter}},
	},
	{
		Names: "devcontainer", Traits: trait.WholeNames, Operands: "may...",
		Subs: []program{{
			Names: "exec", Options: "--workspace-folder=:list --container-id= --config=:list",
			Operands: "command:remote", Traits: trait.InOrder | trait.Interpreter,
		}},
	},
	{
		Names: "sftp", Operands: "text...", Hook: sshOptions,
		Traits:  trait.InOrder | trait.Interpreter | trait.ArgumentsMatter | trait.TakesAddresses,
		Options: "-B= -b=:read -c= -D=:program -F=:list -i= -J= -l= -o= -P= -R= -S=:program -s= -X=",
		More:    &more{Login: &sshLogin},
	},
	{
		Names:    "scp",
		Options:  "-r:recursive:follow -P= -i= -F=:list -o= -J= -l= -c= -S=:program -D=:program -p -q -v -C -O -3 -4 -6",
		Operands: "text...", Traits: remoteCopier, Hook: remoteCopy,
		HookRisks: risk.FilesDelete, More: &more{Login: &sshLogin},
	},
	{
		Names: "rsync",
		Options: `-a,--archive:recursive -r,--recursive:recursive -d,--dirs:recursive -n,--dry-run:dry:rehearses
			--list-only:dry:rehearses -L,--copy-links:follow -k,--copy-dirlinks:follow --copy-unsafe-links:follow
			-R,--relative -e,--rsh=:shell --rsync-path= --delete,--del --delete-before --delete-during --delete-delay
			--delete-after --delete-excluded --delete-missing-args --remove-source-files:destroys
			--exclude=:exclude:prune --include= -f,--filter= --exclude-from=:read --include-from=:read
			--files-from=:names --password-file=:read --log-file=:edit --write-batch=:edit --only-write-batch=:edit
			--read-batch=:read -b,--backup --backup-dir= --suffix= -T,--temp-dir=:list --partial-dir= --link-dest=:list
			--copy-dest=:list --compare-dest=:list --chmod= --chown= --timeout= --port= --bwlimit= --max-size=
			--min-size= --info= --out-format= -B,--block-size= -M= -v,--verbose -q,--quiet -z,--compress
			-h,--human-readable -P --progress --partial -i,--itemize-changes -c,--checksum -u,--update -l,--links
			-p,--perms -t,--times -g,--group -o,--owner -D -H,--hard-links -x --stats --mkpath --inplace
			--ignore-existing -I,--ignore-times --version:alone`,
		Operands: "text...", Traits: trait.WholeNames | remoteCopier, Hook: remoteCopy,
		HookRisks: risk.FilesDelete, More: &more{Login: &sshLogin},
	},
}

const remoteCopier = trait.ArgumentsMatter | trait.TakesAddresses | trait.CopiesToHost

const sshOptionList = `-B= -b= -c= -D= -E=:edit -e= -F=:list -I= -i= -J= -L= -l= -m= -O= -o= -P= -p= -Q= -R= -S= -W= -w=
	-4 -6 -A -a -C -f -G -g -K -k -M -N -n -q -s -T -t -v -X -x -Y -y -V:alone`
