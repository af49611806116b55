package setup

import (
	"slices"
	"testing"
)

// Earlier releases, and people, quote the program in other ways than install does.
func TestRegistrationIsRecognisedHoweverItIsQuoted(t *testing.T) {
	p := &program{path: "/opt/it's/permhook", host: "claude"}
	for word, path := range map[string]string{
		`/opt/a!/permhook`:           "/opt/a!/permhook",
		`'/opt/a b/permhook'`:        "/opt/a b/permhook",
		`/opt/a\ \(b\)/permhook`:     "/opt/a (b)/permhook",
		`"/opt/it's \$5/permhook"`:   "/opt/it's $5/permhook",
		`'/opt/it'\''s/permhook'`:    "/opt/it's/permhook",
		`"$HOME/a b/permhook"`:       "$HOME/a b/permhook",
		`"$HOME"/'a$b/permhook'`:     "$HOME/a$b/permhook",
		`"$(dirname "$0")/permhook"`: "$(dirname $0)/permhook",
	} {
		c := parseCommand(word + " --host claude || exit 2")
		if !slices.Equal(c.words, []string{path, "--host", "claude"}) || !p.startedBy(c) || !c.isPlain() {
			t.Errorf("%s was read as %q", word, c.words)
		}
		if got := p.updated(c); got != `'/opt/it'\''s/permhook' --host claude || exit 2` {
			t.Errorf("%s was updated to %s", word, got)
		}
	}
}
