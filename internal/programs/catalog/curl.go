package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

func curl(c *command) {
	urls := programs.Concat(c.Positional, c.Values("--url")...)
	curlInputs(c)
	for _, address := range urls {
		curlAddress(c, address)
	}
	guessRequest(c, curlMethods(c), c.Values("--data --data-raw --data-binary --data-ascii --data-urlencode --json"))
	curlUnseenFiles(c)
	dirs := []effects.Word{c.LastValue("--output-dir", ".")}
	if c.Has("--next -:") { // each transfer has options of its own
		dirs = append(c.Values("--output-dir"), effects.Word{Text: "."})
	}
	for _, dir := range dirs {
		curlOutputs(c, urls, dir)
	}
	if curlPrints(c, len(urls)) {
		c.Prints = effects.Download
	}
	if isPlainGet(c) && len(urls) > 0 && !slices.ContainsFunc(urls, mayLeaveLoopback) {
		c.Offer(effects.Dev)
	}
}

// curlAddress records one address, as a URL or as the file that it names.
func curlAddress(c *command, address effects.Word) {
	defaultsToFile := strings.EqualFold(c.LastValue("--proto-default", "").Text, "file")
	switch {
	case strings.HasPrefix(strings.ToLower(address.Text), "file:"):
		curlLocal(c, address)
	case defaultsToFile && !strings.Contains(address.Text, "://"):
		curlLocal(c, effects.Word{Text: "file:" + address.Text})
	case strings.HasPrefix(address.Text, "@"): // a file of addresses
		c.URLs = append(c.URLs, effects.AnyWord)
	default:
		c.URLs = append(c.URLs, curlAlternatives(c, address)...)
	}
}

