package hook

import (
	"strings"

	"permhook/internal/system"
	"permhook/internal/winpath"
)

// windowsPath returns the slash path that a host on Windows opens for a request. It adds implied requests for what that
// path no longer shows.
func (p *parser) windowsPath(r Request) string {
	name, form := winpath.Reader{Dir: p.Dir}.Read(r.Resource)
	r.Implied = true
	switch {
	case form == winpath.Stream, form == winpath.DriveRelative, strings.Contains(r.Resource, "\x00"):
		p.add(r) // as it is written, since that form is never allowed
	case form == winpath.SlashDrive && !p.adapter.slashDrives && p.Host != "":
		r.Resource = winpath.Join(p.Dir, winpath.Drive(p.Dir)+name)
		p.add(r)
	}
	return name
}

// withSlashes returns a pattern or the end of a path with forward slashes between its names.
func withSlashes(text string) string {
	if system.IsWindows {
		return strings.ReplaceAll(text, `\`, "/")
	}
	return text
}

// here returns the call's directory as the model would write it.
func (p *parser) here() string { return system.Native(p.Dir) }

// transcript returns the path of the session's transcript, or "".
func (p *parser) transcript() string { return system.Inner(p.top.optional("transcript_path")) }

// tempDir returns the host's temporary directory.
func (p *parser) tempDir() string {
	if system.IsWindows {
		return p.envDir("TEMP", p.options.Home+"/AppData/Local/Temp")
	}
	return p.envDir("TMPDIR", "/tmp")
}
