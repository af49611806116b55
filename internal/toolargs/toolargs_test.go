package toolargs_test

import (
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/toolargs"
)

func callOf(tool, arguments string) *hook.Call {
	requests := []hook.Request{{Action: "srv_" + tool, Resource: "*"}}
	return &hook.Call{Server: "srv", Tool: "mcp__srv__" + tool, Requests: requests, Arguments: arguments}
}

func TestClassify(t *testing.T) {
	type args = []toolargs.Argument
	declared := []config.ToolArg{{Tool: "srv_run", Name: "line", Is: "shell"}, {Tool: "srv_run", Name: "url", Is: "text"}}
	for _, e := range []struct {
		tool, arguments string
		want            args
	}{
		{"read_file", `{"path": "~/a"}`, args{{Name: "path", Value: "/h/a", Kind: toolargs.ReadPath, Guessed: true}}},
		{
			"delete_file", `{"a": [{"uri": "file:///b%20c"}]}`,
			args{{Name: "a.uri", Value: "/b c", Kind: toolargs.EditPath, Guessed: true, Removes: true}},
		},
		{"query", `{"query": "select 1"}`, args{{Name: "query", Value: "select 1", Kind: toolargs.SQL, Guessed: true}}},
		{"search_docs", `{"query": "select 1", "path": ""}`, nil},
		{"run", `{"line": "ls", "url": "https://a.test"}`, args{{Name: "line", Value: "ls", Kind: toolargs.CommandLine}}},
	} {
		got, err := toolargs.Classify(callOf(e.tool, e.arguments), declared, "/h")
		if err != nil || !slices.Equal(got, e.want) {
			t.Errorf("%s %s: got %+v (error: %v), want %+v", e.tool, e.arguments, got, err, e.want)
		}
	}
}

func TestArgumentsBesideTooDeepOnesAreStillFound(t *testing.T) {
	deep := strings.Repeat("[", 70) + strings.Repeat("]", 70)
	got, err := toolargs.Classify(callOf("read_file", `{"a": `+deep+`, "path": "/b"}`), nil, "/h")
	if err == nil || len(got) != 1 || got[0].Value != "/b" {
		t.Errorf("got %+v (error: %v)", got, err)
	}
}
