package pattern

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

// An Anchor says where a path pattern starts.
type Anchor uint8

// The anchors.
const (
	Relative Anchor = iota // "docs/*", "./docs/*", "$PWD/docs/*"
	InHome                 // "~/notes/*", "$HOME/notes/*"
	Absolute               // "/srv/*"
	Floating               // "*.pem": it sees the relative path in the project, and the absolute one outside
)

// A Path is a pattern for paths.
type Path struct {
	Anchor Anchor
	// Up counts the ".." by which it climbs from the anchor.
	Up int
	// Rest is what follows, cleaned. It is "." for the anchor itself.
	Rest Pattern
	// Directory is set by a final slash, which stands for a directory and everything in it.
	Directory bool
}

// ParsePath reads a pattern for paths.
func ParsePath(p Pattern) Path {
	p = p.inner()
	parsed := Path{Rest: p, Directory: strings.HasSuffix(p.Text, "/")}
	if strings.HasPrefix(p.Text, "*") {
		parsed.Anchor = Floating
		return parsed
	}
	text := p.Text
	switch first, rest, _ := strings.Cut(text, "/"); first {
	case "~", "$HOME", "${HOME}":
		parsed.Anchor, text = InHome, rest
	case "$PWD", "${PWD}":
		text = rest
	case "":
		parsed.Anchor = Absolute
	}
	text = path.Clean(strings.TrimLeft(text, "/"))
	for text == ".." || strings.HasPrefix(text, "../") {
		parsed.Up++
		text = path.Clean(strings.TrimPrefix(text[len(".."):], "/"))
	}
	parsed.Rest.Text = text
	return parsed
}

// Base returns the directory that Rest starts from, given the one that "./" means and the home. A floating pattern
// has none.
func (p Path) Base(here, home string) string {
	base := [...]string{Relative: here, InHome: home, Absolute: "/", Floating: ""}[p.Anchor]
	for range p.Up {
		if !system.IsRoot(base) {
			base = path.Dir(base)
		}
	}
	return base
}

// FixedPart returns the leading elements of Rest that hold no wildcard.
func (p Path) FixedPart() string {
	special := "*?"
	if p.Rest.Glob {
		special = `*?[{\`
	}
	text := p.Rest.Text
	if i := strings.IndexAny(text, special); i >= 0 {
		return text[:max(strings.LastIndexByte(text[:i], '/'), 0)]
	}
	return text
}

// fit compares the pattern with a name, which is absolute unless the pattern floats. With contents, the resource is
// "name/*", as that of external_directory is.
func (p Path) fit(base, name string, contents bool) rules.Fit {
	if system.IsWindows {
		base, name, p.Rest.Text = strings.ToLower(base), strings.ToLower(name), strings.ToLower(p.Rest.Text)
	}
	if p.Anchor != Floating {
		rel, inside := pathnorm.Within(base, name)
		switch {
		case inside:
			name = rel
		case effects.Known(name):
			return rules.Miss
		default:
			return min(p.Rest.With(path.Join(base, p.Rest.Text)).Fit(name), rules.Perhaps)
		}
	}
	if contents {
		name = strings.TrimPrefix(strings.TrimSuffix(name, "/")+"/*", "./")
	}
	if name == "." && p.Anchor != Floating && !p.TakesInAnchor() {
		return rules.Miss
	}
	return p.fitRest(name)
}

// TakesInAnchor reports whether the pattern can match the very directory that it starts from.
func (p Path) TakesInAnchor() bool { return p.Rest.Text == "." || strings.Trim(p.Rest.Text, "*") == "" }

func (p Path) fitRest(name string) rules.Fit {
	text := p.Rest.Text
	best := p.Rest.fitElements(name)
	if best == rules.Hit {
		return best
	}
	if p.Directory {
		dir := strings.TrimSuffix(text, "/")
		return max(best, p.Rest.With(path.Join(dir, "**")).fitElements(name), p.Rest.With(dir).fitElements(name))
	}
	// The wildcard "docs/*" also matches docs.
	if dir, ok := strings.CutSuffix(strings.TrimRight(text, "*"), "/"); ok && !p.Rest.Glob {
		return max(best, p.Rest.With(dir).fitElements(name))
	}
	return best
}

// fitElements is [Pattern.Fit], but "**/" also matches no directory.
func (p Pattern) fitElements(name string) rules.Fit {
	best := p.Fit(name)
	if best == rules.Hit || p.Glob || !strings.Contains(p.Text, "**/") {
		return best
	}
	if !effects.Known(name) {
		return max(best, p.With(strings.ReplaceAll(p.Text, "**/", "")).Fit(name))
	}
	// With each slash doubled, "/*/" matches both the middle of one slash and any run of directories.
	double := func(text string) string { return strings.ReplaceAll("/"+text, "/", "//") }
	return p.With(strings.ReplaceAll(double(p.Text), "/**/", "*")).Fit(double(name))
}

// OtherPathReadings returns what else the author of an ask or a deny may have meant by a glob: "app/[id]/**" may
// name a directory with brackets, and each alternative of "{~/.ssh,/etc}/**" has an anchor of its own.
func (p Pattern) OtherPathReadings() []Pattern {
	if !p.Glob {
		return nil
	}
	p = p.inner()
	var readings []Pattern
	if strings.HasPrefix(p.Text, "{") {
		readings = p.Alternatives()
	}
	for _, special := range []string{"[]", "{}", "[]{}"} {
		if strings.Contains(p.Text, special[:1]) {
			readings = append(readings, p.With(escape(p.Text, special)))
		}
	}
	return readings
}

// escape puts a backslash before each special character that has none. On Windows it puts brackets around it.
func escape(text, special string) string {
	var escaped strings.Builder
	previous := ' '
	for _, r := range text {
		switch {
		case previous == '\\', !strings.ContainsRune(special, r), system.IsWindows && r == ']':
			escaped.WriteRune(r)
		case system.IsWindows:
			escaped.WriteString("[" + string(r) + "]")
		default:
			escaped.WriteString(`\` + string(r))
		}
		previous = r
	}
	return escaped.String()
}

// ReachesInside reports whether a pattern for paths may match what is in a directory that it names: whether it ends
// in a star or a slash.
func (p Pattern) ReachesInside() bool {
	for _, alternative := range p.inner().Alternatives() {
		if strings.HasSuffix(alternative.Text, "*") || strings.HasSuffix(alternative.Text, "/") {
			return true
		}
	}
	return false
}
