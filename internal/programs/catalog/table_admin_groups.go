package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// The subcommands of the programs that manage the machine.

var systemctlCommands = []program{
	{names: "status", operands: "text...", preset: effects.ReadOnly},
	{names: "is-active", operands: "text...", preset: effects.ReadOnly},
	{names: "is-enabled", operands: "text...", preset: effects.ReadOnly},
	{names: "is-failed", operands: "text...", preset: effects.ReadOnly},
	{names: "is-system-running", preset: effects.ReadOnly},
	{names: "get-default", preset: effects.ReadOnly},
	{names: "list-units", operands: "text...", preset: effects.ReadOnly},
	{names: "list-unit-files", operands: "text...", preset: effects.ReadOnly},
	{names: "list-timers", operands: "text...", preset: effects.ReadOnly},
	{names: "list-sockets", operands: "text...", preset: effects.ReadOnly},
	{names: "list-jobs", operands: "text...", preset: effects.ReadOnly},
	{names: "list-dependencies", operands: "text...", preset: effects.ReadOnly},
	{names: "cat", operands: "text...", preset: effects.ReadOnly},
	{names: "show", operands: "text...", hook: showUnit},
	{names: "show-environment", prints: effects.Environment},
}

// What launchctl print and dumpstate show includes each service's environment, so read-only lacks them.
var launchctlCommands = []program{
	{names: "list", operands: "text", preset: effects.ReadOnly},
	{names: "print-disabled", operands: "text", preset: effects.ReadOnly},
	{names: "blame", operands: "text", preset: effects.ReadOnly},
	{names: "managername", preset: effects.ReadOnly},
	{names: "manageruid", preset: effects.ReadOnly},
	{names: "managerpid", preset: effects.ReadOnly},
	{names: "version", preset: effects.ReadOnly},
	{names: "export", prints: effects.Secret},
	{names: "getenv", operands: "text", hook: printsNamedSecrets},
}

var diskutilCommands = []program{
	{names: "list", options: "-plist", operands: "text...", preset: effects.ReadOnly},
	{names: "info information", options: "-plist -all", operands: "text", preset: effects.ReadOnly},
	{names: "listFilesystems", options: "-plist", preset: effects.ReadOnly},
	{names: "activity", preset: effects.ReadOnly},
}

var tmutilCommands = []program{
	{names: "destinationinfo", options: "-X", preset: effects.ReadOnly},
	{names: "isexcluded", operands: "list...", preset: effects.ReadOnly},
	{names: "latestbackup", options: "-t", preset: effects.ReadOnly},
	{names: "listbackups", options: "-t", preset: effects.ReadOnly},
	{names: "listlocalsnapshots", operands: "text", preset: effects.ReadOnly},
	{names: "listlocalsnapshotdates", operands: "text", preset: effects.ReadOnly},
	{names: "delete", operands: "text...", risks: risk.DataDestroy},
	{names: "deletelocalsnapshots", operands: "text...", risks: risk.DataDestroy},
}

const findPasswordOptions = "-a= -c= -C= -d= -D= -G= -j= -l= -p= -P= -r= -s= -t= -g:secret -w:secret"

var securityCommands = []program{
	{names: "find-generic-password", options: findPasswordOptions, operands: "may..."},
	{names: "find-internet-password", options: findPasswordOptions, operands: "may..."},
	{names: "dump-keychain", options: "-a -d:secret -i -r:secret", operands: "may..."},
	{names: "export", options: "-k=:read -t= -f= -w -p -P= -o=:edit", prints: effects.Secret},
	{names: "delete-keychain", operands: "may...", risks: risk.DataDestroy},
	{names: "find-identity", options: "-v -p= -s=", operands: "list...", preset: effects.ReadOnly},
	{names: "find-certificate", options: "-a -c= -e= -m -p -Z", operands: "list...", preset: effects.ReadOnly},
	{names: "show-keychain-info", operands: "list", preset: effects.ReadOnly},
	{names: "dump-trust-settings", options: "-s -d", preset: effects.ReadOnly},
	{names: "list-keychains", options: "-d=", preset: effects.ReadOnly},
}
