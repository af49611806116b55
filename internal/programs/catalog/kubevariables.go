package catalog

// KubeContextIn returns the Kubernetes context that a program takes from its variables, or "" if it takes none.
func KubeContextIn(name string, getenv func(string) string) string {
	if name == "helm" {
		return getenv("HELM_KUBECONTEXT")
	}
	return ""
}
