package catalog

import (
	"flag"
	"strings"
)

// RealSeed seeds what is generated for real programs to run. Git has a seed of its own.
var RealSeed = flag.Uint64("real.seed", 1, "seed of the tests against real tools")

// SafeOptions returns the spellings of a command's options, less those that run something. One that takes a value
// ends with a space, and one that may have it attached ends with "=".
func SafeOptions(command []string) []string {
	entry := lookup(command[0])
	for _, name := range command[1:] {
		entry = find(entry.subs, name)
	}
	var options []string
	for item := range strings.FieldsSeq(entry.options) {
		spec := parseOptionSpec(item)
		if spec.tags.has(tagShell|tagProgram) || spec.names == "-NUM" {
			continue
		}
		for name := range strings.SplitSeq(spec.names, ",") {
			options = append(options, name+[...]string{"", "=", " ", " "}[spec.takes])
		}
	}
	return options
}
