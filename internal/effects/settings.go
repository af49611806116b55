package effects

// A SettingsFile is a file that a program loads if it exists. A cloned repository can supply it, and so make a command
// that only reads contact a host, write a file or run code.
type SettingsFile struct {
	// Path starts from the command's directory.
	Path string
	// Upward is set if the program also looks for the file in each directory above.
	Upward bool
	// Variable, if set, is an environment variable that makes the program load other files instead.
	Variable string
	// IsHarmless reports whether a text surely does none of those things.
	IsHarmless func(text string) bool
}
