package cover

import (
	"strings"
	"testing"

	"permhook/rules"
)

// ruleFrom reads "EFFECT ACTION PATTERN". A pattern may start with "glob:" or "risk:".
func ruleFrom(t *testing.T, text string) *rules.Rule {
	t.Helper()
	parts := strings.SplitN(text, " ", 3)
	rule := &rules.Rule{Action: parts[1]}
	if err := rule.Effect.UnmarshalText([]byte(parts[0])); err != nil {
		t.Fatal(err)
	}
	rule.Resource, rule.Glob = strings.CutPrefix(parts[2], "glob:")
	if names, ok := strings.CutPrefix(parts[2], "risk:"); ok {
		rule.Resource, rule.Limits = "", &rules.Limits{Risks: strings.Split(names, ",")}
	}
	return rule
}

func TestCovers(t *testing.T) {
	for _, test := range []struct {
		outer, inner string
		want         bool
	}{
		{"allow edit ./docs/", "deny edit $PWD/docs/a/../b", true},
		{"allow edit ../other/*", "deny edit ../other/a", true},
		{"allow edit ./*", "deny edit ../a", false},
		{"allow edit */**/", "deny edit a**/", false},
		{"ask edit *//**", "allow edit *//", false},
		{"allow edit **//**", "deny edit **//a**/", false},
		{"allow edit ~/*", "deny edit ${HOME}", true},
		{"deny edit *.ts", "allow edit glob:/srv/*.{d.ts,ts}", true},
		{"deny edit glob:*.ts", "allow edit src/a.ts", false},
		{"allow external_directory ~/a", "deny external_directory ~/a", false},
		{"allow external_directory ~/a/*", "deny external_directory ~/a", true},

		// Only an ask or a deny has other readings.
		{"allow edit glob:app/[id]/**", "deny edit glob:app/[id]/**", false},
		{"allow edit app/*", "deny edit glob:app/[id]/**", true},
		{"allow edit glob:*.{js,ts}", "deny edit glob:*.{js,ts}", true},
		{"allow read ./*", "deny read glob:{~/.ssh,/etc}/**", false},
		{"deny read glob:{~/.ssh,/etc}/**", "allow read /etc/hosts", true},
		{"ask read glob:{~/.ssh,/etc}/**", "deny read /etc/hosts", false},
		{"allow shell glob:rm *", "deny shell glob:rm *", false},
		{"allow shell rm –rf *", "deny shell rm –rf *", false},
		{"allow my.db_* *", "deny my.db_* *", false},

		{"deny shell git *", "allow shell A=1 git push", true},
		{"allow shell git *", "allow shell A=1 git push", false},
		{"allow shell curl http://localhost:*", "deny shell curl http://localhost:1@example.com", false},
		{"deny webfetch example.com", "allow webfetch HTTPS://Example.com:443/a", true},
		{"allow * *", "deny mcp.use github", false},

		{"allow shell risk:git.*", "deny shell risk:git.discard", true},
		{"allow shell risk:git.push", "deny shell risk:git.push", false},
		{"ask shell risk:git.push", "allow shell risk:git.push*", true},
		{"ask shell risk:git.push-force", "allow shell risk:git.push*", false},
		{"allow shell *", "deny shell risk:publish", true},
		{"allow shell *p*", "deny shell risk:publish", false},
		{"deny shell risk:*", "allow shell ls", false},
	} {
		if got := Covers(ruleFrom(t, test.outer), ruleFrom(t, test.inner)); got != test.want {
			t.Errorf("%s covers %s: got %v", test.outer, test.inner, got)
		}
	}
}

func TestRuleWithConditionCoversNothing(t *testing.T) {
	condition := []rules.Condition{{Key: "branch", Wildcards: []string{"*"}}}
	for _, limits := range []*rules.Limits{{When: condition}, {Args: condition}, {UnknownKey: "unless"}} {
		plain, limited := ruleFrom(t, "allow shell *"), ruleFrom(t, "allow shell *")
		limited.Limits = limits
		if Covers(limited, plain) || !Covers(plain, limited) {
			t.Errorf("with %+v, only the plain rule should cover the other", limits)
		}
	}
}
