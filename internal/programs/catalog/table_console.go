package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// slashes holds the traits of a program whose options are written as /s.
const slashes = trait.Slashes | trait.OneDash | trait.SharesOptions

// windowsPrograms are PowerShell and the console programs of Windows, which WSL can run too. One that has the name of
// a Unix program is listed with its extension.
var windowsPrograms = []program{
	// Shells.
	{
		Names: "pwsh pwsh-preview pwsh-lts", Traits: trait.OwnGrammar | trait.Wrapper | trait.Interpreter | trait.NoHelp,
		Hook: pwsh, More: &more{Forms: []programs.Form{{Preset: effects.ReadOnly, Arguments: "--version"}}},
	},
	{
		Names: "powershell", Traits: trait.OwnGrammar | trait.Interpreter | trait.NoHelp, Facts: effects.TakesWindowsPaths,
		Hook: pwsh,
	},
	{Names: "cmd", Traits: trait.OwnGrammar | trait.Interpreter, Hook: cmd},
	{
		Names: "wsl", Operands: "text...", Facts: effects.TakesWindowsPaths,
		Options: `-d,--distribution= --distribution-id= -u,--user= --cd= -e,--exec --shell-type= --system -l,--list
			-v,--verbose -q,--quiet -o,--online --all --running --status --version --help --unregister:data.destroy
			--shutdown:system.kill -t,--terminate=:system.kill --export==:edit --import --install --update --uninstall
			--mount --unmount --manage -s,--set-default= --set-version --set-default-version=`,
		Traits: trait.OwnGrammar | trait.InOrder | trait.WholeNames | trait.Interpreter | trait.Resets | trait.NoHelp,
		Hook:   wsl, HookRisks: risk.SystemPrivilege,
	},
	{
		Names: "runas", Options: "-user=? -profile -noprofile -env -netonly -savecred -smartcard -trustlevel=?",
		Operands: "may", Traits: slashes | trait.Interpreter, Risks: risk.SystemPrivilege, Hook: runAsUser,
	},
	{Names: "gsudo", Operands: "command", Traits: asOtherUser, Risks: risk.SystemPrivilege},
	{Names: "conhost", Options: "--headless", Operands: "command", Traits: trait.InOrder | trait.Interpreter},
	{Names: "wt.exe", Traits: trait.OwnGrammar | trait.Interpreter, Hook: windowsTerminal},
	{
		Names: "mshta regsvr32 rundll32 msiexec", Traits: trait.OwnGrammar | trait.Interpreter, Hook: runFromAddress,
		HookRisks: risk.CodeDownload | risk.CodeHidden,
	},
	{Names: "forfiles", Options: "-p= -m= -s -c= -d=", Traits: slashes | trait.Interpreter, Hook: forEachFile},

	// Reading and searching.
	{
		Names: "findstr", Operands: "text read...", Preset: effects.ReadOnly, Traits: slashes, Prints: effects.Relayed,
		Options: "-b -e -l -r -s -i -x -v -n -m -o -p -off,-offline -a=? -c=?:script -g=?:read:script -f=?:names -d=?",
		Hook:    findStrings,
	},
	{
		Names: "find.exe", Options: "-v -c -n -i -off,-offline", Operands: "text read...", Traits: slashes,
		Prints: effects.Relayed,
	},
	{
		Names: "sort.exe", Options: "-r,-reverse -o,-output=:edit -t,-temporary=:list -unique -c", Operands: "read...",
		Traits: slashes, Prints: effects.Relayed,
	},
	{Names: "more.com", Options: "-e -c -p -s", Operands: "read...", Traits: slashes, Prints: effects.Relayed},
	{Names: "fc.exe", Options: "-a -b -c -l -n -t -u -w", Operands: "read...", Traits: slashes, Prints: effects.Relayed},
	{Names: "where.exe", Options: "-r=:list -q -f -t", Operands: "text...", Preset: effects.ReadOnly, Traits: slashes},
	{
		Names: "tree.com", Options: "-f -a", Operands: "list...", Preset: effects.ReadOnly,
		Traits: slashes | trait.HereIfBare,
	},
	{Names: "timeout.exe", Options: "-t= -nobreak", Operands: "text command", Traits: slashes | trait.Waits},

	// The machine's state. With /s, several of these would log in to another machine.
	{
		Names: "tasklist", Options: "-v -svc -apps -m=? -fi= -fo= -nh -p=:credential:no-preset", Operands: "text...",
		Preset: effects.ReadOnly, Traits: slashes,
	},
	{Names: "systeminfo", Options: "-fo= -nh", Preset: effects.ReadOnly, Traits: slashes},
	{Names: "ipconfig.exe", Options: "-all -displaydns", Preset: effects.ReadOnly, Traits: slashes},
	{
		Names: "netstat.exe", Options: "-a -b -e -f -n -o -p= -q -r -s -t -x -y", Operands: "text",
		Preset: effects.ReadOnly, Traits: slashes,
	},
	{
		Names: "taskkill", Options: "-f -t -pid= -im= -fi= -s= -u= -p=:credential", Traits: slashes | trait.Destructive,
		Hook: killTasks, HookRisks: risk.SystemKill,
	},
	{Names: "logoff tsdiscon", Operands: "text...", Traits: slashes, Risks: risk.SystemKill},
	{
		Names: "shutdown.exe", Traits: slashes | trait.Destructive,
		Options: `-s:system.kill -sg:system.kill -r:system.kill -g:system.kill -p:system.kill -h:system.kill -l:system.kill
			-a -f -i -o -e -fw -hybrid -t= -c= -d= -m= -?`,
	},

	// Files.
	{
		Names: "xcopy", Operands: "list...", Traits: slashes, Hook: copyOnWindows,
		Options: "-s:recursive -e:recursive -a -b -c -d=? -f -g -h -i -j -k -l -m -n -o -p -q -r -t -u -v -w -x -y -z",
	},
	{
		Names: "robocopy", Operands: "list list text...", Traits: slashes, Hook: robocopy, HookRisks: risk.FilesDelete,
		Options: `-s -e -mir -purge -mov -move -l:rehearses -xd= -xf= -log=?:edit -log+=?:edit -unilog=?:edit
			-unilog+=?:edit -job=?:read -save=?:edit -z -b -zb -j -mt=? -r=? -w=? -lev=? -copy=? -dcopy=? -copyall -sec
			-nfl -ndl -njh -njs -nc -ns -np -tee -v -xo -xn -xc -xx -xj -is -it -fft`,
	},
	{
		Names: "attrib", Options: "-s -d -l -r -a -h -i", Operands: "list...", Traits: slashes, Hook: setAttributes,
	},
	{
		Names: "icacls cacls", Operands: "list text...", Traits: slashes | trait.ArgumentsMatter, Hook: setAccessList,
		Options: "-t -c -l -q -save=:edit -restore=:read -grant=? -deny -remove=? -reset -setowner= -inheritance=?",
	},
	{
		Names: "takeown", Options: "-f= -r -a -d= -skipsl", Traits: slashes | trait.ArgumentsMatter, Hook: takeOwnership,
	},
	{
		Names: "certutil", Operands: "may...", Traits: slashes, Hook: certutil, HookRisks: risk.SystemPersist,
		Options: "-hashfile -encode -decode -encodehex -decodehex -urlcache -addstore -split -f -v -user -p=:credential",
	},
	{
		Names: "bitsadmin", Operands: "may...", Traits: slashes, Hook: download,
		Options: "-transfer= -addfile= -download -upload -priority= -setnotifycmdline:system.persist",
	},

	// Disks and backups.
	{
		Names: "format", Options: "-q -y -x -fs=? -v=?", Operands: "may...", Traits: slashes,
		Usages: []usage{{"... ?:|?:?|*olume{*", risk.SystemDisk, "formats a drive"}},
	},
	{
		Names: "sdelete sdelete64", Options: "-s:recursive:files.delete -r -q -p= -nobanner -accepteula -c -z",
		Operands: "edit:remove...", Traits: slashes | trait.Destructive, Facts: effects.Shreds,
	},
	{
		Names: "fsutil", Operands: "text...", Traits: slashes,
		Usages: []usage{
			{"file setzerodata|seteof", risk.DataDestroy, "overwrites a file in place"},
			{"usn deletejournal", risk.DataDestroy, ""},
			{"volume dismount", risk.SystemDisk, "takes a drive away"},
		},
	},
	{Names: "mountvol", Options: "-d:system.disk -p:system.disk -r -l -n -e -s", Operands: "text...", Traits: slashes},
	{
		Names: "manage-bde", Operands: "text...", Traits: slashes,
		Options: `-status -protectors -get:secret -off:system.disk -on:system.disk -lock:system.disk -delete:system.disk
			-disable:system.disk -forcerecovery,-fr:system.disk -wipefreespace,-w:system.disk`,
	},
	{
		Names: "wevtutil", Operands: "text...", Traits: slashes,
		Usages: []usage{{"cl|clear-log", risk.DataDestroy, "erases an event log"}},
	},
	{Names: "diskpart", Options: "-s=:read", Traits: slashes, Risks: risk.SystemDisk},
	{
		Names: "cipher", Options: "-w=?:system.disk -e -d -c -h -s=?:edit:tree:mode", Operands: "edit:mode...",
		Traits: slashes,
	},
	{
		Names: "vssadmin wbadmin", Operands: "text...", Traits: slashes,
		Usages: []usage{{"delete|resize", risk.DataDestroy, "deletes the backups that would undo a mistake"}},
	},
	{
		Names: "bcdedit", Options: "-enum:read-only -v -set -delete -deletevalue -default -import=:read -export=:edit",
		Operands: "text...", Traits: slashes,
		Usages: []usage{
			{"-set|-delete|-deletevalue|-default|-import|-create|-copy", risk.SystemDisk, "changes how the machine starts"},
		},
	},
	{Names: "wmic", Operands: "text...", Traits: slashes, Usages: wmicUsages, Hook: createProcess},

	// Settings, services and accounts.
	{
		Names: "reg", Options: "-v= -ve -va -t= -d= -f -s -y -k -c -e -z -reg=?", Traits: slashes,
		Subs: []program{
			{Names: "query", Operands: "text...", Hook: queryRegistry},
			{
				Names: "add copy", Operands: "text...", Hook: addToRegistry,
				HookRisks: risk.SystemPersist | risk.SystemPrivilege,
			},
			{Names: "delete", Operands: "text...", Risks: risk.DataDestroy, Hook: deleteFromRegistry},
			{Names: "import restore load", Operands: "may...", Risks: risk.SystemPersist},
			{Names: "export save", Operands: "text edit", Hook: exportRegistry},
		},
	},
	{
		Names: "regedit regini", Options: "-s -e=:edit:secret.print", Operands: "may...", Traits: slashes,
		Risks: risk.SystemPersist,
	},
	{Names: "setx", Operands: "text...", Traits: slashes, Risks: risk.SystemPersist},
	{
		Names: "schtasks", Traits: slashes | trait.ListsIfBare, Hook: scheduleTask,
		Options: `-query:read-only -create:system.persist -change:system.persist -delete:system.persist -run:no-preset
			-end:no-preset -tn= -tr= -sc= -st= -mo= -ru= -rp=:credential -fo= -nh -v -f`,
	},
	{
		Names: "sc.exe", Traits: slashes,
		Subs: []program{
			{Names: "query queryex qc qdescription qfailure", Operands: "text...", Preset: effects.ReadOnly},
			{Names: "create config failure", Operands: "text...", Risks: risk.SystemPersist},
			{Names: "stop pause delete", Operands: "text...", Risks: risk.SystemKill},
		},
	},
	{
		Names: "net net1", Options: "-add -delete,-del,-d -active=? -y", Operands: "text...", Traits: slashes,
		Usages: []usage{
			{"stop|pause", risk.SystemKill, "stops a service"},
			{"user|users|localgroup|group -add|-delete|-active", risk.SystemPrivilege, "changes an account"},
			{"user|users * *", risk.SystemPrivilege, "changes an account"},
		},
	},
	{
		Names: "cmdkey", Traits: slashes,
		Options: `-list=?:read-only -add=?:no-preset -generic=?:no-preset -user=? -pass=?:credential
			-delete=?:data.destroy`,
	},

	{
		Names: "netsh", Operands: "text...", Traits: slashes, Hook: showNetworkKey,
		Usages: []usage{
			{"advfirewall|firewall ... set|reset|add|delete|import", risk.SystemPrivilege, changesDefences},
			{"... portproxy add|set", risk.SystemPersist, "forwards a port from now on"},
			{"add helper", risk.SystemPersist, ""},
			{"winsock|int|interface ... reset", risk.SystemKill, "resets this machine's network"},
		},
	},
	{
		Names: "vaultcmd", Options: "-list -listcreds=?:secret -deletecreds=?:data.destroy -all", Operands: "text...",
		Traits: slashes,
	},
	// Package managers. They ask a server, so none is read-only.
	{
		Names: "winget choco scoop", Options: "--version:alone", Operands: "text...",
		Traits: trait.WholeNames | trait.ArgumentsMatter,
		Usages: []usage{{"push", risk.Publish, ""}, {"uninstall|remove|rm|cleanup|cache", 0, ""}},
	},
}

var wmicUsages = []usage{
	{"... shadowcopy ... delete", risk.DataDestroy, "deletes the backups that would undo a mistake"},
	{"process|service ... delete|terminate|stopservice", risk.SystemKill, ""},
	{"os ... shutdown|reboot|win32shutdown", risk.SystemKill, "shuts down or restarts this machine"},
	{"volume ... format", risk.SystemDisk, "formats a drive"},
	{"... delete", risk.DataDestroy, ""},
	{"environment", risk.SecretPrint, ""},
}
