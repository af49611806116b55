package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// adminPrograms report on the machine or manage it: its services, network, disks and stores of passwords.
var adminPrograms = []program{
	// Those that only report.
	{
		Names:    "lsblk lsmem lsns lslocks lsipc lsmod lsusb lsb_release vmstat iostat mpstat pstree top",
		Operands: "text...", Preset: effects.ReadOnly, Traits: trait.AnyOption,
	},
	{
		Names: "findmnt", Options: "-F,--tab-file=:read", Operands: "text...", Preset: effects.ReadOnly,
		Traits: trait.AnyOption,
	},
	{
		Names: "last", Operands: "text...", Preset: effects.ReadOnly,
		Options: "-NUM -n,--limit= -s,--since= -t,--until= -a -F -i -R -w -x",
	},
	{Names: "mount", Options: "-l,--show-labels -t,--types= -v,--verbose", Preset: effects.ReadOnly},
	{
		Names: "fuser", Operands: "list...", Preset: effects.ReadOnly,
		Options: "-a,--all -m,--mount -n,--namespace= -s,--silent -u,--user -v,--verbose -4 -6 -k,--kill:destroys",
	},
	{
		Names: "sysctl", Operands: "text...", Preset: effects.ReadOnly, Hook: readKernelSettings,
		Options: "-a,-A,-X,--all -b,--binary -e,--ignore -N,--names -n,--values -r,--pattern= -q,--quiet -d -h -o -x",
	},
	{
		Names: "dmesg", Preset: effects.ReadOnly,
		Options: `-F,--file=:read -f,--facility= -H,--human -J,--json -k,--kernel -L,--color=? -l,--level= -P,--nopager
			-r,--raw -u,--userspace -w,--follow -W,--follow-new -x,--decode -d,--show-delta -e,--reltime -T,--ctime
			-t,--notime --time-format= --since= --until=`,
	},
	{
		Names: "getent",
		Subs: []program{
			{Names: "passwd", Operands: "text...", Preset: effects.ReadOnly},
			{Names: "group", Operands: "text...", Preset: effects.ReadOnly},
			{Names: "services", Operands: "text...", Preset: effects.ReadOnly},
			{Names: "shadow", Operands: "text...", Prints: effects.Secret},
		},
	},
	{
		Names: "nvidia-smi", Preset: effects.ReadOnly, Traits: trait.WholeNames,
		Options: `-L,--list-gpus -q,--query -i,--id= -d,--display= -l,--loop= --query-gpu= --query-compute-apps= --format=
			-f,--filename=:edit`,
	},

	// The network's state.
	{
		Names: "ss", Operands: "text...", Preset: effects.ReadOnly, Hook: listSockets,
		Options: `-n,--numeric -a,--all -l,--listening -o,--options -e,--extended -m,--memory -p,--processes -i,--info
			-s,--summary -4,--ipv4 -6,--ipv6 -t,--tcp -u,--udp -w,--raw -x,--unix -f,--family= -H,--no-header
			-O,--oneline -A,--query= -K,--kill:destroys -D,--diag=:out -F,--filter=:read:no-preset`,
	},
	{
		Names: "netstat", Operands: "text", Preset: effects.ReadOnly,
		Options: `-r,--route -i,--interfaces -g,--groups -s,--statistics -v,--verbose -W,--wide -n,--numeric -e,--extend
			-p,--programs -o,--timers -l,--listening -a,--all -t,--tcp -u,--udp -x,--unix -4 -6 -b -f=`,
	},
	{
		Names: "ip", Operands: "text...", Preset: effects.ReadOnly, Traits: trait.InOrder | trait.OneDash, Hook: showNetwork,
		Options: `-4 -6 -s,-stats,-statistics -d,-details -h,-human,-human-readable -j,-json -p,-pretty -br,-brief
			-o,-oneline -c,-color=? -N,-Numeric -t,-timestamp -f,-family= -n,-netns=:no-preset -b,-batch=:read:no-preset`,
	},
	{
		Names: "ifconfig", Options: "-a -s -v -l -u", Operands: "text", Preset: effects.ReadOnly,
		Traits: trait.InOrder | trait.OneDash,
	},
	{Names: "route arp", Options: "-n,--numeric -a -e -v,--verbose", Preset: effects.ReadOnly},

	// Services and scheduled work.
	{
		Names: "systemctl",
		Options: `--user --system --no-pager:harmless -l,--full -a,--all -q,--quiet -t,--type= --state= -n,--lines=
			--failed --now -p,-P,--property= --value --no-legend --plain -o,--output= --reverse --version:alone
			-H,--host=:no-preset -M,--machine=:no-preset --root=:no-preset -s,--signal=:no-preset --dry-run:no-preset`,
		Traits: trait.SharesOptions, Hook: manageServices, HookRisks: risk.SystemPersist | risk.SystemKill,
		Subs: systemctlCommands,
	},
	{
		Names: "journalctl", Operands: "text...", Preset: effects.ReadOnly,
		Options: `-NUM --system --user -m,--merge -D,--directory=:read:tree --file=:read -S,--since= -U,--until=
			-c,--cursor= --after-cursor= --cursor-file=:edit -b,--boot=? -u,--unit= --user-unit= -t,--identifier=
			-p,--priority= --facility= -g,--grep= --case-sensitive=? -k,--dmesg -o,--output= --output-fields=
			-n,--lines=? -r,--reverse --show-cursor --utc -x,--catalog --no-hostname --no-full -l,--full -a,--all
			-f,--follow --no-tail -q,--quiet --no-pager -e,--pager-end -N,--fields -F,--field= --list-boots --disk-usage
			--header --version`,
	},
	{
		Names: "hostnamectl timedatectl localectl", Options: "--no-pager", Preset: effects.ReadOnly,
		Subs: []program{{Names: "status", Preset: effects.ReadOnly}},
	},
	{Names: "launchctl", Subs: launchctlCommands, Hook: manageLaunchd, HookRisks: risk.SystemPersist | risk.SystemKill},
	{
		Names: "crontab", Operands: "read", Traits: trait.InOrder, Hook: changeCrontab, HookRisks: risk.SystemPersist,
		Options: "-l:read-only -u= -r:no-preset -e:no-preset -i:no-preset -T:rehearses -n:rehearses -V:alone",
	},
	{
		Names: "at batch", Operands: "text...", Hook: scheduleJob, HookRisks: risk.SystemPersist,
		Options: "-l:rehearses -c:rehearses -r,-d:rehearses -V:rehearses -f=:read -q= -t= -u= -o= -m -M -v",
	},
	{Names: "atq", Options: "-q= -o=", Preset: effects.ReadOnly},
	{
		Names: "systemd-run",
		Options: `--user --system --scope --wait -P,--pipe -t,--pty -q,--quiet -G,--collect -d,--same-dir -u,--unit=
			-p,--property= --description= --slice= -E,--setenv=:env --working-directory=:dir --on-active= --on-boot=
			--on-startup= --on-unit-active= --on-calendar=`,
		Operands: "command", Traits: trait.InOrder | trait.Interpreter | trait.Resets, Hook: runAsService,
		HookRisks: risk.SystemPersist,
	},
	{
		Names: "update-rc.d chkconfig rc-update loginctl", Operands: "text...", Hook: enableAtStartUp,
		HookRisks: risk.SystemPersist,
	},

	// Stopping the machine.
	{
		Names: "shutdown", Options: "-c:rehearses -k:rehearses --show:rehearses -h -r", Operands: "text...",
		Traits: trait.Destructive, Hook: shutDown, HookRisks: risk.SystemKill,
	},
	{
		Names: "reboot halt poweroff", Operands: "text...", Traits: trait.Destructive, Hook: shutDown,
		HookRisks: risk.SystemKill,
	},
	{Names: "init telinit", Operands: "text...", Hook: changeRunLevel, HookRisks: risk.SystemKill},
	{Names: "killall5", Operands: "text...", Risks: risk.SystemKill},

	// Disks and volumes.
	{
		Names: "mkfs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs.btrfs mkfs.f2fs mkfs.vfat mkfs.fat mkfs.msdos " +
			"mkfs.exfat mkfs.ntfs mkfs.minix mkfs.bfs mkfs.udf mkfs.jfs mkfs.reiserfs mkfs.nilfs2 mkfs.bcachefs " +
			"mkfs.hfs mkfs.hfsplus mkfs.apfs mke2fs mkdosfs mkntfs mkexfatfs mkswap " +
			"newfs newfs_apfs newfs_hfs newfs_msdos newfs_exfat newfs_udf blkdiscard",
		Options: "-V,--version:alone", Operands: "text...", Traits: trait.Destructive, Hook: overwriteDisk,
		HookRisks: risk.SystemDisk,
	},
	{
		Names: "fdisk sfdisk cfdisk gdisk cgdisk sgdisk parted", Operands: "text...", Traits: trait.Destructive,
		Options: "-V,--version:alone --no-act:rehearses --pretend:rehearses", Hook: partitionDisk, HookRisks: risk.SystemDisk,
	},
	{
		Names: "wipefs", Operands: "text...", Traits: trait.Destructive,
		Options: "-a,--all:system.disk -o,--offset=:system.disk -n,--no-act:rehearses -f,--force -t,--types= -O,--output=",
	},
	{
		Names: "lvremove vgremove pvremove pvcreate lvreduce", Options: "-t,--test:rehearses", Operands: "text...",
		Hook: destroyVolume, HookRisks: risk.SystemDisk,
	},
	{Names: "lvm", Operands: "command:launched", Traits: launcher},
	{
		Names: "zfs zpool", Options: "-n:rehearses -o= -O=", Operands: "text...", Hook: manageVolumes,
		HookRisks: risk.SystemDisk,
	},
	{Names: "cryptsetup btrfs nvme asr", Operands: "text...", Hook: manageVolumes, HookRisks: risk.SystemDisk},
	{Names: "mdadm", Options: "-C,--create:system.disk --zero-superblock:system.disk", Operands: "text..."},
	{Names: "badblocks", Options: "-w:system.disk -o=:edit -i=:read -b= -c= -t=", Operands: "text..."},
	{
		Names: "hdparm", Operands: "text...",
		Options: "--security-erase=:system.disk --security-erase-enhanced=:system.disk",
	},
	{Names: "diskutil", Traits: trait.OneDash, Subs: diskutilCommands, Hook: manageMacDisks, HookRisks: risk.SystemDisk},

	// Stores of passwords.
	{Names: "security", Subs: securityCommands},
	{
		Names: "secret-tool",
		Subs: []program{
			{Names: "lookup", Operands: "text...", Prints: effects.Secret},
			{Names: "search", Operands: "text...", Prints: effects.Secret},
		},
	},
	{
		Names: "pass gopass", Options: "-c,--clip=? -q,--qrcode=?", Operands: "text...", Usages: showPasswordUsages,
		Hook: showPassword,
	},
	{
		Names: "keyring keyctl bw rbw lpass systemd-creds docker-credential-desktop docker-credential-osxkeychain " +
			"docker-credential-pass docker-credential-secretservice",
		Operands: "may...", Hook: readPasswordStore,
	},

	// Other tools of macOS.
	{
		Names: "defaults", Options: "-currentHost", Traits: trait.OneDash,
		Subs: []program{
			{Names: "read", Options: "-g,-globalDomain -app=", Operands: "may text", Hook: readDefaults},
			{Names: "read-type", Options: "-g,-globalDomain -app=", Operands: "may text", Preset: effects.ReadOnly},
			{Names: "domains", Preset: effects.ReadOnly},
		},
	},
	{Names: "networksetup", Traits: trait.OwnGrammar, Hook: showNetworkSetup},
	{
		Names: "scutil", Options: "--get=:read-only --dns:read-only --proxy:read-only --nwi:read-only",
		Traits: trait.WholeNames,
	},
	{Names: "tmutil", Traits: trait.OneDash, Subs: tmutilCommands},
	{
		Names: "pkgutil",
		Options: `--pkgs,--packages=?:read-only --pkgs-plist:read-only --pkg-info=:read-only
			--pkg-info-plist=:read-only --files=:read-only --file-info=:list:read-only --pkg-groups=:read-only
			--groups:read-only --group-pkgs=:read-only --payload-files=:read:read-only
			--check-signature=:read:read-only`,
		Traits: trait.WholeNames,
	},
	{
		Names: "xattr", Operands: "may...", Preset: effects.ReadOnly, Hook: changeAttributes,
		Options: "-l -p -x -r -s -v -w:no-preset -d:no-preset -c:no-preset",
	},
	{
		Names: "codesign", Operands: "list...", Traits: trait.WholeNames,
		Options: "-d,--display:read-only --verify:read-only -v --verbose=? --deep --strict",
	},
	{
		Names: "mdls", Options: "-name= -raw -nullMarker=", Operands: "read...", Preset: effects.ReadOnly,
		Traits: trait.OneDash,
	},
	{Names: "otool", Options: "-L -l -h -D -f -v -V", Operands: "read...", Preset: effects.ReadOnly},
	{
		Names: "system_profiler", Options: "-json -xml -detailLevel= -listDataTypes -timeout=", Operands: "text...",
		Preset: effects.ReadOnly, Traits: trait.OneDash,
	},
	{Names: "xcode-select", Options: "-p,--print-path:alone -v,--version:alone", Traits: trait.WholeNames},
}
