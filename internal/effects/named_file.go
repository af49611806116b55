package effects

// An Access is a way of touching a file.
type Access uint8

// The ways of touching a file.
const (
	List    Access = iota // named, listed or entered; its content is not read
	MayRead               // its content may be read or exposed, if it exists
	Read                  // its content is read
	Edit                  // written, created, moved, hard-linked, removed or changed in mode
)

// A NamedFile is one path that a command's arguments name. Package follow finds the [File] values that it stands for.
type NamedFile struct {
	// Path is relative to the command's directory, with options such as -C already applied.
	Path    Word
	Access  Access
	Purpose Purpose
	// Search is set if the file, or the tree, is only searched for a pattern.
	Search *Search

	// Tree extends the access to what exists below a directory: an edit for Edit, a possible read for Read and
	// MayRead. Include and Exclude narrow that by patterns for a file's name, and ExcludeDirs for a directory's.
	Tree                          bool
	Include, Exclude, ExcludeDirs []string
	// FollowLinks is set if symlinks met within the Tree are followed, as by grep -R or cp -rL.
	FollowLinks bool
	// Below means that the access is to unknown names below the directory Path, as when an archive is unpacked.
	Below bool
	// Temporary means that those names are new ones, which mktemp makes.
	Temporary bool
	// Entry means that a symlink at the end of Path is itself what is touched, as by rm and mv.
	Entry bool
	// Symlink means that the command leaves a new symlink at Path.
	Symlink bool
	// IfExists means that the word is a path only if something of that name exists, as in git checkout NAME.
	IfExists bool
	// FromTop means that Path is relative to the top of the repository that holds the command's directory, as in
	// git show HEAD:PATH.
	FromTop bool

	// From is the source that is copied, moved or linked to Path. With Tree, what exists below From is written
	// below Path. Into says whether From's last element is added to Path first.
	From *Word
	Into Into
}

// Into says whether a destination names the result or the directory that receives it.
type Into uint8

// The kinds of destination.
const (
	AsNamed    Into = iota // cp -T a b
	IfDir                  // cp a b
	AlwaysInto             // cp -t b a
)

// A Purpose says why a command touches a file, where that changes what can come of it.
type Purpose uint8

// The purposes.
const (
	Plain    Purpose = iota // its content may be shown, packed or sent, or is replaced
	Load                    // it is handed to a program as settings, as by source or --env-file
	Relocate                // it is copied, moved or linked, and what is below it keeps its names
	Format                  // a formatter or a linter checks or rewrites it, if it is of that tool's own kind
	Remove                  // it is deleted
	SetMode                 // only its mode, owner or times change
)
