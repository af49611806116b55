package syntax_test

import (
	"math/rand/v2"
	"slices"
	"strings"

	"permhook/internal/powershell/pwshtest"
)

// grammar gives lines that are mostly valid. They are only parsed.
var grammar = pwshtest.Grammar{
	"script": "«stmt»¦«stmt»¦«stmt»«sep»«stmt»¦«chain» & «stmt»",
	"sep":    "; ¦;¦\n¦\r\n¦\r¦ # c\n¦;;¦\n\n",
	"_":      " ¦ ¦ ¦ ¦ ¦ ¦  ¦\t¦\u00a0¦\u2003¦ ´\n¦ <# c #> ",
	"nl":     " ¦ ¦¦¦\n¦ # c\r\n",
	"stmt":   "«chain»¦«chain»¦«chain»¦«chain»¦«target»«nl=»«stmt»¦«compound»¦«flow»",
	"nl=":    " = ¦=¦ += ¦ –= ¦ ??= ¦ =\n¦*=",
	"target": "«var»¦«var»¦[int]«var»¦$a.b¦$a[«expr»]¦$a, $b",
	"flow":   "return¦return «chain»¦exit 1¦exit(«expr»)¦throw «string»¦break¦continue",
	"block":  "{ }¦{«nl»«script»«nl»}¦{ «stmt» }",
	"cond":   "(«nl»«chain»«nl»)",
	"compound": "if«nl»«cond»«nl»«block»¦IF «cond» «block»«nl»elseif «cond» «block»«nl»else«nl»«block»¦" +
		"foreach«nl»($i in «chain»)«nl»«block»¦for ($i = 0; «expr»; $i++) «block»¦for (;«nl»;) «block»¦" +
		"while «cond» «block»¦do «block»«nl»until «cond»¦do «block» while «cond»¦" +
		"switch «cond» { «arg» «block»«sep»default «block» }¦switch -Regex «cond» {«nl»«arg» «block» «arg» «block»}¦" +
		"try «block»«nl»catch «block»¦try «block» catch [IO.IOException], [Exception] «block» finally «block»¦" +
		"function f-g«nl»«block»¦function global:f($a, [int]$b = «operand») «block»¦" +
		"filter f { param([string[]]$a«nl»,$b) «script» }",
	"chain":    "«pipeline»¦«pipeline»¦«pipeline»¦«pipeline»¦«pipeline» &&«nl»«pipeline»¦«pipeline»||«chain»",
	"pipeline": "«command»¦«command»¦«expr»¦«expr» «redirect»¦«pipeline»«nl»|«nl»«command»",
	"command":  "«name»«args»¦«name»«args»¦«name»«args»¦&«nl»«arg»«args»¦. «arg»«args»¦«name» --% a;b \"|\" %V%",
	"name": "git¦Get-Item¦%¦?¦./x.ps1¦..\\x¦C:\\a\\b.exe¦7z¦st'u'b¦g´it¦a´tb¦cd..¦M\\c¦where¦foreach¦else¦/bin/x¦" +
		"~/x¦é¦1a¦if-x¦type",
	"args":     "¦«_»«element»¦«_»«element»«args»¦«_»«element»«_»«element»«args»",
	"element":  "«arg»¦«arg»¦«arg»¦«param»¦«param»¦«redirect»¦«arg»,«nl»«arg»¦«arg»«arg»¦@a",
	"param":    "-a¦-Force¦–r¦—fo¦--¦--a=b¦-a:«arg»¦-a: «arg»¦-Dx=a.b¦-a«arg»¦-?¦-a[0]¦-1¦-¦-a-b¦-a/b",
	"redirect": "> f¦>«arg»¦>> «arg»¦2>&1¦*>&1¦2>$null¦*> «arg»¦3>>«arg»¦1> f",
	"arg":      "«word»¦«word»¦«word»«word»¦«value»¦«value»«postfix»¦«number»¦«word»«string»¦«var»«word»",
	"word": "a¦b.txt¦a/b¦..\\c¦*.go¦.¦..¦a>b¦a#b¦a=b¦@s/p¦a@b¦[a]¦:a¦a:b¦~¦´t¦´$a¦´ ¦´u{41}¦a$b¦a$(«stmt»)¦$¦+¦!a¦" +
		"%a%¦HEAD~1¦😀¦default¦]¦in¦1.2.3",
	"number": "1¦0¦10¦1.5¦.5¦1.¦0x1F¦1e3¦2kb¦007¦1d¦5L¦0b11¦1e–2¦3u¦1.5MB",
	"var":    "$a¦$b¦$_¦$env:X¦${a b}¦${C:\\f}¦$script:v¦$?¦$$¦$true¦$é¦$a?¦$1",
	"string": "'a'¦'«text»'¦\"«text»\"¦\"«text»«text»\"¦‘«text»’¦“«text»”¦''¦@'\n«text»\n'@¦@\"\r\n«text»\r\n«text»\n\"@",
	"text":   "a b¦«var»¦«var».x¦$(«script»)¦´\"¦´n¦\\¦''¦\"\"¦;¦{0}¦#¦$¦$ ¦«word»¦\n¦)¦(",
	"value": "«var»¦«var»¦«string»¦«string»¦«cond»¦$(«script»)¦@(«script»)¦@()¦«block»¦{ param($p) «stmt» }¦" +
		"@{«nl»k = «stmt»«nl»}¦@{ 'x'=«expr»«sep»2 = «stmt» }",
	"postfix": ".b¦.b«postfix»¦[«expr»]¦.m()¦.m(«expr»,«nl»«operand»)¦::s¦?.b¦?[0]¦.«value»¦.Where«block»",
	"type":    "[int]¦[IO.File]¦[string[]]¦[Collections.Generic.List[int]]¦[a[[b],c]]",
	"operand": "«var»¦«number»¦«value»¦«value»«postfix»¦«type»«operand»¦«type»::m(«expr»)¦«type»¦" +
		"«unary»«operand»¦$i++",
	"unary": "!¦-not ¦-¦+¦,¦-join ¦-split¦–bnot ¦- ",
	"expr": "«operand»¦«operand»¦«operand» «binary» «expr»¦«operand»«binary»«nl»«expr»¦«operand», «expr»¦" +
		"«operand» ? «expr» : «expr»",
	"binary": "+¦-¦*¦/¦%¦..¦??¦-eq¦-CLike¦–and¦-or¦-band¦-f¦-replace¦-is¦-as¦-join¦-isplit¦-in¦-shl¦-xor",
}

