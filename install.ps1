<#
.SYNOPSIS
Installs permhook for one user on Windows. It asks nothing, needs no administrator, and is safe to run again.
.DESCRIPTION
Building from source needs Go. An archive does not.
.PARAMETER From
A git URL, a checkout, or a release archive (.zip: a file or a URL).
By default, the checkout or unpacked archive that holds this script.
.PARAMETER Ref
With a git URL, the tag, branch or commit to build.
.PARAMETER Sha256
With an archive, its checksum. By default, SHA256SUMS beside it is read.
.PARAMETER Prefix
Install as PREFIX\bin\permhook.exe. The default is .local in your profile.
.PARAMETER Hosts
Also register the hook with these hosts, as in: -Host claude,codex
.PARAMETER Init
Also write the starter config, unless there is a config. With -Host, then run doctor.
#>
# This file must also run in Windows PowerShell 5.1, which has no && or ?: and does not read it as UTF-8.
[CmdletBinding(PositionalBinding = $false)]
param(
    [string] $From,
    [string] $Ref,
    [string] $Sha256,
    [string] $Prefix,
    [Alias('Host')] [string[]] $Hosts,
    [switch] $Init
)

function Stop-Install([string] $Problem, [string] $Hint) {
    if ($Hint) { $Problem += "`ninstall.ps1: hint: $Hint" }
    throw $Problem
}

function Test-Program([string] $Name) {
    [bool] (Get-Command $Name -CommandType Application -ErrorAction Ignore)
}

# Get-FullPath resolves ~ and a relative path, and takes no character for a wildcard.
function Get-FullPath([string] $Path) {
    $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Path)
}

