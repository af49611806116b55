package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"permhook/internal/loss"
	"permhook/internal/system"
	"permhook/internal/undo"
	"permhook/pathnorm"
)

// A shownEntry is an entry of a copy as --json has it. It says nothing of the content but its size.
type shownEntry struct {
	Kind  undo.Kind `json:"kind"`
	Path  string    `json:"path"`
	Bytes int64     `json:"bytes"`
	Error string    `json:"error,omitempty"`
}

func showEntry(e undo.Entry) shownEntry {
	shown := shownEntry{Kind: e.Kind, Path: string(e.Path), Bytes: e.Size}
	if e.Kind != undo.Ref {
		shown.Path = system.Native(shown.Path)
	}
	return shown
}

func showEntries(entries []undo.Entry) []shownEntry {
	shown := []shownEntry{}
	for _, e := range entries {
		shown = append(shown, showEntry(e))
	}
	return shown
}

func (u *undoRun) list() error {
	copies, unread, err := u.copies()
	if err != nil {
		return err
	}
	warnOfUnread(unread)
	if u.isOff {
		warnf(`the setting "undo" is false, so no new copies are kept`)
	}
	if u.json {
		return printCopiesJSON(copies)
	}
	if len(copies) == 0 {
		printf("There are no copies.\n")
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, c := range copies {
		row := []string{c.ID, ago(time.Since(c.Time)), plain(c.Host), plain(shorten(c.Call)), contentsOf(c)}
		if u.everywhere {
			row = append(row, plain(system.Native(string(c.Project))))
		}
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}

func printCopiesJSON(copies []*undo.Copy) error {
	type shownCopy struct {
		ID      string       `json:"id"`
		Time    time.Time    `json:"time"`
		Project string       `json:"project"`
		Host    string       `json:"host"`
		Call    string       `json:"call"`
		Bytes   int64        `json:"bytes"`
		Missing string       `json:"missing,omitempty"`
		Entries []shownEntry `json:"entries"`
	}
	shown := []shownCopy{}
	for _, c := range copies {
		project := system.Native(string(c.Project))
		shown = append(shown, shownCopy{c.ID, c.Time, project, c.Host, c.Call, c.Size(), c.Missing, showEntries(c.Entries)})
	}
	return printJSON(map[string][]shownCopy{"copies": shown})
}

func shorten(call string) string {
	const width = 48
	if runes := []rune(call); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return call
}

func ago(age time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", age/time.Minute)
	case age < day:
		return count(int(age/time.Hour), "hour") + " ago"
	}
	return count(int(age/day), "day") + " ago"
}

// contentsOf sums up a copy: "2 files, 14 kB".
func contentsOf(c *undo.Copy) string {
	var parts []string
	files, refs := map[undo.Name]bool{}, 0
	for _, e := range c.Entries {
		if e.Kind == undo.Ref {
			refs++
		} else {
			files[e.Path] = true
		}
	}
	if len(files) > 0 {
		parts = append(parts, count(len(files), "file"), byteSize(c.Size()))
	}
	if refs > 0 {
		parts = append(parts, count(refs, "commit"))
	}
	if c.Missing != "" {
		parts = append(parts, "incomplete")
	}
	return strings.Join(parts, ", ")
}

func byteSize(bytes int64) string {
	const kilo, mega = 1000, 1000 * 1000
	switch {
	case bytes < kilo:
		return fmt.Sprintf("%d B", bytes)
	case bytes < mega:
		return fmt.Sprintf("%d kB", bytes/kilo)
	}
	return fmt.Sprintf("%d MB", bytes/mega)
}

func (u *undoRun) printRestore(c *undo.Copy, result *undo.Result) {
	switch {
	case len(result.Restored) > 0 && result.Replaced != "":
		printf("Restored %s. To take that back: permhook undo %s\n", u.nameAll(result.Restored), result.Replaced)
	case len(result.Restored) > 0:
		printf("Restored %s.\n", u.nameAll(result.Restored))
	case len(result.Failed) == 0:
		printf("Nothing to restore: everything is as it is in the copy %s.\n", c.ID)
	}
	for _, failure := range result.Failed {
		warnf("cannot restore %s: %s", u.name(failure.Entry), plain(failure.Why))
	}
	if c.Missing != "" {
		warnf("the copy %s is incomplete: %s", c.ID, plain(c.Missing))
	}
}

// nameAll names the first few entries, and counts the rest.
func (u *undoRun) nameAll(entries []undo.Entry) string {
	const most = 10
	var names []string
	for _, e := range entries[:min(len(entries), most)] {
		names = append(names, u.name(e))
	}
	if len(entries) > most {
		names = append(names, fmt.Sprintf("%d more", len(entries)-most))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

func (u *undoRun) name(e undo.Entry) string {
	name := string(e.Path)
	if e.Kind == undo.Ref {
		if name == loss.Stash {
			return "a stash"
		}
		return plain(strings.NewReplacer("refs/heads/", "the branch ", "refs/tags/", "the tag ").Replace(name))
	}
	if rel, inside := pathnorm.Within(u.dir, name); inside {
		name = rel
	}
	if name = system.Native(name); e.Kind == undo.Staged {
		name += " (staged)"
	}
	return plain(name)
}

func printRestoreJSON(c *undo.Copy, result *undo.Result) error {
	failed := []shownEntry{}
	for _, failure := range result.Failed {
		shown := showEntry(failure.Entry)
		shown.Error = failure.Why
		failed = append(failed, shown)
	}
	return printJSON(struct {
		ID       string       `json:"id"`
		Restored []shownEntry `json:"restored"`
		Failed   []shownEntry `json:"failed"`
		Replaced string       `json:"replaced,omitempty"`
		Missing  string       `json:"missing,omitempty"`
	}{c.ID, showEntries(result.Restored), failed, result.Replaced, c.Missing})
}
