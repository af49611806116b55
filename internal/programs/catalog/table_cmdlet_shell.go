package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

const (
	locationParameters = "-Path=:wildcard:piped -LiteralPath,-PSPath,-LP=:literal -PassThru -StackName="
	aliasParameters    = "-Name= -Value= -Description= -Option= -PassThru -Scope= -Force"
	variableFilters    = "-Name= -Include= -Exclude= -Scope= "
	jobFilters         = "-Id= -Name= -InstanceId= "
)

// shellCmdlets change the shell, or run code. Package powershell follows what they do.
var shellCmdlets = []cmdlet{
	{
		Names: "Set-Location cd chdir sl", Parameters: locationParameters, Positions: "-Path", Like: "cd $Path",
		Preset: effects.ReadOnly, OnDrive: showItems,
	},
	{
		Names: "Push-Location pushd", Parameters: locationParameters, Positions: "-Path", Like: "pushd $Path",
		Preset: effects.ReadOnly, OnDrive: showItems,
	},
	{Names: "Pop-Location popd", Parameters: "-PassThru -StackName=", Like: "popd", Preset: effects.ReadOnly},
	{
		Names: "Get-Location gl pwd", Parameters: "-PSProvider= -PSDrive= -Stack -StackName=", Like: "pwd",
		Preset: effects.ReadOnly,
	},
	{
		Names: "Join-Path", Parameters: asUser + "-Path,-PSPath= -ChildPath= -AdditionalChildPath= -Resolve:no-preset",
		Positions: "-Path -ChildPath -AdditionalChildPath...", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Split-Path", Positions: "-Path", Preset: effects.ReadOnly, Prints: effects.Relayed,
		Parameters: asUser + `-Path= -LiteralPath,-PSPath,-LP= -Qualifier -NoQualifier -Parent -Leaf -LeafBase -Extension
			-Resolve:no-preset -IsAbsolute`,
	},
	{
		Names: "Invoke-Expression iex", Parameters: "-Command=", Positions: "-Command", Like: "eval $Command, sh, bash",
		Traits: trait.Interpreter,
	},
	{
		Names: "Invoke-Command icm", Positions: "-ScriptBlock...", Traits: trait.Interpreter,
		Parameters: `-Session= -ComputerName,-Cn= -Credential= -Port= -UseSSL -ConfigurationName= -ApplicationName=
			-ThrottleLimit= -ConnectionUri,-URI,-CU= -AsJob -InDisconnectedSession,-Disconnected -SessionName=
			-HideComputerName,-HCN -JobName= -ScriptBlock,-Command=:block -NoNewScope -FilePath,-PSPath=:wildcard:read
			-AllowRedirection -SessionOption= -Authentication= -EnableNetworkAccess -RunAsAdministrator -HostName= -UserName=
			-KeyFilePath,-IdentityFilePath= -Subsystem= -ConnectingTimeout= -SSHTransport -SSHConnection= -Options=
			-RemoteDebug -InputObject= -ArgumentList,-Args= -VMId,-VMGuid= -VMName= -ContainerId= -CertificateThumbprint=`,
		Like:    "ssh?ComputerName $ComputerName $ScriptBlock, ssh?HostName $HostName $ScriptBlock",
		Targets: "-ComputerName -HostName -ConnectionUri -VMName",
	},
	{
		Names: "Start-Process saps", WindowsAliases: "start", WhatIf: true, Positions: "-FilePath -ArgumentList",
		Parameters: `-FilePath,-PSPath,-Path=:literal -ArgumentList,-Args= -Credential,-RunAs=:system.privilege
			-WorkingDirectory=:wildcard:list -LoadUserProfile,-Lup -NoNewWindow,-nnw -PassThru
			-RedirectStandardError,-RSE=:wildcard:edit -RedirectStandardInput,-RSI=:wildcard:read
			-RedirectStandardOutput,-RSO=:wildcard:edit -Verb= -WindowStyle= -Wait -UseNewEnvironment -Environment=`,
		Traits: trait.Interpreter, Hook: startProcess,
	},
	{
		Names: "Start-Job sajb", Positions: "-ScriptBlock -InitializationScript", Traits: trait.Interpreter,
		Parameters: `-DefinitionName= -DefinitionPath= -Type= -Name= -ScriptBlock,-Command=:block -Credential=
			-FilePath=:wildcard:read -LiteralPath,-PSPath,-LP=:literal:read -Authentication= -InitializationScript=:block
			-WorkingDirectory=:literal:list -RunAs32 -PSVersion= -InputObject= -ArgumentList,-Args= -ConnectingTimeout=
			-Options=`,
	},
	{
		Names: "Start-ThreadJob", Positions: "-ScriptBlock", Traits: trait.Interpreter,
		Parameters: `-ScriptBlock=:block -FilePath=:wildcard:read -Name= -InitializationScript=:block -InputObject=
			-ArgumentList= -ThrottleLimit= -StreamingHost=`,
	},
	{
		Names: "Get-Job gjb", Positions: "-Id", Preset: effects.ReadOnly,
		Parameters: jobFilters + `-IncludeChildJob -ChildJobState= -HasMoreData= -Before= -After= -Newest= -State= -Command=
			-Filter=`,
	},
	{
		Names: "Wait-Job wjb", Parameters: jobFilters + "-Job= -Any -Timeout,-TimeoutSec= -Force -State= -Filter=",
		Positions: "-Job", Twin: "wait", Preset: effects.ReadOnly,
	},
	{
		Names: "Measure-Command", Parameters: "-InputObject= -Expression=:block", Positions: "-Expression",
		Preset: effects.ReadOnly,
	},
	{
		Names: "Invoke-Item ii", WhatIf: true, Positions: "-Path", Like: "open -- $Path, xdg-open $Path",
		Parameters: "-Path=:wildcard:piped:may -LiteralPath,-PSPath,-LP=:literal:may " + itemFilters,
		Traits:     trait.Interpreter, Hook: invokeItem,
	},
	{Names: "Set-Alias sal", WhatIf: true, Parameters: aliasParameters, Positions: "-Name -Value"},
	{Names: "New-Alias nal", WhatIf: true, Parameters: aliasParameters, Positions: "-Name -Value"},
	{Names: "Remove-Alias", Parameters: "-Name= -Scope= -Force", Positions: "-Name"},
	{
		Names: "Get-Alias gal", Parameters: "-Name= -Exclude= -Scope= -Definition=", Positions: "-Name",
		Preset: effects.ReadOnly,
	},
	{
		Names: "Set-Variable set sv", WhatIf: true, Positions: "-Name -Value",
		Parameters: variableFilters + "-Value= -Description= -Option= -Force -Visibility= -PassThru -Append",
	},
	{
		Names: "New-Variable nv", WhatIf: true, Positions: "-Name -Value",
		Parameters: "-Name= -Value= -Description= -Option= -Visibility= -Force -PassThru -Scope=",
	},
	{Names: "Remove-Variable rv", WhatIf: true, Parameters: variableFilters + "-Force", Positions: "-Name"},
	{Names: "Clear-Variable clv", WhatIf: true, Parameters: variableFilters + "-Force -PassThru", Positions: "-Name"},
	{Names: "Get-Variable gv", Parameters: variableFilters + "-ValueOnly", Positions: "-Name", Prints: effects.Relayed},
	{Names: "Set-StrictMode", Parameters: "-Off -Version,-v=", Preset: effects.ReadOnly},
	{Names: "Clear-Host cls", WindowsAliases: "clear", Preset: effects.ReadOnly},
	{
		Names: "Import-Module ipmo", Positions: "-Name", Traits: trait.Interpreter,
		Parameters: `-Global -Prefix= -Name= -FullyQualifiedName= -Assembly= -Function= -Cmdlet= -Variable= -Alias= -Force
			-SkipEditionCheck -PassThru -AsCustomObject -MinimumVersion,-Version= -MaximumVersion= -RequiredVersion=
			-ModuleInfo= -ArgumentList,-Args= -DisableNameChecking -NoClobber,-NoOverwrite -Scope= -PSSession= -CimSession=
			-CimResourceUri= -CimNamespace= -UseWindowsPowerShell,-UseWinPS`,
	},
	{
		Names: "New-Object", Parameters: "-TypeName= -ArgumentList,-Args= -Strict -Property=",
		Positions: "-TypeName -ArgumentList", Traits: trait.Interpreter,
	},
	{
		Names: "Add-Type", Positions: "-TypeDefinition -MemberDefinition", Traits: trait.Interpreter,
		Parameters: `-TypeDefinition= -Name= -MemberDefinition= -Namespace,-NS= -UsingNamespace,-Using=
			-Path=:wildcard:read -LiteralPath,-PSPath,-LP=:literal:read -AssemblyName,-AN= -Language=
			-ReferencedAssemblies,-RA= -OutputAssembly,-OA=:wildcard:edit -OutputType,-OT= -PassThru -IgnoreWarnings
			-CompilerOptions=`,
	},
	{
		Names: "Get-Command gcm", Positions: "-Name -ArgumentList...", Like: "which $Name", Preset: effects.ReadOnly,
		Parameters: `-Name= -Verb= -Noun= -Module,-PSSnapin= -ExcludeModule= -FullyQualifiedModule= -CommandType,-Type=
			-TotalCount= -Syntax -ShowCommandInfo -ArgumentList,-Args=:no-preset -All -ListImported -ParameterName=
			-ParameterType= -UseFuzzyMatching -FuzzyMinimumDistance= -UseAbbreviationExpansion`,
		Hook: looksUpNames,
	},
	{
		Names: "Get-Help", Positions: "-Name", Preset: effects.ReadOnly, Hook: looksUpNames,
		Parameters: `-Name= -Path=:no-preset -Category= -Detailed -Full -Examples -Parameter= -Component= -Functionality=
			-Role= -Online:no-preset`,
	},
	{
		Names: "Get-Module gmo", Positions: "-Name", Preset: effects.ReadOnly, Hook: looksUpNames,
		Parameters: `-Name= -FullyQualifiedName=:no-preset -All -ListAvailable -PSEdition= -SkipEditionCheck -Refresh
			-PSSession=:no-preset -CimSession=:no-preset -CimResourceUri= -CimNamespace=`,
	},
	{
		Names: "Set-ExecutionPolicy", WhatIf: true, Parameters: "-ExecutionPolicy= -Scope= -Force",
		Positions: "-ExecutionPolicy -Scope", Hook: setExecutionPolicy,
	},
	{Names: "Get-ExecutionPolicy", Parameters: "-Scope= -List", Positions: "-Scope", Preset: effects.ReadOnly},
	{
		Names: "Publish-Module pumo", WhatIf: true, Risks: risk.Publish,
		Parameters: `-Name= -Path=:literal:read:tree -RequiredVersion= -NuGetApiKey=:credential -Repository= -Credential=
			-FormatVersion= -ReleaseNotes= -Tags= -LicenseUri= -IconUri= -ProjectUri= -Exclude= -Force -AllowPrerelease
			-SkipAutomaticTags`,
	},
	{
		Names: "Publish-Script", WhatIf: true, Risks: risk.Publish,
		Parameters: `-Path=:wildcard:read -LiteralPath,-PSPath=:literal:read -NuGetApiKey=:credential -Repository=
			-Credential= -Force`,
	},
	{
		Names: "Publish-PSResource pbres", WhatIf: true, Positions: "-Path", Risks: risk.Publish,
		Parameters: `-ApiKey=:credential -Repository= -Path=:wildcard:read:tree -DestinationPath=:literal:edit:below
			-Credential= -SkipDependenciesCheck -SkipModuleManifestValidate -Proxy= -ProxyCredential=
			-NupkgPath=:literal:read -ModulePrefix=`,
	},
}
