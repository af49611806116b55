package policy

// stampOf identifies no file, since no command is confined on Windows.
func stampOf(string) string { return "" }
