package catalog

import (
	"flag"
	"strings"

	"permhook/internal/programs"
	"permhook/internal/programs/tag"
)

// RealSeed seeds what is generated for real programs to run. Git has a seed of its own.
var RealSeed = flag.Uint64("real.seed", 1, "seed of the tests against real tools")

// SafeOptions returns the spellings of a command's options, less those that run something. One that takes a value
// ends with a space, and one that may have it attached ends with "=".
func SafeOptions(command []string) []string {
	entry := Table.Lookup(command[0])
	for _, name := range command[1:] {
		entry = programs.Find(entry.Subs, name)
	}
	var options []string
	for _, spec := range entry.OptionSpecs() {
		if spec.Tags.Has(tag.Shell|tag.Program) || spec.Names == "-NUM" {
			continue
		}
		for name := range strings.SplitSeq(spec.Names, ",") {
			options = append(options, name+[...]string{"", "=", " ", " "}[spec.Takes])
		}
	}
	return options
}
