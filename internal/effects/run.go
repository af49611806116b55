package effects

// A Run is a command that another one runs. Exactly one of Words, Script, ScriptFile, Stdin and Unknown is set.
type Run struct {
	// Words is a command given as arguments.
	Words []Word
	// Script is shell text.
	Script *Word
	// ScriptFile is the file that a shell runs. It is read and not opened, unless it is standard input.
	ScriptFile *Word
	// Stdin means that a shell runs its standard input.
	Stdin bool
	// Unknown says what runs that cannot be known, as in "an awk script that calls system".
	Unknown string

	Scope Scope
	// Params holds $0, $1 and so on for shell text.
	Params []Word
	// Dialect is the language of shell text.
	Dialect Dialect
	// Windows is set if the shell is a Windows program.
	Windows bool
	// Dir is the directory that the command runs in, if it is another: a Hole for find -execdir.
	Dir string
	// Env holds NAME=VALUE for each variable set for the command.
	Env []string
	// Reset is set if the command may not inherit the environment, HOME included, as under env -i or sudo.
	Reset bool
}

// A Dialect is a shell's way of reading a script.
type Dialect uint8

// The dialects. Dash stands for any Unix shell that may lack Bash's syntax.
const (
	Bash Dialect = iota
	Dash
	Zsh
	PowerShell
	Cmd
)

// IsUnix reports whether the dialect is that of a Unix shell.
func (d Dialect) IsUnix() bool { return d <= Zsh }

// A Scope says how closely a command that another one starts is tied to the line.
type Scope uint8

// The scopes.
const (
	Direct   Scope = iota // it needs a rule of its own, as under sudo or xargs
	Launched              // a runner starts it, as npx and uv run do
	Remote                // it runs on another machine or in a container
)

// Code is text that a command runs, in a language other than the shell's. One of Text, File and Stdin is set.
type Code struct {
	Language Language
	Text     *Word
	File     *Word
	Stdin    bool
}

// A Language is what [Code] is written in. It is 0 for one that has no constant here.
type Language uint8

// The languages.
const (
	SQL Language = iota + 1
	Redis
	Mongo
	Python
	JavaScript
	Ruby
	Perl
	PHP
	// Patch is the format of apply_patch, which names the files to change.
	Patch
)

// IsQuery reports whether a database reads the language.
func (l Language) IsQuery() bool {
	return l == SQL || l == Redis || l == Mongo
}
