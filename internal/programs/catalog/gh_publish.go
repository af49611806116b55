package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// ghChanges is the pattern of the commands, other than gh api, that change something in a repository.
const ghChanges = "issue|pr|discussion|release|label|workflow|run|secret|variable|repo " +
	"create|new|edit|comment|review|merge|close|reopen|ready|revert|update-branch|lock|unlock|pin|unpin|transfer|" +
	"set|run|rerun|cancel|enable|disable"

// ghPublishes covers making a repository public, and notes which repositories a command changes.
func ghPublishes(c *command) {
	isAPI := c.Entry().Name() == "api"
	if isAPI && !ghMayChange(c) || !isAPI && !c.Fits(ghChanges) || c.AsksForHelp() {
		return
	}
	opens := func(setting effects.Word) bool {
		return wordlist.Among(strings.ToLower(setting.Text), "public visibility=public private=false public=true")
	}
	if slices.ContainsFunc(c.Values("--visibility --field --raw-field"), opens) {
		c.ApplyUsage(usage{Risks: risk.Publish, Does: makesPublic})
	}
	if c.Fits("repo create|new") {
		return
	}
	change := &effects.GitHubChange{Repositories: effects.Texts(c.Values("--repo")), Variable: "GH_REPO"}
	for _, word := range c.Positional {
		if name := ghRepositoryIn(c, word.Text); name != "" {
			change.Repositories = append(change.Repositories, name)
		}
	}
	gitOf(c).Posts = change
}

// ghRepositoryIn returns the OWNER/NAME in an operand, or "" if it names no repository.
func ghRepositoryIn(c *command, operand string) string {
	_, address, isURL := strings.Cut(operand, "://")
	if isURL {
		_, operand, _ = strings.Cut(address, "/")
	}
	names := isURL || c.Fits("repo edit") || c.Fits("issue transfer")
	if c.Entry().Name() == "api" {
		operand, names = strings.CutPrefix(strings.TrimPrefix(operand, "/"), "repos/")
	}
	parts := strings.Split(operand, "/")
	if !names || len(parts) < 2 || strings.ContainsAny(parts[0]+parts[1], "{: ") { // gh fills in {owner} and :owner
		return ""
	}
	return parts[0] + "/" + parts[1]
}
