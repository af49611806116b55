package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// kubeContext reads what a command's own words say of the Kubernetes context.
func (c *Command) kubeContext() effects.KubeContext {
	more := c.Path[0].Extra()
	context := effects.KubeContext{Uses: more.Cluster != nil, SwitchesTo: c.contextSwitch()}
	if !context.Uses {
		return context
	}
	context.Variable = more.ContextVariable
	context.Name, context.Config = c.LastValue(more.Cluster.Context, "").Text, c.LastValue(more.Cluster.Config, "").Text
	mayBeOption := func(o effects.Operand) bool { return o.MayBeOption }
	if c.Has(more.Cluster.Server) || slices.ContainsFunc(c.Operands, mayBeOption) {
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
	deletes := more.Cluster != nil && c.SwitchedOn(more.Cluster.Deletes)
	if wordlist.Matches(target, "- *=*") || deletes { // the one before, a new name, or none
		return effects.Hole
	}
	return target
}

func (c *Command) fitsOneOf(patterns string) bool {
	return patterns != "" && slices.ContainsFunc(strings.Split(patterns, ","), c.Fits)
}
