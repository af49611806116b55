package rules_test

import (
	"fmt"

	"permhook/rules"
)

// The last matching rule wins, and a policy holds whatever the rules say.
func Example() {
	set := rules.Set{
		Rules: [][]rules.Rule{rules.Builtin("build", rules.Pass, true), {
			{Action: "shell", Resource: "git *", Effect: rules.Allow},
			{Action: "shell", Resource: "git push *", Effect: rules.Ask},
		}},
		Policies: [][]rules.Rule{{{Action: "shell", Resource: "git push --force *", Effect: rules.Deny}}},
	}
	for _, command := range []string{"git status", "git push", "git push --force", "make"} {
		verdict := set.Decide(rules.Check{Action: "shell", Resource: command})
		fmt.Printf("%s: %s\n", command, verdict.Rule)
	}
	// Output:
	// git status: allow shell "git *"
	// git push: ask shell "git push *"
	// git push --force: deny shell "git push --force *"
	// make: pass * "*"
}
