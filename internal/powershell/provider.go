package powershell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
)

// This file turns the paths that cmdlets and redirects are given into slash paths.

// slashPath returns the path that a typed one stands for. It keeps its wildcards. On a drive that holds no files it has
// the form Env:HOME, and on an unknown drive it starts with a hole.
func (w *walker) slashPath(typed string) string {
	if w.OnWindowsHost() {
		return w.slashPathOnWindows(typed)
	}
	text := strings.ReplaceAll(typed, `\`, "/")
	if provider, rest, qualified := strings.Cut(text, "::"); qualified && strings.Count(provider, "/") < 2 {
		text = w.onProvider(path.Base(provider), rest, text)
	} else {
		text = w.onDrive(text)
	}
	if programs.DriveOf(text) != "" {
		return text
	}
	text = w.withoutDotDot(w.withHome(text))
	if w.OnWindows {
		text = w.SpelledOnDisk(w.state.dir(), text)
	}
	return asFilePath(text)
}

// onProvider returns the path that PROVIDER::REST stands for.
func (w *walker) onProvider(provider, rest, whole string) string {
	switch strings.ToLower(provider) {
	case "filesystem":
		return w.onFileSystem(rest)
	case "environment":
		return "Env:" + rest
	case "certificate":
		return "Cert:" + rest
	case "variable", "alias", "function", "registry", "wsman":
		return provider + ":" + rest
	}
	if before, _, _ := strings.Cut(whole, "::"); strings.Contains(before, "/") && effects.Known(provider) {
		return whole // the colons are in a file's name
	}
	return hole + "/" + rest
}

// onFileSystem returns the path that follows FileSystem::. A relative one starts from where the process started.
func (w *walker) onFileSystem(name string) string {
	if strings.Index(name, ":") == 1 {
		return w.WindowsPath(w.state.dir(), name)
	}
	return effects.Word{Text: w.withHome(name)}.Within(w.start.Dir).Text
}

// onDrive returns the path that DRIVE:REST stands for, and any other as it is.
func (w *walker) onDrive(text string) string {
	drive, rest, found := strings.Cut(text, ":")
	switch {
	case !found || drive == "" || strings.Contains(drive, "/") || programs.DriveOf(text) != "":
		return text
	case strings.EqualFold(drive, "Temp"):
		return w.temporaryDir() + "/" + strings.TrimLeft(rest, "/")
	case len(drive) == 1 && effects.Known(drive):
		return w.WindowsPath(w.state.dir(), text)
	}
	return hole + "/" + strings.TrimLeft(rest, "/")
}

// temporaryDir returns the root of the drive Temp:, which is set when the process starts.
func (w *walker) temporaryDir() string {
	if w.OnWindows {
		return hole
	}
	return strings.TrimSuffix(cmp.Or(w.GetenvIn(w.start)("TMPDIR"), "/tmp"), "/")
}

// asFilePath spells the path of a file so that it is not taken for one on a drive.
func asFilePath(name string) string {
	if programs.DriveOf(name) != "" {
		return "./" + name
	}
	return name
}

// withoutDotDot takes each ".." off a path as text, before any link is followed. That holds for the working directory
// too. After an unknown part it is left as it is.
func (w *walker) withoutDotDot(name string) string {
	start, _, _ := strings.Cut(name, hole)
	if start != name {
		start, _ = path.Split(start)
	}
	if !slices.Contains(strings.Split(start, "/"), "..") {
		return name
	}
	cleaned, dir := path.Clean(start), w.state.dir()
	if strings.HasPrefix(cleaned, "..") && effects.Known(dir) && w.Destinations(dir, ".", true)[0] != dir {
		cleaned = path.Join(dir, cleaned)
	}
	if strings.HasSuffix(start, "/") {
		cleaned = strings.TrimSuffix(cleaned, "/") + "/"
	}
	return cleaned + name[len(start):]
}

// filePaths returns the slash paths of the files that a value names, with wildcards expanded.
func (w *walker) filePaths(v value) []effects.Word {
	words := w.expandPaths(v, pathOptions{wildcards: true})
	return slices.DeleteFunc(words, func(word effects.Word) bool { return programs.DriveOf(word.Text) != "" })
}

// pathOptions says how typed paths are expanded.
type pathOptions struct {
	wildcards, hidden bool
	// filter narrows what a wildcard matches.
	filter nameFilter
}

// expandPaths returns the paths that a value names. A wildcard that matches nothing stands for itself.
func (w *walker) expandPaths(v value, o pathOptions) (words []effects.Word) {
	for _, element := range v.flattened() {
		switch typed := element.words(); {
		case len(typed) == 0 || element.text == "":
		case element.found != nil || element.kind == kindItem:
			typed[0].Text = w.itemPath(textValue(typed[0].Text))
			words = append(words, typed[0])
		default:
			words = append(words, w.expandPath(typed[0], o)...)
		}
	}
	return words
}

func (w *walker) expandPath(word effects.Word, o pathOptions) []effects.Word {
	word.Text = w.slashPath(word.Text)
	if !o.wildcards || !strings.ContainsAny(word.Text, wildcardCharacters+"`") || programs.DriveOf(word.Text) != "" {
		return []effects.Word{word}
	}
	w.StartWord()
	if !hasWildcards(word.Text) { // some cmdlets leave the escapes, and some take what is left for a wildcard
		plain := effects.Word{Text: unescaped(word.Text), Split: word.Split}
		return union([]effects.Word{plain}, append(w.glob(plain.Text, o.hidden), word))
	}
	matches := w.glob(word.Text, o.hidden || namesHidden(word.Text))
	if len(matches) == 0 {
		return []effects.Word{word}
	}
	return w.narrowed(word.Text, matches, o.filter)
}

