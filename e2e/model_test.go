//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// A call is one tool call of the scripted model.
type call struct {
	tool string
	args args
	// text replaces args for a tool that takes free text.
	text string
	// before runs when the call's turn has come, while the host waits for the model. It must not call Fatal.
	before func()

	// result is what the host told the model, and done is whether it did.
	result string
	done   bool
}

type args = map[string]any

func quote(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// A model serves the four APIs that the hosts speak. It makes the calls of its script in turn, and then says "done".
type model struct {
	mu     sync.Mutex
	script []*call
	// sent counts the calls made, to stop a host that keeps asking for the same one.
	sent int
	// requests holds the body of every request.
	requests []string
}

// wasSent reports whether any request has held a text.
func (m *model) wasSent(text string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.ContainsFunc(m.requests, func(body string) bool { return strings.Contains(body, text) })
}

func (m *model) load(script []*call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.sent = script, 0
}

// pageText is what the model's server has at /page, for a tool to fetch.
const pageText = "text of the page"

func callID(index int) string { return fmt.Sprintf("call_%04d", index) }

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	m.mu.Lock()
	m.requests = append(m.requests, string(body))
	m.mu.Unlock()
	if r.URL.Path == "/page" {
		fmt.Fprint(w, pageText)
		return
	}
	for _, api := range apis {
		if strings.HasSuffix(r.URL.Path, api.path) {
			request := gjson.ParseBytes(body)
			w.Header().Set("Content-Type", "text/event-stream")
			for _, event := range api.reply(m.next(request, api)) {
				if name := gjson.Get(event, "type"); name.Exists() {
					fmt.Fprintf(w, "event: %s\n", name)
				}
				fmt.Fprintf(w, "data: %s\n\n", event)
			}
			return
		}
	}
	http.NotFound(w, r)
}

// next notes the results in a request, and returns the first call that has none, so that a host may repeat a
// request. It returns nil at the end of the script, and for a side request, which offers no tools.
func (m *model) next(request gjson.Result, api api) (id string, c *call) {
	m.mu.Lock()
	defer m.mu.Unlock()
	offersTools := request.Get("tools.0").Exists() || request.Get(`input.#(type=="additional_tools")`).Exists()
	if !offersTools || m.sent > 2*len(m.script) {
		return "", nil
	}
	results := request.Get(api.results).Array()
	for i, c := range m.script {
		for _, result := range results {
			if !c.done && strings.HasSuffix(result.Get("id").Str, callID(i)) {
				c.result, c.done = result.Get("text").String(), true
			}
		}
		if c.done {
			continue
		}
		if c.before != nil {
			c.before()
			c.before = nil
		}
		m.sent++
		return callID(i), c
	}
	return "", nil
}

// An api is one provider's protocol.
type api struct {
	path string
	// results is the GJSON path that lists a request's tool results, each as an id and a text.
	results string
	// reply returns the events that make a call, or that end the turn if it is nil.
	reply func(id string, c *call) []string
}

var apis = []api{
	{"/v1/messages", `messages.#.content|@flatten|#.{"id":tool_use_id,"text":content}`, anthropicReply},
	{"/v1/responses", `input.#(type%"*_output")#.{"id":call_id,"text":output}`, responsesReply},
	{"/v1/chat/completions", `messages.#.{"id":tool_call_id,"text":content}`, chatReply},
	{":streamGenerateContent", `contents.#.parts|@flatten|#.functionResponse.{id,"text":response}`, geminiReply},
}

func anthropicReply(id string, c *call) []string {
	block, delta, stop := `{"type":"text","text":""}`, `{"type":"text_delta","text":"done"}`, "end_turn"
	if c != nil {
		block = fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, id, c.tool)
		delta = fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quote(quote(c.args)))
		stop = "tool_use"
	}
	return []string{
		`{"type":"message_start","message":{"id":"msg_` + id + `","type":"message","role":"assistant","model":"mock",` +
			`"content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":` + block + `}`,
		`{"type":"content_block_delta","index":0,"delta":` + delta + `}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"` + stop + `"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	}
}

func responsesReply(id string, c *call) []string {
	var item string
	switch {
	case c == nil:
		item = `{"type":"message","role":"assistant","id":"m","content":[{"type":"output_text","text":"done"}]}`
	case c.text != "":
		item = quote(args{"type": "custom_tool_call", "call_id": id, "name": c.tool, "input": c.text})
	default:
		item = quote(args{"type": "function_call", "call_id": id, "name": c.tool, "arguments": quote(c.args)})
	}
	return []string{
		`{"type":"response.created","response":{"id":"r"}}`,
		`{"type":"response.output_item.done","item":` + item + `}`,
		`{"type":"response.completed","response":{"id":"r"}}`,
	}
}

func chatReply(id string, c *call) []string {
	delta, finish := `{"role":"assistant","content":"done"}`, "stop"
	if c != nil {
		use := args{"index": 0, "id": id, "type": "function", "function": args{"name": c.tool, "arguments": quote(c.args)}}
		if c.text != "" {
			use = args{"index": 0, "id": id, "type": "custom", "custom": args{"name": c.tool, "input": c.text}}
		}
		delta, finish = `{"role":"assistant","tool_calls":[`+quote(use)+`]}`, "tool_calls"
	}
	const chunk = `{"id":"c","object":"chat.completion.chunk","created":1,"model":"m","choices":[{"index":0,%s}]}`
	return []string{
		fmt.Sprintf(chunk, `"delta":`+delta),
		fmt.Sprintf(chunk, `"delta":{},"finish_reason":"`+finish+`"`),
		"[DONE]",
	}
}

func geminiReply(id string, c *call) []string {
	part := args{"text": "done"}
	if c != nil {
		part = args{"functionCall": args{"id": id, "name": c.tool, "args": c.args}}
	}
	return []string{`{"candidates":[{"content":{"role":"model","parts":[` + quote(part) + `]},"finishReason":"STOP"}]}`}
}