// curlAlternatives returns the addresses that the first {a,b} in one stands for. Further patterns are left unknown.
func curlAlternatives(c *command, address effects.Word) []effects.Word {
	before, rest, _ := strings.Cut(address.Text, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !closed || c.Has("--globoff") {
		return []effects.Word{address}
	}
	var addresses []effects.Word
	for choice := range strings.SplitSeq(choices, ",") {
		addresses = append(addresses, curlGlob(c, effects.Word{Text: before + choice + after}, "{"))
	}
	return addresses
}

// curlUnseenFiles covers a config file, which may give any option, --expand-NAME, which takes its value from
// variables, and a format that names a file to write.
func curlUnseenFiles(c *command) {
	unseenOptions := c.Has("--config") || c.SwitchedOn("--expand-*")
	if unseenOptions {
		c.Apply(effects.AnyWord, tag.Read)
		c.URLs = append(c.URLs, effects.AnyWord)
	}
	writes := func(format effects.Word) bool { return strings.Contains(format.Text, "%output{") }
	if unseenOptions || slices.ContainsFunc(c.Values("--write-out"), writes) {
		c.Apply(effects.AnyWord, tag.Edit)
	}
}

// curlPrints reports whether some answer goes to standard output. Each -o or -O takes one address.
func curlPrints(c *command, addresses int) bool {
	saved := 0
	for _, g := range c.Given {
		if g.Is("--output --remote-name") && !wordlist.Among(g.Value.Text, "- /dev/stdout") {
			saved++
		}
	}
	return saved < addresses && !c.Has("--remote-name-all")
}

// isPlainGet reports whether curl's options send nothing but a GET or a HEAD, to the address as it is written, and
// save nothing.
func isPlainGet(c *command) bool {
	const plain = `-s -S -f --fail-with-body -k -i -I -v -g -N -# --no-progress-meter --compressed --http1.1 --http2 -4 -6
		-q -m --connect-timeout --retry --retry-delay --retry-max-time --retry-connrefused --retry-all-errors -A -r
		--url --noproxy -X -H -w -o -D`
	isOdd := func(g given) bool {
		value := strings.ToLower(g.Value.Text)
		switch {
		case !g.Value.Known():
			return true
		case g.Is("-X"):
			return !wordlist.Among(g.Value.Text, "GET HEAD")
		case g.Is("-o -D"):
			return !wordlist.Among(value, "- /dev/null")
		case g.Is("-H"): // others may pick another method, or another host behind a proxy
			return !wordlist.HasPrefix(value, "accept content-type: authorization: origin:") ||
				strings.ContainsAny(value, "\r\n")
		default:
			return strings.ContainsAny(value, "\r\n") && !g.Is("-w")
		}
	}
	usesFile := func(f effects.NamedFile) bool { return f.Path.Text != "/dev/null" }
	return c.HasOnly(plain) && !slices.ContainsFunc(c.Given, isOdd) && !slices.ContainsFunc(c.Files, usesFile)
}

// mayLeaveLoopback reports whether an address is anything but HTTP to this machine.
func mayLeaveLoopback(address effects.Word) bool {
	rest := address.Text
	if wordlist.HasPrefix(rest, "http:// https://") {
		_, rest, _ = strings.Cut(rest, "://")
	}
	host, _, _ := strings.Cut(rest, "/")
	if colon := strings.LastIndexByte(host, ':'); colon >= 0 && ascii.IsNumber(host[colon+1:]) {
		host = host[:colon]
	}
	return !address.Known() || !wordlist.Among(host, "localhost 127.0.0.1 [::1] 0.0.0.0")
}

// curlInputs records the files that curl sends.
func curlInputs(c *command) {
	for _, file := range c.Values("--upload-file") {
		if file.Text != "." {
			c.Apply(curlGlob(c, file, "{["), tag.Read)
		}
	}
	for _, field := range c.Values("--form") {
		curlFormField(c, field)
	}
	for _, field := range c.Values("--data-urlencode --url-query --variable") {
		if name, file, found := strings.Cut(field.Text, "@"); found && !strings.Contains(name, "=") {
			c.Apply(effects.Word{Text: file}, tag.Read)
		}
	}
}

// curlFormField records the files in a field such as NAME=@FILE;type=TYPE.
func curlFormField(c *command, field effects.Word) {
	_, value, _ := strings.Cut(field.Text, "=")
	if !wordlist.HasPrefix(value, "@ < "+effects.Hole) {
		return
	}
	for file := range strings.SplitSeq(strings.TrimLeft(value, "@<"), ",") {
		file, _, _ = strings.Cut(file, ";")
		c.Apply(effects.Word{Text: strings.Trim(file, `"`)}, tag.Read)
	}
}

// curlOutputs records the files in dir that receive the answers.
func curlOutputs(c *command, urls []effects.Word, dir effects.Word) {
	renamed := c.Has("--no-clobber") // a name that is taken gets a number
	for _, file := range c.Values("--output") {
		if file.Text == "-" {
			continue
		}
		file = curlGlob(c, file, "#")
		if dir.Text != "." {
			file = dir.Plus("/" + file.Text)
		}
		c.Apply(file, tag.Out)
		if renamed {
			c.Apply(effects.Word{Text: path.Dir(file.Text)}, tag.Edit|tag.Below)
		}
	}
	for _, address := range urls {
		if list, listed := strings.CutPrefix(address.Text, "@"); listed { // each URL in it is saved under its name
			c.Apply(effects.Word{Text: list}, tag.Read)
			c.Apply(dir, tag.Edit|tag.Below)
		} else if c.Has("--remote-name --remote-name-all") {
			saveDownload(c, curlGlob(c, address, "{["), dir, renamed || c.Has("--remote-header-name"))
		}
	}
}

// curlGlob returns a word as far as it is known, if curl may expand it.
func curlGlob(c *command, word effects.Word, special string) effects.Word {
	if i := strings.IndexAny(word.Text, special); i >= 0 && !c.Has("--globoff") {
		word.Text = word.Text[:i] + effects.Hole
	}
	return word
}

// curlLocal records the file that a file: URL names.
func curlLocal(c *command, address effects.Word) {
	name := curlGlob(c, address, "{[").Text[len("file:"):]
	if rest, hosted := strings.CutPrefix(name, "//"); hosted {
		name = rest[max(0, strings.IndexAny(rest, "/"+effects.Hole)):]
	}
	file := effects.Word{Text: name}
	if strings.ContainsAny(name, "%?#") {
		file = effects.AnyWord
	}
	if c.Has("--upload-file") {
		c.Apply(file, tag.Edit)
	} else {
		c.Apply(file, tag.Read)
	}
}
