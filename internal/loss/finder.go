package loss

import (
	"os"

	"permhook/internal/effects"
)

// A Finder works out the loss of one call.
type Finder struct {
	Loss
}

// Touch adds what is lost by an edit of a real path.
func (f *Finder) Touch(file *effects.File, name string) {
	if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() {
		lost := File{Path: name, Size: info.Size(), Mode: info.Mode(), Removed: file.Purpose == effects.Remove}
		f.Parts = append(f.Parts, &Part{Command: file.By, Files: []File{lost}})
	}
}
