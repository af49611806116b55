package effects

// A RecipeFormat is the language of a file of recipes.
type RecipeFormat uint8

// The formats.
const (
	Makefile RecipeFormat = iota + 1
	Justfile
	Taskfile
	MiseTasks
	PoeTasks
)

// A RecipeCall is a command's request to run some recipes, as in: make -C docs html.
type RecipeCall struct {
	Format RecipeFormat
	// Dir is the directory that an option names, or "".
	Dir string
	// Files holds the files of recipes that options name, and IncludeDirs further places of included files.
	Files, IncludeDirs []string
	// Words holds the goals, their arguments and NAME=VALUE, in order.
	Words []string
	// Preamble holds text that is read before the files.
	Preamble []string
	// DryRun is set if it only prints the recipes. Some commands run even so.
	DryRun bool
	// EnvironmentWins is set if the environment overrides the files' variables.
	EnvironmentWins bool
	// AlwaysMake is set if a target that is up to date is made too.
	AlwaysMake bool
	// Doubtful is set if it has an option whose meaning is not known.
	Doubtful bool
}
