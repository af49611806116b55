package effects

// An Outlet is where a command's standard output goes, if that is neither the agent nor a file.
type Outlet struct {
	Kind OutletKind
	// Readers holds the commands that have a pipe as their standard input.
	Readers []*Command
}

// An OutletKind says what takes an output.
type OutletKind uint8

// The kinds of outlet.
const (
	Piped    OutletKind = iota + 1
	Captured            // by a substitution
	Dropped             // by /dev/null
)

// EnvUse says what a line does with the values in env files.
type EnvUse struct {
	// Files holds the real paths of the env files whose values were followed.
	Files []string
	// Shown is set if the line may print one of their values, or the environment.
	Shown bool
	// Sent is set if it may send text from one of them to a host.
	Sent bool
}
