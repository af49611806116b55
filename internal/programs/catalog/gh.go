package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const (
	deletesOnGitHub = "deletes something on GitHub"
	deletesOnGitLab = "deletes something on GitLab"
	makesPublic     = "makes something public"
)

var ghUsages = []usage{
	{"auth git-credential get", risk.SecretPrint, ""},
	{"config get oauth_token", risk.SecretPrint, ""},
	{"pr merge --admin", risk.GitPushMain, "merges past the branch's required checks and reviews"},
	{"... checkout|co --force", risk.GitDiscard, "resets the local branch to the pull request's"},
	{"repo sync * --force", risk.GitPushForce, "overwrites a branch on GitHub"},
	{"repo sync --force", risk.GitDiscard, "resets the local branch to the remote's"},
	{"release create|upload", risk.Publish, "publishes a release"},
	{"skill|skills publish !--dry-run", risk.Publish, "publishes a release"},
	{"repo|gist create|new --public", risk.Publish, makesPublic},
	{"repo delete", risk.InfraDestroy, "deletes a repository on GitHub"},
	{"repo archive|rename", risk.InfraChange, "changes a repository for everyone who uses it"},
	{"repo edit --visibility", risk.InfraChange, "changes who can see a repository"},
	{"alias|extension|search|api|help", 0, ""},
	{"* delete|delete-asset|remove|item-delete|field-delete", risk.InfraDestroy, deletesOnGitHub},
	{"repo deploy-key|autolink delete", risk.InfraDestroy, deletesOnGitHub},
}

func gh(c *command) {
	if c.Fits("release edit") && slices.Contains(c.Values("--draft"), effects.Word{Text: "false"}) {
		c.ApplyUsage(usage{Risks: risk.Publish, Does: "publishes a release"})
	}
	switchesBranch := []string{"co", "pr checkout", "pr merge|close -d|--delete-branch", "issue develop -c|--checkout"}
	if slices.ContainsFunc(switchesBranch, func(pattern string) bool { return c.Fits(pattern) }) {
		c.Git = &effects.Git{Switch: &effects.GitSwitch{Branch: effects.Hole}, Brings: []string{effects.Hole}}
	}
	ghPublishes(c)
	for _, filter := range c.Values("--jq") {
		if jqReadsEnvironment(filter.Text) {
			c.Prints = effects.Secret
		}
	}
	if ghNamesHost(c) {
		c.WithdrawPresets()
	}
}

// ghNamesHost reports whether the command may name a host other than GitHub. A request can carry data there.
func ghNamesHost(c *command) bool {
	repositories := c.Values("--repo")
	if c.Fits("repo") {
		repositories = append(repositories, c.Positional...)
	}
	return slices.ContainsFunc(repositories, mayBeOffGitHub) || slices.ContainsFunc(c.Positional, isForeignURL)
}

// mayBeOffGitHub reports whether a repository may be HOST/OWNER/NAME, USER@HOST:PATH or a URL of another host.
func mayBeOffGitHub(repository effects.Word) bool {
	if wordlist.HasPrefix(repository.Text, "github.com/ https://github.com/ git@github.com:") {
		return false
	}
	return strings.Count(repository.Text, "/") > 1 || strings.ContainsAny(repository.Text, ":@"+effects.Hole)
}

func isForeignURL(word effects.Word) bool {
	start, _, _ := strings.Cut(word.Text, "/")
	isURL := strings.Contains(word.Text, "://") || strings.Contains(start, effects.Hole)
	return isURL && !wordlist.HasPrefix(word.Text, "https://github.com/ https://api.github.com/ https://gist.github.com/")
}

// ghAPI keeps read-only to a GET, and to a GraphQL query with no mutation.
func ghAPI(c *command) {
	for _, field := range c.Values("--field") {
		_, value, _ := strings.Cut(field.Text, "=")
		c.Apply(effects.Word{Text: value}, tag.Data)
		if strings.HasPrefix(value, "@") {
			c.WithdrawPresets()
		}
	}
	for _, header := range c.Values("--header") {
		if !wordlist.HasPrefix(strings.ToLower(header.Text), "accept: x-github-api-version: graphql-features:") {
			c.WithdrawPresets()
		}
	}
	ghAPISecrets(c)
	if ghMayChange(c) {
		c.WithdrawPresets()
	}
	deletes := func(field effects.Word) bool { return wordlist.Matches(field.Text, "query=*mutation*delete*(*") }
	if asksToDelete(c) || slices.ContainsFunc(c.Values("--raw-field --field"), deletes) {
		c.ApplyUsage(usage{Risks: risk.InfraDestroy, Does: deletesOnGitHub})
	}
}

func asksToDelete(c *command) bool {
	return strings.EqualFold(c.LastValue("--method", "").Text, "DELETE")
}

// ghMayChange reports whether a request may change something. Any field makes its method POST by default.
func ghMayChange(c *command) bool {
	fields, methods := c.Values("--raw-field --field"), c.Values("--method")
	isGraphQL := len(c.Positional) == 1 && c.Positional[0].Text == "graphql"
	for _, method := range methods {
		isQuery := isGraphQL && method.Text == "POST"
		if !isQuery && !wordlist.Among(strings.ToUpper(method.Text), "GET HEAD") {
			return true
		}
	}
	if isGraphQL {
		return slices.ContainsFunc(fields, mayMutate)
	}
	return len(methods) == 0 && len(fields) > 0
}

// mayMutate reports whether a field of a GraphQL request may hold a mutation.
func mayMutate(field effects.Word) bool {
	key, value, _ := strings.Cut(field.Text, "=")
	if !strings.HasPrefix(key, "query") {
		return strings.Contains(key, effects.Hole)
	}
	return !field.Known() || strings.Contains(strings.ToLower(value), "mutation")
}

func ghDownload(c *command) {
	if !c.Has("--output") {
		c.Apply(c.LastValue("--dir", "."), tag.Edit|tag.Below)
	}
}

func ghClone(c *command) {
	if c.Dashes >= 0 {
		if len(c.Positional) > c.Dashes {
			c.RunUnknown("git clone with further options")
		}
		c.Positional = c.Positional[:c.Dashes]
	}
	gitClone(c)
}

var glabUsages = []usage{
	{"auth status -t|--show-token", risk.SecretPrint, ""},
	{"auth docker-helper|git-credential get", risk.SecretPrint, ""},
	{"config get token", risk.SecretPrint, ""},
	{"variable|var get|export", risk.SecretPrint, ""},
	{"token create|rotate", risk.SecretPrint, ""},
	{"cluster agent get-token", risk.SecretPrint, ""},
	{"opentofu state download", risk.SecretPrint, ""},
	{"repo|project transfer", risk.InfraChange, "changes a repository for everyone who uses it"},
	{"repo|project create -P|--public", risk.Publish, makesPublic},
	{"token revoke", risk.InfraDestroy, deletesOnGitLab},
	{"opentofu|repo|project state|members delete|remove", risk.InfraDestroy, deletesOnGitLab},
	{"release create|upload", risk.Publish, "publishes a release"},
	{"alias|api", 0, ""},
	{"* delete|del|remove", risk.InfraDestroy, deletesOnGitLab},
}

func glab(c *command) {
	if c.Fits("api") && asksToDelete(c) {
		c.ApplyUsage(usage{Risks: risk.InfraDestroy, Does: deletesOnGitLab})
	}
	if c.Fits("mr checkout") {
		c.Git = &effects.Git{Switch: &effects.GitSwitch{Branch: effects.Hole}, Brings: []string{effects.Hole}}
	}
}
