package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const deletesOnGitHub = "deletes something on GitHub"

var ghUsages = []usage{
	{"auth git-credential get", risk.SecretPrint, ""},
	{"config get oauth_token", risk.SecretPrint, ""},
	{"pr merge --admin", risk.GitPushMain, "merges past the branch's required checks and reviews"},
	{"... checkout|co --force", risk.GitDiscard, "resets the local branch to the pull request's"},
	{"repo sync * --force", risk.GitPushForce, "overwrites a branch on GitHub"},
	{"repo sync --force", risk.GitDiscard, "resets the local branch to the remote's"},
	{"release create|upload", risk.Publish, "publishes a release"},
	{"repo delete", risk.InfraDestroy, "deletes a repository on GitHub"},
	{"repo archive|rename", risk.InfraChange, "changes a repository for everyone who uses it"},
	{"repo edit --visibility", risk.InfraChange, "changes who can see a repository"},
	{"alias|extension|search|api|help", 0, ""},
	{"* delete|delete-asset|remove|item-delete|field-delete", risk.InfraDestroy, deletesOnGitHub},
	{"repo deploy-key|autolink delete", risk.InfraDestroy, deletesOnGitHub},
}

func gh(c *command) {
	c.applyUsages(ghUsages)
	if fits(&c.Use, "release edit") && slices.Contains(c.values("--draft"), effects.Word{Text: "false"}) {
		c.applyUsage(usage{risks: risk.Publish, does: "publishes a release"})
	}
	switchesBranch := []string{"co", "pr checkout", "pr merge|close -d|--delete-branch", "issue develop -c|--checkout"}
	if slices.ContainsFunc(switchesBranch, func(pattern string) bool { return fits(&c.Use, pattern) }) {
		c.Git = &effects.Git{Switch: &effects.GitSwitch{Branch: effects.Hole}}
	}
	for _, filter := range c.values("--jq") {
		if jqReadsEnvironment(filter.Text) {
			c.Prints = effects.Secret
		}
	}
	if c.ghNamesHost() {
		c.veto()
	}
	c.allowHelp()
}

// ghNamesHost reports whether the command may name a host other than GitHub. A request can carry data there.
func (c *command) ghNamesHost() bool {
	repositories := c.values("--repo")
	if fits(&c.Use, "repo") {
		repositories = append(repositories, c.operands...)
	}
	return slices.ContainsFunc(repositories, mayBeOffGitHub) || slices.ContainsFunc(c.operands, isForeignURL)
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
	for _, field := range c.values("--field") {
		_, value, _ := strings.Cut(field.Text, "=")
		c.apply(effects.Word{Text: value}, tagData)
		if strings.HasPrefix(value, "@") {
			c.veto()
		}
	}
	for _, header := range c.values("--header") {
		if !wordlist.HasPrefix(strings.ToLower(header.Text), "accept: x-github-api-version: graphql-features:") {
			c.veto()
		}
	}
	if c.ghMayChange() {
		c.veto()
	}
	deletes := func(field effects.Word) bool { return fitsAny(field.Text, "query=*mutation*delete*(*") }
	if c.asksToDelete() || slices.ContainsFunc(c.values("--raw-field --field"), deletes) {
		c.applyUsage(usage{risks: risk.InfraDestroy, does: deletesOnGitHub})
	}
}

func (c *command) asksToDelete() bool {
	return strings.EqualFold(c.lastValue("--method", "").Text, "DELETE")
}

// ghMayChange reports whether a request may change something. Any field makes its method POST by default.
func (c *command) ghMayChange() bool {
	fields, methods := c.values("--raw-field --field"), c.values("--method")
	isGraphQL := len(c.operands) == 1 && c.operands[0].Text == "graphql"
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
	if !c.has("--output") {
		c.apply(c.lastValue("--dir", "."), tagEdit|tagBelow)
	}
}

func ghClone(c *command) {
	if c.dashes >= 0 {
		if len(c.operands) > c.dashes {
			c.runUnknown("git clone with further options")
		}
		c.operands = c.operands[:c.dashes]
	}
	gitClone(c)
}

func glab(c *command) {
	const deletesOnGitLab = "deletes something on GitLab"
	c.applyUsages([]usage{
		{"auth status -t|--show-token", risk.SecretPrint, ""},
		{"auth docker-helper|git-credential get", risk.SecretPrint, ""},
		{"config get token", risk.SecretPrint, ""},
		{"variable|var get|export", risk.SecretPrint, ""},
		{"token create|rotate", risk.SecretPrint, ""},
		{"cluster agent get-token", risk.SecretPrint, ""},
		{"opentofu state download", risk.SecretPrint, ""},
		{"repo|project transfer", risk.InfraChange, "changes a repository for everyone who uses it"},
		{"token revoke", risk.InfraDestroy, deletesOnGitLab},
		{"opentofu|repo|project state|members delete|remove", risk.InfraDestroy, deletesOnGitLab},
		{"release create|upload", risk.Publish, "publishes a release"},
		{"alias|api", 0, ""},
		{"* delete|del|remove", risk.InfraDestroy, deletesOnGitLab},
	})
	if fits(&c.Use, "api") && c.asksToDelete() {
		c.applyUsage(usage{risks: risk.InfraDestroy, does: deletesOnGitLab})
	}
	if fits(&c.Use, "mr checkout") {
		c.Git = &effects.Git{Switch: &effects.GitSwitch{Branch: effects.Hole}}
	}
}
