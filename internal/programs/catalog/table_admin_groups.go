package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// The subcommands of the programs that manage the machine.

var systemctlCommands = []program{
	{Names: "status", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "is-active", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "is-enabled", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "is-failed", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "is-system-running", Preset: effects.ReadOnly},
	{Names: "get-default", Preset: effects.ReadOnly},
	{Names: "list-units", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "list-unit-files", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "list-timers", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "list-sockets", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "list-jobs", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "list-dependencies", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "cat", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "show", Operands: "text...", Hook: showUnit},
	{Names: "show-environment", Prints: effects.Environment},
}

// What launchctl print and dumpstate show includes each service's environment, so read-only lacks them.
var launchctlCommands = []program{
	{Names: "list", Operands: "text", Preset: effects.ReadOnly},
	{Names: "print-disabled", Operands: "text", Preset: effects.ReadOnly},
	{Names: "blame", Operands: "text", Preset: effects.ReadOnly},
	{Names: "managername", Preset: effects.ReadOnly},
	{Names: "manageruid", Preset: effects.ReadOnly},
	{Names: "managerpid", Preset: effects.ReadOnly},
	{Names: "version", Preset: effects.ReadOnly},
	{Names: "export", Prints: effects.Secret},
	{Names: "getenv", Operands: "text", Hook: printsNamedSecrets},
}

var diskutilCommands = []program{
	{Names: "list", Options: "-plist", Operands: "text...", Preset: effects.ReadOnly},
	{Names: "info information", Options: "-plist -all", Operands: "text", Preset: effects.ReadOnly},
	{Names: "listFilesystems", Options: "-plist", Preset: effects.ReadOnly},
	{Names: "activity", Preset: effects.ReadOnly},
}

var tmutilCommands = []program{
	{Names: "destinationinfo", Options: "-X", Preset: effects.ReadOnly},
	{Names: "isexcluded", Operands: "list...", Preset: effects.ReadOnly},
	{Names: "latestbackup", Options: "-t", Preset: effects.ReadOnly},
	{Names: "listbackups", Options: "-t", Preset: effects.ReadOnly},
	{Names: "listlocalsnapshots", Operands: "text", Preset: effects.ReadOnly},
	{Names: "listlocalsnapshotdates", Operands: "text", Preset: effects.ReadOnly},
	{Names: "delete", Operands: "text...", Risks: risk.DataDestroy},
	{Names: "deletelocalsnapshots thinlocalsnapshots", Operands: "text...", Risks: risk.DataDestroy},
}

const findPasswordOptions = "-a= -c= -C= -d= -D= -G= -j= -l= -p= -P= -r= -s= -t= -g:secret -w:secret"

var securityCommands = []program{
	{Names: "find-generic-password", Options: findPasswordOptions, Operands: "may..."},
	{Names: "find-internet-password", Options: findPasswordOptions, Operands: "may..."},
	{Names: "dump-keychain", Options: "-a -d:secret -i -r:secret", Operands: "may..."},
	{Names: "export", Options: "-k=:read -t= -f= -w -p -P=:credential -o=:edit", Prints: effects.Secret},
	{Names: "delete-keychain", Operands: "may...", Risks: risk.DataDestroy},
	{Names: "find-identity", Options: "-v -p= -s=", Operands: "list...", Preset: effects.ReadOnly},
	{Names: "find-certificate", Options: "-a -c= -e= -m -p -Z", Operands: "list...", Preset: effects.ReadOnly},
	{Names: "show-keychain-info", Operands: "list", Preset: effects.ReadOnly},
	{Names: "dump-trust-settings", Options: "-s -d", Preset: effects.ReadOnly},
	{Names: "list-keychains", Options: "-d=", Preset: effects.ReadOnly},
}
