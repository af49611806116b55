package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var kubeUsages = []usage{
	{"delete pvc|pvc/*|pv|pv/*|persistentvolume*", risk.InfraDestroy | risk.DataDestroy, deletesVolumes},
	{"delete ns|ns/*|namespace*|project", risk.InfraDestroy, "deletes a namespace and everything in it"},
	{"delete|delete-project", risk.InfraDestroy, deletesInCluster},
	{"apply view-last-applied", 0, ""},
	{"apply --prune", risk.InfraChange | risk.InfraDestroy, "deletes what the manifests no longer hold"},
	{"replace --force", risk.InfraChange | risk.InfraDestroy, "deletes and recreates objects"},
	{"drain", risk.InfraChange, "evicts every pod from a node"},
	{"create token", risk.SecretPrint, ""},
	{"whoami -t|--show-token", risk.SecretPrint, ""},
	{"set env --list", 0, ""},
	{"apply|create|replace|patch|edit|set|scale|autoscale|expose !--local", risk.InfraChange, changesCluster},
	{"cordon|taint|new-app", risk.InfraChange, changesCluster},
	{"rollout restart|undo|pause|resume", risk.InfraChange, changesCluster},
}

func kubectl(c *command) {
	rehearseByMode(c)
	// The text of the file in a format such as go-template-file=FILE is printed.
	for _, format := range c.Values("--output") {
		kind, file, _ := strings.Cut(format.Text, "=")
		if strings.HasSuffix(kind, "file") || strings.Contains(kind, effects.Hole) {
			c.Apply(effects.Word{Text: file}, tag.Read)
			c.WithdrawPresets()
		}
	}
}

// rehearseByMode covers a --dry-run that takes a mode, of which none and false do the real thing.
func rehearseByMode(c *command) {
	rehearses := false
	for _, g := range c.Given {
		if g.Is("--dry-run") {
			rehearses = !g.Valued || wordlist.Among(g.Value.Text, "client server true")
		}
	}
	if rehearses {
		c.Risks.Remove(risk.All)
	}
}

// namesSecrets reports whether the kinds of object that a command asks for include secrets.
func namesSecrets(c *command) bool {
	for i, operand := range c.Positional {
		kinds, _, named := strings.Cut(strings.ToLower(operand.Text), "/")
		isSecret := func(kind string) bool { return wordlist.Matches(kind, "secret secrets secret.* secrets.*") }
		if (i == 0 || named || c.Unlisted) && slices.ContainsFunc(strings.Split(kinds, ","), isSecret) {
			return true
		}
	}
	return false
}

func kubeGet(c *command) {
	format := c.LastValue("--output", "name").Text
	showsFields := !wordlist.Among(format, "name wide") || c.Has("--template")
	switch {
	case strings.Contains(c.LastValue("--raw", "").Text, "/secrets"):
		c.Prints = effects.Secret
	case !showsFields:
	case namesSecrets(c) && picksOnlyMetadata(format):
		c.WithdrawPresets() // an annotation may repeat the secret
	case namesSecrets(c):
		c.Prints = effects.Secret
	case len(c.Positional) > 0 && !c.Positional[0].Known():
		c.WithdrawPresets()
	}
}

// picksOnlyMetadata reports whether a format such as jsonpath={.metadata.name} leaves a secret's data out.
func picksOnlyMetadata(format string) bool {
	return strings.Contains(format, ".metadata.") && !strings.Contains(format, ".data")
}

// kubeDescribe notes that the description of a service account's secret holds its token.
func kubeDescribe(c *command) {
	if namesSecrets(c) {
		c.Prints = effects.Secret
	} else if len(c.Positional) > 0 && !c.Positional[0].Known() {
		c.WithdrawPresets()
	}
}

// kubeConfigView notes when the users' tokens and keys are not redacted. The settings of a login plug-in never are,
// so no preset has it.
func kubeConfigView(c *command) {
	if !c.Has("--raw --flatten") {
		return
	}
	_, fields, _ := strings.Cut(c.LastValue("--output", "").Text, "=")
	if !wordlist.Matches(fields, "*context* *cluster* *namespace*") || strings.Contains(fields, "user") {
		c.Prints = effects.Secret
	}
}

// kustomize keeps dev from a kustomization in a repository, which may be written as example.com/a/b.
func kustomize(c *command) {
	for _, target := range c.Positional {
		start, _, _ := strings.Cut(target.Text, "/")
		if strings.ContainsAny(strings.Trim(start, "."), ".:"+effects.Hole) {
			c.WithdrawPresets()
		}
	}
}

func kubeCreate(c *command) {
	for _, source := range c.Values("--from-file") {
		file := source.Text[strings.IndexByte(source.Text, '=')+1:] // it may have KEY= in front
		c.Apply(effects.Word{Text: file}, tag.Read|tag.Tree)
	}
}

// runInPod records the command after "--", or else after the pod's name, which older versions accept.
func runInPod(c *command) {
	first := c.Dashes
	if first < 0 {
		first = min(1, len(c.Positional))
	}
	startWithEnv(c, c.Positional[first:], c.Values("--env"))
}

// localCluster covers a cluster on this machine that brings its own kubectl and helm.
func localCluster(c *command) {
	if c.Fits("kubectl|helm") {
		c.StartOperands(0, effects.Launched)
	}
}

var helmUsages = []usage{
	{"uninstall", risk.InfraDestroy, "removes a release from the cluster"},
	{"install|upgrade|rollback", risk.InfraChange, changesCluster},
	{"push|cm-push", risk.Publish, "pushes a chart to a registry"},
}

func helm(c *command) {
	rehearseByMode(c)
	for _, files := range c.Values("--set-file") {
		for setting := range strings.SplitSeq(files.Text, ",") {
			_, file, _ := strings.Cut(setting, "=")
			c.Apply(effects.Word{Text: file}, tag.Read)
			c.WithdrawPresets()
		}
	}
}

// helmChart keeps presets from a chart or values that are fetched from an address.
func helmChart(c *command) {
	if slices.ContainsFunc(programs.Concat(c.Positional, c.Values("--values")...), mayNameHost) {
		c.WithdrawPresets()
	}
}
