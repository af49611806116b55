package npm

// WorkspacePatterns returns the patterns by which the package in a directory names its workspaces, if it has any.
func (f *Finder) WorkspacePatterns(dir string) []string {
	if p := f.at(dir, 0); p != nil {
		return p.workspaces
	}
	return nil
}
