package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	webParameters = `-UseBasicParsing -Uri= -HttpVersion= -WebSession= -SessionVariable,-SV=:variable
		-AllowUnencryptedAuthentication -Authentication= -Credential= -UseDefaultCredentials -CertificateThumbprint=
		-Certificate= -SkipCertificateCheck -SslProtocol= -Token=:credential -UserAgent= -DisableKeepAlive
		-ConnectionTimeoutSeconds,-TimeoutSec= -OperationTimeoutSeconds= -Headers= -SkipHeaderValidation
		-AllowInsecureRedirect -MaximumRedirection= -MaximumRetryCount= -PreserveAuthorizationOnRedirect -RetryIntervalSec=
		-Method= -CustomMethod,-CM= -PreserveHttpMethodOnRedirect -UnixSocket= -NoProxy -Proxy= -ProxyCredential=
		-ProxyUseDefaultCredentials -Body= -Form= -ContentType= -TransferEncoding= -InFile=:wildcard -OutFile=:wildcard
		-PassThru -Resume -SkipHttpErrorCheck `
	serviceParameters = "-Name,-ServiceName= -DisplayName= -InputObject= -Include= -Exclude= "
	taskParameters    = `-TaskName= -TaskPath= -Action= -Trigger= -Settings= -Principal= -User= -Password=:credential
		-InputObject= `
)