// traps are what a mutation inserts.
var traps = strings.Split("'¦\"¦‘¦’¦‚¦‛¦“¦”¦„¦–¦—¦―¦-¦--¦"+
	"\u00a0¦\u0085¦\u2028¦\u3000¦\u200b¦\ufeff¦\v¦\f¦\x1c¦\r¦\n¦\r\n¦"+
	" ¦ ¦`¦`\n¦`\r¦\\¦#¦<#¦#>¦<¦>¦2>¦*>¦&¦&&¦|¦;¦,¦(¦)¦{¦}¦[¦]¦$¦$(¦${¦@¦@'¦'@¦\"@¦.¦..¦:¦::¦?¦=¦+¦!¦*¦%¦^¦--%¦"+
	"1¦0x¦e¦d¦kb¦a¦_¦\u212a¦ſ¦٣¦𝐚¦$a¦'x'¦#requires¦using ¦else¦param", "¦")

// generate returns a line for a seed: one that follows the grammar, a short run of traps, or a mutated line.
func generate(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	switch kind := random.IntN(9); {
	case kind < 3:
		return grammar.Expand(random, "«script»", 10)
	case kind < 5:
		line := pick(random, []string{"", "x ", "x ", "x a", "x $a", "x -a", "$a", "$a = ", "x \"a"})
		for range 1 + random.IntN(5) {
			line += pick(random, traps)
		}
		return line
	default:
		return mutate(random, []rune(grammar.Expand(random, "«script»", 8)))
	}
}

func pick(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

func mutate(random *rand.Rand, line []rune) string {
	for range 1 + random.IntN(2) {
		at := random.IntN(len(line) + 1)
		end := min(at+random.IntN(2), len(line))
		var trap []rune
		if end == at || random.IntN(2) == 0 {
			trap = []rune(pick(random, traps))
		}
		line = slices.Replace(line, at, end, trap...)
	}
	return string(line)
}
