package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// contextSwitches are the commands that make a context current without naming it.
var contextSwitches = [...]struct{ programs, pattern string }{
	{"kubectl oc", "config set|unset current-context"},
	{"kubectl oc", "config rename-context|delete-context"},
	{"oc", "login|project"},
	{"aws", "eks update-kubeconfig"},
	{"gcloud az", "... get-credentials"},
	{"doctl", "... kubeconfig save"},
	{"eksctl kind k3d kops", "... create|export|write-kubeconfig"},
	{"minikube", "start|profile|update-context"},
}

// kubeContextOf reads a command's Kubernetes context. The name is the program's bare name.
func kubeContextOf(name string, use *effects.Use) effects.KubeContext {
	context := effects.KubeContext{Uses: find(kubernetesPrograms, name) != nil, SwitchesTo: contextSwitch(use, name)}
	if !context.Uses {
		return context
	}
	if name == "helm" {
		context.Variable = "HELM_KUBECONTEXT"
	}
	otherCluster := false
	for _, option := range use.Options {
		switch flag := option.Names[len(option.Names)-1]; {
		case wordlist.Among(flag, "--context --kube-context"):
			context.Name = option.Value
		case flag == "--kubeconfig":
			context.Config = option.Value
		case wordlist.Among(flag, "--server --cluster --kube-apiserver"):
			otherCluster = true
		}
	}
	if otherCluster || slices.ContainsFunc(use.Operands, func(o effects.Operand) bool { return o.MayBeOption }) {
		context.Name = effects.Hole
	}
	return context
}

func contextSwitch(u *effects.Use, name string) string {
	for _, s := range contextSwitches {
		if wordlist.Among(name, s.programs) && fits(u, s.pattern) {
			return effects.Hole
		}
	}
	byKubectl := wordlist.Among(name, "kubectl oc") && fits(u, "config use-context *") || name == "kubectl" && fits(u, "ctx *")
	if !byKubectl && (name != "kubectx" || len(u.Operands) == 0) {
		return ""
	}
	target := u.Operands[len(u.Operands)-1].Text
	if fitsAny(target, "- *=*") || switchedOn(u, "-d") { // the one before, a new name, or none
		return effects.Hole
	}
	return target
}
