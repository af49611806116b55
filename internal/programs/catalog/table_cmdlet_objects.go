package catalog

import "permhook/internal/effects"

const (
	comparing  = "-InputObject= -Property=:block -Culture= -CaseSensitive "
	formatting = "-InputObject= -Property=:block -GroupBy=:block -View= -ShowError -DisplayError -Force -Expand= "
)

// objectCmdlets filter, convert and print what is in the pipeline.
var objectCmdlets = []cmdlet{
	{
		Names: "Select-Object select", Positions: "-Property", Hook: selectObject,
		Parameters: `-InputObject= -Property=:block -ExcludeProperty= -ExpandProperty= -Unique -CaseInsensitive -Last= -First=
			-Skip= -SkipLast= -Wait -Index= -SkipIndex=`,
		Like: "head?First -n=$First, tail?Last -n=$Last", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "ForEach-Object % foreach", WhatIf: true, Positions: "-Process...",
		Parameters: `-InputObject= -Begin=:block -Process=:block -End=:block -RemainingScripts=:block -MemberName=
			-ArgumentList,-Args= -Parallel=:block -ThrottleLimit= -TimeoutSeconds= -AsJob -UseNewRunspace`,
		Preset: effects.ReadOnly,
	},
	{
		Names: "Where-Object ? where", Positions: "-FilterScript -Value", Hook: whereObject,
		Parameters: `-InputObject= -FilterScript=:block -Property= -Value= -EQ,-IEQ -CEQ -NE,-INE -CNE -GT,-IGT -CGT -LT,-ILT
			-CLT -GE,-IGE -CGE -LE,-ILE -CLE -Like,-ILike -CLike -NotLike,-INotLike -CNotLike -Match,-IMatch -CMatch
			-NotMatch,-INotMatch -CNotMatch -Contains,-IContains -CContains -NotContains,-INotContains -CNotContains -In,-IIn
			-CIn -NotIn,-INotIn -CNotIn -Is -IsNot -Not`,
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Write-Host", Positions: "-Object...", Like: "echo $Object",
		Parameters: "-Object,-Msg,-Message= -NoNewline -Separator= -ForegroundColor= -BackgroundColor=",
		Preset:     effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Write-Output echo", WindowsAliases: "write", Parameters: "-InputObject= -NoEnumerate",
		Positions: "-InputObject...", Like: "echo $InputObject",
		Preset: effects.ReadOnly, Prints: effects.Relayed, Facts: effects.Copies,
	},
	{Names: "Out-Null", Parameters: "-InputObject=", Preset: effects.ReadOnly, Facts: effects.Measures},
	{
		Names: "Sort-Object", WindowsAliases: "sort", Parameters: comparing + "-Stable -Descending -Unique -Top= -Bottom=",
		Positions: "-Property", Like: "sort", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Measure-Object measure", Positions: "-Property", Like: "wc", Hook: measureObject,
		Parameters: `-InputObject= -Property=:block -StandardDeviation -Sum -AllStats -Average -Maximum -Minimum -Line -Word
			-Character -IgnoreWhiteSpace`,
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Group-Object group", Parameters: comparing + "-NoElement -AsHashTable,-AHT -AsString",
		Positions: "-Property", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Compare-Object", WindowsAliases: "compare diff", Positions: "-ReferenceObject -DifferenceObject",
		Parameters: `-ReferenceObject= -DifferenceObject= -SyncWindow= -Property=:block -ExcludeDifferent -IncludeEqual
			-PassThru -Culture= -CaseSensitive`,
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Get-Unique gu", Parameters: "-InputObject= -AsString -OnType -CaseInsensitive", Like: "uniq",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Get-Member gm", Parameters: "-InputObject= -Name= -MemberType,-Type= -View= -Static -Force",
		Positions: "-Name", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Format-Table ft", Parameters: formatting + "-AutoSize -RepeatHeader -HideTableHeaders -Wrap",
		Positions: "-Property", Preset: effects.ReadOnly, Prints: effects.Relayed, Hook: selectObject,
	},
	{
		Names: "Format-List fl", Parameters: formatting, Positions: "-Property",
		Preset: effects.ReadOnly, Prints: effects.Relayed, Hook: selectObject,
	},
	{
		Names: "Format-Wide fw", Parameters: formatting + "-AutoSize -Column=", Positions: "-Property",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Format-Custom fc", Parameters: formatting + "-Depth=", Positions: "-Property",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Write-Progress", Positions: "-Activity -Status -Id", Preset: effects.ReadOnly, Prints: effects.Relayed,
		Parameters: `-Activity= -Status= -Id= -PercentComplete= -SecondsRemaining= -CurrentOperation= -ParentId= -Completed
			-SourceId=`,
	},
	{
		Names: "Out-String", Parameters: "-InputObject= -Stream -Width= -NoNewline",
		Preset: effects.ReadOnly, Prints: effects.Relayed, Facts: effects.Copies,
	},
	{Names: "Out-Host oh", Parameters: "-InputObject= -Paging", Preset: effects.ReadOnly, Prints: effects.Relayed},
	{Names: "Out-Default", Parameters: "-InputObject= -Transcript", Preset: effects.ReadOnly, Prints: effects.Relayed},
	{
		Names: "Join-String", Positions: "-Property -Separator", Preset: effects.ReadOnly, Prints: effects.Relayed,
		Parameters: `-InputObject= -Property=:block -Separator= -OutputPrefix,-op= -OutputSuffix,-os= -SingleQuote
			-DoubleQuote -FormatString= -UseCulture`,
	},
	{
		Names: "ConvertFrom-Json", Parameters: "-InputObject= -AsHashtable -Depth= -NoEnumerate -DateKind=",
		Positions: "-InputObject", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "ConvertTo-Json", Parameters: "-InputObject= -Depth= -Compress -EnumsAsStrings -AsArray -EscapeHandling=",
		Positions: "-InputObject", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "ConvertFrom-Csv", Parameters: "-InputObject= -Delimiter= -UseCulture -Header=",
		Positions: "-InputObject -Delimiter", Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "ConvertTo-Csv", Parameters: csvFormat + "-InputObject=", Positions: "-InputObject -Delimiter",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "ConvertFrom-StringData", Parameters: "-StringData= -Delimiter=", Positions: "-StringData -Delimiter",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Write-Error", Positions: "-Message", Preset: effects.ReadOnly, Prints: effects.Relayed,
		Parameters: `-Message,-Msg= -Exception= -ErrorRecord= -Category= -ErrorId= -TargetObject= -RecommendedAction=
			-CategoryActivity,-Activity= -CategoryReason,-Reason= -CategoryTargetName,-TargetName=
			-CategoryTargetType,-TargetType=`,
	},
	{
		Names: "Write-Warning", Parameters: "-Message,-Msg=", Positions: "-Message",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Write-Verbose", Parameters: "-Message,-Msg=", Positions: "-Message",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Write-Debug", Parameters: "-Message,-Msg=", Positions: "-Message",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
	{
		Names: "Write-Information", Parameters: "-MessageData,-Msg,-Message= -Tags=", Positions: "-MessageData -Tags",
		Preset: effects.ReadOnly, Prints: effects.Relayed,
	},
}
