//go:build unix

package pathnorm_test

import (
	"fmt"
	"log"
	"os"

	"permhook/pathnorm"
)

// A path that looks as if it is in the project may lead out of it.
func Example() {
	dir, err := os.MkdirTemp("", "project")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	_ = os.Symlink("../elsewhere", dir+"/link")

	var resolver pathnorm.Resolver
	root, _ := resolver.Resolve("/", dir)
	for _, name := range []string{"docs/../new.md", "link/new.md"} {
		resolved, _ := resolver.Resolve(root, name)
		rel, inside := pathnorm.Within(root, resolved)
		fmt.Printf("%s: %q %v\n", name, rel, inside)
	}
	// Output:
	// docs/../new.md: "new.md" true
	// link/new.md: "" false
}
