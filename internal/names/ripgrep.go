package names

// OfRipgrepType returns patterns for those files of one of ripgrep's types that may be secrets. They are not all of
// its files: the type "js" gives only "*.js".
func OfRipgrepType(name string) []string {
	switch name {
	case "all", "sh", "zsh":
		return []string{"*"}
	case "tf":
		return []string{"*.tfvars", "*.tfvars.json", "*.terraformrc"}
	case "yaml":
		return []string{"*.yaml", "*.yml"}
	case "config":
		return []string{"*.cfg", "*.conf", "*.config", "*.ini"}
	case "java":
		return []string{"*.properties"}
	}
	return []string{"*." + name}
}
