package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/system"
	"permhook/internal/wordlist"
)

const (
	deletesVolumes = "deletes volumes and the data in them"
	pushesImage    = "pushes an image to a registry"
)

// Containers and images can be made again, so removing them has no risk.
var dockerUsages = []usage{
	// The operands of these are the container's command.
	{"run|exec|create", 0, ""},
	{"compose|container run|exec|create", 0, ""},
	{"volume rm|prune", risk.DataDestroy, deletesVolumes},
	{"... down|rm|prune --volumes", risk.DataDestroy, deletesVolumes},
	{"system|container prune !--filter", risk.DataDestroy, "deletes every stopped container, with the files in it"},
	{"system reset", risk.DataDestroy, deletesVolumes},
	{"machine rm|reset", risk.DataDestroy, deletesVolumes},
	{"push", risk.Publish, pushesImage},
	{"image|compose|manifest|plugin|artifact push|publish", risk.Publish, pushesImage},
	{"... build|bake --push", risk.Publish, pushesImage},
	{"buildx imagetools create !--dry-run", risk.Publish, pushesImage},
	{"stack|service|node|secret|config rm|remove", risk.InfraDestroy, "deletes something in the swarm"},
	{"swarm leave", risk.InfraDestroy, "takes this node out of the swarm"},
	{"stack|service deploy|up|update|scale|rollback", risk.InfraChange, "changes what runs in the swarm"},
	{"swarm join-token|unlock-key", risk.SecretPrint, ""},
	{"secret inspect --showsecret", risk.SecretPrint, ""},
}

func docker(c *command) {
	isCompose := strings.HasSuffix(c.Name, "-compose") || len(c.Path) > 1 && c.Path[1].Name() == "compose"
	if isCompose && !wordlist.Among(c.Entry().Name(), "ls version") {
		loadsComposeProject(c)
	}
	// A name with a colon is fetched from a registry or a repository.
	isFetched := func(file effects.Word) bool { return strings.Contains(file.Text, ":") }
	if slices.ContainsFunc(c.Values("--file"), isFetched) {
		c.WithdrawPresets()
	}
}

var registryToolUsages = []usage{
	{"push", risk.Publish, pushesImage},
	{"copy * docker://*", risk.Publish, pushesImage},
	{"delete", risk.InfraDestroy, "deletes an image from a registry"},
	{"auth get|token", risk.SecretPrint, ""},
}

// runInContainer records the command that follows the name of a container, an image or a service.
func runInContainer(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	words := c.Positional[1:]
	if entrypoint := c.LastValue("--entrypoint", ""); entrypoint.Text != "" {
		words = programs.Concat([]effects.Word{entrypoint}, words...)
	}
	startWithEnv(c, words, c.Values("--env"))
}

// startWithEnv records a command that runs elsewhere, with the NAME=VALUE among some words as its variables.
func startWithEnv(c *command, words, variables []effects.Word) {
	first := len(c.Runs)
	c.Start(words, effects.Remote)
	for _, variable := range variables {
		name, _, assigns := strings.Cut(variable.Text, "=")
		if assigns && !strings.Contains(name, effects.Hole) && len(c.Runs) > first {
			c.Runs[first].Env = append(c.Runs[first].Env, variable.Text)
		}
	}
}

// buildImage records where a build's results go, and the secrets that it is handed.
func buildImage(c *command) {
	for _, output := range c.Values("--output --cache-to") {
		kind, target := csvField(output, "type"), csvField(output, "dest")
		if !strings.Contains(output.Text, "=") {
			kind.Text, target = "local", output
		}
		c.Apply(target, tag.Out)
		if kind.Text == "local" {
			c.Apply(target, tag.Out|tag.Below)
		}
	}
	isPushed := func(output effects.Word) bool {
		return csvField(output, "type").Text == "registry" || csvField(output, "push").Text == "true"
	}
	if slices.ContainsFunc(c.Values("--output"), isPushed) {
		c.ApplyUsage(usage{Risks: risk.Publish, Does: pushesImage})
	}
	for _, secret := range c.Values("--secret") {
		c.Apply(csvField(secret, "src source"), tag.Read|tag.Load)
	}
}

// csvField returns the value for one of some keys in a word such as type=local,dest=out, or an empty word.
func csvField(word effects.Word, keys string) effects.Word {
	for field := range strings.SplitSeq(word.Text, ",") {
		if key, value, _ := strings.Cut(field, "="); wordlist.Among(key, keys) {
			return effects.Word{Text: value}
		}
	}
	return effects.Word{}
}

// inspectContainer notes that a container's environment is printed, unless a format picks other fields.
func inspectContainer(c *command) {
	format := c.LastValue("--format", "json")
	switch {
	case wordlist.Among(c.LastValue("--type", "").Text, "image network volume"):
		c.Offer(effects.ReadOnly)
	case format.Text == "" || format.Text == "json" || mayShowEnvironment(format.Text):
		c.Prints = effects.Secret
	case format.Known():
		c.Offer(effects.ReadOnly)
	}
}

// mayShowEnvironment reports whether a Go template names a container's variables, or an object that holds them.
func mayShowEnvironment(template string) bool {
	const holders = ". $ $. *.Config *.Env *.Spec *.PreviousSpec *.TaskTemplate *.ContainerSpec"
	isBetweenFields := func(r rune) bool { return r <= ' ' || strings.ContainsRune("{}()|,-:=\"`'", r) }
	isHolder := func(field string) bool { return wordlist.Matches(field, holders) }
	return slices.ContainsFunc(strings.FieldsFunc(template, isBetweenFields), isHolder)
}

// composeConfig notes that the project's settings are printed with the values from its env files.
func composeConfig(c *command) {
	toFile := c.IsOn("--output") && !wordlist.HasPrefix(c.LastValue("--output", "").Text, "- /dev/ /proc/")
	onlyNames := c.IsOn("--quiet --services --volumes --networks --images --profiles --hash")
	if !onlyNames && !toFile || c.Has("--environment") {
		c.Prints = effects.Secret
	} else {
		c.Offer(effects.ReadOnly)
	}
}

// containerCopy covers docker cp and kubectl cp, where a path with a colon is in a container.
func containerCopy(c *command) {
	if len(c.Positional) != 2 {
		return
	}
	isLocal := func(w effects.Word) bool {
		return !strings.Contains(w.Text, ":") || strings.HasPrefix(w.Text, ".") || system.IsAbs(w.Text)
	}
	source, target := c.Positional[0], c.Positional[1]
	if isLocal(source) {
		c.Apply(source, tag.Read|tag.Tree)
	}
	if isLocal(target) {
		c.Apply(target, tag.Out)
		c.Apply(target, tag.Out|tag.Below)
	}
}
