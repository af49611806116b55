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
		if got := Table.PossibleRisks(words[0].Text, words[1:]) == risk.All; got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

func TestPossibleRisksGoByWhatEntriesDeclare(t *testing.T) {
	for line, want := range map[string]string{
		"git reset …":                "git.discard",
		"git commit -m …":            "",
		"psql -c …":                  "data.destroy",
		"psql -h … -c select":        "",
		"prisma migrate …":           "data.migrate, data.destroy",
		"prisma generate --schema=…": "",
		"terraform state rm --x=…":   "infra.destroy",
	} {
		words := splitLine(line)
		if got := Table.PossibleRisks(words[0].Text, words[1:]).String(); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
