package catalog

// remotePrograms run commands on another machine, or copy files to and from it.
var remotePrograms = []program{
	// Options may also follow the host's name, so the hook finds the command.
	{names: "ssh", options: sshOptionList, operands: "text...", traits: launcher, hook: ssh},
	{names: "autossh", options: "-M= " + sshOptionList, operands: "text...", traits: launcher, hook: ssh},
	{
		names: "tailscale", options: "--socket=", operands: "may...", traits: wholeNames,
		subs: []program{{names: "ssh", operands: "text...", traits: launcher, hook: ssh}},
	},
	{
		names: "adb", options: "-a -d -e -s= -t= -H= -P= -L=", operands: "may...",
		subs: []program{
			{names: "shell exec-out", options: "-e= -n -T -t -x", operands: "text...", traits: launcher, hook: remoteShell},
		},
	},
	{
		names: "ddev", operands: "may...", traits: wholeNames,
		subs: []program{
			{names: "exec .", options: "-s,--service= -d,--dir=", operands: "text...", traits: launcher, hook: remoteShell},
			{names: "artisan", operands: "text...", traits: launcher, hook: ddevArtisan},
		},
	},
	{names: "sshpass", options: "-p= -f=:read:load -d= -P= -e -v", operands: "command:launched", traits: inOrder},
	{
		names: "mosh", options: "--ssh=:shell -p,--port= --server=", operands: "text command:elsewhere",
		traits: inOrder | interpreter,
	},
	{
		names: "lxc incus multipass limactl", traits: wholeNames, operands: "may...",
		subs: []program{{names: "exec shell", operands: "text command:elsewhere", traits: interpreter}},
	},
	{
		names: "devcontainer", traits: wholeNames, operands: "may...",
		subs: []program{{
			names: "exec", options: "--workspace-folder=:list --container-id= --config=:list",
			operands: "command:elsewhere", traits: inOrder | interpreter,
		}},
	},
	{
		names: "sftp", operands: "text...", hook: sshOptions,
		traits:  inOrder | interpreter | argumentsMatter | takesAddresses,
		options: "-B= -b=:read -c= -D=:program -F=:list -i= -J= -l= -o= -P= -R= -S=:program -s= -X=",
	},
	{
		names: "scp", operands: "text...", traits: argumentsMatter | takesAddresses, hook: remoteCopy,
		options: "-r:recursive:follow -P= -i= -F=:list -o= -J= -l= -c= -S=:program -D=:program -p -q -v -C -O -3 -4 -6",
	},
	{
		names: "rsync", operands: "text...", traits: wholeNames | argumentsMatter | takesAddresses, hook: remoteCopy,
		options: `-a,--archive:recursive -r,--recursive:recursive -d,--dirs:recursive -n,--dry-run:dry:rehearses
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
	},
}

const sshOptionList = `-B= -b= -c= -D= -E=:edit -e= -F=:list -I= -i= -J= -L= -l= -m= -O= -o= -P= -p= -Q= -R= -S= -W= -w=
	-4 -6 -A -a -C -f -G -g -K -k -M -N -n -q -s -T -t -v -X -x -Y -y -V:alone`
