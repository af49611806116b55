package effects

// A KubeContext is what a command's own words say of the Kubernetes context. What they leave unknown is a Hole.
type KubeContext struct {
	// Uses is set for a program that works on the cluster of a context, as kubectl and helm do.
	Uses bool
	// Name is the context that an option gives, and Config the kubeconfig file. Each is empty without that option.
	Name, Config string
	// Variable names the variable that gives the context if no option does. It may be empty.
	Variable string
	// SwitchesTo is the context that later commands find current. It is empty if the command leaves that alone.
	SwitchesTo string
}
