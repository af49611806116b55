# Runs each input in a new runspace, and prints what it wrote. An input has three NUL-separated fields: the folder
# that holds the project and the home, the file to which the stub programs in $env:STUBS report, and a generated line.
$ErrorActionPreference = 'Stop'
$utf8 = [Text.Encoding]::UTF8
# All are read at once, since a program may read our stdin.
$encoded = [Console]::In.ReadToEnd().Split("`n", [StringSplitOptions]::RemoveEmptyEntries)
# PowerShell's own files stay in this home, and not in each line's.
$env:XDG_DATA_HOME = $env:XDG_CACHE_HOME = $env:XDG_CONFIG_HOME = $HOME
foreach ($item in $encoded) {
    $folder, $reports, $line = $utf8.GetString([Convert]::FromBase64String($item)).Split("`0")
    $env:PATH, $env:HOME, $env:REPORTS, $env:V = $env:STUBS, "$folder/home", $reports, $null
    # In a new runspace, "cd -" goes to the drive Temp:.
    $env:TMPDIR = "$folder/home"
    [Environment]::CurrentDirectory = "$folder/project"
    $shell = [powershell]::Create([initialsessionstate]::CreateDefault())
    $places = $shell.AddScript('$PWD.Path; $HOME; Convert-Path ~, Temp:/').Invoke() -join ' '
    $inside = "$folder/project $folder/home $folder/home $folder/home/"
    if ($places -cne $inside) { throw "The runspace is not in ${folder}: $places" }
    $shell.Commands.Clear()
    $output = [Management.Automation.PSDataCollection[psobject]]::new()
    $none = [Management.Automation.PSDataCollection[psobject]]::new()
    $none.Complete()
    $running = $shell.AddScript($line).BeginInvoke($none, $output)
    # A line that feeds its own input may never end. What it did until then is still compared.
    if (-not $running.AsyncWaitHandle.WaitOne(5000)) { $shell.Stop() }
    $text = foreach ($object in $output) { try { "$object" } catch { } }
    $shell.Runspace.Dispose()
    $shell.Dispose()
    [Console]::Out.WriteLine([Convert]::ToBase64String($utf8.GetBytes($text -join "`n")))
}
