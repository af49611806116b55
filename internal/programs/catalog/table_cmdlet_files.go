package catalog

var fileCmdlets = []cmdlet{
	{Names: "Get-Content gc type", WindowsAliases: "cat"},
	{Names: "Remove-Item del erase rd ri", WindowsAliases: "rm rmdir"},
}
