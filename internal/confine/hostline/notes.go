package hostline

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	pathpkg "path"
	"strings"
	"time"

	"permhook/hook"
	"permhook/internal/confine/policy"
	"permhook/internal/places"
	"permhook/internal/system"
)

// noteLifetime is how long a person may take to answer a prompt, with room to spare.
const noteLifetime = 7 * 24 * time.Hour

// Notes is a directory in which the hook leaves what a shell is not told: where the host was started, which agent
// is calling, and what a person was asked. Without them, a `cd` into another repository would change whose rules bind
// the next line, and a link that is aimed elsewhere after the hook's answer would pass for approved.
type Notes string

// NotesOf returns the user's notes. No variable moves them, since a project could then bring its own.
func NotesOf(m places.Machine) Notes { return Notes(m.WithoutVariables().StateDir() + "/confined") }

// paths returns where the notes for a line are: one for that very call, and one that is found even if the host has
// reworded the line or spelled its directory otherwise. Claude Code tells a shell its session, and OpenCode does not.
func (n Notes) paths(call *hook.Call, line string) [2]string {
	if call.Host == hook.Claude {
		return [2]string{n.path(call.Session, line), n.path(call.Session)}
	}
	dir, _ := system.EvalSymlinks(call.Dir)
	return [2]string{n.path("", dir, line), n.path("", "", line)}
}

func (n Notes) path(key ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(key, "\x00")))
	return string(n) + "/" + hex.EncodeToString(sum[:16])
}

// A note is what the hook knew of a call.
type note struct {
	StartDir, Session, Agent, Mode string
	OwnDirs                        []string
	Asks                           []policy.PathAsk
}

// Leave notes a call that is about to run a line, and the asks that it has to pass first.
func (n Notes) Leave(call *hook.Call, line string, asks []policy.PathAsk) error {
	if err := system.MkdirAll(string(n), 0o700); err != nil {
		return err
	}
	paths := n.paths(call, line)
	if strings.HasSuffix(paths[0], "00") { // one line in 256
		n.prune()
	}
	general := note{call.StartDir, call.Session, call.Agent, call.Mode, call.OwnDirs, nil}
	exact := general
	exact.Asks = asks
	return errors.Join(exact.write(paths[0]), general.write(paths[1]))
}

// write never lets a line that is starting see half a note.
func (n note) write(path string) error {
	text, err := json.Marshal(n)
	if err != nil {
		return err
	}
	if old, _ := system.ReadFile(path); bytes.Equal(old, text) {
		return system.Chtimes(path, time.Time{}, time.Now())
	}
	draft, err := system.CreateTemp(pathpkg.Dir(path), "draft")
	if err != nil {
		return err
	}
	_, err = draft.Write(text)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return system.Rename(draft.Name(), path)
}

func (n Notes) prune() {
	entries, _ := system.ReadDir(string(n))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > noteLifetime {
			_ = system.Remove(string(n) + "/" + entry.Name())
		}
	}
}

// Complete adds to a call what the hook noted of it, and returns the asks that it passed. There is no note for a
// line that a person typed into a host.
func (n Notes) Complete(call *hook.Call, line string) (asks []policy.PathAsk, found bool) {
	for _, path := range n.paths(call, line) {
		var noted note
		if text, err := system.ReadFile(path); err != nil || json.Unmarshal(text, &noted) != nil {
			continue
		}
		call.StartDir, call.Session, call.Agent, call.Mode = noted.StartDir, noted.Session, noted.Agent, noted.Mode
		call.OwnDirs = noted.OwnDirs
		return noted.Asks, true
	}
	return nil, false
}