# Format-Word returns a text as one word for PowerShell.
function Format-Word([string] $Text) {
    "'" + [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($Text) + "'"
}

# Get-Output runs a program and returns all that it prints. 5.1 would otherwise stop at the first line of stderr.
function Get-Output([string] $Program, [string[]] $Arguments) {
    $ErrorActionPreference = 'Continue'
    (& $Program @Arguments 2>&1 | ForEach-Object { "$_" }) -join "`n"
}

# Copy-Source copies a file or downloads a URL, and returns whether that worked.
function Copy-Source([string] $Source, [string] $File) {
    try {
        if ($Source -match '^https?://') {
            if ($PSVersionTable.PSVersion.Major -lt 6) { [Net.ServicePointManager]::SecurityProtocol += 'Tls12' }
            (New-Object Net.WebClient).DownloadFile($Source, $File)
        } elseif ($Source -match '^file://') {
            [IO.File]::Copy(([Uri] $Source).LocalPath, $File)
        } else {
            [IO.File]::Copy((Get-FullPath $Source), $File)
        }
        $true
    } catch {
        [Console]::Error.WriteLine($_.Exception.GetBaseException().Message)
        $false
    }
}

# Get-ListedChecksum returns an archive's checksum from the SHA256SUMS beside it.
function Get-ListedChecksum([string] $Name) {
    $sums = $From.Substring(0, $From.Length - $Name.Length) + 'SHA256SUMS'
    $copy = Join-Path $work 'sums'
    if (-not (Copy-Source $sums $copy)) {
        Stop-Install "cannot read $sums, so the archive cannot be checked" 'put it beside the archive, or give -Sha256'
    }
    foreach ($line in [IO.File]::ReadAllLines($copy)) {
        if ($line -match '^(\S+)\s+\*?(\./)?(.*)$' -and $Matches[3] -eq $Name) { return $Matches[1] }
    }
    Stop-Install "$sums does not list $Name" "keep the archive's own name, or give -Sha256"
}

# Each Get-From function leaves the new binary at $new.

function Get-FromArchive {
    if ($Ref) { Stop-Install '-Ref is for a git URL, not an archive' }
    $name = ($From -split '[\\/]')[-1]
    $archive = Join-Path $work 'archive.zip'
    if (-not (Copy-Source $From $archive)) { Stop-Install "cannot read $From" }
    $wanted = $Sha256
    if (-not $wanted) { $wanted = Get-ListedChecksum $name }
    $actual = (Get-FileHash -LiteralPath $archive -Algorithm SHA256).Hash.ToLowerInvariant()
    if ($actual -ne $wanted) { Stop-Install "the checksum of $name is $actual, not $wanted" 'download it again' }
    $unpacked = Join-Path $work 'unpacked'
    Add-Type -AssemblyName System.IO.Compression.FileSystem
    try { [IO.Compression.ZipFile]::ExtractToDirectory($archive, $unpacked) }
    catch { Stop-Install "cannot unpack $name" }
    $found = [IO.Directory]::GetFiles($unpacked, 'permhook.exe', 'AllDirectories')
    if ($found.Count -ne 1) { Stop-Install "$name is not a release of permhook for Windows" }
    [IO.File]::Copy($found[0], $new)
}

function Get-FromGit {
    if (-not (Test-Program git)) { Stop-Install "cloning $From needs git" 'install git, or give -From an archive' }
    $source = Join-Path $work 'source'
    $env:GIT_TERMINAL_PROMPT = '0'
    git clone --quiet '--' $From $source
    if ($LASTEXITCODE) { Stop-Install "cannot clone $From" }
    if ($Ref) {
        git -C $source -c 'advice.detachedHead=false' checkout --quiet $Ref '--'
        if ($LASTEXITCODE) { Stop-Install "$From has no $Ref" }
    }
    Get-FromDirectory $source
}

# Get-FromSource does what scripts/build does.
function Get-FromSource([string] $Directory) {
    if (-not (Test-Program go)) {
        Stop-Install 'building from source needs Go' 'install Go, or give -From a release archive'
    }
    $version = 'devel'
    if ((Test-Path -LiteralPath (Join-Path $Directory '.git')) -and (Test-Program git)) {
        $described = Get-Output git '-C', $Directory, 'describe', '--tags', '--always', '--dirty'
        if (-not $LASTEXITCODE) { $version = $described -replace '[^A-Za-z0-9.+_-]', '-' }
    }
    $env:CGO_ENABLED = '0'
    $env:GOWORK = 'off'
    go build -C $Directory -trimpath '-buildvcs=false' -ldflags "-s -w -X main.version=$version" -o $new ./cmd/permhook
    if ($LASTEXITCODE) { Stop-Install 'the build failed' }
}

function Get-FromDirectory([string] $Directory) {
    $binary = Join-Path $Directory 'permhook.exe'
    if ([IO.Directory]::Exists((Join-Path $Directory 'cmd/permhook'))) {
        Get-FromSource $Directory
    } elseif ([IO.File]::Exists($binary) -and [IO.Directory]::Exists((Join-Path $Directory 'licenses'))) {
        [IO.File]::Copy($binary, $new)
    } else {
        Stop-Install "$Directory holds neither permhook's source nor a release" 'give -From a git URL or an archive'
    }
}

function Get-Binary {
    if ($From -like '*.zip') { Get-FromArchive; return }
    if ($From -like '*.tar.gz') { Stop-Install "$From is for Linux or macOS" 'take the .zip for Windows' }
    if ($Sha256) { Stop-Install '-Sha256 is for a release archive' }
    $isUrl = $From -match '^[^\\/]{2,}:'
    if (-not $From) {
        if ($Ref) { Stop-Install '-Ref needs -From' }
        if (-not $PSScriptRoot) { Stop-Install 'this script is not in a file' 'give -From a git URL or an archive' }
        Get-FromDirectory $PSScriptRoot
    } elseif (-not $Ref -and -not $isUrl -and (Test-Path -LiteralPath (Join-Path $From 'install.ps1'))) {
        Get-FromDirectory (Get-FullPath $From)
    } else {
        Get-FromGit
    }
}

# Test-Binary returns the new binary's version, once it has run and has read the hosts' files.
function Test-Binary {
    try { $version = & $new --version } catch { $version = '' }
    if ("$version" -notlike 'permhook *') {
        Stop-Install 'the new binary does not run on this machine' 'take the archive for this system'
    }
    if ($hostList) {
        $problem = Get-Output $new 'install', '--print', $hostList
        if ($LASTEXITCODE) { Stop-Install "cannot register $hostList, so nothing was installed:`n$problem" }
    }
    $version
}

# Move-Binary puts the new binary in place. Windows cannot overwrite a program that is running, but can rename it.
function Move-Binary {
    $old = Join-Path $work 'old.exe'
    if ([IO.File]::Exists($installed)) { [IO.File]::Move($installed, $old) }
    try {
        [IO.File]::Move($new, $installed)
    } catch {
        if ([IO.File]::Exists($old)) { [IO.File]::Move($old, $installed) }
        throw
    }
}

# Remove-Work also removes what an earlier run had to leave, because the old binary was still running.
function Remove-Work {
    $stale = [IO.Directory]::GetDirectories($bin, '.permhook.*') |
        Where-Object { [IO.Directory]::GetLastWriteTime($_) -lt (Get-Date).AddDays(-1) }
    foreach ($directory in @($work) + @($stale | Where-Object { $_ })) {
        try { Remove-Item -LiteralPath $directory -Recurse -Force } catch { Write-Verbose "$directory is in use" }
    }
}

function Write-NextStep {
    $command = 'permhook'
    $onPath = Get-Command permhook -CommandType Application -ErrorAction Ignore | Select-Object -First 1
    if (-not $onPath -or $onPath.Path -ne $installed) {
        $command = '& ' + (Format-Word $installed)
        "`nTo run it by name, put it first on your PATH, for example with this line in your `$PROFILE:"
        '  $env:Path = ' + (Format-Word "$bin;") + ' + $env:Path'
    }
    if ($Init -and $hostList) { return }
    "`nNext:"
    if ((Get-Output $installed 'doctor', '--json') -match 'there is no config file') {
        "  $command init             # write starter rules"
    }
    if ((Get-Output $installed 'uninstall', '--all', '--print') -like 'No host has the hook*') {
        "  $command install claude   # or another host: see install --help"
    }
    "  $command doctor           # check that the hook runs"
}

# Complete-Install runs in the profile, so that no project's settings bear on what it reports.
function Complete-Install {
    Push-Location -LiteralPath $env:USERPROFILE
    try {
        if ($hostList) {
            & $installed install $hostList
            if ($LASTEXITCODE) { Stop-Install "permhook is installed, but cannot register $hostList" }
        }
        if ($Init) {
            & $installed init
            if ($LASTEXITCODE) { Stop-Install 'permhook is installed, but cannot write its config' }
        }
        Write-NextStep
        if ($Init -and $hostList) {
            ''
            & $installed doctor $hostList
            if ($LASTEXITCODE) { Stop-Install 'permhook is installed, but doctor found a fault' 'follow its fix' }
        }
    } finally {
        Pop-Location
    }
}

function Install-Permhook {
    $ErrorActionPreference = 'Stop'
    $PSNativeCommandUseErrorActionPreference = $false
    if (-not $env:USERPROFILE) { Stop-Install 'USERPROFILE is not set' }
    if ($Ref -like '-*') { Stop-Install '-Ref needs a tag, a branch or a commit' }
    if (-not $Prefix) { $Prefix = Join-Path $env:USERPROFILE '.local' }
    $hostList = $Hosts -join ','
    $bin = Join-Path (Get-FullPath $Prefix) 'bin'
    $installed = Join-Path $bin 'permhook.exe'
    if ([IO.Directory]::Exists($installed)) { Stop-Install "$installed is a directory" }

    # The new binary is made ready beside the old one, so that a rename can put it in place.
    $work = Join-Path $bin ('.permhook.' + [IO.Path]::GetRandomFileName())
    try { $null = [IO.Directory]::CreateDirectory($work) } catch {
        Stop-Install "cannot write to $bin" 'give another -Prefix'
    }
    $new = Join-Path $work 'permhook.exe'
    $variables = Get-ChildItem Env: | Where-Object Name -In 'GIT_TERMINAL_PROMPT', 'CGO_ENABLED', 'GOWORK'
    try {
        Get-Binary
        $version = Test-Binary
        Move-Binary
    } finally {
        Remove-Work
        # The script may be running in a person's own session, whose variables it must leave as they were.
        $env:GIT_TERMINAL_PROMPT = $env:CGO_ENABLED = $env:GOWORK = $null
        foreach ($variable in $variables) { Set-Item "Env:$($variable.Name)" $variable.Value }
    }
    "Installed $version as $installed"
    Complete-Install
}

# Nothing runs until the whole script has been read, so a download that is cut short does nothing.
try {
    Install-Permhook
    $global:LASTEXITCODE = 0
} catch {
    [Console]::Error.WriteLine("install.ps1: $($_.Exception.Message)")
    if ($PSCommandPath) { exit 1 } # without a file, exit would close the person's session
    $global:LASTEXITCODE = 1
}