// systemCmdlets work on processes, the network and the machine. Those that only Windows has list only their usual
// parameters.
var systemCmdlets = []cmdlet{
	{
		Names: "Start-Sleep", WindowsAliases: "sleep", Parameters: "-Seconds= -Milliseconds,-ms= -Duration,-ts=",
		Positions: "-Seconds", Twin: "sleep -- $Seconds", Preset: effects.ReadOnly,
	},
	{
		Names: "Get-Date", Positions: "-Date", Like: "date", Preset: effects.ReadOnly, Prints: effects.Relayed,
		Parameters: `-Date,-LastWriteTime= -UnixTimeSeconds,-UnixTime= -Year= -Month= -Day= -Hour= -Minute= -Second=
			-Millisecond= -DisplayHint= -UFormat= -Format= -AsUTC`,
	},
	{
		Names: "New-TimeSpan", Parameters: "-Start,-LastWriteTime= -End= -Days= -Hours= -Minutes= -Seconds= -Milliseconds=",
		Positions: "-Start -End", Preset: effects.ReadOnly,
	},
	{
		Names: "Get-Random", Parameters: "-SetSeed= -Maximum= -Minimum= -InputObject= -Count= -Shuffle",
		Positions: "-Maximum", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{Names: "New-Guid", Parameters: "-Empty -InputObject=", Positions: "-InputObject", Preset: effects.ReadOnly},
	{Names: "Get-Host", Preset: effects.ReadOnly},
	{
		Names: "Get-PSDrive gdr", Parameters: "-Name= -LiteralName= -Scope= -PSProvider=", Positions: "-Name", Like: "df",
		Preset: effects.ReadOnly,
	},
	{
		Names: "Get-Process gps", WindowsAliases: "ps", Positions: "-Name", Like: "ps, pgrep?Name -- $Name",
		Parameters: "-Name,-ProcessName= -Id,-PID= -InputObject= -IncludeUserName -Module -FileVersionInfo,-FV,-FVI",
		Preset:     effects.ReadOnly,
	},
	{
		Names: "Stop-Process spps", WindowsAliases: "kill", WhatIf: true, Positions: "-Id",
		Parameters: "-Name,-ProcessName= -Id= -InputObject=:piped -PassThru -Force",
		Like:       "pkill?Name -- $Name, killall?Name -- $Name", Traits: trait.Destructive, Hook: stopProcess,
	},
	{
		Names: "Wait-Process", Positions: "-Name -Timeout", Twin: "wait", Preset: effects.ReadOnly,
		Parameters: "-Id,-PID,-ProcessId= -Name,-ProcessName= -Timeout,-TimeoutSec= -Any -PassThru -InputObject=",
	},
	{
		Names: "Invoke-WebRequest iwr", LegacyAliases: "curl wget", Parameters: webParameters, Positions: "-Uri",
		Like: "curl $Uri, wget $Uri", Hook: webRequest,
	},
	{
		Names: "Invoke-RestMethod irm", Positions: "-Uri", Like: "curl $Uri, wget $Uri", Hook: webRequest,
		Parameters: webParameters + `-FollowRelLink,-FL -MaximumFollowRelLink,-ML= -ResponseHeadersVariable,-RHV=:variable
			-StatusCodeVariable=:variable`,
	},
	{
		Names: "Get-NetTCPConnection", Parameters: "-LocalAddress= -LocalPort= -RemoteAddress= -RemotePort= -State= " +
			"-OwningProcess=",
		Positions: "-LocalAddress -LocalPort", Like: "netstat", Preset: effects.ReadOnly,
	},
	{
		Names: "Invoke-Sqlcmd", Positions: "-Query", Targets: "-ServerInstance -ConnectionString -Database",
		Parameters: `-Query= -InputFile=:literal -ServerInstance= -Database= -Username= -Password=:credential -Credential=
			-ConnectionString= -AccessToken=:credential -QueryTimeout= -ConnectionTimeout= -Variable= -Encrypt=
			-TrustServerCertificate -OutputAs= -AbortOnError -DisableCommands -DisableVariables -MaxCharLength=`,
		Twin: "sqlcmd -S=$ServerInstance -d=$Database -Q=$Query -i=$InputFile",
	},
	{
		Names: "ConvertTo-SecureString", Parameters: "-String=:credential -AsPlainText -Force -SecureKey= -Key=:credential",
		Positions: "-String -SecureKey",
	},
	{Names: "Restart-Computer", WhatIf: true, Twin: "reboot", Like: "shutdown -r now"},
	{Names: "Stop-Computer", WhatIf: true, Twin: "poweroff", Like: "shutdown -h now"},

	// Services and scheduled work.
	{
		Names: "Get-Service", WindowsAliases: "gsv",
		Parameters: serviceParameters + "-DependentServices,-DS -RequiredServices,-SDO,-ServicesDependedOn",
		Positions:  "-Name", Like: "systemctl status $Name", Preset: effects.ReadOnly,
	},
	{
		Names: "Start-Service", WindowsAliases: "sasv", WhatIf: true, Parameters: serviceParameters + "-PassThru",
		Positions: "-Name", Twin: "systemctl start -- $Name",
	},
	{
		Names: "Stop-Service", WindowsAliases: "spsv", WhatIf: true, Positions: "-Name",
		Parameters: serviceParameters + "-PassThru -Force -NoWait", Twin: "systemctl stop -- $Name",
	},
	{
		Names: "Restart-Service", WhatIf: true, Parameters: serviceParameters + "-PassThru -Force", Positions: "-Name",
		Twin: "systemctl restart -- $Name",
	},
	{
		Names: "New-Service", WhatIf: true, Positions: "-Name -BinaryPathName", Twin: "systemctl enable -- $Name",
		Parameters: `-Name,-ServiceName= -BinaryPathName,-Path= -DisplayName= -Description= -StartupType= -Credential=
			-SecurityDescriptorSddl,-sd= -DependsOn=`,
	},
	{
		Names: "Set-Service", WhatIf: true, Positions: "-Name", Twin: "systemctl?StartupType edit -- $Name",
		Parameters: `-Name,-ServiceName,-SN= -InputObject= -DisplayName,-DN= -Description= -Status= -Credential= -Force
			-StartupType,-StartMode,-SM,-ST,-StartType= -SecurityDescriptorSddl,-sd= -PassThru`,
	},
	{
		Names: "Register-ScheduledTask", Parameters: taskParameters + "-Description= -RunLevel= -Xml= -Force",
		Positions: "-TaskName -TaskPath", Twin: "crontab -",
	},
	{Names: "Set-ScheduledTask", Parameters: taskParameters, Positions: "-TaskName -TaskPath", Twin: "crontab -"},
	{
		Names: "Register-ScheduledJob", WhatIf: true, Parameters: "-Name= -ScriptBlock= -FilePath= -Trigger= -RunNow",
		Positions: "-Name -ScriptBlock", Twin: "crontab -",
	},
	{
		Names: "Unregister-ScheduledTask", WhatIf: true, Parameters: "-TaskName= -TaskPath= -InputObject= -PassThru",
		Positions: "-TaskName -TaskPath", Like: "crontab -r", Risks: risk.GuessDestroy,
	},

	// Accounts and defences.
	{
		Names: "New-LocalUser", WindowsAliases: "nlu", WhatIf: true, Positions: "-Name", Like: "useradd $Name",
		Parameters: "-Name= -Password=:credential -NoPassword -FullName= -Description=", Hook: changeAccount,
	},
	{
		Names: "Set-LocalUser", WindowsAliases: "slu", WhatIf: true, Positions: "-Name", Like: "usermod $Name",
		Parameters: "-Name= -Password=:credential -FullName= -Description=", Hook: changeAccount,
	},
	{
		Names: "Add-LocalGroupMember", WindowsAliases: "algm", WhatIf: true, Parameters: "-Group= -Name= -Member=",
		Positions: "-Group -Member", Like: "usermod", Hook: changeAccount,
	},
	{Names: "Get-StoredCredential", Prints: effects.Secret},
	{Names: "Export-PfxCertificate", WhatIf: true, Risks: risk.SecretPrint},
	{Names: "Set-MpPreference", Hook: lowerDefences},
	{Names: "Add-MpPreference", Hook: lowerDefences},
	{Names: "Set-NetFirewallProfile", WhatIf: true, Hook: lowerDefences},
	{Names: "New-NetFirewallRule", WhatIf: true, Hook: lowerDefences},
	{Names: "Disable-ComputerRestore", WhatIf: true, Risks: risk.DataDestroy},
	{Names: "Clear-EventLog", WhatIf: true, Like: "wevtutil cl", Risks: risk.DataDestroy},
	// Disks.
	{Names: "Disable-BitLocker", WhatIf: true, Risks: risk.SystemDisk},
	{
		Names: "Format-Volume", WhatIf: true, Positions: "-DriveLetter", Twin: "mkfs",
		Parameters: "-DriveLetter= -FileSystem= -NewFileSystemLabel= -AllocationUnitSize= -Full -Force",
	},
	{
		Names: "Clear-Disk", WhatIf: true, Parameters: "-Number= -FriendlyName= -RemoveData -RemoveOEM -PassThru",
		Positions: "-Number", Twin: "wipefs -a",
	},
	{
		Names: "Initialize-Disk", WhatIf: true, Parameters: "-Number= -FriendlyName= -PartitionStyle= -PassThru",
		Positions: "-Number", Like: "fdisk", Risks: risk.SystemDisk,
	},
	{
		Names: "Remove-Partition", WhatIf: true, Parameters: "-DiskNumber= -PartitionNumber= -DriveLetter= -PassThru",
		Positions: "-DiskNumber -PartitionNumber", Like: "fdisk", Risks: risk.SystemDisk,
	},
	{
		Names: "Clear-RecycleBin", WhatIf: true, Parameters: "-DriveLetter= -Force", Positions: "-DriveLetter",
		Risks: risk.DataDestroy,
	},
}
