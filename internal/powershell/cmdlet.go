package powershell

import "permhook/internal/effects"

// builtinAlias returns the command that one of PowerShell's own aliases stands for, or "". Case does not matter.
func (w *walker) builtinAlias(string) string { return "" }

// cmdletNamed returns the main name of the cmdlet that has a name, or "". Case does not matter, and aliases do not count.
func (w *walker) cmdletNamed(string) string { return "" }

// cmdlet follows a call of a cmdlet in one directory, and returns its output.
func (w *walker) cmdlet(c *call) value { return w.program(c) }

// filePaths returns the slash paths that a typed path names.
func (w *walker) filePaths(v value) []effects.Word { return v.words() }

// glob returns the paths that a wildcard matches.
func (w *walker) glob(string, bool) []effects.Word { return []effects.Word{effects.AnyWords} }
