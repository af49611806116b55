package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

// kubeContext reads what a command's own words say of the Kubernetes context.
func (c *Command) kubeContext() effects.KubeContext {
	entry := c.Path[0]
	context := effects.KubeContext{Uses: entry.Traits&trait.UsesCluster != 0, SwitchesTo: c.contextSwitch()}
	if !context.Uses {
		return context
	}
	context.Variable = entry.Extra().ContextVariable
	context.Name, context.Config = c.LastValue("--context --kube-context", "").Text, c.LastValue("--kubeconfig", "").Text
	mayBeOption := func(o effects.Operand) bool { return o.MayBeOption }
	if c.Has("--server --cluster --kube-apiserver") || slices.ContainsFunc(c.Operands, mayBeOption) {
		context.Name = effects.Hole
	}
	return context
}

// contextSwitch returns the context that the command makes current, or "".
func (c *Command) contextSwitch() string {
	more := c.Path[0].Extra()
	if c.fitsOneOf(more.ChangesContext) {
		return effects.Hole
	}
	if !c.fitsOneOf(more.SelectsContext) {
		return ""
	}
	target := c.Operands[len(c.Operands)-1].Text
	if wordlist.Matches(target, "- *=*") || c.SwitchedOn("-d") { // the one before, a new name, or none
		return effects.Hole
	}
	return target
}

func (c *Command) fitsOneOf(patterns string) bool {
	return patterns != "" && slices.ContainsFunc(strings.Split(patterns, ","), c.Fits)
}
