package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// adminPrograms report on the machine or manage it: its services, network, disks and stores of passwords.
var adminPrograms = []program{
	// Those that only report.
	{
		names:    "lsblk lsmem lsns lslocks lsipc lsmod lsusb lsb_release vmstat iostat mpstat pstree top",
		operands: "text...", preset: effects.ReadOnly, traits: anyOption,
	},
	{names: "findmnt", options: "-F,--tab-file=:read", operands: "text...", preset: effects.ReadOnly, traits: anyOption},
	{
		names: "last", operands: "text...", preset: effects.ReadOnly,
		options: "-NUM -n,--limit= -s,--since= -t,--until= -a -F -i -R -w -x",
	},
	{names: "mount", options: "-l,--show-labels -t,--types= -v,--verbose", preset: effects.ReadOnly},
	{
		names: "fuser", operands: "list...", preset: effects.ReadOnly,
		options: "-a,--all -m,--mount -n,--namespace= -s,--silent -u,--user -v,--verbose -4 -6 -k,--kill:destroys",
	},
	{
		names: "sysctl", operands: "text...", preset: effects.ReadOnly, hook: readKernelSettings,
		options: "-a,-A,-X,--all -b,--binary -e,--ignore -N,--names -n,--values -r,--pattern= -q,--quiet -d -h -o -x",
	},
	{
		names: "dmesg", preset: effects.ReadOnly,
		options: `-F,--file=:read -f,--facility= -H,--human -J,--json -k,--kernel -L,--color=? -l,--level= -P,--nopager
			-r,--raw -u,--userspace -w,--follow -W,--follow-new -x,--decode -d,--show-delta -e,--reltime -T,--ctime
			-t,--notime --time-format= --since= --until=`,
	},
	{
		names: "getent",
		subs: []program{
			{names: "passwd", operands: "text...", preset: effects.ReadOnly},
			{names: "group", operands: "text...", preset: effects.ReadOnly},
			{names: "services", operands: "text...", preset: effects.ReadOnly},
			{names: "shadow", operands: "text...", prints: effects.Secret},
		},
	},
	{
		names: "nvidia-smi", preset: effects.ReadOnly, traits: wholeNames,
		options: `-L,--list-gpus -q,--query -i,--id= -d,--display= -l,--loop= --query-gpu= --query-compute-apps= --format=
			-f,--filename=:edit`,
	},

	// The network's state.
	{
		names: "ss", operands: "text...", preset: effects.ReadOnly, hook: listSockets,
		options: `-n,--numeric -a,--all -l,--listening -o,--options -e,--extended -m,--memory -p,--processes -i,--info
			-s,--summary -4,--ipv4 -6,--ipv6 -t,--tcp -u,--udp -w,--raw -x,--unix -f,--family= -H,--no-header
			-O,--oneline -A,--query= -K,--kill:destroys -D,--diag=:out -F,--filter=:read:no`,
	},
	{
		names: "netstat", operands: "text", preset: effects.ReadOnly,
		options: `-r,--route -i,--interfaces -g,--groups -s,--statistics -v,--verbose -W,--wide -n,--numeric -e,--extend
			-p,--programs -o,--timers -l,--listening -a,--all -t,--tcp -u,--udp -x,--unix -4 -6 -b -f=`,
	},
	{
		names: "ip", operands: "text...", preset: effects.ReadOnly, traits: inOrder | oneDash, hook: showNetwork,
		options: `-4 -6 -s,-stats,-statistics -d,-details -h,-human,-human-readable -j,-json -p,-pretty -br,-brief
			-o,-oneline -c,-color=? -N,-Numeric -t,-timestamp -f,-family= -n,-netns=:no -b,-batch=:read:no`,
	},
	{names: "ifconfig", options: "-a -s -v -l -u", operands: "text", preset: effects.ReadOnly, traits: inOrder | oneDash},
	{names: "route arp", options: "-n,--numeric -a -e -v,--verbose", preset: effects.ReadOnly},

	// Services and scheduled work.
	{
		names: "systemctl", traits: sharesOptions, subs: systemctlCommands, hook: manageServices,
		options: `--user --system --no-pager:harmless -l,--full -a,--all -q,--quiet -t,--type= --state= -n,--lines=
			--failed --now -p,-P,--property= --value --no-legend --plain -o,--output= --reverse --version:alone
			-H,--host=:no -M,--machine=:no --root=:no -s,--signal=:no --dry-run:no`,
	},
	{
		names: "journalctl", operands: "text...", preset: effects.ReadOnly,
		options: `-NUM --system --user -m,--merge -D,--directory=:read:tree --file=:read -S,--since= -U,--until=
			-c,--cursor= --after-cursor= --cursor-file=:edit -b,--boot=? -u,--unit= --user-unit= -t,--identifier=
			-p,--priority= --facility= -g,--grep= --case-sensitive=? -k,--dmesg -o,--output= --output-fields=
			-n,--lines=? -r,--reverse --show-cursor --utc -x,--catalog --no-hostname --no-full -l,--full -a,--all
			-f,--follow --no-tail -q,--quiet --no-pager -e,--pager-end -N,--fields -F,--field= --list-boots --disk-usage
			--header --version`,
	},
	{
		names: "hostnamectl timedatectl localectl", options: "--no-pager", preset: effects.ReadOnly,
		subs: []program{{names: "status", preset: effects.ReadOnly}},
	},
	{names: "launchctl", subs: launchctlCommands, hook: manageLaunchd},
	{
		names: "crontab", operands: "read", traits: inOrder, hook: changeCrontab,
		options: "-l:looks -u= -r:no -e:no -i:no -T:rehearses -n:rehearses -V:alone",
	},
	{
		names: "at batch", operands: "text...", hook: scheduleJob,
		options: "-l:rehearses -c:rehearses -r,-d:rehearses -V:rehearses -f=:read -q= -t= -u= -o= -m -M -v",
	},
	{names: "atq", options: "-q= -o=", preset: effects.ReadOnly},
	{
		names: "systemd-run", operands: "command", traits: inOrder | interpreter | resets, hook: runAsService,
		options: `--user --system --scope --wait -P,--pipe -t,--pty -q,--quiet -G,--collect -d,--same-dir -u,--unit=
			-p,--property= --description= --slice= -E,--setenv=:env --working-directory=:dir --on-active= --on-boot=
			--on-startup= --on-unit-active= --on-calendar=`,
	},
	{names: "update-rc.d chkconfig rc-update loginctl", operands: "text...", hook: enableAtStartUp},

	// Stopping the machine.
	{
		names: "shutdown", options: "-c:rehearses -k:rehearses --show:rehearses -h -r", operands: "text...",
		traits: destructive, hook: shutDown,
	},
	{names: "reboot halt poweroff", operands: "text...", traits: destructive, hook: shutDown},
	{names: "init telinit", operands: "text...", hook: changeRunLevel},
	{names: "killall5", operands: "text...", risks: risk.SystemKill},

	// Disks and volumes.
	{
		names: "mkfs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.f2fs mkfs.vfat mkfs.fat mkfs.msdos " +
			"mkfs.exfat mkfs.ntfs mkfs.minix mkfs.bfs mkfs.udf mkfs.jfs mkfs.reiserfs mkfs.nilfs2 mkfs.bcachefs " +
			"mkfs.hfs mkfs.hfsplus mkfs.apfs mke2fs mkdosfs mkntfs mkexfatfs mkswap " +
			"newfs newfs_apfs newfs_hfs newfs_msdos newfs_exfat newfs_udf blkdiscard",
		options: "-V,--version:alone", operands: "text...", traits: destructive, hook: overwriteDisk,
	},
	{
		names: "fdisk sfdisk cfdisk gdisk cgdisk sgdisk parted", operands: "text...", traits: destructive,
		options: "-V,--version:alone --no-act:rehearses --pretend:rehearses", hook: partitionDisk,
	},
	{
		names: "wipefs", operands: "text...", traits: destructive,
		options: "-a,--all:system.disk -o,--offset=:system.disk -n,--no-act:rehearses -f,--force -t,--types= -O,--output=",
	},
	{
		names: "lvremove vgremove pvremove pvcreate lvreduce", options: "-t,--test:rehearses", operands: "text...",
		hook: destroyVolume,
	},
	{names: "lvm", operands: "command:launched", traits: launcher},
	{names: "zfs zpool", options: "-n:rehearses -o= -O=", operands: "text...", hook: manageVolumes},
	{names: "cryptsetup btrfs nvme asr", operands: "text...", hook: manageVolumes},
	{names: "mdadm", options: "-C,--create:system.disk --zero-superblock:system.disk", operands: "text..."},
	{names: "badblocks", options: "-w:system.disk -o=:edit -i=:read -b= -c= -t=", operands: "text..."},
	{
		names: "hdparm", operands: "text...",
		options: "--security-erase=:system.disk --security-erase-enhanced=:system.disk",
	},
	{names: "diskutil", traits: oneDash, subs: diskutilCommands, hook: manageMacDisks},

	// Stores of passwords.
	{names: "security", subs: securityCommands},
	{
		names: "secret-tool",
		subs: []program{
			{names: "lookup", operands: "text...", prints: effects.Secret},
			{names: "search", operands: "text...", prints: effects.Secret},
		},
	},
	{names: "pass gopass", options: "-c,--clip=? -q,--qrcode=?", operands: "text...", hook: showPassword},
	{
		names: "keyring keyctl bw rbw lpass systemd-creds docker-credential-desktop docker-credential-osxkeychain " +
			"docker-credential-pass docker-credential-secretservice",
		operands: "may...", hook: readPasswordStore,
	},

	// Other tools of macOS.
	{
		names: "defaults", options: "-currentHost", traits: oneDash,
		subs: []program{
			{names: "read", options: "-g,-globalDomain -app=", operands: "may text", hook: readDefaults},
			{names: "read-type", options: "-g,-globalDomain -app=", operands: "may text", preset: effects.ReadOnly},
			{names: "domains", preset: effects.ReadOnly},
		},
	},
	{names: "networksetup", traits: ownGrammar, hook: showNetworkSetup},
	{names: "scutil", options: "--get=:looks --dns:looks --proxy:looks --nwi:looks", traits: wholeNames},
	{names: "tmutil", traits: oneDash, subs: tmutilCommands},
	{
		names: "pkgutil", traits: wholeNames,
		options: `--pkgs,--packages=?:looks --pkgs-plist:looks --pkg-info=:looks --pkg-info-plist=:looks --files=:looks
			--file-info=:list:looks --pkg-groups=:looks --groups:looks --group-pkgs=:looks --payload-files=:read:looks
			--check-signature=:read:looks`,
	},
	{
		names: "xattr", operands: "may...", preset: effects.ReadOnly, hook: changeAttributes,
		options: "-l -p -x -r -s -v -w:no -d:no -c:no",
	},
	{
		names: "codesign", operands: "list...", traits: wholeNames,
		options: "-d,--display:looks --verify:looks -v --verbose=? --deep --strict",
	},
	{names: "mdls", options: "-name= -raw -nullMarker=", operands: "read...", preset: effects.ReadOnly, traits: oneDash},
	{names: "otool", options: "-L -l -h -D -f -v -V", operands: "read...", preset: effects.ReadOnly},
	{
		names: "system_profiler", options: "-json -xml -detailLevel= -listDataTypes -timeout=", operands: "text...",
		preset: effects.ReadOnly, traits: oneDash,
	},
	{names: "xcode-select", options: "-p,--print-path:alone -v,--version:alone", traits: wholeNames},
}
