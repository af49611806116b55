package catalog

import (
	"testing"

	"permhook/internal/risk"
)

func TestAnUnknownSubcommandMayHaveAnyRisk(t *testing.T) {
	for line, want := range map[string]bool{
		"git ……": true, "git … .": true, "git re… .": true, "git -C d …": true, "git worktree …": true,
		"git frob …": false, "git commit -m …": false, "frob …": false,
	} {
		words := splitLine(line)
		if got := PossibleRisks(words[0].Text, words[1:]) == risk.All; got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}
