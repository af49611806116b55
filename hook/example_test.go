package hook_test

import (
	"fmt"
	"strings"

	"permhook/hook"
	"permhook/rules"
)

// A hook that keeps an agent from editing go.sum, on any host.
func Example() {
	stdin := strings.NewReader(`{"hook_event_name": "BeforeTool", "cwd": "/code",
		"tool_name": "write_file", "tool_input": {"file_path": "go.sum", "content": ""}}`)

	var call hook.Call
	payload, err := hook.Read(stdin)
	if err == nil {
		call, err = hook.Parse(payload, hook.Options{Dir: "/code", Home: "/home/dev"})
	}

	decision := hook.Decision{Effect: rules.Pass}
	if err != nil {
		decision = hook.Decision{Effect: rules.Deny, Reason: err.Error()}
	}
	for _, r := range call.Requests {
		if r.Action == "edit" && strings.HasSuffix(r.Resource, "go.sum") {
			decision = hook.Decision{Effect: rules.Deny, Reason: "go.sum is generated"}
		}
	}

	answer := call.Answer(decision)
	fmt.Printf("%s, exit %d: %s", call.Host, answer.Exit, answer.Stdout)
	// Output: gemini, exit 2: {"decision":"deny","reason":"go.sum is generated"}
}
