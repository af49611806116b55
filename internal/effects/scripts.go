package effects

// A ScriptCall is a command's request to run scripts of a package.json.
type ScriptCall struct {
	// Manager is the package manager that runs them.
	Manager string
	// Runner is the program whose own files add tasks to the scripts.
	Runner TaskRunner
	Names  []ScriptName
	// Dir is where the search for the package.json starts, from the command's directory.
	Dir string
	// Workspaces holds the names, directories or wildcards that choose other packages of the project.
	Workspaces []string
	// AtRoot chooses the package that holds the workspaces.
	AtRoot bool
	// Alone is set if the scripts preNAME and postNAME are left out.
	Alone bool
	// Restated is set if [Use.Runs] has the same call in other words, which leave some of this out.
	Restated bool
	// Delegated is set if the call only chooses packages, and a command in [Use.Runs] names the scripts.
	Delegated bool
}

// A TaskRunner is a program that has tasks in files of its own.
type TaskRunner uint8

// The task runners.
const (
	NoRunner TaskRunner = iota
	Deno
	Turbo
	Nx
)

// EveryWorkspace is the selector that chooses all of a project's workspaces.
const EveryWorkspace = "*"

// A ScriptName names scripts, and gives them arguments.
type ScriptName struct {
	Name  string
	Args  []Word
	Style NameStyle
}

// A NameStyle says which kind of pattern a script's name may be.
type NameStyle uint8

// The styles of name.
const (
	ExactName    NameStyle = iota
	WildcardName           // a star matches any text
	GlobName               // a star stops at a colon, and two do not
	RegexpName             // a regular expression between slashes
)
