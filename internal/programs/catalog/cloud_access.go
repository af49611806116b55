package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// noteOpenAccess adds publish if a cloud's command gives everyone access, by a named ACL or a member such as allUsers.
func noteOpenAccess(c *command) {
	const everyone = "public-read public-read-write publicread publicreadwrite allusers allauthenticatedusers"
	namesEveryone := func(arg effects.Word) bool {
		name, _, _ := strings.Cut(arg.Text[strings.LastIndexByte(arg.Text, '=')+1:], ":")
		return wordlist.Among(strings.ToLower(name), everyone)
	}
	takesAway := func(arg effects.Word) bool { return wordlist.Matches(arg.Text, "-d remove-* --remove-*") }
	opensContainer := func(level string) bool { return wordlist.Among(level, "blob container") }
	opens := slices.ContainsFunc(c.Args, namesEveryone) ||
		slices.ContainsFunc(optionValues(c.Options, c.Args, "--public-access"), opensContainer)
	if c.Offered() == 0 && opens && !slices.ContainsFunc(c.Args, takesAway) {
		c.ApplyUsage(usage{Risks: risk.Publish, Does: "gives everyone on the internet access"})
	}
}
