package effects

// A Need is a place that a command changes although its words may not name it, as `go install` changes ~/go/bin.
// It counts only where the command will be confined.
type Need struct {
	// Roots holds the places that the program chooses from. It takes the first that is set. Each may go on with a
	// slash and a path:
	//
	//	/a, ./a, ~/a       a path. The second starts from where the program works.
	//	$NAME              a variable
	//	{~/.npmrc:prefix}  the value of a key in a file of KEY=VALUE lines
	//	{node}             the directory above the one in which that program is installed
	//	{venv}             the virtual environment that the line runs the program from, or has activated
	//	?ROOT              any of these, if it exists
	Roots []string
	// Below holds the space-separated paths that change, from the root. One that ends in a slash stands for all that
	// is below it. "." is the root as a file, and "./" as a directory.
	Below string
}
