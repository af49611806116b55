package bash_test

import (
	"testing"

	"permhook/internal/effects"
)

// risksOfLine lists the risks of each command that has any and needs a rule.
func risksOfLine(line *effects.Line) (list []string) {
	for _, c := range line.Commands {
		if c.Risks.Set != 0 && !c.Quiet {
			list = append(list, c.Risks.String())
		}
	}
	return list
}

func TestRisksOfBuiltins(t *testing.T) {
	var examples []example
	for want, texts := range map[string][]string{
		"secret.print": {
			"set", "set | grep TOKEN", "export", "export -p", "declare", "declare -x", "declare -p", "typeset", "typeset -xp",
			"builtin export -p", `\declare -p`, "declare -p API_TOKEN",
		},
		"system.kill": {":(){ :|:& };:", "f() { f & f; }; f", "f() { (f) | f; }; f", "f() { g; }; g() { f & f & }; f"},
		"code.hidden": {`eval "$x"`, `trap "$x" EXIT`, `alias p="$x"`, "p ${x@P}", "mapfile -C q r", "source <(q)"},
		"": {
			"set -e", "set -o", "export A=b", "export -f", "declare -f", "declare -F", "declare -a", "declare -p PATH",
			"declare API_TOKEN=a", "f() { q | while read -r x; do f; done; }; f", "f() { p; }; f | f &", "p $((x + 1))",
			"p ${!x}", "alias p=q", `t=$(mktemp -d); f() { rm -rf "$t"; }; trap f EXIT`,
			"zsh -c 'p $x:l'", `eval "$(direnv export bash)"`,
		},
	} {
		for _, text := range texts {
			examples = append(examples, example{text, want})
		}
	}
	newScratch(t).check(examples, risksOfLine)
}

func TestSourceLoadsItsFile(t *testing.T) {
	loaded := func(line *effects.Line) (list []string) {
		for _, f := range line.Files {
			if f.Purpose == effects.Load {
				list = append(list, f.Path)
			}
		}
		return list
	}
	newScratch(t).check([]example{{"source a; . -- b; cat a.t", "a; b"}}, loaded)
}