// pathsOf returns the paths that a cmdlet works on for one of its parameters.
func (w *walker) pathsOf(k *cmdletCall, p *boundParameter) []effects.Word {
	o := pathOptions{wildcards: p.Tags.Has(tag.Wildcard), hidden: k.has("-Force")}
	isMain := p.Is("-Path -LiteralPath")
	switch {
	case k.name == "New-Item" && !k.has("-Name"):
		o.wildcards = false
	case k.name == "Get-ChildItem": // what its wildcards mean depends on its other parameters
		o.wildcards = false
	case p.Is("-OutFile"):
		return w.downloadPaths(w.expandPaths(p.value, o))
	case isMain && !k.has("-Recurse"):
		o.filter = filterOf(k)
	}
	words := w.expandPaths(p.value, o)
	switch {
	case p.Is("-Destination"): // versions differ on whether its wildcards count
		return union(w.expandPaths(p.value, pathOptions{}), words)
	case !isMain:
	case k.name == "Remove-Item" && k.has("-Include") && k.has("-Recurse"):
		return w.includedBelow(words, k.texts("-Include"))
	case k.name == "Get-Content" || k.name == "Select-String":
		return w.withoutDirectories(words)
	}
	return words
}

// downloadPaths returns where a download is saved. In a directory, the address or the server names it.
func (w *walker) downloadPaths(words []effects.Word) []effects.Word {
	for i, word := range words {
		if w.isDirectory(word) {
			words[i] = word.Plus("/" + hole)
		}
	}
	return words
}

// withoutDirectories leaves out the directories among several paths, which a reader skips.
func (w *walker) withoutDirectories(words []effects.Word) []effects.Word {
	if files := slices.DeleteFunc(slices.Clone(words), w.isDirectory); len(files) > 0 {
		return files
	}
	return words
}

// isDirectory reports whether a path leads to a directory now, and still will.
func (w *walker) isDirectory(word effects.Word) bool {
	return w.stays(word) && w.Disk.LeadsToDir(disk.Absolute(w.state.dir(), word.Text))
}

// isFile reports whether something other than a directory is at a path now, and still will be.
func (w *walker) isFile(word effects.Word) bool { return w.stays(word) && !w.isDirectory(word) }

func (w *walker) stays(word effects.Word) bool {
	return effects.KnownPath(w.state.dir(), word.Text) && w.Stays(w.state.dir(), word.Text)
}
