package hook

import (
	"path"
	"slices"
	"strings"
)

// A Result is what a call has returned, as the host reports it in its after-call event.
type Result struct {
	// CallID is the host's id for the call. It is empty where the host gives none.
	CallID string
	// Requests is what the call was to do. It is empty if the tool's arguments are not as expected.
	Requests []Request
	// Files are the absolute paths at which the host has saved output that was too large to pass on. Each has the
	// place and the name that the host gives such a file.
	Files []string

	output string // the part of the payload that the host lets a hook replace, as JSON; it may be empty
}

// A resultForm is a host's side of the after-call event.
type resultForm struct {
	// reply answers the event. It is nil where the host has none.
	reply func(replacement) string
	// savedOutput returns the file in which the host has saved a call's output, or "". The function may be nil.
	savedOutput func(*parser) string
}

// A replacement is what a host is told about a result.
type replacement struct {
	// output is the new output, in the shape of the old one. It is empty to keep the old one.
	output string
	// withheld is the reason, if the model is to see nothing of the output.
	withheld string
	notice   string
}

const (
	withheldText = "[withheld by permhook]"
	// ranPreface goes before the output in a host that delivers a replaced output as an error.
	ranPreface = "permhook: the call ran, and this message does not mean that it failed. " +
		"Its output follows, with secrets masked.\n\n"
	// minEncodedFile is the length from which base64 text is taken for an image or another binary file.
	minEncodedFile = 1 << 10
)

// afterCall marks the payload as an after-call event. The adapter then reads the call as it does before one.
func (p *parser) afterCall(output, callID string) {
	if !p.options.Borrow {
		output = strings.Clone(output)
	}
	p.Result = &Result{CallID: callID, output: output}
}

// finishResult moves the requests into the result, so that nobody takes them for a call to decide. A call with bad
// arguments still has an output, so only an error in the payload as a whole remains an error.
func (p *parser) finishResult() {
	if p.err == nil {
		p.Result.Requests = p.Requests
	}
	if find := p.adapter.result.savedOutput; find != nil {
		if file := find(p); path.IsAbs(file) && file == path.Clean(file) {
			p.Result.Files = []string{strings.Clone(file)}
		}
	}
	p.Requests, p.otherEvent, p.err = nil, true, p.payloadErr
}

// HasOutput reports whether there is any output that the host lets a hook replace.
func (r *Result) HasOutput() bool { return r.output != "" }

// Rewrite passes each text of the output through edit, and returns the result that has the new texts. It returns nil
// if edit changed none. Images and other files in base64 are left as they are.
func (r *Result) Rewrite(edit func(text string) string) *Result {
	output := mapTexts(r.output, func(_, text string) string { return edit(text) })
	if output == r.output {
		return nil
	}
	edited := *r
	edited.output = output
	return &edited
}

// Replace answers an after-call event, so that the model gets the output of edited, which comes from
// [Result.Rewrite]. If edited is nil, the output stays as it is. The notice is for the user, and may be empty.
func (c *Call) Replace(edited *Result, notice string) Answer {
	r := replacement{notice: notice}
	if edited != nil {
		r.output = edited.output
	}
	return c.answerResult(r)
}

// Withhold answers an after-call event, so that the model gets the reason and nothing of the output. It also works
// on the Call that comes with an error, as far as the host accepts an answer that was made without the payload.
func (c *Call) Withhold(reason string) Answer {
	r := replacement{withheld: reason, notice: reason}
	if c.Result != nil {
		r.output = mapTexts(c.Result.output, withholdText)
	}
	if c.Host.adapter().result.reply == nil {
		return Answer{Stderr: []byte(reason + "\n"), Exit: exitDeny}
	}
	return c.answerResult(r)
}

func (c *Call) answerResult(r replacement) Answer {
	reply := c.Host.adapter().result.reply
	if reply == nil || r == (replacement{}) {
		return Answer{}
	}
	return Answer{Stdout: []byte(reply(r) + "\n")}
}

// withholdText keeps the texts by which a host recognizes the shape of an output.
func withholdText(key, text string) string {
	if text == "" || slices.Contains([]string{"type", "mode", "status", "mimeType", "media_type", "base64"}, key) {
		return text
	}
	return withheldText
}

// plainText is the replacement as one text, for a host that delivers it as an error. It is empty to keep the output.
func (r replacement) plainText() string {
	if r.withheld != "" || r.output == "" {
		return r.withheld
	}
	var texts []string
	seen := map[string]bool{"": true} // hosts repeat a text in several fields
	mapTexts(r.output, func(key, text string) string {
		if key != "type" && !seen[text] {
			texts, seen[text] = append(texts, text), true
		}
		return text
	})
	return ranPreface + strings.Join(texts, "\n")
}

// refusal returns the answer that puts a text in the place of the output, given the host's word for it.
func (r replacement) refusal(decision, text string) string {
	if text == "" {
		decision = ""
	}
	return jsonObject(textMember("decision", decision), textMember("reason", text), textMember("systemMessage", r.notice))
}

// mapTexts passes each string value of valid JSON through edit, with the last key before it. Whatever edit does not
// change keeps its bytes.
func mapTexts(value string, edit func(key, text string) string) string {
	var (
		out  strings.Builder
		key  string
		done int
	)
	for i, end := nextMark(value, 0); i < len(value); i, end = nextMark(value, end) {
		if value[i] != '"' {
			continue
		}
		text := unquote(value[i:end])
		if strings.HasPrefix(strings.TrimLeft(value[end:], jsonSpace), ":") {
			key = text
			continue
		}
		if isEncodedFile(key, text) {
			continue
		}
		if edited := edit(key, text); edited != text {
			out.WriteString(value[done:i] + quote(edited))
			done = end
		}
	}
	if done == 0 {
		return value
	}
	return out.String() + value[done:]
}

// isEncodedFile reports whether a text is a binary file in base64, which any change would corrupt.
func isEncodedFile(key, text string) bool {
	if len(text) < minEncodedFile {
		return false
	}
	const maxHeader = 64
	header, _, isURL := strings.Cut(text[:maxHeader], ";base64,")
	if isURL && strings.HasPrefix(header, "data:") {
		text = text[len(header)+len(";base64,"):]
	} else if key != "base64" && key != "data" && key != "blob" {
		return false
	}
	return strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=") == ""
}
