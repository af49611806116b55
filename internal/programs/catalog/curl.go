package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

func curl(c *command) {
	urls := concat(c.operands, c.values("--url")...)
	c.curlInputs()
	for _, address := range urls {
		c.curlAddress(address)
	}
	c.curlUnseenFiles()
	dirs := []effects.Word{c.lastValue("--output-dir", ".")}
	if c.has("--next -:") { // each transfer has options of its own
		dirs = append(c.values("--output-dir"), effects.Word{Text: "."})
	}
	for _, dir := range dirs {
		c.curlOutputs(urls, dir)
	}
	if c.curlPrints(len(urls)) {
		c.Prints = effects.Download
	}
	if c.isPlainGet() && len(urls) > 0 && !slices.ContainsFunc(urls, mayLeaveLoopback) {
		c.preset = effects.Dev
	}
}

// curlAddress records one address, as a URL or as the file that it names.
func (c *command) curlAddress(address effects.Word) {
	defaultsToFile := strings.EqualFold(c.lastValue("--proto-default", "").Text, "file")
	switch {
	case strings.HasPrefix(strings.ToLower(address.Text), "file:"):
		c.curlLocal(address)
	case defaultsToFile && !strings.Contains(address.Text, "://"):
		c.curlLocal(effects.Word{Text: "file:" + address.Text})
	case strings.HasPrefix(address.Text, "@"): // a file of addresses
		c.URLs = append(c.URLs, anyWord)
	default:
		c.URLs = append(c.URLs, c.curlAlternatives(address)...)
	}
}

// curlAlternatives returns the addresses that the first {a,b} in one stands for. Further patterns are left unknown.
func (c *command) curlAlternatives(address effects.Word) []effects.Word {
	before, rest, _ := strings.Cut(address.Text, "{")
	choices, after, closed := strings.Cut(rest, "}")
	if !closed || c.has("--globoff") {
		return []effects.Word{address}
	}
	var addresses []effects.Word
	for choice := range strings.SplitSeq(choices, ",") {
		addresses = append(addresses, c.curlGlob(effects.Word{Text: before + choice + after}, "{"))
	}
	return addresses
}

// curlUnseenFiles covers a config file, which may give any option, --expand-NAME, which takes its value from
// variables, and a format that names a file to write.
func (c *command) curlUnseenFiles() {
	unseenOptions := c.has("--config") || switchedOn(&c.Use, "--expand-*")
	if unseenOptions {
		c.apply(anyWord, tagRead)
		c.URLs = append(c.URLs, anyWord)
	}
	writes := func(format effects.Word) bool { return strings.Contains(format.Text, "%output{") }
	if unseenOptions || slices.ContainsFunc(c.values("--write-out"), writes) {
		c.apply(anyWord, tagEdit)
	}
}

// curlPrints reports whether some answer goes to standard output. Each -o or -O takes one address.
func (c *command) curlPrints(addresses int) bool {
	saved := 0
	for _, g := range c.given {
		if g.is("--output --remote-name") && !wordlist.Among(g.value.Text, "- /dev/stdout") {
			saved++
		}
	}
	return saved < addresses && !c.has("--remote-name-all")
}

// isPlainGet reports whether curl's options send nothing but a GET or a HEAD, to the address as it is written, and
// save nothing.
func (c *command) isPlainGet() bool {
	const plain = `-s -S -f --fail-with-body -k -i -I -v -g -N -# --no-progress-meter --compressed --http1.1 --http2 -4 -6
		-q -m --connect-timeout --retry --retry-delay --retry-max-time --retry-connrefused --retry-all-errors -A -r
		--url --noproxy -X -H -w -o -D`
	isOdd := func(g given) bool {
		value := strings.ToLower(g.value.Text)
		switch {
		case !g.value.Known():
			return true
		case g.is("-X"):
			return !wordlist.Among(g.value.Text, "GET HEAD")
		case g.is("-o -D"):
			return !wordlist.Among(value, "- /dev/null")
		case g.is("-H"): // others may pick another method, or another host behind a proxy
			return !wordlist.HasPrefix(value, "accept content-type: authorization: origin:") || strings.ContainsAny(value, "\r\n")
		default:
			return strings.ContainsAny(value, "\r\n") && !g.is("-w")
		}
	}
	usesFile := func(f effects.NamedFile) bool { return f.Path.Text != "/dev/null" }
	return c.hasOnly(plain) && !slices.ContainsFunc(c.given, isOdd) && !slices.ContainsFunc(c.Files, usesFile)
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
func (c *command) curlInputs() {
	for _, file := range c.values("--upload-file") {
		if file.Text != "." {
			c.apply(c.curlGlob(file, "{["), tagRead)
		}
	}
	for _, field := range c.values("--form") {
		c.curlFormField(field)
	}
	for _, field := range c.values("--data-urlencode --url-query --variable") {
		if name, file, found := strings.Cut(field.Text, "@"); found && !strings.Contains(name, "=") {
			c.apply(effects.Word{Text: file}, tagRead)
		}
	}
}

// curlFormField records the files in a field such as NAME=@FILE;type=TYPE.
func (c *command) curlFormField(field effects.Word) {
	_, value, _ := strings.Cut(field.Text, "=")
	if !wordlist.HasPrefix(value, "@ < "+effects.Hole) {
		return
	}
	for file := range strings.SplitSeq(strings.TrimLeft(value, "@<"), ",") {
		file, _, _ = strings.Cut(file, ";")
		c.apply(effects.Word{Text: strings.Trim(file, `"`)}, tagRead)
	}
}

// curlOutputs records the files in dir that receive the answers.
func (c *command) curlOutputs(urls []effects.Word, dir effects.Word) {
	renamed := c.has("--no-clobber") // a name that is taken gets a number
	for _, file := range c.values("--output") {
		if file.Text == "-" {
			continue
		}
		file = c.curlGlob(file, "#")
		if dir.Text != "." {
			file = dir.Plus("/" + file.Text)
		}
		c.apply(file, tagOut)
		if renamed {
			c.apply(effects.Word{Text: path.Dir(file.Text)}, tagEdit|tagBelow)
		}
	}
	for _, address := range urls {
		if list, listed := strings.CutPrefix(address.Text, "@"); listed { // each URL in it is saved under its name
			c.apply(effects.Word{Text: list}, tagRead)
			c.apply(dir, tagEdit|tagBelow)
		} else if c.has("--remote-name --remote-name-all") {
			c.download(c.curlGlob(address, "{["), dir, renamed || c.has("--remote-header-name"))
		}
	}
}

// curlGlob returns a word as far as it is known, if curl may expand it.
func (c *command) curlGlob(word effects.Word, special string) effects.Word {
	if i := strings.IndexAny(word.Text, special); i >= 0 && !c.has("--globoff") {
		word.Text = word.Text[:i] + effects.Hole
	}
	return word
}

// curlLocal records the file that a file: URL names.
func (c *command) curlLocal(address effects.Word) {
	name := c.curlGlob(address, "{[").Text[len("file:"):]
	if rest, hosted := strings.CutPrefix(name, "//"); hosted {
		name = rest[max(0, strings.IndexAny(rest, "/"+effects.Hole)):]
	}
	file := effects.Word{Text: name}
	if strings.ContainsAny(name, "%?#") {
		file = anyWord
	}
	if c.has("--upload-file") {
		c.apply(file, tagEdit)
	} else {
		c.apply(file, tagRead)
	}
}
