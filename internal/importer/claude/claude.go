// Package claude reads Claude Code's permission settings.
//
// Claude Code pools its rules, and any deny beats any ask, which beats any allow; so the config holds the allows,
// then the asks, then the denies.
package claude

import (
	"permhook/internal/importer/draft"
	"permhook/internal/places"
)

// keepInClaude is the fix for what only Claude Code can enforce. Its own asks and denies hold beside a hook.
const keepInClaude = "keep it in Claude Code's settings"

// unlessTooMuch is the fix for a restriction that was widened.
const unlessTooMuch = "if that is too broad, " + keepInClaude + " instead"

type importer struct {
	draft.Draft
	rules []*rule
	// servers holds the MCP servers that the files name.
	servers []string
	// managedOnly is set if an administrator has switched off the rules of the other files.
	managedOnly bool
	// editsFree is set if the default mode lets edits in the project through.
	editsFree bool
	// workDirs holds globs for the additional working directories.
	workDirs []string
	// excepted holds the restrictions on paths that have exceptions.
	excepted []*excepted
}

// Import converts settings files together.
func Import(m places.Machine, paths []string) (*draft.Draft, error) {
	var im importer
	for _, path := range paths {
		if err := im.read(m, path); err != nil {
			return nil, err
		}
	}
	for _, r := range im.rules {
		im.convert(r)
	}
	im.holdBackShell()
	im.FenceOutside(im.workDirs)
	im.placeExceptions()
	return &im.Draft, nil
}
