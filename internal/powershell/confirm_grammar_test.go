package powershell_test

import (
	"math/rand/v2"

	"permhook/internal/powershell/pwshtest"
)

// maxUps is more than the number of levels that a generated line can climb.
const maxUps = 5

// harmless gives lines that are really run. Keep to these rules, by which no line can reach outside its folder:
//   - No path starts with a slash, or with a variable that may be empty and then a slash.
//   - Only «top», which is not in any loop, moves up. Any other path climbs at most one level.
//   - Nothing goes to a place that the line does not name. In a new runspace, cd - goes to the temporary directory.
//   - Text is cut or replaced only in a literal name, since a variable may hold an absolute path.
//   - Only «top» calls a function or a stored script block, so nothing recurses.
var harmless = pwshtest.Grammar{
	"line": "«top»¦«top»; «top»¦«set»; «top»¦«set»\n«top»; «top»¦«top»; «top»; «simple»",
	"top": "«stmt»¦«stmt»¦«stmt»¦«stmt»¦«stmt»¦«stmt»¦«stmt»¦«up»; «simple»¦" +
		"function f { «body» }; «set»; f «arg»; «simple»¦function f($a, $b = «value») { «body» }; f «args»¦" +
		"function f { param($a) «body» }; f -a «arg»; «simple»¦filter f { p $_; «stmt» }; «source» | f¦" +
		"function f { p @args; q $args }; f «args»¦function f { «value»; return «value» }; p (f)¦" +
		"$s = { «body» }; «set»; «invoke» $s «arg»; «simple»¦if («cond») { function p { q «args» } }; p «args»¦" +
		"Set-Alias z «aliased»; z «path»¦function gc { q }; function Get-Item { p 1 }; gc «path»; gi «path»",
	"up":      "cd ..¦cd..¦Set-Location ..\\home¦cd l; cd ..",
	"aliased": "p¦Remove-Item¦gc¦rm",
	"invoke":  "&¦.",
	"body":    "«simple»¦«stmt»¦«set»; «simple»¦«stmt»; «stmt»¦«simple»; «set»",
	"stmt": "«simple»¦«simple»¦«simple»¦«simple»¦«simple»¦«set»¦«cd»; «simple»¦«simple» && «simple»¦" +
		"«cd» || «simple»¦«cd» && «simple»¦«compound»¦«compound»¦«compound»; «simple»",
	"compound": "if («cond») { «body» }¦if («cond») { «set» } elseif («cond») { «cd» } else { «body» }¦" +
		"foreach ($a in «source») { «body» }¦foreach ($b in «value», «value») { «body»; «leave»; «set» }¦" +
		"for ($i = 0; $i -lt 2; $i++) { p $i; «simple»; «set» }¦do { «body»; «leave»; «set» } while ($false)¦" +
		"$n = 0; while ($n++ -lt 2) { «simple»; «set» }¦«source» | «each» { «use_»; «body» }¦" +
		"«source» | % -Begin { «set» } -Process { «use_» } -End { «simple» }¦«source» | ? { «set»; $true } | % { «use_» }¦" +
		"try { «set»; «fail»; «set» } catch { «body» } finally { «simple» }¦try { «cd»; «fail»; «cd» } catch { }¦" +
		"switch («value») { a { «body» } b.t { «set»; break } default { «use_» } }¦«invoke» { «body» } «arg»¦" +
		"@(«value»).ForEach({ «use_» })¦$null = $(«body»)¦«indirect»¦«indirect»¦«indirect»¦«indirect»",
	"indirect": "«source» | % { «set»; $_ } | % { «simple»; «set» }¦«literal», «literal» | % { «cd»; $_ } | «sink»¦" +
		"«source» | % { «set»; if («cond») { return }; «set» }¦«source» | % { $_; «set» } | select -First 1¦" +
		"echo «path» -pv b | % { p $b }¦«source» | & { p $input }¦«source» | Sort-Object { «use_» }¦" +
		"«source» | select @{ n = 'x'; e = { «use_» } }¦@(«value»).Where({ «set»; «use_» })¦gci | % Name | «sink»¦" +
		"Invoke-Command { «body» }¦Measure-Command { «body» }¦{ «body» }.Invoke()¦iex 'p $a; $a = \"b\"; ri n'¦" +
		"$o = @{ Path = «value»; Force = $true }; «remove» @o¦$o = «value», «value»; «copy» @o¦" +
		"if («literal» -match '^(\\w)') { p $Matches[1] }¦switch -Wildcard («value») { *.t { «set» } a* { «body» } }¦" +
		"$ErrorActionPreference = 'Stop'; try { «set»; «simple»; «set» } catch { }¦$OFS = '-'; p \"$a\"¦" +
		"(gi «name»).Delete()¦gi «name» | % { $_.CopyTo('n') }¦foreach ($a in @()) { «set» }¦p ($a = «value») $a¦" +
		"p $a $(«set») $a¦«simple» > $(«cd»; 'n')¦ri «name» -ea 0 -ev b¦if («cond») { exit }",
	"each":  "%¦ForEach-Object¦foreach",
	"leave": "if («cond») { break }¦if («cond») { continue }¦q",
	"fail":  "throw 'x'¦gi nope -ea Stop¦no¦1 / $null¦if («cond») { throw }",
	"use_":  "p $_¦p \"$_\"¦p $_.Name¦ri $_¦gc $_¦gc $_.FullName¦Set-Content \"$_.n\" x¦$a = $_¦$_ | ri¦cpi $_ d",
	"cond":  "$true¦$false¦$a¦-not $b¦Test-Path «path»¦$a -eq 'a'¦no¦say¦$?¦($b = «value»)¦$a -and ($b = 'b')",
	"cd": "cd «dir»¦Set-Location -Path «dir»¦sl -LiteralPath «dir»¦pushd «dir»¦Push-Location «dir»; popd¦popd¦" +
		"cd¦'d' | cd",
	"dir": "d¦d¦d/e¦d\\e¦.\\d¦l¦nope¦~¦$HOME¦'d*'¦e¦a",
	"set": "$a = «value»¦$a = «value»¦$b = «value»¦$A = «source»¦$a += «value»¦$a, $b = «value», «value»¦" +
		"$a = $b = «value»¦$script:a = «value»¦$global:b = «value»¦${a} ??= «value»¦$env:V = «literal»¦" +
		"[string]$a = «value»¦$h = @{ k = «value» }¦$h.k = «value»¦$a = if («cond») { «value» } else { «value» }¦" +
		"Set-Variable a «arg»¦echo «arg» -ov b¦say | Tee-Object -Variable a¦Remove-Variable a¦Clear-Variable b¦" +
		"$a = @(«literal», «literal»); $b = $a; $b[0] = «literal»¦$g = $h; $g.k = «value»¦$a = $null¦«rareSet»¦«rareSet»¦" +
		"«rareSet»",
	"rareSet": "$local:a = «value»¦$private:b = «value»¦$variable:a = «value»¦Set-Item variable:b «arg»¦" +
		"[array]$a = «value»¦[int]$b = 1¦$env:V += 'x'¦Set-Item env:V «literal»¦ri env:V¦New-Variable a «literal»¦" +
		"sv b «literal» -Scope 1¦sv a «literal» -Option ReadOnly¦$h += @{ j = «value» }¦$h.Remove('k')¦$b++¦" +
		"$h['K'] = «value»¦$a, $null = «source»¦$HOME = 'd'¦(gv a).Value = «literal»¦${function:q} = { p 1 }",
	"literal": "'a'¦'b'¦'a.t'¦\"b.t\"¦'d/c'¦'d\\c.t'¦'n'¦'*.t'¦'s p'¦'d'¦'~/a'¦'[a]'¦'.h'",
	"value": "«literal»¦«literal»¦«literal»¦«literal»¦$a¦$b¦\"$a.t\"¦\"d/$b\"¦($a + '.t')¦(«literal», «literal»)¦$h.k¦" +
		"$h['k']¦@($a)[0]¦@($b)[-1]¦(Join-Path d «literal»)¦(Split-Path «literal» -Leaf)¦('{0}.t' -f «literal»)¦" +
		"'A.T'.ToLower()¦'xa '.Substring(1).Trim()¦('x.t' -replace 'x', 'a')¦('a,b' -split ',')¦('d', 'c' -join '/')¦" +
		"($a ? 'a' : 'b')¦($b ?? 'b')¦\"$(«value»)\"¦(1 + 1)¦'b.x'.Replace('x', 't')¦$env:V¦\"$HOME/a\"¦\"$PWD/b\"",
	"source": "«literal», «literal»¦«value»¦say¦gci¦gci «path»¦gci d -r¦Get-ChildItem -Filter *.t -Recurse -File¦" +
		"gci -Force -Name¦gi «path»¦1..2¦echo «path» «path»¦Resolve-Path «literal», «literal»¦gci | ? Name -like '*.t'¦" +
		"gci -r -Include c* | select -First 2¦gci | Sort-Object Name | select -Expand FullName",
	"path": "«name»¦«name»¦«name»¦«name»¦«value»¦«value»¦«name»,«name»",
	"name": "a¦b¦a.t¦n¦n¦d¦d/c¦d\\c.t¦.\\b.t¦d/e¦d/n¦n/m¦*.t¦*¦d/*¦d\\*\\c¦?¦[ab]¦'[a]'¦'´[a´]'¦.h¦.*¦'s p'¦s´ p¦l¦l/c¦" +
		"l/../c¦nope/../a¦../home/a¦~/a¦~\\n¦$HOME/a¦./$a¦d/$b¦A.T¦d/¦1kb¦007¦c",
	"args": "«arg»¦«arg» «arg»¦«arg» «odd»¦«odd» «arg»¦«odd»",
	"arg":  "«path»",
	"odd": "-x¦–x¦--a=b¦-Dx=a.b¦-a:b¦-a: b¦-a:$a¦-a:«name»¦-m'x y'¦-C$a¦--k=$a¦--k=\"$b\"¦-- -y¦''¦'a\"b'¦a>b¦'a'b¦a'b'¦" +
		"1.50¦0x10¦1e2¦-1¦(1.50)¦(0x10)¦$true¦$null¦@()¦@a¦a, b¦1,02¦$a,b¦a´tb¦s´ *¦“a b”¦~¦'~'¦\"*.t\"¦a'*'¦´*¦$a.Length¦" +
		"(1..3)¦(,(1, 2))¦a#b¦$(say)¦@(«literal»; «literal»)¦\"$(1, 2)\"¦(2 * 3)¦('a' * 2)¦(1 + '1')¦('1' + 1)¦(7 / 2)",
	"simple": "p «args»¦p «args»¦«program» «args»¦«cmdlet»¦«cmdlet»¦«cmdlet»¦«cmdlet»¦«tool»¦«source» | «sink»¦" +
		"«printer» «redirect» «path1»",
	"program":  "q¦& 'p'¦& \"q\"¦& ('p')¦. p¦no¦say | q¦p''",
	"printer":  "say¦'x'¦echo x¦gc «path»¦p «arg»¦& { say }",
	"redirect": ">¦>>¦2>¦*>¦2>&1 >¦| Out-File¦| tee-object¦| Set-Content¦| Add-Content -Path",
	"path1":    "«name»¦«value»",
	"tool":     "cat «path»¦rm «path»¦rm -rf «path»¦cp «path1» «path1»¦mv «path1» «path1»¦touch «path»¦mkdir n",
	"cmdlet": "«read» «from»¦«read» «from» «readFlag»¦«remove» «from»¦«remove» «flag» «from» «flag»¦" +
		"«copy» «from» «path1»¦«copy» -Dest «path1» «path» «flag»¦«copy» «flag» «from» -Destination:«path1»¦" +
		"«write» «from» x¦«write» -Value x «from»¦clc «from»¦Rename-Item «path1» «newName»¦" +
		"ni «path»¦New-Item -ItemType «kind» «from» -Force¦ni -Path «dir» -Name n -Value x¦" +
		"ni n -Type SymbolicLink -Target «literal»¦Out-File -InputObject x «path1»¦sls text «from»¦" +
		"Select-String «from» -Pattern t¦Export-Csv «path1» -InputObject 1¦" +
		"[IO.File]::ReadAllText(«literal»)¦[IO.File]::WriteAllText(«literal», 'x')¦[IO.File]::Delete(«literal»)",
	"read":     "gc¦Get-Content¦type¦GET-CONTENT¦content¦Microsoft.PowerShell.Management\\Get-Content",
	"readFlag": "-Raw¦-Head 1¦-tail 1¦-Force¦-ea 0¦-Filter *.t¦-Exclude a*",
	"remove":   "ri¦Remove-Item¦del¦rd¦erase",
	"copy":     "cpi¦Copy-Item¦copy¦mi¦Move-Item¦move",
	"write":    "Set-Content¦Add-Content",
	"from":     "«path»¦«path»¦«path»¦-Path «path»¦-LiteralPath «path»¦-lp:«path»¦–PSPath «path»¦FileSystem::a",
	"flag":     "¦-r¦-Recurse¦-fo¦-Force¦-Recurse:$false¦-WhatIf¦-WhatIf:$false¦-ea 0¦-Include *.t¦-Exclude c¦-Filter c*",
	"newName":  "n¦b.n¦-NewName n¦d/n",
	"kind":     "File¦Directory¦dir",
	"sink": "ri¦ri -r -fo¦gc¦cpi -Destination «path1»¦mi -Dest «path1»¦sls text¦clc¦Set-Content -Value x¦p¦" +
		"Rename-Item -NewName { $_.Name + '.n' }¦gi | ri¦gci | gc¦ri -Path { \"$_.t\" }¦Add-Content «path1»",
}

func generate(seed uint64) string {
	return harmless.Expand(rand.New(rand.NewPCG(seed, 0)), "«line»", 8)
}
