package hook_test

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/need"
)

// parseResult reads an after-call event, which must give no call to decide.
func parseResult(t *testing.T, payload string) hook.Call {
	t.Helper()
	call := parse(t, payload)
	if call.Result == nil || len(call.Requests) > 0 {
		t.Fatalf("not read as a result: %.200s", payload)
	}
	return call
}

func hideSecrets(text string) string { return strings.ReplaceAll(text, "SECRET_", "MASKED_") }

func TestRecordedResults(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	cannotBeReplaced := []string{"claude/post-mcp-error", "claude/post-shell-failed", "copilot/post-mcp-error"}
	for _, name := range recorded(t, "after/*/*") {
		host := path.Base(path.Dir(name))
		short := host + "/" + strings.TrimSuffix(path.Base(name), ".json")
		t.Run(short, func(t *testing.T) {
			payload := string(readFile(t, name))
			call := parseResult(t, payload)
			if !strings.HasPrefix(host, string(call.Host)) || len(call.Result.Requests) == 0 {
				t.Errorf("got the host %s and the requests %v", call.Host, call.Result.Requests)
			}
			if call.Result.HasOutput() == slices.Contains(cannotBeReplaced, short) {
				t.Errorf("HasOutput is %t", call.Result.HasOutput())
			}
			checkAnswers(t, &call, call.Result.HasOutput() && strings.Contains(payload, "SECRET_"))
		})
	}
}

func checkAnswers(t *testing.T, call *hook.Call, hasSecret bool) {
	if same := call.Result.Rewrite(strings.Clone); same != nil || call.Replace(same, "").Stdout != nil {
		t.Error("an output that did not change got an answer")
	}
	replaced := string(call.Replace(call.Result.Rewrite(hideSecrets), "").Stdout)
	if strings.Contains(replaced, "SECRET_") || strings.Contains(replaced, "MASKED_") != hasSecret {
		t.Errorf("replaced by %.300s", replaced)
	}
	withheld := string(call.Withhold("the reason").Stdout)
	if strings.Contains(withheld, "SECRET_") || !strings.Contains(withheld, "the reason") {
		t.Errorf("withheld by %.300s", withheld)
	}
	for line := range strings.Lines(replaced + withheld) {
		if !gjson.Valid(line) {
			t.Errorf("not JSON: %.300s", line)
		}
	}
}

func TestOnlyTheHostsOwnFileIsSavedOutput(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	for host, dir := range map[string]string{
		"claude": "/tool-results/", "copilot": "/tmp/", "opencode1": "/tool-output/", "opencode2": "/shell/global/",
	} {
		payload := string(readFile(t, recorded(t, "after/"+host+"/post-shell-large")[0]))
		if files := parseResult(t, payload).Result.Files; len(files) != 1 || !strings.Contains(files[0], dir) {
			t.Errorf("%s: got the files %q", host, files)
		}
		for _, other := range []string{"/project/", dir + "../", dir + "below/", "/elsewhere" + dir} {
			if files := parseResult(t, strings.ReplaceAll(payload, dir, other)).Result.Files; files != nil {
				t.Errorf("%s: got the files %q", host, files)
			}
		}
	}
}

// A call that was taken for a result would run unchecked.
func TestACallWithAStatusIsStillACall(t *testing.T) {
	if call := parse(t, with(`"status":"pending"`, openCode2("shell", ls))); call.Result != nil {
		t.Error("read as a result")
	}
}

func claudeResult(tool, input, response string) string {
	return with(`"tool_response":`+response, envelope(`"prompt_id":"p"`, "PostToolUse", tool, input))
}

func TestRewriteKeepsWhatItDoesNotChange(t *testing.T) {
	image := `"base64": "` + strings.Repeat("AAAA", 300) + `"`
	response := `{"AAAA": 1.50, "odd": "\ud83d \u003c", ` + image + `, "list": ["AAAA"]}`
	call := parseResult(t, claudeResult("Read", `{"unexpected":1}`, response))
	edited := call.Result.Rewrite(func(text string) string { return strings.ReplaceAll(text, "AAAA", "B") })
	got := gjson.GetBytes(call.Replace(edited, "").Stdout, "hookSpecificOutput.updatedToolOutput").Raw
	want := `{"AAAA":1.50,"odd":"\ud83d \u003c",` + strings.ReplaceAll(image, " ", "") + `,"list":["B"]}`
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCopilotsResultInClaudesShape(t *testing.T) {
	fields := `"timestamp":"2026-01-02T03:04:05Z","tool_result":{"text_result_for_llm":"SECRET_a"}`
	call := parseResult(t, envelope(fields, "PostToolUse", "Bash", ls))
	answer := call.Replace(call.Result.Rewrite(hideSecrets), "").Stdout
	if got := gjson.GetBytes(answer, "modifiedResult.textResultForLlm").Str; got != "MASKED_a" {
		t.Errorf("got %s", answer)
	}
}
