package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

var kubeUsages = []usage{
	{"delete pvc|pvc/*|pv|pv/*|persistentvolume*", risk.InfraDestroy | risk.DataDestroy, deletesVolumes},
	{"delete ns|ns/*|namespace*|project", risk.InfraDestroy, "deletes a namespace and all that is in it"},
	{"delete|delete-project", risk.InfraDestroy, deletesInCluster},
	{"apply view-last-applied", 0, ""},
	{"apply --prune", risk.InfraChange | risk.InfraDestroy, "deletes what the manifests no longer hold"},
	{"replace --force", risk.InfraChange | risk.InfraDestroy, "deletes objects to make them anew"},
	{"drain", risk.InfraChange, "evicts every pod from a node"},
	{"create token", risk.SecretPrint, ""},
	{"whoami -t|--show-token", risk.SecretPrint, ""},
	{"set env --list", 0, ""},
	{"apply|create|replace|patch|edit|set|scale|autoscale|expose !--local", risk.InfraChange, changesCluster},
	{"cordon|taint|new-app", risk.InfraChange, changesCluster},
	{"rollout restart|undo|pause|resume", risk.InfraChange, changesCluster},
}

func kubectl(c *command) {
	c.applyUsages(kubeUsages)
	c.rehearseByMode()
	// The text of the file in a format such as go-template-file=FILE is printed.
	for _, format := range c.values("--output") {
		kind, file, _ := strings.Cut(format.Text, "=")
		if strings.HasSuffix(kind, "file") || strings.Contains(kind, effects.Hole) {
			c.apply(effects.Word{Text: file}, tagRead)
			c.veto()
		}
	}
	c.allowHelp()
}

// rehearseByMode covers a --dry-run that takes a mode, of which none and false do the real thing.
func (c *command) rehearseByMode() {
	rehearses := false
	for _, g := range c.given {
		if g.is("--dry-run") {
			rehearses = !g.valued || wordlist.Among(g.value.Text, "client server true")
		}
	}
	if rehearses {
		c.Risks.Remove(risk.All)
	}
}

// namesSecrets reports whether the kinds of object that a command asks for include secrets.
func (c *command) namesSecrets() bool {
	for i, operand := range c.operands {
		kinds, _, named := strings.Cut(strings.ToLower(operand.Text), "/")
		isSecret := func(kind string) bool { return fitsAny(kind, "secret secrets secret.* secrets.*") }
		if (i == 0 || named || c.unlisted) && slices.ContainsFunc(strings.Split(kinds, ","), isSecret) {
			return true
		}
	}
	return false
}

func kubeGet(c *command) {
	format := c.lastValue("--output", "name").Text
	showsFields := !wordlist.Among(format, "name wide") || c.has("--template")
	switch {
	case strings.Contains(c.lastValue("--raw", "").Text, "/secrets"):
		c.Prints = effects.Secret
	case !showsFields:
	case c.namesSecrets() && picksOnlyMetadata(format):
		c.veto() // an annotation may repeat the secret
	case c.namesSecrets():
		c.Prints = effects.Secret
	case len(c.operands) > 0 && !c.operands[0].Known():
		c.veto()
	}
}

// picksOnlyMetadata reports whether a format such as jsonpath={.metadata.name} leaves a secret's data out.
func picksOnlyMetadata(format string) bool {
	return strings.Contains(format, ".metadata.") && !strings.Contains(format, ".data")
}

// kubeDescribe notes that the description of a service account's secret holds its token.
func kubeDescribe(c *command) {
	if c.namesSecrets() {
		c.Prints = effects.Secret
	} else if len(c.operands) > 0 && !c.operands[0].Known() {
		c.veto()
	}
}

// kubeConfigView notes when the users' tokens and keys are not redacted. The settings of a login plug-in never are,
// so no preset has it.
func kubeConfigView(c *command) {
	if !c.has("--raw --flatten") {
		return
	}
	_, fields, _ := strings.Cut(c.lastValue("--output", "").Text, "=")
	if !fitsAny(fields, "*context* *cluster* *namespace*") || strings.Contains(fields, "user") {
		c.Prints = effects.Secret
	}
}

// kustomize keeps dev from a kustomization in a repository, which may be written as example.com/a/b.
func kustomize(c *command) {
	for _, target := range c.operands {
		start, _, _ := strings.Cut(target.Text, "/")
		if strings.ContainsAny(strings.Trim(start, "."), ".:"+effects.Hole) {
			c.veto()
		}
	}
}

func kubeCreate(c *command) {
	for _, source := range c.values("--from-file") {
		file := source.Text[strings.IndexByte(source.Text, '=')+1:] // it may have KEY= in front
		c.apply(effects.Word{Text: file}, tagRead|tagTree)
	}
}

// runInPod records the command after "--", or else after the pod's name, which older versions accept.
func runInPod(c *command) {
	first := c.dashes
	if first < 0 {
		first = min(1, len(c.operands))
	}
	c.startWithEnv(c.operands[first:], c.values("--env"))
}

// localCluster covers a cluster on this machine that brings its own kubectl and helm.
func localCluster(c *command) {
	if fits(&c.Use, "kubectl|helm") {
		c.startOperands(0, effects.Launched)
	}
}

func helm(c *command) {
	c.applyUsages([]usage{
		{"uninstall", risk.InfraDestroy, "removes a release from the cluster"},
		{"install|upgrade|rollback", risk.InfraChange, changesCluster},
		{"push|cm-push", risk.Publish, "pushes a chart to a registry"},
	})
	c.rehearseByMode()
	for _, files := range c.values("--set-file") {
		for setting := range strings.SplitSeq(files.Text, ",") {
			_, file, _ := strings.Cut(setting, "=")
			c.apply(effects.Word{Text: file}, tagRead)
			c.veto()
		}
	}
	c.allowHelp()
}

// helmChart keeps presets from a chart or values that are fetched from an address.
func helmChart(c *command) {
	if slices.ContainsFunc(concat(c.operands, c.values("--values")...), mayNameHost) {
		c.veto()
	}
}
