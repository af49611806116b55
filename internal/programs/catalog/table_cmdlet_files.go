package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
)

// The parameters that most cmdlets for files have.
const (
	itemPaths   = "-Path=:wildcard:piped -LiteralPath,-PSPath,-LP=:literal "
	listedPaths = "-Path=:wildcard:piped:list -LiteralPath,-PSPath,-LP=:literal:list "
	readPaths   = "-Path=:wildcard:piped:read -LiteralPath,-PSPath,-LP=:literal:read "
	// modePaths keep their content.
	modePaths   = "-Path=:wildcard:piped:edit:mode -LiteralPath,-PSPath,-LP=:literal:edit:mode "
	outputPaths = "-Path=:wildcard -LiteralPath,-PSPath,-LP=:literal "
	asUser      = "-Credential=:no-preset "
	itemFilters = "-Filter= -Include= -Exclude= " + asUser
	// stream names another content of a file. Only Windows has it.
	stream    = "-Stream=:no-preset"
	csvFormat = `-Delimiter= -UseCulture -IncludeTypeInformation,-ITI -NoTypeInformation,-NTI -QuoteFields,-QF=
		-UseQuotes,-UQ= -NoHeader `
)

// readingCmdlets read and list files.
var readingCmdlets = []cmdlet{
	{
		Names: "Get-Content gc type", WindowsAliases: "cat", Positions: "-Path",
		Parameters: itemPaths + itemFilters + "-ReadCount= -TotalCount,-First,-Head= -Tail,-Last= -Force",
		Dynamic:    "-Delimiter= -Wait -Raw -Encoding= -AsByteStream " + stream,
		Twin:       "cat -- $Path", Like: "head?TotalCount -n=$TotalCount -- $Path, tail?Tail -n=$Tail -f?Wait -- $Path",
		Preset: effects.ReadOnly, Prints: effects.Relayed, Traits: trait.ShowsFiles, OnDrive: showItems,
	},
	{
		Names: "Get-ChildItem dir gci", WindowsAliases: "ls", Positions: "-Path -Filter",
		Parameters: itemPaths + "-Filter= -Include= -Exclude= -Recurse,-s,-r -Depth= -Force -Name",
		Dynamic:    "-Attributes= -FollowSymlink -Directory,-ad -File,-af -Hidden,-ah,-h -ReadOnly,-ar -System,-as",
		Twin:       "ls -R?Recurse -a?Force -- $Path", Preset: effects.ReadOnly, OnDrive: showItems,
	},
	{
		Names: "Select-String sls", Positions: "-Pattern -Path",
		Parameters: itemPaths + `-Pattern= -InputObject= -Culture= -Raw -SimpleMatch -CaseSensitive -Quiet -List -NoEmphasis
			-Include= -Exclude= -NotMatch -AllMatches -Encoding= -Context=`,
		Like:   "grep -F?SimpleMatch -v?NotMatch -q?Quiet -- $Pattern $Path",
		Preset: effects.ReadOnly, Prints: effects.Relayed, Hook: selectString, OnDrive: showItems,
	},
	{
		Names: "Get-Item gi", Parameters: itemPaths + itemFilters + "-Force", Positions: "-Path",
		Twin: "stat -- $Path", Preset: effects.ReadOnly, OnDrive: showItems,
		Dynamic: stream,
	},
	{
		Names: "Get-ItemProperty gp", Parameters: listedPaths + itemFilters + "-Name,-PSProperty=",
		Positions: "-Path -Name", Preset: effects.ReadOnly, OnDrive: showItems,
	},
	{
		Names: "Get-ItemPropertyValue gpv", Parameters: listedPaths + itemFilters + "-Name,-PSProperty=",
		Positions: "-Path -Name", Preset: effects.ReadOnly, OnDrive: showItems,
	},
	{
		Names: "Test-Path", Parameters: listedPaths + itemFilters + "-PathType,-Type= -IsValid", Positions: "-Path",
		Dynamic: "-OlderThan= -NewerThan=", Preset: effects.ReadOnly, OnDrive: nameItems,
	},
	{
		Names: "Resolve-Path rvpa", Parameters: itemPaths + asUser + "-Relative -RelativeBasePath=:no-preset -Force",
		Positions: "-Path", Twin: "realpath -- $Path", Preset: effects.ReadOnly, OnDrive: nameItems,
	},
	{
		Names: "Convert-Path cvpa", Parameters: itemPaths + "-Force", Positions: "-Path",
		Twin: "realpath -- $Path", Preset: effects.ReadOnly, OnDrive: nameItems,
	},
	{
		Names: "Get-FileHash", Parameters: itemPaths + "-InputStream= -Algorithm=", Positions: "-Path -Algorithm",
		Twin: "sha256sum -- $Path", Preset: effects.ReadOnly,
	},
	{
		Names: "Format-Hex fhx", Parameters: itemPaths + "-InputObject= -Encoding= -Count= -Offset= -Raw",
		Positions: "-Path", Twin: "hexdump -- $Path", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Import-Csv ipcsv", Parameters: itemPaths + "-Delimiter= -UseCulture -Header= -Encoding=",
		Positions: "-Path -Delimiter", Twin: "cat -- $Path", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Import-Clixml", Parameters: readPaths + "-IncludeTotalCount -Skip= -First=", Positions: "-Path",
		Prints: effects.Relayed,
	},
	{
		Names: "Import-PowerShellDataFile", Parameters: readPaths + "-SkipLimitCheck", Positions: "-Path",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Select-Xml", Parameters: readPaths + "-Xml,-Node= -Content= -XPath= -Namespace=",
		Positions: "-XPath -Path", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
}

const (
	contentParameters = itemPaths + itemFilters + "-Value= -PassThru -Force"
	contentFormat     = "-NoNewline -Encoding= -AsByteStream " + stream
	noClobber         = "-Force -NoClobber,-NoOverwrite -Encoding= -InputObject= "
	archivePaths      = "-Path=:wildcard:piped -LiteralPath,-PSPath=:literal -DestinationPath=:wildcard -Force -PassThru "
)

// writingCmdlets create, change and remove files.
var writingCmdlets = []cmdlet{
	{
		Names: "Remove-Item del erase rd ri", WindowsAliases: "rm rmdir", WhatIf: true,
		Parameters: itemPaths + itemFilters + "-Recurse -Force", Positions: "-Path",
		Twin: "rm -r?Recurse -f?Force -- $Path", Preset: effects.FileEdits, OnDrive: removeItems,
		Dynamic: stream,
	},
	{
		Names: "Copy-Item copy cpi", WindowsAliases: "cp", WhatIf: true, Positions: "-Path -Destination",
		Parameters: itemPaths + itemFilters + "-Destination=:wildcard:piped -Container -Force -Recurse -PassThru",
		Dynamic:    "-FromSession=:no-preset -ToSession=:no-preset",
		Preset:     effects.FileEdits, Hook: copyItem, OnDrive: copyItems,
	},
	{
		Names: "Move-Item mi move", WindowsAliases: "mv", WhatIf: true, Positions: "-Path -Destination",
		Parameters: itemPaths + itemFilters + "-Destination=:wildcard:piped -Force -PassThru",
		Preset:     effects.FileEdits, Hook: moveItem, OnDrive: copyItems,
	},
	{
		Names: "Rename-Item ren rni", WhatIf: true, Positions: "-Path -NewName",
		Parameters: itemPaths + asUser + "-NewName=:piped -Force -PassThru",
		Preset:     effects.FileEdits, Hook: renameItem, OnDrive: copyItems,
	},
	{
		Names: "New-Item ni", WhatIf: true, Positions: "-Path",
		Parameters: asUser + "-Path=:wildcard:piped -Name=:piped -ItemType,-Type= -Value,-Target=:piped -Force",
		Preset:     effects.FileEdits, Hook: newItem, OnDrive: changeItems,
	},
	{
		Names: "Set-Content", LegacyAliases: "sc", WhatIf: true, Parameters: contentParameters, Dynamic: contentFormat,
		Positions: "-Path -Value", Twin: "tee -- $Path", Preset: effects.FileEdits, OnDrive: changeItems,
	},
	{
		Names: "Add-Content", WindowsAliases: "ac", WhatIf: true, Parameters: contentParameters, Dynamic: contentFormat,
		Positions: "-Path -Value", Twin: "tee -a -- $Path", Preset: effects.FileEdits, OnDrive: changeItems,
	},
	{
		Names: "Clear-Content clc", WhatIf: true, Parameters: itemPaths + itemFilters + "-Force", Positions: "-Path",
		Twin: "truncate -s 0 -- $Path", OnDrive: changeItems,
		Dynamic: stream,
	},
	{
		Names: "Out-File", WhatIf: true, Positions: "-FilePath -Encoding",
		Parameters: noClobber + `-FilePath,-Path=:wildcard:piped -LiteralPath,-PSPath,-LP=:literal -Append -Width=
			-NoNewline`,
		Twin: "tee -a?Append -- $FilePath", Preset: effects.FileEdits,
	},
	{
		Names: "Tee-Object", WindowsAliases: "tee", Positions: "-FilePath",
		Parameters: `-InputObject= -FilePath,-Path=:wildcard -LiteralPath,-PSPath,-LP=:literal -Append -Encoding=
			-Variable=:variable`,
		Twin: "tee -a?Append -- $FilePath", Preset: effects.FileEdits, Prints: effects.Relayed,
	},
	{
		Names: "Export-Csv epcsv", WhatIf: true, Parameters: outputPaths + noClobber + csvFormat + "-Append",
		Positions: "-Path -Delimiter", Twin: "tee -a?Append -- $Path", Preset: effects.FileEdits,
	},
	{
		Names: "Export-Clixml", WhatIf: true, Parameters: outputPaths + noClobber + "-Depth=", Positions: "-Path",
		Twin: "tee -- $Path", Preset: effects.FileEdits,
	},
	{
		Names: "Expand-Archive", WhatIf: true, Parameters: archivePaths, Positions: "-Path -DestinationPath",
		Twin: "unzip -o?Force -d=$DestinationPath -- $Path", Hook: keepsUnlessForced,
	},
	{
		Names: "Compress-Archive", WhatIf: true, Parameters: archivePaths + "-CompressionLevel= -Update",
		Positions: "-Path -DestinationPath", Twin: "zip -r -- $DestinationPath $Path",
	},
	{Names: "New-TemporaryFile", WhatIf: true, Twin: "mktemp", Preset: effects.FileEdits},
	{
		Names: "Set-Item si", WhatIf: true, Parameters: modePaths + itemFilters + "-Value= -Force -PassThru",
		Positions: "-Path -Value", OnDrive: changeItems,
	},
	{
		Names: "Clear-Item cli", WhatIf: true, Parameters: modePaths + itemFilters + "-Force", Positions: "-Path",
		OnDrive: removeItems,
	},
	{
		Names: "Set-ItemProperty sp", WhatIf: true, Positions: "-Path -Name -Value", OnDrive: changeItems,
		Parameters: modePaths + itemFilters + "-Name,-PSProperty= -Value= -InputObject= -PassThru -Force",
	},
	{
		Names: "New-ItemProperty", WhatIf: true, Positions: "-Path -Name", OnDrive: changeItems,
		Parameters: modePaths + itemFilters + "-Name,-PSProperty= -PropertyType,-Type= -Value= -Force",
	},
	{
		Names: "Remove-ItemProperty rp", WhatIf: true, Parameters: modePaths + itemFilters + "-Name,-PSProperty= -Force",
		Positions: "-Path -Name", OnDrive: removeItems,
	},
	{
		Names: "Set-Acl", WhatIf: true, Positions: "-Path -AclObject", Like: "chmod -- $AclObject $Path",
		Parameters: modePaths + "-AclObject= -InputObject= -ClearCentralAccessPolicy -Passthru -Filter= -Include= -Exclude=",
	},
	{Names: "Unblock-File", WhatIf: true, Parameters: modePaths, Positions: "-Path"},
	{
		Names: "Start-Transcript", WhatIf: true, Positions: "-Path",
		Parameters: `-Path=:wildcard:edit -LiteralPath,-PSPath,-LP=:literal:edit -OutputDirectory=:literal:edit:below -Append
			-Force -NoClobber,-NoOverwrite -IncludeInvocationHeader -UseMinimalHeader`,
	},
}
