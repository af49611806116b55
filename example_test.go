package permhook_test

import (
	"fmt"
	"log"

	"permhook"
)

func Example() {
	env := map[string]string{"HOME": "/nonexistent", "USERPROFILE": `C:\nonexistent`}
	config, err := permhook.Load(".", permhook.Options{
		Files:  []string{"testdata/example/config.jsonc"},
		Getenv: func(name string) string { return env[name] },
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range []string{"git status", "make", "git status && rm -fr ~"} {
		call, err := config.Call("shell", line)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s\n", config.Judge(call).Effect, line)
	}
	// Output:
	// allow: git status
	// pass: make
	// deny: git status && rm -fr ~
}
